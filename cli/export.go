package cli

import "github.com/spf13/cobra"

func newExport() *cobra.Command {
	return &cobra.Command{Use: "export", Short: "Write the library's glossary or sentences to a file"}
}
