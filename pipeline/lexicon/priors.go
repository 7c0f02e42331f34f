package lexicon

import (
	"maps"
	"slices"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
)

// add counts a pair as if training had seen it a little more often.
func (t *Table) add(rows []map[ID]float32, f, e ID, count float32) {
	rows[f][e] += count
	t.Source.counts[f] += count
	t.Source.total += count
	t.Target.counts[e] += count
	t.Target.total += count
}

// addIdentity lets every character stand for itself in modern Chinese.
func (t *Table) addIdentity(rows []map[ID]float32) {
	for f := 1; f < len(rows); f++ {
		t.add(rows, ID(f), ID(f), 2)
	}
}

// nameShares returns how much of each token's use is in names: with a capital, or after
// a hyphen.
func nameShares(pairs []Pair, v *Vocabulary) []float32 {
	named, all := make([]float32, v.Len()), make([]float32, v.Len())
	for _, pair := range pairs {
		for span, id := range v.Tokens(pair.Target) {
			all[id]++
			if capitalised(span.Of(pair.Target)) || span.Start > 0 && pair.Target[span.Start-1] == '-' {
				named[id]++
			}
		}
	}
	for id := range named {
		named[id] /= max(1, all[id])
	}
	return named
}

// addSpellings lends each character the romanisations that the corpus gives to others of
// its reading, in whatever system, so that names which training never saw still match.
func (t *Table) addSpellings(rows []map[ID]float32, nameShare []float32) {
	readings := make([][]string, len(rows))
	spellings := map[string]map[ID]float32{} // by reading and token, how many characters are so spelt
	for f := 1; f < len(rows); f++ {
		r, _ := utf8.DecodeRuneInString(t.Source.tokens[f])
		if readings[f] = hanzi.Readings(r); len(readings[f]) == 0 {
			continue
		}
		usual := readings[f][0]
		if spellings[usual] == nil {
			spellings[usual] = map[ID]float32{}
		}
		for e, count := range rows[f] {
			if count > 0.3 && nameShare[e] > 0.5 && len(t.Target.tokens[e]) <= len("chhwang") {
				spellings[usual][e] += min(1, count)
			}
		}
	}
	for f, own := range readings {
		for n, reading := range own[:min(2, len(own))] {
			spelt := spellings[reading]
			weight := 0.3 / float32(1+2*n)
			pinyin := t.Target.Stem(Stem(reading))
			if pinyin != Unknown {
				t.add(rows, ID(f), pinyin, weight)
			}
			for _, e := range slices.Sorted(maps.Keys(spelt)) {
				if e != pinyin && spelt[e] > 1.2 {
					t.add(rows, ID(f), e, weight*spelt[e]/(spelt[e]+3))
				}
			}
		}
	}
}
