package handlers

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"zhengming/problem"
	"zhengming/web/urls"
)

// ChapterMove puts a chapter at another place in its work.
func (s *Site) ChapterMove(c echo.Context) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	place, err := strconv.Atoi(c.FormValue("place"))
	if err != nil {
		return problem.New(problem.Invalid, "Give the chapter's new place as a number.")
	}
	chapter, err := s.Library.MoveChapter(c.Request().Context(), id, place)
	if err != nil {
		return err
	}
	return seeOther(c, urls.WorkAt(chapter.WorkID, id))
}
