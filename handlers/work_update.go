package handlers

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/views"
	"zhengming/web/urls"
)

// WorkUpdate saves a work's details.
func (s *Site) WorkUpdate(c echo.Context) error {
	work, err := byID(c, s.Library.Contents)
	if err != nil {
		return err
	}
	if err := s.Library.RenameWork(c.Request().Context(), work.ID, workDetails(c)); err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.WorkShow(form, work, nil) })
	}
	return seeOther(c, urls.Work(work.ID))
}

// WorkPublish opens a work to visitors, or closes it.
func (s *Site) WorkPublish(c echo.Context) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	if err := s.Library.Publish(c.Request().Context(), id, c.FormValue("published") == "true"); err != nil {
		return err
	}
	return seeOther(c, urls.Work(id))
}
