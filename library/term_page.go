package library

import (
	"context"
	"slices"

	"zhengming/data"
	"zhengming/web/auth"
)

// TermPage is all that is known of a term, with one page of its occurrences.
type TermPage struct {
	data.TermSummary
	// Rejected are the renderings that users have rejected, unless the whole term is.
	Rejected []data.Rendering
	// Withdrawn is set if the term is rejected but for the mentions that users decided one by one.
	Withdrawn   bool
	Translators []TranslatorUsage
	// Works are those that have the term, the one with the most mentions first.
	Works      []WorkSpread
	Neighbours []RelatedTerm
	// SampledEvery is how many mentions each one that was looked at for neighbours stands for.
	SampledEvery int
	Referents    []data.Referent
	// Suggestions are other names that it may be joined to, for editors.
	Suggestions []RelatedTerm

	// Filter selects the occurrences, and nothing else on the page.
	Filter data.OccurrenceFilter
	FilterChoices
	Paging
	Occurrences []Attestation
}

// RelatedTerm is another term, with how often it has something to do with this one.
type RelatedTerm struct {
	data.TermSummary
	Times int
	// Shared is the rendering that suggests joining the two.
	Shared string
}

const (
	neighboursShown  = 12
	suggestionsShown = 8
)

// TermPage returns a term's page.
func (l *Library) TermPage(ctx context.Context, id int64, f data.OccurrenceFilter, paging Paging) (TermPage, error) {
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (page TermPage, err error) {
		if page.TermSummary, err = wholeTerm(g, id); err != nil {
			return page, err
		}
		var whole data.Filter
		if page.State == data.Rejected {
			whole.State = data.Rejected
		} else if g.HasRejections(id) {
			for _, term := range g.Terms([]int64{id}, data.Filter{State: data.Rejected}) {
				page.Rejected, page.Withdrawn = term.Renderings, term.State == data.Rejected
			}
		}
		if f.State != data.Rejected {
			f.State = whole.State
		}
		page.Filter, page.FilterChoices, page.Paging = f, filterChoices(g, f.Filter), paging
		page.Translators, page.Referents = usageByTranslator(page.TermSummary), g.Referents(id)
		if page.Works, err = spreadByWork(g, id, whole); err != nil {
			return page, err
		}
		if err := page.addRelated(g, auth.From(ctx).Can(auth.Editor)); err != nil {
			return page, err
		}
		return page, page.addOccurrences(tx, g)
	})
}

func (p *TermPage) addOccurrences(tx *data.Tx, g *data.Glossary) (err error) {
	var found []data.Occurrence
	if found, p.Total, err = g.Occurrences(p.ID, p.Filter, p.Offset(), p.Size); err != nil {
		return err
	}
	a := newAttester(tx)
	p.Occurrences = make([]Attestation, len(found))
	for i, o := range found {
		if p.Occurrences[i], err = a.attest(o); err != nil {
			return err
		}
	}
	return nil
}

func (p *TermPage) addRelated(g *data.Glossary, suggest bool) error {
	neighbours, step, err := g.Neighbours(p.ID, p.Count, neighboursShown)
	if err != nil {
		return err
	}
	p.SampledEvery = step
	var kin []data.Kin
	if suggest && p.State != data.Rejected {
		kin = g.Kin(p.joinedTerms(g))
		kin = slices.DeleteFunc(kin, func(k data.Kin) bool {
			return slices.ContainsFunc(p.Referents, func(r data.Referent) bool { _, has := r.Name(k.TermID); return has })
		})
		kin = kin[:min(len(kin), suggestionsShown)]
	}
	var ids []int64
	for _, n := range neighbours {
		ids = append(ids, n.TermID)
	}
	for _, k := range kin {
		ids = append(ids, k.TermID)
	}
	terms := map[int64]data.TermSummary{}
	for _, term := range g.Terms(ids, data.Filter{}) {
		terms[term.ID] = term
	}
	for _, n := range neighbours {
		if term, stands := terms[n.TermID]; stands {
			p.Neighbours = append(p.Neighbours, RelatedTerm{TermSummary: term, Times: n.Count * step})
		}
	}
	for _, k := range kin {
		p.Suggestions = append(p.Suggestions, RelatedTerm{terms[k.TermID], k.Count, k.Wording})
	}
	return nil
}

// joinedTerms returns the term and those that have been joined to it.
func (p *TermPage) joinedTerms(g *data.Glossary) []data.TermSummary {
	var ids []int64
	for _, referent := range p.Referents {
		for _, name := range referent.Names {
			if referent.ID == g.ReferentOf(p.ID) && name.Joined && name.TermID != p.ID {
				ids = append(ids, name.TermID)
			}
		}
	}
	return append(g.Terms(ids, data.Filter{}), p.TermSummary)
}
