package data

import (
	"cmp"
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// Kin is a term that may be another name for the same person, place or post.
type Kin struct {
	TermID int64
	// Wording is the rendering that the two share, and Count how often the rarer of them has it.
	Wording string
	Count   int
}

// Kin suggests other names for what the terms stand for: the terms that have one of
// their renderings in the same work. A rendering that only spells both terms is no
// evidence, or 衛 would be joined to 魏.
func (g *Glossary) Kin(terms []TermSummary) []Kin {
	shared := g.sharedWordings(terms)
	wanted := g.only()
	for _, s := range g.spellings[1:] {
		if shared[s.words] != nil {
			wanted[g.renderings[s.rendering].term] = true
		}
	}
	for _, term := range terms {
		wanted[term.ID] = false
	}
	type candidate struct {
		term int64
		*sharedWording
	}
	counts, rendered := map[candidate]int{}, map[int64]int{}
	sel := g.selectFrom(Filter{}, wanted, func(s *sighting) {
		if !s.english() {
			return
		}
		rendered[int64(s.term)] += int(s.count)
		w := shared[g.spellings[s.spelling].words]
		if w == nil || !w.works[s.chapter.WorkID] {
			return
		}
		// A rank has rare readings, by which "Xiang Yu" spells 項王 as well as 項羽.
		titled := w.termType == text.Title || text.TermTypes()[s.typeIndex] == text.Title
		if !w.spelt || !g.spells(s.rendering) || titled && w.sound != g.terms[s.term].sound {
			counts[candidate{int64(s.term), w}] += int(s.count)
		}
	})
	var kin []Kin
	for c, count := range counts {
		// One stray pairing of a common term says nothing.
		if 20*count >= rendered[c.term] && sameSort(c.termType, sel.termType(c.term)) {
			kin = append(kin, Kin{c.term, c.wording, min(count, c.count)})
		}
	}
	slices.SortFunc(kin, func(a, b Kin) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.TermID, b.TermID), strings.Compare(a.Wording, b.Wording))
	})
	seen := map[int64]bool{}
	return slices.DeleteFunc(kin, func(k Kin) (again bool) {
		again, seen[k.TermID] = seen[k.TermID], true
		return again
	})
}

type sharedWording struct {
	wording string
	// sound and termType are those of the first term that has it.
	sound    string
	termType text.TermType
	count    int
	works    map[int64]bool
	// spelt is set if it is only ever a romanisation of the term that has it.
	spelt bool
}

// sharedWordings returns the terms' wordings, apart from stray ones, by their search words.
func (g *Glossary) sharedWordings(terms []TermSummary) map[string]*sharedWording {
	shared := map[string]*sharedWording{}
	for _, term := range terms {
		for _, r := range term.Renderings {
			if 50*r.Count < term.Count || term.Type != text.Office && bareRank(r.Wording) {
				continue
			}
			for _, use := range r.Uses {
				words := g.spellings[use.SpellingID].words
				if shared[words] == nil {
					shared[words] = &sharedWording{wording: r.Wording, sound: g.terms[term.ID].sound, termType: term.Type, works: map[int64]bool{}, spelt: true}
				}
				w := shared[words]
				w.count, w.works[use.Translation.WorkID], w.spelt = w.count+use.Count, true, w.spelt && g.spells(r.ID)
			}
		}
	}
	return shared
}

// bareRank reports whether a wording is a word that any ruler may go by.
func bareRank(wording string) bool {
	const ranks = " emperor empress king queen prince princess duke marquis earl viscount baron lord lady ruler master "
	return strings.Contains(ranks, " "+strings.ToLower(wording)+" ")
}

// spells reports whether a rendering is its term romanised, and nothing else.
func (c *catalog) spells(renderingID int64) bool {
	r := &c.renderings[renderingID]
	return r.key == c.terms[r.term].key
}

// sameSort reports whether terms of the two types can name one thing. A title names a person.
func sameSort(a, b text.TermType) bool {
	personal := []text.TermType{text.Person, text.Title}
	return a == b || slices.Contains(personal, a) && slices.Contains(personal, b)
}
