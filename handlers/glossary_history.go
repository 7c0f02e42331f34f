package handlers

import (
	"math"
	"strconv"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/views"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

const decisionsOnPage = 50

// GlossaryHistory lists the glossary's decisions, newest first.
func (s *Site) GlossaryHistory(c echo.Context) error {
	from, err := boundedValue(c.QueryParams(), "from", math.MaxInt, math.MaxInt)
	if err != nil {
		return err
	}
	decisions, err := s.Library.GlossaryHistory(c.Request().Context(), int64(from), decisionsOnPage+1)
	if err != nil {
		return err
	}
	var older int64
	if len(decisions) > decisionsOnPage {
		decisions, older = decisions[:decisionsOnPage], decisions[decisionsOnPage].ID
	}
	return show(c, views.GlossaryHistory(decisions, older))
}

// GlossaryUndo undoes one decision.
func (s *Site) GlossaryUndo(c echo.Context) error {
	id, err := byID(c, s.Library.UndoGlossaryDecision)
	if err != nil {
		return err
	}
	return backAfterDeciding(c, id)
}

// backAfterDeciding returns to the page that a form was on, which offers to undo the decision.
func backAfterDeciding(c echo.Context, decisionID int64) error {
	back := c.FormValue("back")
	if !ownPath.MatchString(back) {
		back = urls.Glossary
	}
	return seeOther(c, urls.AfterDeciding(back, decisionID))
}

// justDecided returns the decision that the address offers to undo. It has no ID if nothing changed.
func (s *Site) justDecided(c echo.Context) *data.LoggedDecision {
	ctx := c.Request().Context()
	id, err := strconv.ParseInt(c.QueryParam("decided"), 10, 64)
	if err != nil || !auth.From(ctx).Can(auth.Editor) {
		return nil
	}
	if id == 0 {
		return &data.LoggedDecision{}
	}
	if found, _ := s.Library.GlossaryHistory(ctx, id, 1); len(found) > 0 && found[0].ID == id { // the page can do without its notice
		return &found[0]
	}
	return nil
}
