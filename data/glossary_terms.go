package data

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// Terms returns, in the order given, those of the terms that the filter selects.
// It takes no notice of the filter's query and order.
func (g *Glossary) Terms(ids []int64, f Filter) []TermSummary {
	if len(ids) == 0 {
		return nil
	}
	terms := make([]*termDraft, len(g.terms))
	renderings := make([]*renderingDraft, len(g.renderings))
	sel := g.selectFrom(f, g.only(ids...), func(s *sighting) {
		term := draftAt(terms, int64(s.term))
		if s.counted {
			term.forms = addCount(term.forms, int64(s.form), "", int(s.count))
		}
		switch {
		case s.english():
			draftAt(renderings, s.rendering).add(g.use(s), s.marks.kind())
		case s.rendering != 0:
			term.modern = addCount(term.modern, int64(s.spelling), g.spellings[s.spelling].wording, int(s.count))
		case s.in != nil && s.spelling == 0 && s.in.Lang == text.English:
			term.omitted = append(term.omitted, g.use(s))
		}
	})
	for _, id := range sel.renderingIDs {
		term := draftAt(terms, g.renderings[id].term)
		term.renderings = append(term.renderings, sel.rendering(id, draftAt(renderings, id)))
	}
	var summaries []TermSummary
	for _, id := range ids {
		if _, selected := slices.BinarySearch(sel.termIDs, id); selected {
			summaries = append(summaries, sel.summary(id, draftAt(terms, id)))
		}
	}
	return summaries
}

type termDraft struct {
	// forms holds the IDs and counts of forms.
	forms, modern []Spelling
	omitted       []Use
	renderings    []Rendering
}

type renderingDraft struct {
	uses      []Use
	spellings []Spelling
	byKind    [4]int32
}

func draftAt[Draft termDraft | renderingDraft](drafts []*Draft, id int64) *Draft {
	if drafts[id] == nil {
		drafts[id] = new(Draft)
	}
	return drafts[id]
}

func (g *Glossary) use(s *sighting) Use {
	return Use{s.in, int64(s.spelling), g.spellings[s.spelling].wording, int(s.count), meanScore(int64(s.score), s.count)}
}

func (d *renderingDraft) add(use Use, kind int) {
	d.uses, d.spellings = append(d.uses, use), addCount(d.spellings, use.SpellingID, use.Wording, use.Count)
	d.byKind[kind] += int32(use.Count)
}

func addCount(list []Spelling, id int64, wording string, count int) []Spelling {
	for i := range list {
		if list[i].ID == id {
			list[i].Count += count
			return list
		}
	}
	return append(list, Spelling{id, wording, count})
}

func commonestFirst(list []Spelling) []Spelling {
	slices.SortStableFunc(list, func(a, b Spelling) int { return b.Count - a.Count })
	return list
}

func (sel *selection) rendering(id int64, draft *renderingDraft) Rendering {
	stored, total := &sel.catalog.renderings[id], sel.renderings[id]
	r := Rendering{ID: id, Spellings: commonestFirst(draft.spellings), State: sel.renderingState(id), Uses: draft.uses,
		Count: int(total.count), Score: meanScore(total.score, total.count)}
	r.Preferred = sel.spellings[sel.catalog.terms[stored.term].preferred].rendering == id && r.State != Rejected
	if r.Count > 0 {
		r.SpellingID, r.Kind = sel.headSpelling(stored.term, r.Spellings), renderingKinds()[commonestOf(draft.byKind)]
	}
	own := sel.ownSpelling(id)
	if own != 0 && (sel.insider && sel.f.Places() == Filter{} || r.Count == 0 || slices.ContainsFunc(r.Spellings, func(s Spelling) bool { return s.ID == own })) {
		r.SpellingID = own
	}
	for _, credit := range stored.credits {
		if sel.insider && (sel.f.Places() == Filter{} || sel.f.Places() == Filter{Translator: credit.Translator}) {
			r.Credits = append(r.Credits, credit)
		}
	}
	if r.Wording = sel.spellings[r.SpellingID].wording; r.Count == 0 && sel.f.Translator != "" && len(r.Credits) > 0 {
		r.Wording = r.Credits[0].Wording
	}
	return r
}

// headSpelling picks the spelling that stands for a rendering: of those that are not
// rare, the nearest to pinyin, so that a list does not mix Ch'in with Zhao.
func (c *catalog) headSpelling(termID int64, commonestFirst []Spelling) (id int64) {
	best := math.MinInt
	for _, s := range commonestFirst {
		if 10*s.Count < commonestFirst[0].Count {
			break
		}
		nearness := 0
		for syllable := range strings.FieldsSeq(c.terms[termID].sound) {
			if strings.Contains(c.spellings[s.ID].words, syllable) {
				nearness += 2
			}
		}
		if strings.ContainsFunc(s.Wording, roman.IsApostrophe) {
			nearness--
		}
		if nearness > best {
			id, best = s.ID, nearness
		}
	}
	return id
}

func (sel *selection) summary(id int64, draft *termDraft) TermSummary {
	stored, total := &sel.catalog.terms[id], &sel.terms[id]
	term := TermSummary{ID: id, Type: sel.termType(id), State: sel.termState(id), Count: int(total.count), Score: meanScore(total.score, total.count),
		Renderings: draft.renderings, Omitted: draft.omitted, Modern: commonestFirst(draft.modern), Reading: stored.reading, Corrected: stored.reading != ""}
	if sel.insider {
		term.Note = stored.note
	}
	if len(draft.forms) == 0 {
		draft.forms = []Spelling{{ID: int64(stored.firstForm)}}
	}
	term.Forms = sel.writtenForms(draft.forms)
	term.Form, term.LangTag = term.Forms[0].Written, term.Forms[0].LangTag
	slices.SortFunc(term.Renderings, func(a, b Rendering) int {
		return cmp.Or(trueFirst(a.Preferred, b.Preferred), b.Count-a.Count, cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID))
	})
	if !term.Corrected {
		term.Reading = attestedReading(term)
	}
	return term
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (c *catalog) writtenForms(counts []Spelling) (forms []Form) {
	slices.SortStableFunc(counts, func(a, b Spelling) int {
		return cmp.Or(trueFirst(c.forms[a.ID].Traditional, c.forms[b.ID].Traditional), b.Count-a.Count)
	})
	for _, count := range counts {
		form := c.forms[count.ID]
		switch i := slices.IndexFunc(forms, func(f Form) bool { return f.Written == form.Term }); {
		case i >= 0:
			forms[i].Count += count.Count
		case form.Traditional:
			forms = append(forms, Form{form.Term, "lzh-Hant", count.Count})
		default:
			forms = append(forms, Form{form.Term, "lzh-Hans", count.Count})
		}
	}
	return forms
}
