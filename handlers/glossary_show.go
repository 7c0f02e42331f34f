package handlers

import (
	"net/url"
	"strconv"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/problem"
	"zhengming/views"
)

const (
	termsOnPage = 40
	// lastGlossaryPage keeps the arithmetic of offsets from overflowing.
	lastGlossaryPage = 1_000_000
)

// GlossaryShow searches the glossary.
func (s *Site) GlossaryShow(c echo.Context) error {
	page, err := s.searchGlossary(c, termsOnPage)
	if err != nil {
		return err
	}
	return show(c, views.GlossaryShow(page, s.justDecided(c)))
}

func (s *Site) searchGlossary(c echo.Context, size int) (library.GlossaryPage, error) {
	filter, paging, err := glossaryFilter(c.QueryParams(), size)
	if err != nil {
		return library.GlossaryPage{}, err
	}
	return s.Library.SearchGlossary(c.Request().Context(), filter, paging)
}

func glossaryFilter(values url.Values, size int) (data.Filter, library.Paging, error) {
	filter, err := data.ParseFilter(values)
	if err != nil {
		return filter, library.Paging{}, err
	}
	page, err := boundedValue(values, "page", 1, lastGlossaryPage)
	return filter, library.Paging{Page: page, Size: size}, err
}

// boundedValue reads a number from 1 to most, which is usual if it is not given.
func boundedValue(values url.Values, name string, usual, most int) (int, error) {
	if values.Get(name) == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(values.Get(name))
	if err != nil || n < 1 || n > most {
		return 0, problem.New(problem.Invalid, "The %s must be a number from 1 to %d.", name, most)
	}
	return n, nil
}
