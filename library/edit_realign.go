package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/align"
	"zhengming/pipeline/text"
)

const (
	// Realigning goes outwards from an edit as far as the first confirmed link, or
	// until it has passed sureLinks in a row that the aligner was sure of.
	sureLinks = 3
	// windowLinks is the furthest that it goes on each side.
	windowLinks = 60
	// contextLinks more are shown to the aligner on each side, as fixed.
	contextLinks = 20
)

// relinking is a change of a run of links, not yet written.
type relinking struct {
	// old and links tile the same two spans.
	old, links []data.Link
	// displaced are those of old that the wanted links overlap or cross.
	displaced []data.Link
}

type neighbour struct{ data.Link }

// beside returns the new link before or after one of the wanted ones.
func (r relinking) beside(link text.Link, before bool) neighbour {
	i := indexOfLink(r.links, link) + 1
	if before {
		i -= 2
	}
	if i < 0 || i >= len(r.links) {
		return neighbour{}
	}
	return neighbour{r.links[i]}
}

// worth prefers a link with two sides, and then a likelier one.
func (n neighbour) worth() float64 {
	if n.Paired() {
		return 1 + n.Score
	}
	return n.Score
}

// realign works out a translation's links with the wanted ones, which follow one
// another, put in and the unconfirmed ones nearby aligned around them.
func (e *editor) realign(translationID int64, want []data.Link) (relinking, error) {
	before, displaced, after, err := e.tx.LinksAround(translationID, hull(want...), windowLinks+contextLinks)
	if err != nil {
		return relinking{}, err
	}
	outwards := slices.Clone(before)
	slices.Reverse(outwards)
	all := slices.Concat(before, displaced, after)
	var plan relinking
	for sure := sureLinks; ; sure *= 4 {
		from, to := len(before)-reach(outwards, sure), len(before)+len(displaced)+reach(after, sure)
		if to-from == len(plan.old) {
			return plan, nil
		}
		plan = relinking{old: all[from:to], displaced: displaced}
		plan.links, err = e.alignAround(translationID, want, all[max(0, from-contextLinks):from], plan.old, all[to:min(len(all), to+contextLinks)])
		if err != nil || plan.settled() {
			return plan, err
		}
	}
}

// reach counts the links to realign on one side. They are given nearest first.
func reach(links []data.Link, sure int) int {
	inARow := 0
	for i, link := range links {
		if link.Confirmed || inARow == sure || i == windowLinks {
			return i
		}
		if inARow++; link.Doubtful() || !link.Paired() {
			inARow = 0
		}
	}
	return len(links)
}

// settled reports whether the change died away before the window's ends.
func (r relinking) settled() bool {
	return sameSpans(r.old[0].Link, r.links[0].Link) && sameSpans(r.old[len(r.old)-1].Link, r.links[len(r.links)-1].Link)
}

// alignAround tiles the spans of window with the wanted links and the aligner's.
func (e *editor) alignAround(translationID int64, want, before, window, after []data.Link) ([]data.Link, error) {
	if sameSpans(hull(window...), hull(want...)) {
		return want, nil
	}
	whole := hull(slices.Concat(before, window, after)...)
	var fixed []text.Link
	for _, link := range slices.Concat(before, want, after) {
		fixed = append(fixed, link.Shift(-whole.Source.Start, -whole.Target.Start))
	}
	found, err := align.Align(e.ctx, e.source().Slice(whole.Source), e.docs[translationID].Slice(whole.Target), align.Options{Fixed: fixed})
	if err != nil {
		return nil, err
	}
	var links []data.Link
	for _, link := range found[len(before) : len(found)-len(after)] {
		link := data.Link{Link: link.Shift(whole.Source.Start, whole.Target.Start)}
		if i := indexOfLink(want, link.Link); i >= 0 {
			link = want[i]
		} else if i := indexOfLink(window, link.Link); i >= 0 && (!window[i].Doubtful() || window[i].Score == unsureScore) {
			// The whole chapter's verdict outranks the window's, and so does a user's doubt.
			link.Score = window[i].Score
		}
		links = append(links, link)
	}
	return links, nil
}

// replaceLinks writes links in place of old, and pairs the terms again where the links differ.
func (e *editor) replaceLinks(translationID int64, old, links []data.Link) error {
	for len(old) > 1 && len(links) > 1 && old[0] == links[0] {
		old, links = old[1:], links[1:]
	}
	for len(old) > 1 && len(links) > 1 && old[len(old)-1] == links[len(links)-1] {
		old, links = old[:len(old)-1], links[:len(links)-1]
	}
	whole := hull(old...)
	if err := e.tx.ReplaceLinks(translationID, whole.Source, whole.Target, links); err != nil {
		return err
	}
	e.before.TranslationID, e.after.TranslationID = translationID, translationID
	e.before.Links, e.after.Links = old, links
	moved := slices.DeleteFunc(slices.Clone(links), func(link data.Link) bool { return indexOfLink(old, link.Link) >= 0 })
	if len(moved) == 0 {
		return nil
	}
	return e.followLinks(translationID, hull(moved...).Source)
}
