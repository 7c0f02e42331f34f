package handlers

import (
	"io"
	"strconv"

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
	chosen := c.QueryParams()["by"]
	if of := c.QueryParam("of"); of != "" && of != strconv.FormatInt(filter.WorkID, 10) {
		chosen = nil // they were ticked among another work's translators
	}
	comparison, err := s.Library.Compare(c.Request().Context(), filter, chosen, paging)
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
