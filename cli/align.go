package cli

import "github.com/spf13/cobra"

func newAlign() *cobra.Command {
	return &cobra.Command{Use: "align SOURCE TRANSLATION", Short: "Align a text with its translation, sentence by sentence"}
}
