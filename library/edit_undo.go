package library

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"zhengming/data"
	"zhengming/problem"
)

// errOvertaken says that a later change, by another user or to what the decision
// needs, stands in the way of undoing or redoing it.
var errOvertaken = errors.New("a later change is in the way")

// Undo takes back the user's latest decision on a chapter, which must be the one
// given: a stale page does not undo what it never showed.
func (l *Library) Undo(ctx context.Context, chapterID, decisionID int64) (Outcome, error) {
	return l.turn(ctx, chapterID, decisionID, data.History.Undo, "undone")
}

// Redo makes again the decision that the user undid last.
func (l *Library) Redo(ctx context.Context, chapterID, decisionID int64) (Outcome, error) {
	return l.turn(ctx, chapterID, decisionID, data.History.Redo, "redone")
}

func (l *Library) turn(ctx context.Context, chapterID, decisionID int64, flip func(data.History) (data.Decision, error), done string) (Outcome, error) {
	var decision data.Decision
	var outcome Outcome
	err := l.editChapter(ctx, chapterID, func(e *editor) (err error) {
		if decision, err = flip(e.tx.ChapterHistory(chapterID)); err != nil {
			return err
		}
		if decision.ID != decisionID {
			return problem.New(problem.Conflict, "You have edited this chapter in another tab, so nothing was %s. This page is now up to date.", done)
		}
		var from, to passage
		if err := errors.Join(json.Unmarshal([]byte(decision.Before), &from), json.Unmarshal([]byte(decision.After), &to)); err != nil {
			return err
		}
		if decision.Undone {
			from, to = to, from
		}
		outcome = Outcome{Summary: decision.Summary + ": " + done, At: to.At}
		outcome.At.Revision = to.Revision
		return e.restore(from, to)
	})
	if !errors.Is(err, errOvertaken) {
		return outcome, err
	}
	if err := l.db.Update(ctx, func(tx *data.Tx) error { return tx.ChapterHistory(chapterID).Lapse(decisionID) }); err != nil {
		return outcome, err
	}
	return outcome, problem.New(problem.Conflict, "“%s” cannot be %s: the passage has been changed since, or its translation deleted. "+
		"It has been left as it is, and you can go on to the next in your history.", decision.Summary, done)
}

// restore turns what one side of a decision left into what the other did.
func (e *editor) restore(from, to passage) error {
	corrections, err := e.tx.CorrectionsSince(e.Chapter.ID, from.Revision)
	if err != nil {
		return err
	}
	move := mover{corrections: corrections, documentIDs: e.documentIDs, sentence: from.Wording}
	from, to = move.passage(from), move.passage(to)
	if move.lost || e.docs[to.side()] == nil || e.docs[to.TranslationID] == nil {
		return errOvertaken
	}
	if err := e.restoreVerdicts(from.Verdicts, to.Verdicts); err != nil {
		return err
	}
	if err := e.restoreBreak(to.Break); err != nil {
		return err
	}
	if err := e.restoreLinks(from, to); err != nil {
		return err
	}
	if err := e.restoreTerms(from, to); err != nil {
		return err
	}
	return e.queueRuns(to.Runs)
}

func (e *editor) restoreVerdicts(from, to []data.Verdict) error {
	if len(to) == 0 {
		return nil
	}
	replaced, err := e.tx.Decide(to)
	if slices.ContainsFunc(replaced, func(v data.Verdict) bool { return !slices.Contains(from, v) }) {
		return errOvertaken
	}
	return err
}

func (e *editor) restoreBreak(b *sentenceBreak) error {
	if b == nil || e.breakAt(b.Side, b.At).Present == b.Present {
		return nil
	}
	return e.setBreak(*b)
}

// restoreLinks allows for a run or a neighbouring edit having moved the unconfirmed links.
func (e *editor) restoreLinks(from, to passage) error {
	if len(to.Links) == 0 {
		return nil
	}
	_, now, _, err := e.tx.LinksAround(to.TranslationID, hull(to.Links...), 0)
	if err != nil {
		return err
	}
	confirmed := func(links []data.Link) []data.Link {
		return slices.DeleteFunc(slices.Clone(links), func(l data.Link) bool { return !l.Confirmed })
	}
	if !slices.EqualFunc(confirmed(now), confirmed(from.Links), func(a, b data.Link) bool { return sameSpans(a.Link, b.Link) }) {
		return errOvertaken
	}
	links, err := e.alignAround(to.TranslationID, to.Links, nil, now, nil)
	if err != nil {
		return err
	}
	e.remembered = to.Pairings
	return e.replaceLinks(to.TranslationID, now, links)
}
