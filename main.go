// Zhengming aligns Classical Chinese texts with their translations and builds a
// bilingual glossary of their names, places, offices and titles.
package main

import (
	"os"

	"zhengming/cli"
)

func main() {
	os.Exit(cli.Main())
}
