// Package web is the Echo server: routes, middleware and shutdown.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"zhengming/handlers"
	"zhengming/library"
	"zhengming/web/auth"
)

// Options say how the site is reached.
type Options struct {
	// Shared is set if others can reach the server, which then needs accounts.
	Shared bool
	// Public is the address that a proxy serves the site under, or nil.
	Public *url.URL
}

// New returns the whole site.
func New(lib *library.Library, options Options) http.Handler {
	site := &handlers.Site{Library: lib, SecureCookies: options.Public != nil && options.Public.Scheme == "https"}
	e := echo.New()
	e.HTTPErrorHandler = handlers.ProblemShow
	e.IPExtractor = echo.ExtractIPDirect()
	if options.Public != nil {
		e.IPExtractor = echo.ExtractIPFromXFFHeader()
	}
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{DisableStackAll: true}),
		safeHeaders, checkHost(options), checkOrigin(options), identify(site, options))
	for _, r := range routes(site) {
		e.Add(r.method, r.path, r.handler, require(r.role), r.limits.apply)
		if r.method == http.MethodGet {
			e.Add(http.MethodHead, r.path, r.handler, require(r.role), r.limits.apply)
		}
	}
	return e
}

// Serve answers requests and carries out runs until ctx ends, then lets the
// requests under way finish.
func Serve(ctx context.Context, listener net.Listener, lib *library.Library, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	server := &http.Server{Handler: New(lib, options), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 256 << 10}
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	background.Go(func() { lib.Work(ctx) })
	background.Go(func() { _ = lib.PrepareConcordance(auth.AsOwner(ctx)) }) // the first search would meet the same failure, and report it
	background.Go(func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		if server.Shutdown(grace) != nil {
			_ = server.Close() // progress streams and downloads do not end by themselves
		}
	})
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
