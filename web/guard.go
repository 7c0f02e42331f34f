package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/problem"
)

// contentPolicy allows nothing but our own files: no inline script or style.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func safeHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		h := c.Response().Header()
		h.Set(echo.HeaderContentSecurityPolicy, contentPolicy)
		h.Set(echo.HeaderXContentTypeOptions, "nosniff")
		h.Set(echo.HeaderReferrerPolicy, "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set(echo.HeaderCacheControl, "private, no-cache")
		return next(c)
	}
}

// checkHost refuses a request for a name that is not ours. Without it, any web page
// could point its own name at 127.0.0.1 and read the library.
func checkHost(options Options) echo.MiddlewareFunc {
	return guard(func(r *http.Request) error {
		host := (&url.URL{Host: r.Host}).Hostname()
		local := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
		switch {
		case options.Public != nil && !local && !strings.EqualFold(host, options.Public.Hostname()):
			return problem.New(problem.Forbidden, "This server answers at %s.", options.Public)
		case !options.Shared && (!local || proxied(r)):
			return problem.New(problem.Forbidden, "This server has no sign-in, so it answers only on its own computer. To share it, add an account and start it with --public-url.")
		}
		return nil
	})
}

// proxied looks for a proxy's marks. nginx, left to its defaults, adds no header, but
// speaks HTTP/1.0, as no browser does.
func proxied(r *http.Request) bool {
	for _, header := range []string{"Forwarded", "Via", echo.HeaderXForwardedFor, "X-Forwarded-Host", echo.HeaderXRealIP} {
		if r.Header.Get(header) != "" {
			return true
		}
	}
	return !r.ProtoAtLeast(1, 1)
}

// checkOrigin refuses what another site's page sends. Following a link to us is
// all that it may do.
func checkOrigin(options Options) echo.MiddlewareFunc {
	protection := http.NewCrossOriginProtection()
	if options.Public != nil {
		_ = protection.AddTrustedOrigin(options.Public.Scheme + "://" + options.Public.Host) // it was parsed as a URL
	}
	return guard(func(r *http.Request) error {
		site, mode := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Sec-Fetch-Mode")
		if protection.Check(r) != nil || (site == "cross-site" || site == "same-site") && mode != "navigate" {
			return problem.New(problem.Forbidden, "This request came from another site's page, and was refused.")
		}
		return nil
	})
}

func guard(check func(*http.Request) error) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := check(c.Request()); err != nil {
				return err
			}
			return next(c)
		}
	}
}
