package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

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
