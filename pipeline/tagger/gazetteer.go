package tagger

import (
	"maps"
	"math"
	"slices"
)

// longestTerm is the most characters that a listed term has.
const longestTerm = 6

// gazetteer remembers the terms of the training text, by hash, better than the
// network has room to.
type gazetteer struct {
	// Keys are sorted.
	Keys []uint32
	// Counts has, for each key, a tally of gold passages and one of the rest.
	Counts []byte
}

// A tally is how often a string is labelled as each type, and then how often it is
// no term nor part of one.
const tallySize = termTypes + 1

// find returns a string's two tallies, or nil.
func (g *gazetteer) find(key uint64) []byte {
	if i, found := slices.BinarySearch(g.Keys, uint32(key)); found {
		return g.Counts[i*2*tallySize:][:2*tallySize]
	}
	return nil
}

func newGazetteer(l *library) gazetteer { return gazetteer{}.revised(l) }

// revised returns the gazetteer with the library's tallies in place of its own,
// for each string that the library labels or has three times.
func (g gazetteer) revised(l *library) gazetteer {
	counts := tallies(l, g.Keys)
	next := gazetteer{Keys: slices.Sorted(maps.Keys(counts))}
	for _, key := range next.Keys {
		both := counts[key]
		if old := g.find(uint64(key)); old != nil && slices.Max(both[0][:termTypes]) == 0 && both[0][termTypes] < 3 {
			next.Counts = append(next.Counts, old...)
			continue
		}
		for _, c := range both {
			scale := min(1, math.MaxUint8/float64(max(1, slices.Max(c[:]))))
			for _, n := range c {
				next.Counts = append(next.Counts, byte(math.Round(float64(n)*scale)))
			}
		}
	}
	return next
}

// tallies counts the library's terms, and the strings with the given keys.
func tallies(l *library, keys []uint32) map[uint32]*[2][tallySize]int {
	counts := map[uint32]*[2][tallySize]int{}
	for _, key := range keys {
		counts[key] = new([2][tallySize]int)
	}
	passages := l.of(gold, named, raw)
	for _, p := range passages {
		for _, span := range l.spans(p) {
			key := uint32(hash(l.chars[p.start:][span.Start:span.End]))
			if counts[key] == nil {
				counts[key] = new([2][tallySize]int)
			}
			counts[key][count(p.kind != gold)][span.Type]++
		}
	}
	for _, p := range passages {
		for start := p.start; start < p.end; start++ {
			inside := true
			for end := start + 1; end <= min(start+longestTerm, p.end) && isHan(l.chars[end-1]); end++ {
				inside = inside && l.labels[end-1] != 0 && (end == start+1 || l.scheme.Continues(int(l.labels[end-1])))
				if c := counts[uint32(hash(l.chars[start:end]))]; c != nil && !inside {
					c[count(p.kind != gold)][termTypes]++
				}
			}
		}
	}
	return counts
}
