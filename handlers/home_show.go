package handlers

import (
	"github.com/labstack/echo/v4"

	"zhengming/views"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// HomeShow lists the works. A visitor's first page is the glossary.
func (s *Site) HomeShow(c echo.Context) error {
	ctx := c.Request().Context()
	if !auth.From(ctx).Can(auth.Reader) {
		return seeOther(c, urls.Glossary)
	}
	works, err := s.Library.Works(ctx)
	if err != nil {
		return err
	}
	sample, _, err := s.Library.Sample(ctx)
	if err != nil {
		return err
	}
	return show(c, views.Home(views.Shelf{Works: works, SampleID: sample.ID, Deleted: s.justDeleted(c)}))
}
