package handlers

import (
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"zhengming/static"
)

// StaticShow serves the stylesheet, the icon or a script.
func (*Site) StaticShow(c echo.Context) error {
	name := c.Param("*")
	content, found := static.File(name)
	if !found {
		return echo.ErrNotFound
	}
	if c.Param("version") == static.Version() {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	// Not mime.TypeByExtension: on Windows that asks the registry, which often has .js wrong.
	types := map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
	return c.Blob(http.StatusOK, types[path.Ext(name)], content)
}
