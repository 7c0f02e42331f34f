package cli

import "github.com/spf13/cobra"

func newGlossary() *cobra.Command {
	return &cobra.Command{Use: "glossary SOURCE TRANSLATION", Short: "List a text's terms with their English renderings"}
}
