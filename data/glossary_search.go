package data

import (
	"cmp"
	"slices"

	"zhengming/pipeline/text"
)

// termTotal is what a filter's places hold of one term.
type termTotal struct {
	byType [4]int32
	count  int32
	score  int64
	first  *ShelvedChapter
	// vouched is set if a user confirmed one of its mentions or renderings.
	vouched bool
	// rendered is set if it has any rendering, and listed if one is in the filter's state.
	rendered, listed bool
}

// renderingTotal is the same for a rendering.
type renderingTotal struct {
	count   int32
	score   int64
	vouched bool
}

// selection is the terms and renderings that a filter selects, with their totals by ID.
type selection struct {
	*Glossary
	f          Filter
	terms      []termTotal
	renderings []renderingTotal
	// termIDs and renderingIDs are those selected, in order of ID.
	termIDs, renderingIDs []int64
}

// selectFrom applies all of a filter but its query to the wanted terms. It shows each sighting to also.
func (g *Glossary) selectFrom(f Filter, wanted []bool, also func(*sighting)) *selection {
	sel := &selection{Glossary: g, f: f, terms: make([]termTotal, len(g.terms)), renderings: make([]renderingTotal, len(g.renderings))}
	g.sightings(f, wanted, func(s *sighting) {
		term := &sel.terms[s.term]
		if s.counted {
			term.count, term.score, term.first = term.count+s.count, term.score+int64(s.score), cmp.Or(term.first, s.chapter)
			term.byType[s.typeIndex] += s.count
			term.vouched = term.vouched || s.marks.has(mentionConfirmed)
		}
		if s.english() {
			r := &sel.renderings[s.rendering]
			r.count, r.score, r.vouched = r.count+s.count, r.score+int64(s.score), r.vouched || s.marks.has(pairingConfirmed)
		}
		also(s)
	})
	for id := range int64(len(g.renderings)) {
		if r := &g.renderings[id]; wanted[r.term] && (sel.renderings[id].count > 0 || sel.ownRendering(r)) {
			term, state := &sel.terms[r.term], sel.renderingState(id)
			term.rendered, term.vouched = true, term.vouched || state == Confirmed
			if (f.State == "" || f.State == state) && sel.ofType(r.term) {
				term.listed, sel.renderingIDs = true, append(sel.renderingIDs, id)
			}
		}
	}
	for id := range int64(len(g.terms)) {
		if wanted[id] && (sel.terms[id].listed || sel.listedAlone(id)) {
			sel.termIDs = append(sel.termIDs, id)
		}
	}
	return sel
}

// ownRendering reports whether a rendering is there on a user's word, though no text may have it.
func (sel *selection) ownRendering(r *catalogRendering) bool {
	if r.added == 0 && r.state == "" || !sel.insider || sel.f.WorkID != 0 || sel.f.ChapterID != 0 || sel.f.TranslationID != 0 {
		return false
	}
	if sel.f.Translator != "" && !slices.ContainsFunc(r.credits, func(c Credit) bool { return c.Translator == sel.f.Translator }) {
		return false
	}
	return (r.state == Rejected || sel.catalog.terms[r.term].rejected) == (sel.f.State == Rejected)
}

// listedAlone reports whether a term is selected though none of its renderings is.
func (sel *selection) listedAlone(id int64) bool {
	total, verdict := &sel.terms[id], sel.catalog.terms[id].state
	own := sel.insider && sel.f.Places() == Filter{} && (verdict != "" || sel.catalog.terms[id].added) && (verdict == Rejected) == (sel.f.State == Rejected)
	if total.count == 0 && !own || !sel.ofType(id) {
		return false
	}
	return sel.f.State == "" || sel.f.State == sel.termState(id) && (!total.rendered || verdict == sel.f.State)
}

func (sel *selection) ofType(id int64) bool {
	return sel.f.Type == "" || sel.f.Type == sel.termType(id)
}

// termType is the user's, or else that of most of its mentions.
func (sel *selection) termType(id int64) text.TermType {
	term, total := &sel.catalog.terms[id], &sel.terms[id]
	if term.termType != "" || total.count == 0 {
		return cmp.Or(term.termType, term.firstType)
	}
	return text.TermTypes()[commonestOf(total.byType)]
}

func commonestOf(counts [4]int32) int { return slices.Index(counts[:], slices.Max(counts[:])) }

func (sel *selection) termState(id int64) State {
	switch verdict := sel.catalog.terms[id].state; {
	case verdict == Rejected && sel.f.State == Rejected:
		return Rejected
	case verdict != "", sel.terms[id].vouched: // what is left of a rejected term is what users decided one by one
		return Confirmed
	}
	return Unchecked
}

func (sel *selection) renderingState(id int64) State {
	switch {
	case sel.f.State == Rejected:
		return Rejected
	case sel.catalog.renderings[id].state == Confirmed, sel.renderings[id].vouched:
		return Confirmed
	}
	return Unchecked
}

// hit is how a term answers a query: how well, and in how many places.
type hit struct {
	fit   fit
	count int32
}

func (h *hit) add(f fit, count int32) {
	if f > h.fit {
		*h = hit{fit: f}
	}
	if f == h.fit {
		h.count += count
	}
}

// match applies all of a filter. A term found by a rendering counts only the places that have it.
func (g *Glossary) match(f Filter) (*selection, []hit) {
	q := parseTermQuery(f.Query)
	wanted, names, spellings := g.candidates(&q)
	hits, shown := make([]hit, len(g.terms)), make([]bool, len(g.renderings))
	used := make([]int32, len(spellings))
	sel := g.selectFrom(f, wanted, func(s *sighting) {
		if s.english() {
			used[s.spelling] += s.count
		}
	})
	for _, id := range sel.renderingIDs {
		shown[id] = true
	}
	for id, fit := range spellings {
		rendering := g.spellings[id].rendering
		if r := &g.renderings[rendering]; fit != noFit && shown[rendering] && (used[id] > 0 || g.insider && sel.entered(int64(id))) {
			hits[r.term].add(fit, used[id])
		}
	}
	for _, id := range sel.termIDs {
		if names[id] != noFit && names[id] >= hits[id].fit {
			hits[id] = hit{names[id], sel.terms[id].count}
		}
	}
	sel.termIDs = slices.DeleteFunc(sel.termIDs, func(id int64) bool { return hits[id].fit == noFit })
	sel.renderingIDs = slices.DeleteFunc(sel.renderingIDs, func(id int64) bool { return hits[g.renderings[id].term].fit == noFit })
	return sel, hits
}

// entered reports whether a spelling is there on a user's word.
func (sel *selection) entered(id int64) bool {
	s := sel.spellings[id]
	return sel.ownSpelling(s.rendering) == id || slices.ContainsFunc(sel.catalog.renderings[s.rendering].credits, func(c Credit) bool { return c.Wording == s.wording })
}

// ownSpelling is the spelling that a user gave a rendering or, if no text has it, its first.
func (sel *selection) ownSpelling(renderingID int64) int64 {
	r := &sel.catalog.renderings[renderingID]
	if preferred := sel.catalog.terms[r.term].preferred; sel.spellings[preferred].rendering == renderingID {
		return preferred
	}
	if r.added == 0 && sel.renderings[renderingID].count == 0 {
		return r.firstSpelling
	}
	return r.added
}

// candidates returns the terms that a query may find, with how each term's name and each spelling fits it.
func (g *Glossary) candidates(q *termQuery) (wanted []bool, names, spellings []fit) {
	wanted, names, spellings = make([]bool, len(g.terms)), make([]fit, len(g.terms)), make([]fit, len(g.spellings))
	for id := 1; id < len(g.terms); id++ {
		term := &g.terms[id]
		names[id] = q.fitsKey(term.key)
		if names[id] != noFit && q.letters != "" {
			names[id] = q.fitsName(term)
		} else if names[id] == exactFit && g.forms[term.firstForm].Term == q.written {
			names[id] = sameFit
		}
		wanted[id] = names[id] != noFit
	}
	for id := 1; id < len(g.spellings) && q.letters != ""; id++ {
		if fit := q.fitsWording(g.spellings[id].words); fit != noFit {
			if term := g.renderings[g.spellings[id].rendering].term; q.fitsKey(g.terms[term].key) != noFit {
				spellings[id], wanted[term] = fit, true
			}
		}
	}
	return wanted, names, spellings
}
