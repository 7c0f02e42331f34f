package handlers

import (
	"io"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/views"
)

const inconsistenciesOnPage = 20

// ConsistencyShow lists the terms that one translation or translator does not always put in one way.
func (s *Site) ConsistencyShow(c echo.Context) error {
	filter, paging, err := glossaryFilter(c.QueryParams(), inconsistenciesOnPage)
	if err != nil {
		return err
	}
	consistency, err := s.Library.Consistency(c.Request().Context(), filter, paging)
	if err != nil {
		return err
	}
	return show(c, views.ConsistencyShow(consistency))
}

// ConsistencyExport downloads every place of those terms.
func (s *Site) ConsistencyExport(c echo.Context) error {
	filter, err := data.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	return downloadList(c, "Consistency "+filter.Translator, export.TableFormats(), func(w io.Writer, format export.Format) (export.Report, error) {
		return s.Library.ExportConsistency(c.Request().Context(), w, format, filter)
	})
}
