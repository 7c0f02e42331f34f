package handlers

import (
	"io"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/views"
)

// CompareShow shows terms against translators.
func (s *Site) CompareShow(c echo.Context) error {
	filter, paging, err := glossaryFilter(c.QueryParams(), termsOnPage)
	if err != nil {
		return err
	}
	comparison, err := s.Library.Compare(c.Request().Context(), filter, c.QueryParams()["by"], paging)
	if err != nil {
		return err
	}
	return show(c, views.CompareShow(comparison))
}

// CompareExport downloads a whole comparison.
func (s *Site) CompareExport(c echo.Context) error {
	filter, err := data.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	return downloadList(c, "Translators compared", export.TableFormats(), func(w io.Writer, format export.Format) (export.Report, error) {
		return s.Library.ExportComparison(c.Request().Context(), w, format, filter, c.QueryParams()["by"])
	})
}
