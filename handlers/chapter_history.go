package handlers

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"zhengming/views"
)

// ChapterHistory lists the decisions about a chapter.
func (s *Site) ChapterHistory(c echo.Context) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	before, _ := strconv.ParseInt(c.QueryParam("before"), 10, 64) // 0 is the first page
	history, err := s.Library.ChapterDecisions(c.Request().Context(), id, before)
	if err != nil {
		return err
	}
	return show(c, views.ChapterHistory(history))
}
