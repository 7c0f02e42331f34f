package handlers

import (
	"encoding/json"
	"fmt"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/views"
	"zhengming/web/urls"
)

// RunShow shows a run's progress or, once it is done, leads to the chapter.
func (s *Site) RunShow(c echo.Context) error {
	run, err := byID(c, s.Library.RunStatus)
	if err != nil {
		return err
	}
	if run.State == data.Done {
		return seeOther(c, urls.Chapter(run.ChapterID))
	}
	return show(c, views.RunShow(run))
}

type runEvent struct {
	Active   bool    `json:"active"`
	Stage    string  `json:"stage"`
	Fraction float64 `json:"fraction"`
}

// RunEvents streams a run's progress as server-sent events, until it ends.
func (s *Site) RunEvents(c echo.Context) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	response := c.Response()
	response.Header().Set(echo.HeaderContentType, "text/event-stream")
	response.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	return s.Library.WatchRun(c.Request().Context(), id, func(run library.RunStatus) error {
		event, err := json.Marshal(runEvent{run.State.Active(), run.Stage, run.Fraction})
		if err != nil {
			return err
		}
		defer response.Flush()
		_, err = fmt.Fprintf(response, "data: %s\n\n", event)
		return err
	})
}
