package terms

import (
	"slices"

	"zhengming/pipeline/text"
)

// The types, in the order of text.TermTypes.
const (
	person key = iota
	place
	office
	title
	typeCount
)

func typeKey(t text.TermType) key { return key(max(0, slices.Index(text.TermTypes(), t))) }

// candidate is a run of the source that may be a term.
type candidate struct {
	run
	term key
	// types are the probabilities that it is a term of each type; prob is their sum, and kind the likeliest.
	types [typeCount]float32
	prob  float32
	kind  key
	// fixed is set where the user has made it a term.
	fixed bool
}

func newCandidate(source *chinese, r run, types [typeCount]float32) candidate {
	c := candidate{run: r, term: hashChars(source.of(r))}
	c.setTypes(types)
	return c
}

// given makes a candidate of a mention that is not in doubt.
func given(source *chinese, r run, kind text.TermType) candidate {
	var types [typeCount]float32
	types[typeKey(kind)] = 1
	c := newCandidate(source, r, types)
	c.fixed = true
	return c
}

func (c *candidate) setTypes(types [typeCount]float32) {
	c.types, c.prob = types, 0
	for k, p := range types {
		if c.prob += p; p > types[c.kind] {
			c.kind = key(k)
		}
	}
}

func byPlace(a, b candidate) int {
	if a.from != b.from {
		return a.from - b.from
	}
	return a.to - b.to
}

// byTerm groups the indices of candidates by their term, in order of first appearance.
func byTerm(candidates []candidate) [][]int {
	var groups [][]int
	index := map[key]int{}
	for i, c := range candidates {
		g, ok := index[c.term]
		if !ok {
			g, index[c.term], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}
