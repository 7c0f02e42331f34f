package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"zhengming/handlers"
	"zhengming/static"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// route is one address, with the least role that may use it.
type route struct {
	method, path string
	role         auth.Role
	handler      echo.HandlerFunc
	limits       limits
}

func get(path string, role auth.Role, handler echo.HandlerFunc) route {
	return route{method: http.MethodGet, path: path, role: role, handler: handler}
}

func post(path string, role auth.Role, handler echo.HandlerFunc) route {
	return route{method: http.MethodPost, path: path, role: role, handler: handler}
}

func (r route) with(l limits) route {
	r.limits = l
	return r
}

func routes(s *handlers.Site) []route {
	return slices.Concat(siteRoutes(s), libraryRoutes(s), readerRoutes(s), glossaryRoutes(s), concordanceRoutes(s), fileRoutes(s))
}

func siteRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.Home, auth.Visitor, s.HomeShow),
		get(urls.Health, auth.Visitor, s.HealthShow),
		get(static.Prefix+":version/*", auth.Visitor, s.StaticShow),
		get(urls.SignIn, auth.Visitor, s.SessionNew),
		post(urls.SignIn, auth.Visitor, s.SessionCreate),
		post(urls.SignOut, auth.Visitor, s.SessionDelete),
		post(urls.Backup, auth.Editor, s.BackupDownload).with(long),
	}
}
