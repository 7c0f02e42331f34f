package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"zhengming/library"
	"zhengming/problem"
	"zhengming/web/auth"
)

func newUser() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "user",
		Short: "Manage the accounts of a shared server",
		Long: `Manage the accounts of a shared server. Editors change the library; readers see all of it.

A password is asked for at the terminal, or read as one line from standard input.`,
		Args: exactly(),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	db := new(database)
	db.flag(cmd.PersistentFlags())
	cmd.AddCommand(newUserAdd(db),
		userCommand(db, "list", "List the accounts", func(ctx context.Context, lib *library.Library, _ []string) error {
			users, err := lib.Users(ctx)
			for _, user := range users {
				fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", user.Name, user.Role)
			}
			return err
		}),
		userCommand(db, "password NAME", "Change a password", func(ctx context.Context, lib *library.Library, args []string) error {
			password, err := askPassword()
			if err != nil {
				return err
			}
			return lib.SetPassword(ctx, args[0], password)
		}),
		userCommand(db, "role NAME ROLE", "Make an account a reader or an editor", func(ctx context.Context, lib *library.Library, args []string) error {
			role, err := parseRole(args[1])
			if err != nil {
				return err
			}
			return lib.SetRole(ctx, args[0], role)
		}),
		userCommand(db, "remove NAME", "Remove an account; its decisions stay", func(ctx context.Context, lib *library.Library, args []string) error {
			return lib.RemoveUser(ctx, args[0])
		}))
	return cmd
}

func userCommand(db *database, use, short string, run func(context.Context, *library.Library, []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: exactly(strings.Fields(use)[1:]...),
		RunE: func(cmd *cobra.Command, args []string) error {
			return db.withExisting(cmd, func(ctx context.Context, lib *library.Library) error { return run(ctx, lib, args) })
		}}
}

func newUserAdd(db *database) *cobra.Command {
	cmd := &cobra.Command{Use: "add NAME", Short: "Add an account", Args: exactly("NAME")}
	roleName := cmd.Flags().String("role", auth.Reader.String(), "reader or editor")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		role, err := parseRole(*roleName)
		if err != nil {
			return err
		}
		password, err := askPassword()
		if err != nil {
			return err
		}
		return db.with(cmd, func(ctx context.Context, lib *library.Library) error {
			return lib.AddUser(ctx, args[0], role, password)
		})
	}
	return cmd
}

func parseRole(name string) (auth.Role, error) {
	for _, role := range []auth.Role{auth.Reader, auth.Editor} {
		if role.String() == name {
			return role, nil
		}
	}
	return 0, problem.New(problem.Invalid, "%q is not a role. Choose reader or editor.", name)
}

func askPassword() (string, error) {
	stdin := int(os.Stdin.Fd())
	if !term.IsTerminal(stdin) {
		lines := bufio.NewScanner(os.Stdin)
		lines.Scan()
		return lines.Text(), lines.Err()
	}
	var typed [2]string
	for i, prompt := range []string{"Password: ", "Once more: "} {
		fmt.Fprint(os.Stderr, prompt)
		password, err := term.ReadPassword(stdin)
		fmt.Fprintln(os.Stderr)
		if err != nil {
			return "", err
		}
		typed[i] = string(password)
	}
	if typed[0] != typed[1] {
		return "", problem.New(problem.Invalid, "The two passwords differ. Nothing was changed.")
	}
	return typed[0], nil
}
