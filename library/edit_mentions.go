package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// nearBytes is how close two places must be for one query to serve both.
const nearBytes = 1000

// mentions returns, in order, the mentions that overlap any of the spans.
func (e *editor) mentions(spans ...text.Span) ([]data.Mention, error) {
	var mentions []data.Mention
	for _, stretch := range e.stretches(spans) {
		found, err := e.tx.Mentions(e.Chapter.ID, text.Span{Start: stretch.Start - maxTermBytes, End: stretch.End})
		if err != nil {
			return nil, err
		}
		mentions = append(mentions, slices.DeleteFunc(found, func(m data.Mention) bool { return !slices.ContainsFunc(spans, m.Overlaps) })...)
	}
	return mentions, nil
}

// stretches gathers spans of the source into runs of whole sentences, in order and well apart.
func (e *editor) stretches(spans []text.Span) []text.Span {
	var stretches []text.Span
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b text.Span) int { return a.Start - b.Start }) {
		sentences := sentencesIn(e.source(), span.Clip(e.source().Whole()))
		if len(sentences) == 0 {
			continue
		}
		span = text.Span{Start: sentences[0].Start, End: sentences[len(sentences)-1].End}
		if last := len(stretches) - 1; last >= 0 && span.Start < stretches[last].End+nearBytes {
			stretches[last].End = max(stretches[last].End, span.End)
		} else {
			stretches = append(stretches, span)
		}
	}
	return stretches
}

func spansOf(mentions []data.Mention) []text.Span {
	spans := make([]text.Span, len(mentions))
	for i, m := range mentions {
		spans[i] = m.Span
	}
	return spans
}

func inOrder(mentions []data.Mention) []data.Mention {
	return apart(mentions, func(m data.Mention) text.Span { return m.Span })
}

// writeMentions stores mentions in place of old ones, without noting it for undo.
func (e *editor) writeMentions(old, mentions []data.Mention) error {
	gone := spansOf(old)
	for _, stretch := range e.stretches(append(spansOf(mentions), gone...)) {
		there, err := e.tx.Mentions(e.Chapter.ID, stretch)
		if err != nil {
			return err
		}
		there = slices.DeleteFunc(there, func(m data.Mention) bool { return slices.Contains(gone, m.Span) })
		for _, m := range mentions {
			if stretch.Contains(m.Span) {
				there = append(there, m)
			}
		}
		if err := e.tx.ReplaceMentions(e.Chapter, stretch, inOrder(there)); err != nil {
			return err
		}
	}
	return nil
}

// swapMentions stores mentions in place of old ones, with a pairing for each
// translation that they lack one in, and notes both for undo.
func (e *editor) swapMentions(old, mentions []data.Mention) error {
	mentions = inOrder(slices.Clone(mentions))
	for _, translation := range e.Translations {
		if err := e.pair(translation.ID, mentions); err != nil {
			return err
		}
	}
	e.before.Mentions, e.after.Mentions = inOrder(append(e.before.Mentions, old...)), inOrder(append(e.after.Mentions, mentions...))
	return e.writeMentions(old, mentions)
}

// setRejected adds or removes rejections, and notes them for undo.
func (e *editor) setRejected(rejected bool, spans ...text.Span) error {
	for _, span := range spans {
		if err := e.tx.SetRejected(e.Chapter.ID, span, rejected); err != nil {
			return err
		}
	}
	if rejected {
		e.after.Rejections = append(e.after.Rejections, spans...)
	} else {
		e.before.Rejections = append(e.before.Rejections, spans...)
	}
	return nil
}

func (e *editor) takeOut(mentions []data.Mention, rejections []text.Span) error {
	if err := e.setRejected(false, rejections...); err != nil {
		return err
	}
	return e.swapMentions(mentions, nil)
}

func (e *editor) putIn(mentions []data.Mention, rejections []text.Span) error {
	if err := e.setRejected(true, rejections...); err != nil {
		return err
	}
	return e.swapMentions(nil, mentions)
}

func withoutPairing(m data.Mention, translationID int64) data.Mention {
	m.Pairings = slices.DeleteFunc(slices.Clone(m.Pairings), func(p data.Pairing) bool { return p.TranslationID == translationID })
	return m
}

func withPairing(m data.Mention, p data.Pairing) data.Mention {
	m = withoutPairing(m, p.TranslationID)
	m.Pairings = append(m.Pairings, p)
	slices.SortFunc(m.Pairings, func(a, b data.Pairing) int { return int(a.TranslationID - b.TranslationID) })
	return m
}

// chosenPairing is the pairing of a span that a user chose, or of none if it is empty.
func (e *editor) chosenPairing(m data.Mention, translationID int64, span text.Span) data.Pairing {
	p := data.Pairing{TranslationID: translationID, Confirmed: true}
	if !span.Empty() {
		p.Pairing = terms.Describe(m.Term, e.docs[translationID], span)
	}
	p.Score = 1
	return p
}
