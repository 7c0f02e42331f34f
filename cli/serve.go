package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"zhengming/library"
	"zhengming/problem"
	"zhengming/web"
)

const defaultListen = "127.0.0.1:8481"

// server holds the flags of serve, which the bare command has too.
type server struct {
	database
	listen, public string
}

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Start the web application (the default command)",
		Long: `Start the web application, and print its address.

On this computer's loopback address there is no sign-in. To listen anywhere else,
or behind a proxy, first add an account with 'zhengming user add'.`,
		Example: `  zhengming serve --db project.db
  zhengming serve --public-url https://terms.example.edu`,
		Args: exactly(),
	}
	serving(cmd)
	return cmd
}

// serving makes cmd start the server.
func serving(cmd *cobra.Command) {
	s := new(server)
	s.flag(cmd.Flags())
	cmd.Flags().StringVar(&s.listen, "listen", defaultListen, "the `HOST:PORT` to listen on")
	cmd.Flags().StringVar(&s.public, "public-url", "", "the `URL` that a proxy serves the site under")
	cmd.RunE = s.run
}

func (s *server) run(cmd *cobra.Command, _ []string) error {
	public, err := parsePublicURL(s.public)
	if err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", s.listen)
	if err != nil {
		return problem.New(problem.Invalid, "--listen %s is not an address. Write it like %s.", s.listen, defaultListen)
	}
	options := web.Options{Shared: public != nil || !address.IP.IsLoopback(), Public: public}
	return s.with(cmd, func(ctx context.Context, lib *library.Library) error {
		if err := checkAccounts(ctx, lib, options); err != nil {
			return err
		}
		listener, err := net.ListenTCP("tcp", address)
		if err != nil && !cmd.Flags().Changed("listen") {
			listener, err = net.ListenTCP("tcp", &net.TCPAddr{IP: address.IP}) // the usual port is taken: any will do
		}
		if err != nil {
			return problem.New(problem.Invalid, "Zhengming cannot listen on %s: %v. Give --listen another address.", s.listen, errors.Unwrap(err))
		}
		if err := lib.OfferSample(ctx); err != nil {
			return errors.Join(err, listener.Close())
		}
		home := "http://" + listener.Addr().String()
		fmt.Fprintf(cmd.OutOrStdout(), "Zhengming is at %s\nIts database is %s\nPress Ctrl+C to stop it.\n", home, lib.Path())
		if !cmd.HasParent() && cmd.Flags().NFlag() == 0 {
			go openBrowser(home)
		}
		return web.Serve(cmd.Context(), listener, lib, options)
	})
}

func parsePublicURL(given string) (*url.URL, error) {
	if given == "" {
		return nil, nil
	}
	public, err := url.Parse(strings.TrimSuffix(given, "/"))
	if err != nil || public.Host == "" || public.Scheme != "https" && public.Scheme != "http" || public.RequestURI() != "/" {
		return nil, problem.New(problem.Invalid, "--public-url %s is not a site's address. Write it like https://terms.example.edu, with no path.", given)
	}
	return public, nil
}

func checkAccounts(ctx context.Context, lib *library.Library, options web.Options) error {
	users, err := lib.Users(ctx)
	if err == nil && options.Shared && len(users) == 0 {
		return problem.New(problem.Forbidden, "Others could reach this server, so it needs an account. Add one with 'zhengming user add NAME --role editor'.")
	}
	return err
}
