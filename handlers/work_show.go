package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"zhengming/views"
)

// WorkShow shows a work's table of contents.
func (s *Site) WorkShow(c echo.Context) error {
	work, err := byID(c, s.Library.Contents)
	if err != nil {
		return err
	}
	values := url.Values{"work": {work.Title}, "edition": {work.Edition}}
	return show(c, views.WorkShow(views.Form{Values: values}, work, s.justDeleted(c)))
}
