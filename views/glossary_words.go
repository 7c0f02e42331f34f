package views

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"zhengming/data"
	"zhengming/library"
	"zhengming/web/auth"
	"zhengming/web/urls"
)

// entryValue names an entry in a form.
func entryValue(termID, renderingID int64) string { return fmt.Sprintf("%d-%d", termID, renderingID) }

// idValues makes a query of one ID.
func idValues(name string, id int64) url.Values {
	return url.Values{name: {strconv.FormatInt(id, 10)}}
}

// withValue returns a copy of values with one set.
func withValue(values url.Values, name, value string) url.Values {
	values = maps.Clone(values)
	values.Set(name, value)
	return values
}

// onPage returns a copy of values that names a page, unless it is the first.
func onPage(values url.Values, page int) url.Values {
	if page == 1 {
		return withValue(values, "page", "")
	}
	return withValue(values, "page", strconv.Itoa(page))
}

// termAddress leads from a list to a term's page, keeping the list's places.
func termAddress(id int64, f data.Filter) string {
	return urls.Filtered(urls.Term(id), f.Places().Values())
}

// renderingAddress leads to the sentences that have a rendering in a filter's places.
func renderingAddress(termID int64, r data.Rendering, f data.Filter) string {
	if f = f.Places(); r.State == data.Rejected {
		f.State = data.Rejected
	}
	return urls.TermWith(termID, data.OccurrenceFilter{Filter: f, RenderingID: r.ID}.Values())
}

// usedBy names a rendering's translators, those who use it most first.
func usedBy(r data.Rendering, most int) string {
	counts := map[string]int{}
	for _, credit := range r.Credits {
		if credit.Translator != "" {
			counts[credit.Translator] = 0
		}
	}
	for _, use := range r.Uses {
		counts[use.Translation.By] += use.Count
	}
	names := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	if len(names) > most+1 {
		return strings.Join(names[:most], ", ") + " and " + count(len(names)-most, "other")
	}
	return strings.Join(names, ", ")
}

// otherSpellings lists a rendering's spellings other than the one shown.
func otherSpellings(r data.Rendering, most int) string {
	var others []string
	spellings := slices.Clip(r.Spellings)
	for _, credit := range r.Credits {
		spellings = append(spellings, data.Spelling{Wording: credit.Wording})
	}
	for _, s := range spellings {
		if !strings.EqualFold(s.Wording, r.Wording) && !slices.ContainsFunc(others, func(o string) bool { return strings.EqualFold(o, s.Wording) }) {
			others = append(others, s.Wording)
		}
	}
	if len(others) > most {
		return strings.Join(others[:most], ", ") + "…"
	}
	return strings.Join(others, ", ")
}

func entryCount(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return number(n) + " entries"
}

func sureness(score float64) string { return fmt.Sprintf("%.0f%%", 100*score) }

// shownOf says which part of a list a page shows.
func shownOf(p library.Paging) string {
	if p.Pages() == 1 {
		return ""
	}
	return "page " + number(p.Page) + " of " + number(p.Pages())
}

// firstOf returns at most n of a list.
func firstOf[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// mayRead reports whether the page is for someone who may open the reader and export.
func mayRead(ctx context.Context) bool { return auth.From(ctx).Can(auth.Reader) }
