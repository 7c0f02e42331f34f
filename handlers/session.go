package handlers

import (
	"net/http"
	"regexp"

	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/problem"
	"zhengming/views"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// ownPath matches an address on this site. Browsers read "//x", "/\x" and, as they
// drop tabs and line breaks, "/\t/x" as another site.
var ownPath = regexp.MustCompile(`^/[a-z][!-~]*$`)

// SessionNew shows the sign-in form.
func (*Site) SessionNew(c echo.Context) error {
	return show(c, views.SessionNew(views.Form{Values: c.QueryParams()}))
}

// SessionCreate signs a user in.
func (s *Site) SessionCreate(c echo.Context) error {
	name, address := c.FormValue("name"), c.RealIP()
	if !s.attempts.Begin(name, address) {
		form, _ := views.Refused(c.Request().PostForm,
			problem.New(problem.Busy, "There have been too many failed attempts. Try again in %.0f minutes.", auth.Window.Minutes()))
		return render(c, http.StatusTooManyRequests, views.SessionNew(form))
	}
	token, err := s.Library.SignIn(c.Request().Context(), name, c.FormValue("password"))
	if err != nil {
		return refuse(c, err, views.SessionNew)
	}
	s.attempts.Succeed(name, address)
	c.SetCookie(s.sessionCookie(token, int(library.SessionLength.Seconds())))
	if next := c.FormValue("next"); ownPath.MatchString(next) {
		return seeOther(c, next)
	}
	return seeOther(c, urls.Home)
}

// SessionDelete signs the user out.
func (s *Site) SessionDelete(c echo.Context) error {
	if cookie, err := c.Cookie(s.cookieName()); err == nil {
		if err := s.Library.SignOut(c.Request().Context(), cookie.Value); err != nil {
			return err
		}
	}
	c.SetCookie(s.sessionCookie("", -1))
	return seeOther(c, urls.SignIn)
}

// SessionUser returns who is signed in: a visitor, if nobody is.
func (s *Site) SessionUser(c echo.Context) (auth.User, error) {
	if cookie, err := c.Cookie(s.cookieName()); err == nil {
		return s.Library.SessionUser(c.Request().Context(), cookie.Value)
	}
	return auth.User{}, nil
}

// cookieName has a prefix, over HTTPS, that stops other sites under the same
// university domain from setting it.
func (s *Site) cookieName() string {
	if s.SecureCookies {
		return "__Host-zhengming"
	}
	return "zhengming"
}

func (s *Site) sessionCookie(token string, maxAge int) *http.Cookie {
	return &http.Cookie{Name: s.cookieName(), Value: token, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: s.SecureCookies, SameSite: http.SameSiteLaxMode}
}
