package handlers

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/views"
	"zhengming/web/urls"
)

// ChapterDetails shows the page that manages a chapter.
func (s *Site) ChapterDetails(c echo.Context) error {
	info, err := byID(c, s.Library.ChapterInfo)
	if err != nil {
		return err
	}
	values := url.Values{"number": {info.Chapter.Number}, "title": {info.Chapter.Title}}
	return show(c, views.ChapterDetails(views.Form{Values: values}, info, s.justDeleted(c)))
}

// ChapterUpdate saves a chapter's details.
func (s *Site) ChapterUpdate(c echo.Context) error {
	info, err := byID(c, s.Library.ChapterInfo)
	if err != nil {
		return err
	}
	if err := s.Library.RenameChapter(c.Request().Context(), info.Chapter.ID, chapterDetails(c)); err != nil {
		return refuse(c, err, func(form views.Form) templ.Component { return views.ChapterDetails(form, info, nil) })
	}
	return seeOther(c, urls.WorkAt(info.Work.ID, info.Chapter.ID))
}
