package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// followLinks pairs again the mentions in a span whose links have changed. A confirmed
// pairing stays, and so does one that still lies in its mention's link: it was
// found with the whole chapter in view.
func (e *editor) followLinks(translationID int64, source text.Span) error {
	mentions, err := e.mentions(source)
	if err != nil {
		return err
	}
	links, err := e.tx.Links(translationID, source)
	if err != nil {
		return err
	}
	e.before.Pairings = remember(mentions, translationID)
	for i, m := range mentions {
		p, _ := pairingIn(m, translationID)
		known := slices.IndexFunc(e.remembered, func(r remembered) bool { return r.Mention == m.Span })
		switch {
		case p.Confirmed:
		case known >= 0:
			mentions[i] = withPairing(m, e.remembered[known].Pairing)
		case p.Empty() || !slices.ContainsFunc(links, func(l data.Link) bool { return l.Source.Overlaps(m.Span) && l.Target.Contains(p.Span) }):
			mentions[i] = withoutPairing(m, translationID)
		}
	}
	if err := e.pair(translationID, mentions); err != nil {
		return err
	}
	e.after.Pairings = remember(mentions, translationID)
	return e.writeMentions(mentions, mentions)
}

func remember(mentions []data.Mention, translationID int64) (pairings []remembered) {
	for _, m := range mentions {
		if p, found := pairingIn(m, translationID); found && !p.Confirmed {
			pairings = append(pairings, remembered{m.Span, p})
		}
	}
	return pairings
}

// pair gives a pairing in a translation to those of the mentions, which are in order,
// that have none there.
func (e *editor) pair(translationID int64, mentions []data.Mention) error {
	var unpaired []text.Span
	for _, m := range mentions {
		if _, found := pairingIn(m, translationID); !found {
			unpaired = append(unpaired, m.Span)
		}
	}
	for _, stretch := range e.stretches(unpaired) {
		links, err := e.tx.Links(translationID, stretch)
		if err != nil {
			return err
		}
		if err := e.pairUnder(translationID, links, mentions); err != nil {
			return err
		}
	}
	return nil
}

func (e *editor) pairUnder(translationID int64, links []data.Link, mentions []data.Mention) error {
	window := hull(links...)
	own := mentionsIn(mentions, window.Source)
	// The stored mentions around them compete for the same words.
	all, err := e.mentions(window.Source)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(m data.Mention) bool { return len(mentionsIn(own, m.Span)) > 0 })
	all = inOrder(append(all, own...))

	translation := text.Translation{Document: e.docs[translationID].Slice(window.Target)}
	for _, link := range links {
		translation.Links = append(translation.Links, link.Shift(-window.Source.Start, -window.Target.Start))
	}
	sliced := make([]text.Mention, len(all))
	var taken []text.Span
	for i, m := range all {
		sliced[i] = m.Mention
		sliced[i].Span = m.Clip(window.Source).Shift(-window.Source.Start)
		if p, _ := pairingIn(m, translationID); !p.Empty() {
			taken = append(taken, p.Span)
		}
	}
	known, err := e.known()
	if err != nil {
		return err
	}
	found, err := terms.Pair(e.ctx, e.source().Slice(window.Source), sliced, translation, known)
	if err != nil {
		return err
	}
	for i, m := range own {
		if _, paired := pairingIn(m, translationID); paired {
			continue
		}
		p := found[slices.IndexFunc(all, func(other data.Mention) bool { return other.Span == m.Span })]
		if p.Span = p.Shift(window.Target.Start); p.Empty() || slices.Contains(taken, p.Span) {
			p = text.Pairing{Score: p.Score}
		}
		own[i] = withPairing(m, data.Pairing{Pairing: p, TranslationID: translationID})
	}
	return nil
}
