// Package handlers has one file for each page or action. A handler reads the
// request, calls the library, and renders a view.
package handlers

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/problem"
	"zhengming/views"
	"zhengming/web/auth"
)

// Site holds what the handlers need.
type Site struct {
	Library *library.Library
	// SecureCookies is set where the site is reached over HTTPS.
	SecureCookies bool

	attempts auth.Attempts
}

// render sends a page or a fragment whole, so that a failure cannot leave half of one.
func render(c echo.Context, status int, view templ.Component) error {
	var page bytes.Buffer
	if err := view.Render(c.Request().Context(), &page); err != nil {
		return err
	}
	return c.HTMLBlob(status, page.Bytes())
}

func show(c echo.Context, view templ.Component) error { return render(c, http.StatusOK, view) }

// seeOther answers a form that has done its work.
func seeOther(c echo.Context, address string) error { return c.Redirect(http.StatusSeeOther, address) }

// refuse shows a form again, as it was typed, with err's problems beside its fields.
func refuse(c echo.Context, err error, view func(views.Form) templ.Component) error {
	form, ok := views.Refused(c.Request().PostForm, err)
	if !ok {
		return err
	}
	return render(c, http.StatusUnprocessableEntity, view(form))
}

// pathID returns a number from the address.
func pathID(c echo.Context, name string) (int64, error) {
	id, err := strconv.ParseInt(c.Param(name), 10, 64)
	if err != nil {
		return 0, problem.New(problem.NotFound, "There is no such page.")
	}
	return id, nil
}

// attach has the response saved as a file, whose name may be any text.
func attach(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// byID calls a library method with the address's :id.
func byID[T any](c echo.Context, method func(context.Context, int64) (T, error)) (T, error) {
	id, err := pathID(c, "id")
	if err != nil {
		var none T
		return none, err
	}
	return method(c.Request().Context(), id)
}
