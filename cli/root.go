// Package cli is the command line, one file a command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"zhengming/problem"
)

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills at once

	err := newRoot().ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "zhengming: interrupted")
		return 130
	default:
		fmt.Fprintln(os.Stderr, "zhengming:", err)
		return 1
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "zhengming",
		Short: "Align Classical Chinese with its translations, and build a glossary of its terms",
		Long: `Zhengming aligns Classical Chinese with its translations, and builds a glossary of its
names, places, offices and titles. With no command, it starts the web application.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return problem.New(problem.Invalid, "%v. See '%s --help'.", err, cmd.CommandPath())
	})
	cobra.MousetrapHelpText = "" // on Windows, cobra would refuse a start by double click
	root.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return problem.New(problem.Invalid, "%q is not a command. See 'zhengming --help'.", args[0])
		}
		return nil
	}
	serving(root)
	root.AddCommand(newServe(), newAlign(), newTag(), newGlossary(), newImport(), newExport(),
		newBackup(), newUser(), newTrain(), newEvaluate())
	return root
}

// exactly accepts one argument for each name, and otherwise says what is wanted.
func exactly(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return problem.New(problem.Invalid, "%s is missing. Usage: %s", names[len(args)], cmd.UseLine())
		case len(args) > len(names):
			return problem.New(problem.Invalid, "%q was not expected. See '%s --help'.", args[len(names)], cmd.CommandPath())
		}
		return nil
	}
}
