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

const tallySize = termTypes + 1

// find returns a string's two tallies, or nil.
func (g *gazetteer) find(key uint64) []byte {
	if i, found := slices.BinarySearch(g.Keys, uint32(key)); found {
		return g.Counts[i*2*tallySize:][:2*tallySize]
	}
	return nil
}

func newGazetteer(l *library) gazetteer {
	counts := map[uint32]*[2][tallySize]int{}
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
	g := gazetteer{Keys: slices.Sorted(maps.Keys(counts))}
	for _, key := range g.Keys {
		for _, c := range counts[key] {
			scale := min(1, math.MaxUint8/float64(slices.Max(c[:])))
			for _, n := range c {
				g.Counts = append(g.Counts, byte(math.Round(float64(n)*scale)))
			}
		}
	}
	return g
}
