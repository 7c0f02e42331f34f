package cli

import "github.com/spf13/cobra"

func newImport() *cobra.Command {
	return &cobra.Command{Use: "import", Short: "Load aligned pairs or a glossary into the library"}
}
