package concordance

import (
	"cmp"
	"slices"
)

// Order is a way to sort hits.
type Order string

// The orders. Those by context go by the three nearest words, as far as any
// punctuation, and then as the texts do.
const (
	ByPlace Order = ""
	ByLeft  Order = "left"
	ByRight Order = "right"
)

const (
	contextWords = 3
	rankBits     = 21
	// noWord sorts a hit at the end of its clause after the others.
	noWord = 1<<rankBits - 1
)

// Hits returns the hits [from, to) of an order, as far as there are any.
func (r *Result) Hits(order Order, from, to int) []Hit {
	to = min(to, r.Count)
	if from >= to {
		return nil
	}
	if order != ByPlace {
		return r.at(selectRange(r.sortKeys(order), from, to))
	}
	places := make([]int, to-from)
	for i := range places {
		places[i] = from + i
	}
	return r.at(places)
}

// at returns the hits with these numbers in the order of the texts.
func (r *Result) at(places []int) []Hit {
	firsts := make([]int32, len(r.groups)+1)
	for i, g := range r.groups {
		firsts[i+1] = firsts[i] + int32(len(g.runs))
	}
	hits := make([]Hit, len(places))
	for i, place := range places {
		g := holding(firsts, int32(place))
		hits[i] = r.groups[g].hit(place - int(firsts[g]))
	}
	return hits
}

// sample returns at most n hits, evenly spread through the texts.
func (r *Result) sample(n int) []Hit {
	places := make([]int, min(n, r.Count))
	for i := range places {
		places[i] = (2*i + 1) * r.Count / (2 * len(places))
	}
	return r.at(places)
}

// sortKeys returns, for each hit, the ranks of its context as one number.
func (r *Result) sortKeys(order Order) []uint64 {
	v, keys := r.scope.Vocabulary, make([]uint64, 0, r.Count)
	for _, g := range r.groups {
		tokens := g.hit(0).Text().tokens
		for _, run := range g.runs {
			key := uint64(1<<(contextWords*rankBits) - 1)
			for i := range int32(contextWords) {
				word, gap := run.End+i, run.End+i // the token at gap says whether a pause parts word from the hit
				if order == ByLeft {
					word, gap = run.Start-i-1, run.Start-i
				}
				if int(gap) == len(tokens) || tokens[gap]&pauseBefore != 0 {
					break
				}
				key -= uint64(max(noWord-v.rank(tokens[word]), 0)) << ((contextWords - 1 - i) * rankBits)
			}
			keys = append(keys, key)
		}
	}
	return keys
}

// selectRange returns the indexes that a stable sort of keys would put at [from, to),
// in a time that grows with len(keys) and not faster.
func selectRange(keys []uint64, from, to int) []int {
	low, below := nth(keys, from)
	high, _ := nth(keys, to-1)
	var chosen []int
	skip, lows, highs := from-below, 0, 0
	for i, key := range keys {
		switch {
		case key-low > high-low:
			continue
		case key == low:
			if lows++; lows <= skip || lows > skip+to-from {
				continue
			}
		case key == high:
			if highs++; highs > to-from {
				continue
			}
		}
		chosen = append(chosen, i)
	}
	slices.SortFunc(chosen, func(a, b int) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), a-b) })
	return chosen[:to-from]
}

// nth returns the key that sorting would put at n, and how many are less, by narrowing
// the keys down a digit at a time.
func nth(keys []uint64, n int) (key uint64, below int) {
	const digitBits = 16
	counts := make([]int32, 1<<digitBits)
	for shift := 64 - digitBits; shift >= 0 && len(keys) > 512; shift -= digitBits {
		clear(counts)
		for _, k := range keys {
			counts[uint16(k>>shift)]++
		}
		digit := 0
		for ; below+int(counts[digit]) <= n; digit++ {
			below += int(counts[digit])
		}
		kept := make([]uint64, 0, counts[digit])
		for _, k := range keys {
			if int(uint16(k>>shift)) == digit {
				kept = append(kept, k)
			}
		}
		keys = kept
	}
	keys = slices.Clone(keys)
	slices.Sort(keys)
	key = keys[n-below]
	first, _ := slices.BinarySearch(keys, key)
	return key, below + first
}
