package handlers

import (
	"cmp"
	"io"
	"math"
	"net/url"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/export"
	"zhengming/views"
)

const occurrencesOnPage = 20

// TermShow shows a term's page.
func (s *Site) TermShow(c echo.Context) error {
	page, err := s.termPage(c, c.QueryParams(), occurrencesOnPage)
	if err != nil {
		return err
	}
	return show(c, views.TermShow(views.Form{}, page, c.QueryParam("all") != "", s.justDecided(c)))
}

func (s *Site) termPage(c echo.Context, values url.Values, size int) (page library.TermPage, err error) {
	id, err := pathID(c, "id")
	if err != nil {
		return page, err
	}
	filter, paging, err := occurrenceFilter(values, size)
	if err != nil {
		return page, err
	}
	return s.Library.TermPage(c.Request().Context(), id, filter, paging)
}

// TermExport downloads all the occurrences that a term's page lists.
func (s *Site) TermExport(c echo.Context) error {
	term, err := byID(c, s.Library.TermCard)
	if err != nil {
		return err
	}
	filter, _, err := occurrenceFilter(c.QueryParams(), occurrencesOnPage)
	if err != nil {
		return err
	}
	return downloadList(c, term.Form, export.TableFormats(), func(w io.Writer, format export.Format) (export.Report, error) {
		return s.Library.ExportOccurrences(c.Request().Context(), w, format, term.ID, filter)
	})
}

func occurrenceFilter(values url.Values, size int) (data.OccurrenceFilter, library.Paging, error) {
	filter, paging, filterErr := glossaryFilter(values, size)
	rendering, renderingErr := boundedValue(values, "rendering", 0, math.MaxInt)
	referent, referentErr := boundedValue(values, "referent", 0, math.MaxInt)
	occurrences := data.OccurrenceFilter{Filter: filter.Places(), RenderingID: int64(rendering), ReferentID: int64(referent), Omitted: values.Get("omitted") != ""}
	if filter.State == data.Rejected {
		occurrences.State = data.Rejected
	}
	return occurrences, paging, cmp.Or(filterErr, renderingErr, referentErr)
}
