package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// HealthShow says that the server is up.
func (*Site) HealthShow(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }
