package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// move gives the first or last sentence of one side to the neighbouring link.
func (le *linkEdit) move(ofSource bool, neighbour *data.Link, up bool) (string, error) {
	const summary = "Moved a sentence"
	if neighbour == nil {
		return "", cannot("There is no link on that side to move a sentence to.")
	}
	kept, grown := le.link.Link, neighbour.Link
	doc, from, to := le.docs[le.translationID], &kept.Target, &grown.Target
	if ofSource {
		doc, from, to = le.source(), &kept.Source, &grown.Source
	}
	switch sentences := sentencesIn(doc, *from); {
	case len(sentences) == 0:
		return "", cannot("That side of the link has no sentence to move.")
	case up:
		from.Start = min(sentences[0].End, from.End)
		to.End = from.Start
	default:
		from.End = max(sentences[len(sentences)-1].Start, from.Start)
		to.Start = from.End
	}
	if err := le.sawLinks(le.translationID, *neighbour); err != nil {
		return "", err
	}
	if kept.Source.Empty() && kept.Target.Empty() {
		return summary, le.set(grown)
	}
	pair := []data.Link{{Link: kept, Confirmed: true}, {Link: grown, Confirmed: neighbour.Confirmed}}
	pair[0].Score, pair[1].Score = 1, 1
	if !neighbour.Confirmed {
		// The neighbour may be wrong at its other end too, so the aligner has first say,
		// unless it would leave the sentence by itself.
		plan, err := le.plan(kept)
		if err != nil {
			return "", err
		}
		if plan.beside(kept, up).Paired() {
			return summary, le.carryOut(plan, kept)
		}
		pair[1].Score = unsureScore
	}
	old := []data.Link{le.link, *neighbour}
	if up {
		slices.Reverse(old)
		slices.Reverse(pair)
	}
	return summary, le.carryOut(relinking{old: old, links: pair}, kept)
}

// unpair leaves one side of the link by itself. The other side's text goes to the
// links before or after, whichever the aligner makes more sense of.
func (le *linkEdit) unpair(keepSource bool) error {
	first, last := le.link.Link, le.link.Link
	if keepSource {
		first.Target.End, last.Target.Start = first.Target.Start, last.Target.End
	} else {
		first.Source.End, last.Source.Start = first.Source.Start, last.Source.End
	}
	if first.Source.Empty() && first.Target.Empty() {
		return cannot("That side of the link is empty.")
	}
	plan, err := le.plan(first)
	if err != nil {
		return err
	}
	other, err := le.plan(last)
	if err != nil {
		return err
	}
	if other.beside(last, true).worth() > plan.beside(first, false).worth() {
		return le.carryOut(other, last)
	}
	return le.carryOut(plan, first)
}

// join links the source of one link to the translation of another, however far off.
func (e *editor) join(edit Edit) (string, error) {
	if edit.Source.Empty() || edit.Target.Empty() {
		return "", cannot("Choose a link that has Chinese, then one that has a translation.")
	}
	if err := e.sawText(theSource, edit.Source); err != nil {
		return "", err
	}
	if err := e.sawText(edit.TranslationID, edit.Target); err != nil {
		return "", err
	}
	le := &linkEdit{editor: e, translationID: edit.TranslationID}
	return "Linked two passages", le.set(text.Link{Source: edit.Source, Target: edit.Target})
}
