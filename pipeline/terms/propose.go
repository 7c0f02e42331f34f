package terms

import (
	"slices"

	"zhengming/pipeline/tagger"
)

// leastCandidate is the tagger's probability from which a span is a candidate with no other reason,
// and leastSpelt that from which it is one if the English spells it.
const (
	leastCandidate = 0.004
	leastSpelt     = 1e-5
)

// propose lists, in order, the spans that the tagger finds possible and those that a translation spells.
func propose(source *chinese, reading *tagger.Reading, bitexts []*bitext) []candidate {
	var candidates []candidate
	listed := map[run]bool{}
	settled := make([]bool, len(source.chars))
	add := func(r run, found tagger.Candidate) {
		var types [typeCount]float32
		for k, p := range found.Types {
			types[k] = float32(p)
		}
		candidates = append(candidates, newCandidate(source, r, types))
	}
	for _, found := range reading.Candidates(leastCandidate) {
		r := source.runOf(found.Span)
		add(r, found)
		listed[r] = true
		for i := r.from; i < r.to && found.Prob() > 0.9; i++ {
			settled[i] = true
		}
	}
	for _, b := range bitexts {
		b.eachName(func(r run, whole bool) {
			if listed[r] {
				return
			}
			found := reading.Candidate(source.spanOf(r))
			if found.Prob() >= leastSpelt || whole && found.Prob() > 0 && slices.Contains(settled[r.from:r.to], false) {
				add(r, found)
				listed[r] = true
			}
		})
	}
	slices.SortFunc(candidates, byPlace)
	return candidates
}

// eachName visits each run of characters that one word, or words in a row, spell.
// It is whole if the next word does not carry it on.
func (b *bitext) eachName(visit func(r run, whole bool)) {
	const longestName = 6
	for at, p := range b.passages {
		var follow func(r run, token int)
		follow = func(r run, token int) {
			whole := true
			for _, s := range b.soundsOf(at, token) {
				if s.chars.from == r.to && s.chars.to-r.from <= longestName && b.tokens[token].shape >= capital {
					whole = false
					follow(run{r.from, s.chars.to}, token+1)
				}
			}
			visit(r, whole)
		}
		for token := p.window.from; token < p.window.to; token++ {
			for _, s := range b.soundsOf(at, token) {
				if b.tokens[token].shape >= capital && s.likelihood > -5*float32(s.chars.len()) {
					follow(s.chars, token+1)
				}
			}
		}
	}
}
