package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/web/urls"
)

// RunCancel stops a run.
func (s *Site) RunCancel(c echo.Context) error {
	return toRun(c, func(ctx context.Context, id int64) (data.Run, error) {
		return data.Run{ID: id}, s.Library.CancelRun(ctx, id)
	})
}

// RunRetry queues a failed or cancelled run again.
func (s *Site) RunRetry(c echo.Context) error { return toRun(c, s.Library.RetryRun) }

// RunAgain queues a chapter for the whole pipeline.
func (s *Site) RunAgain(c echo.Context) error { return toRun(c, s.Library.Rerun) }

func toRun(c echo.Context, action func(context.Context, int64) (data.Run, error)) error {
	run, err := byID(c, action)
	if err != nil {
		return err
	}
	return seeOther(c, urls.Run(run.ID))
}
