package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"zhengming/library"
	"zhengming/problem"
	"zhengming/web/auth"
)

// database holds the --db flag.
type database struct{ path string }

func (d *database) flag(flags *pflag.FlagSet) {
	flags.StringVar(&d.path, "db", "", "the database `FILE` (default: library.db in your data folder)")
}

func (d *database) resolve() (err error) {
	if d.path == "" {
		d.path, err = library.DefaultPath()
	}
	return err
}

// with runs fn as the owner of the library, which is made if there is none.
func (d *database) with(cmd *cobra.Command, fn func(context.Context, *library.Library) error) error {
	if err := d.resolve(); err != nil {
		return err
	}
	lib, err := library.Open(cmd.Context(), d.path)
	if err != nil {
		return err
	}
	err = fn(auth.AsOwner(cmd.Context()), lib)
	return errors.Join(err, lib.Close())
}

// withExisting is with for a command that only reads, where a mistyped name must not
// pass for an empty library.
func (d *database) withExisting(cmd *cobra.Command, fn func(context.Context, *library.Library) error) error {
	if err := d.resolve(); err != nil {
		return err
	}
	if _, err := os.Stat(d.path); errors.Is(err, fs.ErrNotExist) {
		return problem.New(problem.NotFound, "There is no database at %s. Name yours with --db.", d.path)
	}
	return d.with(cmd, fn)
}
