package library

import (
	"context"

	"zhengming/data"
	"zhengming/problem"
)

// inGlossary runs fn on the glossary as the context's user sees it.
func inGlossary[T any](ctx context.Context, l *Library, fn func(*data.Tx, *data.Glossary) (T, error)) (T, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (none T, err error) {
		g, err := tx.Glossary()
		if err != nil {
			return none, err
		}
		return fn(tx, g)
	})
}

// PrepareGlossary reads the tallies into memory, so that the first search need not.
func (l *Library) PrepareGlossary(ctx context.Context) error {
	_, err := data.Get(ctx, l.db, (*data.Tx).Glossary)
	return err
}

// Paging is a place in a long list.
type Paging struct {
	// Page counts from 1.
	Page, Size int
	// Total is the length of the whole list.
	Total int
}

// Offset is how many items come before the page.
func (p Paging) Offset() int { return (p.Page - 1) * p.Size }

// Pages is how many pages the list fills.
func (p Paging) Pages() int { return max(1, (p.Total+p.Size-1)/p.Size) }

// FilterChoices are what a filter of the glossary can name.
type FilterChoices struct {
	Works       []data.Work
	Translators []string
	// Within describes the filter's chapter or translation, if it has one.
	Within string
}

func filterChoices(g *data.Glossary, f data.Filter) FilterChoices {
	choices := FilterChoices{Works: g.Works(), Translators: g.Translators()}
	for _, chapter := range g.Chapters() {
		if chapter.ID == f.ChapterID {
			choices.Within = chapter.Label()
		}
		for _, t := range chapter.Translations {
			if t.ID == f.TranslationID {
				choices.Within = chapter.Label() + ", " + t.Name()
			}
		}
	}
	return choices
}

// entryChoices is filterChoices for a list that has users' own entries too.
func entryChoices(g *data.Glossary, f data.Filter) FilterChoices {
	choices := filterChoices(g, f)
	choices.Translators = g.CreditedTranslators()
	return choices
}

// GlossaryPage is one page of a search.
type GlossaryPage struct {
	Filter data.Filter
	Paging
	FilterChoices
	Terms []data.TermSummary
}

// SearchGlossary returns a page of the terms that a filter selects.
func (l *Library) SearchGlossary(ctx context.Context, f data.Filter, paging Paging) (GlossaryPage, error) {
	return inGlossary(ctx, l, func(_ *data.Tx, g *data.Glossary) (GlossaryPage, error) {
		ids, total, err := g.SearchPage(f, paging.Offset(), paging.Size)
		paging.Total = total
		return GlossaryPage{f, paging, entryChoices(g, f), g.Terms(ids, f)}, err
	})
}

// TermCard returns a term with its reading and its renderings in the whole library.
func (l *Library) TermCard(ctx context.Context, id int64) (data.TermSummary, error) {
	return inGlossary(ctx, l, func(_ *data.Tx, g *data.Glossary) (data.TermSummary, error) { return wholeTerm(g, id) })
}

// wholeTerm returns a term that the user may see, even if it is rejected.
func wholeTerm(g *data.Glossary, id int64) (data.TermSummary, error) {
	for _, f := range []data.Filter{{}, {State: data.Rejected}} {
		if terms := g.Terms([]int64{id}, f); len(terms) > 0 {
			return terms[0], nil
		}
	}
	return data.TermSummary{}, problem.New(problem.NotFound, "There is no such term. The texts that had it may have been changed or deleted.")
}
