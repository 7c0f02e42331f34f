package web

import (
	"zhengming/handlers"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

func readerRoutes(s *handlers.Site) []route {
	return []route{
		get(urls.ChapterPattern, auth.Reader, s.ChapterShow),
	}
}
