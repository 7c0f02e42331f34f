package library

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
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

// restoreTerms swaps the mentions and rejections, and between taking out the old and
// putting in the new, the wording that they lie in.
func (e *editor) restoreTerms(from, to passage) error {
	var places []text.Span
	for _, m := range from.Mentions {
		places = append(places, m.Span)
	}
	if w := from.Wording; w != nil && w.Side == theSource {
		places = append(places, w.span())
	}
	now, err := e.mentions(places...)
	if err != nil {
		return err
	}
	if !sameDecisions(now, from.Mentions, e.documentIDs) {
		return errOvertaken
	}
	if err := e.takeOut(now, from.Rejections); err != nil {
		return err
	}
	if err := e.restoreWording(from.Wording, to.Wording); err != nil {
		return err
	}
	mentions, err := e.makeRoom(to.Mentions, to.Rejections)
	if err != nil {
		return err
	}
	for i := range mentions {
		// A run since then may have linked the sentence otherwise, so its renderings are sought afresh.
		mentions[i].Pairings = slices.DeleteFunc(mentions[i].Pairings, func(p data.Pairing) bool {
			return e.documentIDs[p.TranslationID] == 0 || !p.Confirmed && to.Run != e.Run.ID
		})
	}
	return e.putIn(mentions, to.Rejections)
}

func (e *editor) restoreWording(from, to *wording) error {
	if from == nil {
		return nil
	}
	doc := e.docs[from.Side]
	if !doc.Whole().Contains(from.span()) || from.span().Of(doc.Text) != from.Text || len(sentencesIn(doc, from.span())) != 1 {
		return errOvertaken
	}
	changed := difference(0, *from, to.Text).Before()
	if from.Side == theSource {
		if barred, err := e.tx.Rejections(e.Chapter.ID, from.span()); err != nil {
			return err
		} else if slices.ContainsFunc(barred, changed.Overlaps) {
			return errOvertaken
		}
	} else if err := e.unpairIn(from.Side, changed); err != nil {
		return err
	}
	if err := e.reword(*from, *to); !problem.Is(err, problem.Invalid) {
		return err
	}
	return errOvertaken
}

// unpairIn clears the renderings that a run has since found in words about to change.
func (e *editor) unpairIn(translationID int64, span text.Span) error {
	starts, err := e.tx.RenderedBetween(e.Chapter.ID, translationID, span.Start, span.End)
	if err != nil {
		return err
	}
	mentions, err := e.mentions(pointsAt(starts)...)
	if err != nil {
		return err
	}
	for i, m := range mentions {
		if p, _ := pairingIn(m, translationID); p.Confirmed {
			return errOvertaken
		}
		mentions[i] = withPairing(m, data.Pairing{TranslationID: translationID})
	}
	return e.writeMentions(mentions, mentions)
}

// makeRoom takes out what the models have since put where mentions or rejections are
// to return. A mention of the models' does not return over a user's decision.
func (e *editor) makeRoom(mentions []data.Mention, rejections []text.Span) ([]data.Mention, error) {
	var returning, inTheWay []data.Mention
	for _, m := range mentions {
		there, err := e.mentions(m.Span)
		if err != nil {
			return nil, err
		}
		barred, err := e.tx.Rejections(e.Chapter.ID, m.Span)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(there, data.Mention.Decided) && !slices.Contains(barred, m.Span) {
			returning, inTheWay = append(returning, m), append(inTheWay, there...)
		} else if m.Decided() {
			return nil, errOvertaken
		}
	}
	there, err := e.mentions(rejections...)
	if err != nil {
		return nil, err
	}
	there = slices.DeleteFunc(there, func(m data.Mention) bool { return !slices.Contains(rejections, m.Span) })
	if slices.ContainsFunc(there, data.Mention.Decided) {
		return nil, errOvertaken
	}
	return returning, e.takeOut(append(inTheWay, there...), nil)
}

// sameDecisions reports whether users have decided the same about two lists of mentions,
// in the translations that still exist.
func sameDecisions(a, b []data.Mention, documentIDs map[int64]int64) bool {
	type decision struct {
		mention, rendering          text.Span
		termType                    text.TermType
		translationID, assignmentID int64
	}
	list := func(mentions []data.Mention) (decisions []decision) {
		for _, m := range mentions {
			if m.Confirmed {
				decisions = append(decisions, decision{mention: m.Span, termType: m.Type})
			}
			if m.AssignmentID != 0 {
				decisions = append(decisions, decision{mention: m.Span, assignmentID: m.AssignmentID})
			}
			for _, p := range m.Pairings {
				if p.Confirmed && documentIDs[p.TranslationID] != 0 {
					decisions = append(decisions, decision{mention: m.Span, rendering: p.Span, translationID: p.TranslationID})
				}
			}
		}
		return decisions
	}
	return slices.Equal(list(a), list(b))
}
