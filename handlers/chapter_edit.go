package handlers

import (
	"context"
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// ChapterEdit makes one correction, and answers with the part of the chapter around it.
func (s *Site) ChapterEdit(c echo.Context) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	edit := library.Edit{Action: library.Action(c.FormValue("action")), Seen: strings.Fields(c.FormValue("seen")),
		Type: text.TermType(c.FormValue("type")), Text: c.FormValue("text"), Everywhere: c.FormValue("everywhere") != ""}
	numbers := strings.Join([]string{c.FormValue("revision"), c.FormValue("in"), c.FormValue("source"), c.FormValue("target")}, " ")
	_, err = fmt.Sscan(numbers, &edit.Revision, &edit.TranslationID, &edit.Source.Start, &edit.Source.End, &edit.Target.Start, &edit.Target.End)
	if err == nil && edit.Action == library.ShapeLink {
		_, err = fmt.Sscan(c.FormValue("shape"), &edit.Shape[0], &edit.Shape[1])
	}
	if err != nil {
		return incompleteEdit()
	}
	outcome, err := s.Library.Edit(c.Request().Context(), id, edit)
	return s.showOutcome(c, outcome, err)
}

// ChapterUndo takes back the user's latest decision.
func (s *Site) ChapterUndo(c echo.Context) error { return s.turnHistory(c, s.Library.Undo) }

// ChapterRedo makes it again.
func (s *Site) ChapterRedo(c echo.Context) error { return s.turnHistory(c, s.Library.Redo) }

func (s *Site) turnHistory(c echo.Context, turn func(context.Context, int64, int64) (library.Outcome, error)) error {
	id, err := pathID(c, "id")
	if err != nil {
		return err
	}
	var decisionID int64
	if _, err := fmt.Sscan(c.FormValue("decision"), &decisionID); err != nil {
		return incompleteEdit()
	}
	outcome, err := turn(c.Request().Context(), id, decisionID)
	return s.showOutcome(c, outcome, err)
}

func (s *Site) showOutcome(c echo.Context, outcome library.Outcome, err error) error {
	if err != nil {
		return err
	}
	reading, err := s.read(c, &outcome.At)
	if err != nil {
		return err
	}
	reading.Message = outcome.Summary + "."
	return showPart(c, reading)
}

func incompleteEdit() error {
	return problem.New(problem.Invalid, "The edit does not say where it is. Reload the page, then try again.")
}
