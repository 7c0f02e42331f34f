package handlers

import (
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/problem"
	"zhengming/views"
	"zhengming/web/urls"
)

// TermUpdate saves a term's type, reading and note.
func (s *Site) TermUpdate(c echo.Context) error {
	details := func(prefix string) library.TermDetails {
		return library.TermDetails{Type: text.TermType(c.FormValue(prefix + "type")), Reading: c.FormValue(prefix + "reading"), Note: c.FormValue(prefix + "note")}
	}
	return s.decideOnTerm(c, func(ctx context.Context, id int64) (int64, error) {
		return s.Library.EditTerm(ctx, id, details("shown-"), details(""))
	})
}

// TermFind looks for a term in the texts, and shows the last of the runs that do so.
func (s *Site) TermFind(c echo.Context) error {
	runs, err := byID(c, s.Library.FindInTexts)
	if err != nil {
		return err
	}
	return seeOther(c, urls.Run(runs[len(runs)-1].ID))
}

// TermJoin joins other names to a term.
func (s *Site) TermJoin(c echo.Context) error {
	var others []int64
	for _, value := range c.Request().PostForm["other"] {
		id, _ := strconv.ParseInt(value, 10, 64) // no term has the ID 0
		others = append(others, id)
	}
	return s.decideOnTerm(c, func(ctx context.Context, id int64) (int64, error) {
		return s.Library.JoinNames(ctx, id, others, c.FormValue("names"))
	})
}

// TermPart takes a term from the names of a referent.
func (s *Site) TermPart(c echo.Context) error {
	return s.decideOnTerm(c, func(ctx context.Context, id int64) (int64, error) {
		return s.Library.PartName(ctx, id, formReferent(c))
	})
}

// TermLabel says what to call one of a term's referents.
func (s *Site) TermLabel(c echo.Context) error {
	return s.decideOnTerm(c, func(ctx context.Context, id int64) (int64, error) {
		return s.Library.LabelReferent(ctx, id, formReferent(c), c.FormValue("label"))
	})
}

func formReferent(c echo.Context) int64 {
	id, _ := strconv.ParseInt(c.FormValue("referent"), 10, 64) // no referent has the ID 0
	return id
}

// TermAssign says whom the ticked mentions stand for, or all those in their chapters.
func (s *Site) TermAssign(c echo.Context) error {
	var mentions []library.MentionAt
	for _, value := range c.Request().PostForm["mention"] {
		var at library.MentionAt
		if _, err := fmt.Sscanf(value, "%d-%d", &at.ChapterID, &at.Offset); err != nil {
			return problem.New(problem.Invalid, "%q does not name a mention.", value)
		}
		mentions = append(mentions, at)
	}
	return s.decideOnTerm(c, func(ctx context.Context, id int64) (int64, error) {
		return s.Library.AssignMentions(ctx, id, mentions, c.FormValue("extent") == "chapters", c.FormValue("who"))
	})
}

// decideOnTerm carries out one of the forms of a term's page. If it is refused, the page comes back as it was.
func (s *Site) decideOnTerm(c echo.Context, decide func(context.Context, int64) (int64, error)) error {
	id, refusal := byID(c, decide)
	if refusal == nil {
		return backAfterDeciding(c, id)
	}
	if p, ok := problem.As(refusal); !ok || p.Field == "" {
		return refusal
	}
	var values url.Values
	if back, err := url.Parse(c.FormValue("back")); err == nil {
		values = back.Query()
	}
	page, err := s.termPage(c, values, occurrencesOnPage)
	if err != nil {
		return err
	}
	return refuse(c, refusal, func(form views.Form) templ.Component { return views.TermShow(form, page, false, nil) })
}
