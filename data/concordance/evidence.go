package concordance

import (
	"cmp"
	"iter"
)

// longestPassage, in words, keeps out links so long that they say little about one word.
const longestPassage = 300

// bitext is a text with hits, and another linked to it.
type bitext struct {
	own, other *Text
	// Link i begins at the words from[i] of own and to[i] of other.
	from, to []int32
}

// sides yields a hit's text with each that has it in the other language.
func (r *Result) sides(h Hit) iter.Seq[bitext] {
	return func(yield func(bitext) bool) {
		if t := h.Translation; t != nil {
			yield(bitext{t.Text, h.Chapter.Source, t.target, t.source})
			return
		}
		for _, t := range h.Chapter.Translations {
			if r.scope.hasEnglish(t) && !yield(bitext{h.Chapter.Source, t.Text, t.source, t.target}) {
				return
			}
		}
	}
}

// passage is the two sides of a link.
type passage struct{ own, other []token }

// evidence returns the links that hold the hits, each once, and the other language's side of
// links near them that hold none. Those show what the chapters talk of anyway, in their translators' own spellings.
func (r *Result) evidence(hits []Hit) (passages []passage, controls [][]token) {
	type link struct {
		other *Text
		start int32
	}
	seen, query := map[link]bool{}, cmp.Or(r.chinese, r.english)
	reach := min(1+100/len(hits), 10)
	for _, h := range hits {
		for side := range r.sides(h) {
			own, other := across(side.from, side.to, h.Run)
			if other.Empty() || seen[link{side.other, other.Start}] || max(own.End-own.Start, other.End-other.Start) > longestPassage {
				continue
			}
			seen[link{side.other, other.Start}] = true
			passages = append(passages, passage{side.own.in(own), side.other.in(other)})
			at := holding(side.from, h.Start)
			for i := max(0, at-reach); i <= min(at+reach, len(side.from)-2); i++ {
				own, other := Run{side.from[i], side.from[i+1]}, Run{side.to[i], side.to[i+1]}
				if key := (link{side.other, other.Start}); !other.Empty() && !seen[key] && !own.Empty() && query.present(side.own.in(own)) == 0 {
					seen[key], controls = true, append(controls, side.other.in(other))
				}
			}
		}
	}
	return passages, controls
}
