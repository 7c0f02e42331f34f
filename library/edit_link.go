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
