package handlers

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/problem"
	"zhengming/views"
)

// ProblemShow is the one place where an error becomes a response: JSON for a script
// or the API, and otherwise a page.
func ProblemShow(err error, c echo.Context) {
	request := c.Request()
	if errors.Is(request.Context().Err(), context.Canceled) && errors.Is(err, context.Canceled) {
		return // the browser has gone
	}
	status, title, message := describe(err)
	if status == http.StatusInternalServerError {
		slog.Error("a request failed", "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		panic(http.ErrAbortHandler) // break the connection, so that half a download does not pass for a whole one
	}
	c.Response().Header().Del(echo.HeaderContentDisposition)
	c.Response().Header().Del(echo.HeaderContentType)
	c.SetRequest(request.WithContext(context.WithoutCancel(request.Context())))
	if strings.HasPrefix(request.URL.Path, "/api/") || strings.HasPrefix(request.Header.Get(echo.HeaderAccept), echo.MIMEApplicationJSON) {
		_ = c.JSON(status, map[string]string{"error": message}) // there is nobody left to tell
		return
	}
	_ = render(c, status, views.Problem(title, message))
}

func describe(err error) (status int, title, message string) {
	if p, ok := problem.As(err); ok {
		switch p.Code {
		case problem.NotFound:
			return http.StatusNotFound, "Not found", p.Message
		case problem.Conflict:
			return http.StatusConflict, "Something has changed", p.Message
		case problem.TooLarge:
			return http.StatusRequestEntityTooLarge, "Too large", p.Message
		case problem.Forbidden:
			return http.StatusForbidden, "Not allowed", p.Message
		case problem.Busy:
			return http.StatusServiceUnavailable, "Not now", p.Message
		default:
			return http.StatusUnprocessableEntity, "That did not work", p.Message
		}
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok && routing.Code < http.StatusInternalServerError {
		return routing.Code, http.StatusText(routing.Code), "There is no such page, or it cannot be asked for in this way."
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return http.StatusServiceUnavailable, "Not now", "That took too long, and was stopped. Try again, or ask for less."
	}
	return http.StatusInternalServerError, "Zhengming has a fault", "Its log has the details. Everything that you saved before is safe."
}
