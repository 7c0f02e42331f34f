package handlers

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/problem"
	"zhengming/views"
)

const entriesOnPage = 30

// GlossaryReview lists entries to confirm or reject, the least sure first.
func (s *Site) GlossaryReview(c echo.Context) error {
	filter, paging, err := glossaryFilter(c.QueryParams(), entriesOnPage)
	if err != nil {
		return err
	}
	filter.State, filter.Sort = cmp.Or(filter.State, data.Unchecked), ""
	page, err := s.Library.ReviewGlossary(c.Request().Context(), filter, paging)
	if err != nil {
		return err
	}
	return show(c, views.GlossaryReview(page, s.justDecided(c)))
}

// GlossaryJudge passes a judgement on the ticked entries, on every entry that a filter
// selects or, if the button names one after the judgement, on that one.
func (s *Site) GlossaryJudge(c echo.Context) error {
	judgement, only, single := strings.Cut(c.FormValue("judge"), " ")
	if c.FormValue("every") != "" && !single {
		return s.judgeAll(c, library.Judgement(judgement))
	}
	named := c.Request().PostForm["entry"]
	if single {
		named = []string{only}
	}
	entries := make([]data.EntryID, len(named))
	for i, name := range named {
		if _, err := fmt.Sscanf(name, "%d-%d", &entries[i].Term, &entries[i].Rendering); err != nil {
			return problem.New(problem.Invalid, "%q does not name an entry.", name)
		}
	}
	id, err := s.Library.Judge(c.Request().Context(), library.Judgement(judgement), entries)
	if err != nil {
		return err
	}
	return backAfterDeciding(c, id)
}

func (s *Site) judgeAll(c echo.Context, judgement library.Judgement) error {
	filter, err := data.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	expected, err := boundedValue(c.Request().PostForm, "every", 0, math.MaxInt32)
	if err != nil {
		return err
	}
	id, err := s.Library.JudgeAll(c.Request().Context(), judgement, filter, expected)
	if err != nil {
		return err
	}
	return backAfterDeciding(c, id)
}
