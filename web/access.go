package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/handlers"
	"zhengming/problem"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// identify has the request act as its user. On a server that is not shared, that is the owner.
func identify(site *handlers.Site, options Options) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			ctx := auth.AsOwner(c.Request().Context())
			if options.Shared {
				user, err := site.SessionUser(c)
				if err != nil {
					return err
				}
				ctx = auth.With(ctx, user)
			}
			c.SetRequest(c.Request().WithContext(ctx))
			return next(c)
		}
	}
}

// require refuses a user below the role. A visitor who asks for a page is led to sign in.
func require(role auth.Role) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			switch user := auth.From(request.Context()); {
			case user.Can(role):
				return next(c)
			case user.Can(auth.Reader):
				return problem.New(problem.Forbidden, "Only editors can do this, and your account is a reader's.")
			case request.Method == http.MethodGet && strings.Contains(request.Header.Get(echo.HeaderAccept), echo.MIMETextHTML):
				return c.Redirect(http.StatusSeeOther, urls.SignInFor(request.URL.RequestURI()))
			default:
				return problem.New(problem.Forbidden, "You are not signed in. Sign in, then try again.")
			}
		}
	}
}
