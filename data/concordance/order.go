package concordance

import (
	"math"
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
	// A key holds the ranks of three words.
	rankBits = 21
	// digitBits is how much of a key the first count goes by.
	digitBits = 17
	// noWord sorts a hit at the end of its clause after the others.
	noWord = 1<<rankBits - 1
)

// Hits returns the hits [from, to) in the query's order, as far as there are any.
func (r *Result) Hits(from, to int) []Hit {
	to = min(to, r.Count)
	if from >= to {
		return nil
	}
	if r.query.Order != ByPlace {
		keys := make([][]uint64, len(r.groups))
		for i, g := range r.groups {
			keys[i] = g.keys
		}
		return r.at(selectRange(keys, from, to))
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

// sortKeys returns, for each run, the ranks of its context as one number.
func (v *Vocabulary) sortKeys(tokens []token, runs []Run, order Order) []uint64 {
	keys := make([]uint64, len(runs))
	for n, run := range runs {
		// The token at gap says whether a pause parts word from the hit.
		word, gap, step := int(run.End), int(run.End), 1
		if order == ByLeft {
			word, gap, step = int(run.Start)-1, int(run.Start), -1
		}
		key := uint64(math.MaxUint64)
		for shift := 64 - rankBits; shift >= 0 && gap < len(tokens) && tokens[gap]&pauseBefore == 0; shift -= rankBits {
			key -= uint64(max(noWord-v.rank(tokens[word]), 0)) << shift
			word, gap = word+step, gap+step
		}
		keys[n] = key
	}
	return keys
}

type placedKey struct {
	key   uint64
	place int
}

// selectRange returns the places, counted through all the lists, of the keys that a stable
// sort would put at [from, to). It sorts only those that counting leaves in doubt.
func selectRange(lists [][]uint64, from, to int) []int {
	counts := make([]int32, 1<<digitBits)
	for _, keys := range lists {
		for _, key := range keys {
			counts[key>>(64-digitBits)]++
		}
	}
	low, high, below, n := digitsOf(counts, from, to)
	chosen, place := make([]placedKey, 0, n), 0
	for _, keys := range lists {
		for i, key := range keys {
			if key>>(64-digitBits)-low <= high-low {
				chosen = append(chosen, placedKey{key, place + i})
			}
		}
		place += len(keys)
	}
	// A radix sort of the rest, from the last digit, is stable, and takes no longer when many keys are equal.
	spare := make([]placedKey, n)
	for shift := 0; shift < 64; shift += 8 {
		var starts [257]int
		for _, c := range chosen {
			starts[1+int(uint8(c.key>>shift))]++
		}
		if slices.Contains(starts[:], n) {
			continue
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, c := range chosen {
			digit := uint8(c.key >> shift)
			spare[starts[digit]] = c
			starts[digit]++
		}
		chosen, spare = spare, chosen
	}
	places := make([]int, to-from)
	for i := range places {
		places[i] = chosen[from-below+i].place
	}
	return places
}

// digitsOf returns the first digits of the keys at from and to-1, how many keys have a lower one, and how many lie from the one to the other.
func digitsOf(counts []int32, from, to int) (low, high uint64, below, n int) {
	for ; below+int(counts[low]) <= from; low++ {
		below += int(counts[low])
	}
	for high, n = low, int(counts[low]); below+n < to; n += int(counts[high]) {
		high++
	}
	return low, high, below, n
}
