package library

import (
	"context"
	"slices"

	"zhengming/data"
)

// ReviewPage is one page of entries, the least sure first.
type ReviewPage struct {
	Filter data.Filter
	Paging
	FilterChoices
	Entries []ReviewEntry
}

// ReviewEntry is a term with one rendering, and a sentence to judge it by.
type ReviewEntry struct {
	ID   data.EntryID
	Term data.TermSummary
	// Rendering has no ID for a term that has none. Its count, score and state are then the term's.
	Rendering data.Rendering
	Example   Attestation
}

// ReviewGlossary returns a page of the entries that a filter selects, the least sure first.
func (l *Library) ReviewGlossary(ctx context.Context, f data.Filter, paging Paging) (ReviewPage, error) {
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (ReviewPage, error) {
		page := ReviewPage{Filter: f, Paging: paging, FilterChoices: entryChoices(g, f)}
		var ids []data.EntryID
		ids, page.Total = g.LeastSure(f, paging.Offset(), paging.Size)
		terms, a := g.Terms(termsOfEntries(ids), f), newAttester(tx)
		firsts, err := a.firstMentions(g, terms, f)
		if err != nil {
			return page, err
		}
		for _, id := range ids {
			term := terms[slices.IndexFunc(terms, func(t data.TermSummary) bool { return t.ID == id.Term })]
			entry := ReviewEntry{id, term, data.Rendering{Count: term.Count, Score: term.Score, State: term.State}, firsts[term.ID]}
			if r, ok := term.Rendering(id.Rendering); ok {
				entry.Rendering = r
				if entry.Example, err = a.example(g, term.ID, r.Uses); err != nil {
					return page, err
				}
			}
			page.Entries = append(page.Entries, entry)
		}
		return page, nil
	})
}

func termsOfEntries(entries []data.EntryID) (ids []int64) {
	for _, entry := range entries {
		ids = append(ids, entry.Term)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
