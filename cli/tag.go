package cli

import "github.com/spf13/cobra"

func newTag() *cobra.Command {
	return &cobra.Command{Use: "tag FILE", Short: "Find the names, places, offices and titles in a Chinese text"}
}
