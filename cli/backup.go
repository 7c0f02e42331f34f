package cli

import (
	"context"

	"github.com/spf13/cobra"

	"zhengming/library"
)

func newBackup() *cobra.Command {
	var db database
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write a consistent copy of the database, even while the server runs",
		Long: `Write a consistent copy of the database to a new FILE, even while the server runs.

The copy is a whole database: to use it, start Zhengming with --db FILE.`,
		Args: exactly("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return db.withExisting(cmd, func(ctx context.Context, lib *library.Library) error { return lib.Backup(ctx, args[0]) })
		},
	}
	db.flag(cmd.Flags())
	return cmd
}
