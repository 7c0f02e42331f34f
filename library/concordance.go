package library

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/data/concordance"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// maxConcordanceQuery is the most characters in a query.
const maxConcordanceQuery = 300

// Within is the part of the library that a search of the texts covers.
type Within struct {
	WorkID int64
	// Translator is as in data.Shelved.By.
	Translator string
}

// ParseWithin reads the work and the translator from an address's query or a form.
func ParseWithin(values url.Values) (Within, error) {
	f, err := data.ParseFilter(url.Values{"work": values["work"], "translator": values["translator"]})
	return Within{f.WorkID, f.Translator}, err
}

// Filter is the same part of the glossary.
func (w Within) Filter() data.Filter { return data.Filter{WorkID: w.WorkID, Translator: w.Translator} }

// ConcordanceQuery is a search of the texts.
type ConcordanceQuery struct {
	concordance.Query
	Within
}

// ParseConcordanceQuery reads a search from an address's query.
func ParseConcordanceQuery(values url.Values) (q ConcordanceQuery, err error) {
	q.Text, q.Form = strings.TrimSpace(strings.ToValidUTF8(values.Get("q"), "")), values.Get("form")
	q.Order = concordance.Order(values.Get("sort"))
	switch {
	case utf8.RuneCountInString(q.Text) > maxConcordanceQuery:
		return q, problem.New(problem.Invalid, "A search may have %d characters. For a longer passage, use Look up.", maxConcordanceQuery)
	case !slices.Contains([]concordance.Order{concordance.ByPlace, concordance.ByLeft, concordance.ByRight}, q.Order):
		return q, problem.New(problem.Invalid, "A concordance can be sorted by its left or its right context.")
	}
	q.Within, err = ParseWithin(values)
	return q, err
}

// Values is the search as ParseConcordanceQuery reads it.
func (q ConcordanceQuery) Values() url.Values {
	values := url.Values{"q": {q.Text}, "form": {q.Form}, "sort": {string(q.Order)}, "translator": {q.Translator}}
	if q.WorkID != 0 {
		values.Set("work", strconv.FormatInt(q.WorkID, 10))
	}
	return values
}

// ConcordancePage is one page of hits, with what is true of them all.
type ConcordancePage struct {
	Query ConcordanceQuery
	Paging
	FilterChoices
	// Chinese and English are the query's two parts.
	Chinese, English string
	Forms            []concordance.Tally
	// Spread has the works with hits, those with most first.
	Spread      []WorkHits
	Equivalents concordance.Equivalents
	// Terms are those that the Chinese spells.
	Terms []data.TermSummary
	Lines []HitLine
}

// WorkHits is a work with its number of hits.
type WorkHits struct {
	data.Work
	Hits int
}

func (l *Library) inConcordance(ctx context.Context, fn func(*quoter) error) error {
	return l.db.View(ctx, func(tx *data.Tx) error {
		c, err := tx.Concordance(ctx)
		if err != nil {
			return err
		}
		return fn(&quoter{Concordance: c, attester: newAttester(tx)})
	})
}

// PrepareConcordance reads the texts into the index, so that the first search need not.
func (l *Library) PrepareConcordance(ctx context.Context) error {
	return l.inConcordance(ctx, func(*quoter) error {
		lexicon.For(text.English)
		return nil
	})
}

// Concordance returns a page of a search's hits.
func (l *Library) Concordance(ctx context.Context, query ConcordanceQuery, paging Paging) (page ConcordancePage, err error) {
	err = l.inConcordance(ctx, func(q *quoter) error {
		result, err := q.Scope(query.WorkID, query.Translator).Search(ctx, query.Query)
		if err != nil {
			return err
		}
		paging.Total = result.Count
		page = ConcordancePage{Query: query, Paging: paging, FilterChoices: filterChoices(q.Glossary, query.Filter()),
			Chinese: result.Chinese, English: result.English, Forms: result.Forms,
			Spread: spreadOver(q.Works(), result.ByWork())}
		if ids := q.Find(result.Chinese); len(ids) > 0 {
			page.Terms = q.Terms(ids, query.Filter())
		}
		var hits []concordance.Hit
		err = parallel.Do(ctx,
			func() error { page.Equivalents = result.Equivalents(); return nil },
			func() error { hits = result.Hits(paging.Offset(), paging.Offset()+paging.Size); return nil })
		for _, hit := range hits {
			page.Lines = append(page.Lines, q.line(hit, query.Translator, page.Equivalents.Marks))
		}
		return cmp.Or(err, q.err)
	})
	return page, err
}

func spreadOver(works []data.Work, hits map[int64]int) (spread []WorkHits) {
	for _, work := range works {
		if hits[work.ID] > 0 {
			spread = append(spread, WorkHits{work, hits[work.ID]})
		}
	}
	slices.SortStableFunc(spread, func(a, b WorkHits) int { return b.Hits - a.Hits })
	return spread
}
