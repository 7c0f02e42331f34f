// Package webtest serves a real library on loopback, and drives a real browser at it.
package webtest

import (
	"net/http/httptest"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web"
)

// Site is a running server without sign-in.
type Site struct {
	*librarytest.Library
	*Client
	tb testing.TB
}

// Serve serves the library until the test ends.
func Serve(tb testing.TB, lib *librarytest.Library) *Site {
	tb.Helper()
	server := httptest.NewServer(web.New(lib.Library, web.Options{}))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return &Site{Library: lib, Client: NewClient(tb, server.URL), tb: tb}
}
