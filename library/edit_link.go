package library

import (
	"fmt"
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// unsureScore is for a link that a user leaves to be checked. No model gives quite so little,
// and no realigning nearby raises it.
const unsureScore = 0

// linkEdit is an edit of one link, with its neighbours where it has them.
type linkEdit struct {
	*editor
	translationID  int64
	link           data.Link
	previous, next *data.Link
}

func (e *editor) editLink(edit Edit) (string, error) {
	if edit.TranslationID == theSource {
		return "", cannot("Choose a link first.")
	}
	if edit.Action == JoinLink {
		return e.join(edit)
	}
	le, err := e.findLink(edit)
	if err != nil {
		return "", err
	}
	switch edit.Action {
	case ConfirmLink:
		return "Confirmed a link", le.confirm()
	case DoubtLink:
		doubted := data.Link{Link: text.Link{Source: le.link.Source, Target: le.link.Target, Score: unsureScore}}
		return "Marked a link to check", e.replaceLinks(le.translationID, []data.Link{le.link}, []data.Link{doubted})
	case MergeNext:
		return le.merge(le.next)
	case MergePrevious:
		return le.merge(le.previous)
	case SplitLink:
		return le.split()
	case ShapeLink:
		return le.shape(edit.Shape)
	case SourceUp, TargetUp:
		return le.move(edit.Action == SourceUp, le.previous, true)
	case SourceDown, TargetDown:
		return le.move(edit.Action == SourceDown, le.next, false)
	case MarkOmitted:
		return "Marked a passage as not translated", le.unpair(true)
	case MarkAdded:
		return "Marked a passage as not in the Chinese", le.unpair(false)
	}
	return "", cannot("There is no edit called %q.", edit.Action)
}

func (e *editor) findLink(edit Edit) (*linkEdit, error) {
	asked := text.Link{Source: edit.Source, Target: edit.Target}
	before, found, after, err := e.tx.LinksAround(edit.TranslationID, asked, 1)
	if err != nil {
		return nil, err
	}
	if len(found) != 1 || !sameSpans(found[0].Link, asked) {
		return nil, stale()
	}
	le := &linkEdit{editor: e, translationID: edit.TranslationID, link: found[0]}
	if len(before) > 0 {
		le.previous = &before[0]
	}
	if len(after) > 0 {
		le.next = &after[0]
	}
	return le, e.sawLinks(le.translationID, le.link)
}

// set confirms links, which follow one another, and realigns those around them.
func (le *linkEdit) set(links ...text.Link) error {
	plan, err := le.plan(links...)
	if err != nil {
		return err
	}
	return le.carryOut(plan, links[0])
}

// plan is set without the writing. A confirmed link gives way only if the user saw it.
func (le *linkEdit) plan(links ...text.Link) (relinking, error) {
	want := make([]data.Link, len(links))
	for i, link := range links {
		want[i] = data.Link{Link: text.Link{Source: link.Source, Target: link.Target, Score: 1}, Confirmed: true}
	}
	plan, err := le.realign(le.translationID, want)
	for _, old := range plan.displaced {
		if old.Confirmed && !le.isAtHand(old) {
			return plan, cannot("A confirmed link is in the way. Mark it to check first, then try again.")
		}
		if old.Confirmed && le.sawLinks(le.translationID, old) != nil {
			return plan, stale()
		}
	}
	return plan, err
}

func (le *linkEdit) isAtHand(link data.Link) bool {
	return link == le.link || le.previous != nil && link == *le.previous || le.next != nil && link == *le.next
}

func (le *linkEdit) carryOut(plan relinking, focus text.Link) error {
	le.at.Source, le.at.Target = focus.Source.Start, focus.Target.Start
	return le.replaceLinks(le.translationID, plan.old, plan.links)
}

// confirm moves no link, since the aligner was right. It only clears the doubts nearby
// that hung on this one.
func (le *linkEdit) confirm() error {
	if le.link.Confirmed {
		return cannot("This link is confirmed already.")
	}
	plan, err := le.plan(le.link.Link)
	if err != nil {
		return err
	}
	links := slices.Clone(plan.old)
	for _, link := range plan.links {
		if i := indexOfLink(links, link.Link); i >= 0 {
			links[i] = link
		}
	}
	return le.carryOut(relinking{old: plan.old, links: links}, le.link.Link)
}

func (le *linkEdit) merge(neighbour *data.Link) (string, error) {
	if neighbour == nil {
		return "", cannot("There is no link on that side to merge with.")
	}
	if err := le.sawLinks(le.translationID, *neighbour); err != nil {
		return "", err
	}
	return "Merged two links", le.set(hull(le.link, *neighbour))
}

// split parts the first sentence of each side from the rest.
func (le *linkEdit) split() (string, error) {
	first := text.Link{Source: firstSentence(le.source(), le.link.Source), Target: firstSentence(le.docs[le.translationID], le.link.Target)}
	if sameSpans(first, le.link.Link) {
		return "", cannot("This link has no second sentence to split at. Add a sentence break first.")
	}
	return "Split a link", le.set(first)
}

func (le *linkEdit) shape(counts [2]int) (string, error) {
	source, enough := sentencesFrom(le.source(), le.link.Source.Start, counts[0])
	target, enoughToo := sentencesFrom(le.docs[le.translationID], le.link.Target.Start, counts[1])
	shaped := text.Link{Source: source, Target: target}
	switch {
	case !enough || !enoughToo:
		return "", cannot("There are not so many sentences left in the chapter.")
	case source.Empty() && target.Empty():
		return "", cannot("A link needs a sentence on at least one side.")
	}
	// The numbers were counted on the page, so the sentences must be those that it showed.
	if err := le.sawText(theSource, source); err != nil {
		return "", err
	}
	if err := le.sawText(le.translationID, target); err != nil {
		return "", err
	}
	return fmt.Sprintf("Linked %d to %d", counts[0], counts[1]), le.set(shaped)
}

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

func sameSpans(a, b text.Link) bool { return a.Source == b.Source && a.Target == b.Target }

func indexOfLink(links []data.Link, link text.Link) int {
	return slices.IndexFunc(links, func(l data.Link) bool { return sameSpans(l.Link, link) })
}

// hull is the one link that holds all the given ones.
func hull(links ...data.Link) text.Link {
	all := text.Link{Source: links[0].Source, Target: links[0].Target}
	for _, link := range links[1:] {
		all.Source = text.Span{Start: min(all.Source.Start, link.Source.Start), End: max(all.Source.End, link.Source.End)}
		all.Target = text.Span{Start: min(all.Target.Start, link.Target.Start), End: max(all.Target.End, link.Target.End)}
	}
	return all
}

func firstSentence(doc *text.Document, span text.Span) text.Span {
	if span.Empty() {
		return span
	}
	return doc.Sentences[doc.SentenceAt(span.Start)].Clip(span)
}

// sentencesFrom returns the n sentences from an offset on, if there are so many.
func sentencesFrom(doc *text.Document, start, n int) (span text.Span, enough bool) {
	first := doc.SentenceAt(start)
	if n <= 0 || n > len(doc.Sentences)-first {
		return text.Span{Start: start, End: start}, n == 0
	}
	return text.Span{Start: start, End: doc.Sentences[first+n-1].End}, true
}
