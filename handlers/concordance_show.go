package handlers

import (
	"io"

	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/export"
	"zhengming/views"
)

const linesOnPage = 40

// ConcordanceShow searches the texts.
func (s *Site) ConcordanceShow(c echo.Context) error {
	page, err := s.searchTexts(c, linesOnPage)
	if err != nil {
		return err
	}
	return show(c, views.ConcordanceShow(page))
}

func (s *Site) searchTexts(c echo.Context, size int) (library.ConcordancePage, error) {
	query, err := library.ParseConcordanceQuery(c.QueryParams())
	if err != nil {
		return library.ConcordancePage{}, err
	}
	page, err := boundedValue(c.QueryParams(), "page", 1, lastGlossaryPage)
	if err != nil {
		return library.ConcordancePage{}, err
	}
	return s.Library.Concordance(c.Request().Context(), query, library.Paging{Page: page, Size: size})
}

// ConcordanceExport downloads all of a search's hits.
func (s *Site) ConcordanceExport(c echo.Context) error {
	query, err := library.ParseConcordanceQuery(c.QueryParams())
	if err != nil {
		return err
	}
	return downloadList(c, "Concordance "+query.Text, library.ConcordanceFormats(), func(w io.Writer, format export.Format) (export.Report, error) {
		return s.Library.ExportConcordance(c.Request().Context(), w, format, query)
	})
}
