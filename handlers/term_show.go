package handlers

import (
	"math"
	"net/url"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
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
	filter, paging, err := glossaryFilter(values, size)
	if err != nil {
		return page, err
	}
	rendering, err := boundedValue(values, "rendering", 0, math.MaxInt)
	if err != nil {
		return page, err
	}
	referent, err := boundedValue(values, "referent", 0, math.MaxInt)
	if err != nil {
		return page, err
	}
	occurrences := data.OccurrenceFilter{Filter: filter.Places(), RenderingID: int64(rendering), ReferentID: int64(referent), Omitted: values.Get("omitted") != ""}
	if filter.State == data.Rejected {
		occurrences.State = data.Rejected
	}
	return s.Library.TermPage(c.Request().Context(), id, occurrences, paging)
}
