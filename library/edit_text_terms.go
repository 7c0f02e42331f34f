package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// correctSource rewords the source, carries its terms and rejections over, and looks
// for terms in the new words.
func (e *editor) correctSource(change rewording, next wording) error {
	mentions, err := e.mentions(change.old.span())
	if err != nil {
		return err
	}
	rejections, err := e.tx.Rejections(e.Chapter.ID, change.old.span())
	if err != nil {
		return err
	}
	if err := e.takeOut(mentions, rejections); err != nil {
		return err
	}
	if err := e.reword(change.old, next); err != nil {
		return err
	}
	var kept []data.Mention
	for _, m := range mentions {
		span, found := change.follow(m.Span)
		term := e.source().Plain(span).Text
		if !found || term != m.Term && (!m.Decided() || checkTerm(term) != nil) {
			continue
		}
		m.Span, m.Term = span, term
		kept = append(kept, m)
	}
	kept = inOrder(kept)
	var barred []text.Span
	for _, span := range rejections {
		if span, found := change.follow(span); found {
			barred = append(barred, span)
		}
	}
	found, err := e.recognise(next.span(), change.After(), kept, barred)
	if err != nil {
		return err
	}
	return e.putIn(append(kept, found...), barred)
}

// recognise returns the new terms of a sentence that overlap its changed words.
func (e *editor) recognise(sentence, changed text.Span, kept []data.Mention, barred []text.Span) ([]data.Mention, error) {
	model, err := tagger.Open("", text.Classical)
	if err != nil {
		return nil, err
	}
	tagged, err := model.Tag(e.ctx, e.source().Slice(sentence), tagger.Options{})
	var found []data.Mention
	for _, m := range tagged {
		m.Span = m.Shift(sentence.Start)
		if m.Overlaps(changed) && len(mentionsIn(kept, m.Span)) == 0 && !slices.Contains(barred, m.Span) {
			found = append(found, data.Mention{Mention: m})
		}
	}
	return found, err
}

// correctTranslation rewords a translation, and carries its renderings over.
func (e *editor) correctTranslation(change rewording, next wording) error {
	mentions, err := e.renderedIn(next.Side, change.old.span())
	if err != nil {
		return err
	}
	if err := e.takeOut(mentions, nil); err != nil {
		return err
	}
	old := e.docs[next.Side]
	if err := e.reword(change.old, next); err != nil {
		return err
	}
	carried := slices.Clone(mentions)
	for i, m := range carried {
		p, _ := pairingIn(m, next.Side)
		span, found := change.follow(p.Span)
		switch same := found && e.docs[next.Side].Plain(span).Text == old.Plain(p.Span).Text; {
		case same && !p.Empty():
			p.Span = span
			carried[i] = withPairing(m, p)
		case p.Confirmed && (found || p.Empty()):
			carried[i] = withPairing(m, e.chosenPairing(m, next.Side, span))
		default:
			carried[i] = withoutPairing(m, next.Side)
		}
	}
	return e.putIn(carried, nil)
}

// renderedIn returns the mentions that a span of a translation renders, or might if it were spelt rightly.
func (e *editor) renderedIn(translationID int64, span text.Span) ([]data.Mention, error) {
	starts, err := e.tx.RenderedBetween(e.Chapter.ID, translationID, span.Start, span.End)
	if err != nil {
		return nil, err
	}
	links, err := e.tx.LinksAcross(translationID, false, span.Start+1)
	if err != nil {
		return nil, err
	}
	mentions, err := e.mentions(hull(links...).Source)
	if err != nil {
		return nil, err
	}
	mentions = slices.DeleteFunc(mentions, func(m data.Mention) bool {
		p, _ := pairingIn(m, translationID)
		return !p.Empty() || p.Confirmed || slices.Contains(starts, m.Start)
	})
	rendered, err := e.mentions(pointsAt(starts)...)
	return inOrder(append(mentions, rendered...)), err
}

func pointsAt(offsets []int) []text.Span {
	points := make([]text.Span, len(offsets))
	for i, at := range offsets {
		points[i] = text.Span{Start: at, End: at + 1}
	}
	return points
}
