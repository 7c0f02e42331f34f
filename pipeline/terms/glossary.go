package terms

import (
	"cmp"
	"slices"

	"zhengming/pipeline/text"
)

// Entry is a written term with one of its renderings in one translation.
type Entry struct {
	Term string
	Type text.TermType
	// Rendering is empty for a term that is never rendered.
	Rendering string
	Count     int
	// Score is the probability that the pair is right at Example, the index of its surest mention.
	Score   float64
	Example int
}

// Glossary tallies mentions and their pairings. The most frequent term comes first, and under it its most frequent rendering.
func Glossary(mentions []text.Mention, pairings []text.Pairing) []Entry {
	type term struct {
		count, first int
		rendered     bool
	}
	var entries []Entry
	var types [][typeCount]float64
	terms, index := map[string]*term{}, map[[2]string]int{}
	for i, m := range mentions {
		rendering, score := pairings[i].Rendering, m.Score
		if rendering != "" {
			score *= pairings[i].Score
		}
		if terms[m.Term] == nil {
			terms[m.Term] = &term{first: i}
		}
		terms[m.Term].count++
		terms[m.Term].rendered = terms[m.Term].rendered || rendering != ""
		at, ok := index[[2]string{m.Term, rendering}]
		if !ok {
			at, index[[2]string{m.Term, rendering}] = len(entries), len(entries)
			entries, types = append(entries, Entry{Term: m.Term, Type: m.Type, Rendering: rendering, Example: i}), append(types, [typeCount]float64{})
		}
		e := &entries[at]
		if e.Count++; score > e.Score {
			e.Score, e.Example = score, i
		}
		if types[at][typeKey(m.Type)] += score; types[at][typeKey(m.Type)] > types[at][typeKey(e.Type)] {
			e.Type = m.Type
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Rendering == "" && terms[e.Term].rendered })
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(terms[b.Term].count-terms[a.Term].count, terms[a.Term].first-terms[b.Term].first, b.Count-a.Count)
	})
	return entries
}
