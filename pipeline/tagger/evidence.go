package tagger

import (
	"math"
	"slices"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/text"
)

// Evidence is what something outside the tagger says of one exact span.
type Evidence struct {
	text.Span
	// Scores are added to the log odds that the span is a term of each of
	// text.TermTypes. -Inf rules a type out. +Inf makes the span a mention of that
	// type, whatever it holds, and rules out all that overlap it.
	Scores [termTypes]float64
}

// Raise is evidence for a span, or against it, as any type.
func Raise(span text.Span, logOdds float64) Evidence {
	return Evidence{span, [termTypes]float64{logOdds, logOdds, logOdds, logOdds}}
}

// Bar is the evidence that a span is not a term.
func Bar(span text.Span) Evidence { return Raise(span, math.Inf(-1)) }

// Fix is the evidence that a span is a term. If typ is none of the four, the tagger chooses.
func Fix(span text.Span, typ text.TermType) Evidence {
	i := slices.Index(text.TermTypes(), typ)
	if i < 0 {
		return Raise(span, math.Inf(1))
	}
	e := Evidence{Span: span}
	e.Scores[i] = math.Inf(1)
	return e
}

// Weigh returns the reading with evidence added to what it already has. It does not
// run the encoder. Of fixed spans that overlap, the one given first holds.
func (r *Reading) Weigh(evidence []Evidence) *Reading {
	l := *r.lattice
	l.arcs = slices.Clone(l.arcs)
	next := &Reading{doc: r.doc, source: r.source, lattice: &l, fixed: slices.Clone(r.fixed)}
	bySentence := map[int][]crf.Arc{} // arcs whose Score is the evidence
	for _, e := range evidence {
		if slices.Contains(e.Scores[:], math.Inf(1)) {
			if i, overlaps := next.fixedAt(e.Span); !overlaps && !e.Empty() {
				next.fixed = slices.Insert(next.fixed, i, r.fix(e))
				start, end := r.charsIn(e.Span)
				for s := l.sentenceAt(start); start < end && l.starts[s] < end; s++ {
					bySentence[s] = slices.Clip(bySentence[s]) // to be weighed, though nothing is said of it
				}
			}
		} else if s, place, ok := r.inLattice(e.Span); ok {
			for place.Type = range e.Scores {
				bySentence[s] = append(bySentence[s], crf.Arc{Span: place, Score: e.Scores[place.Type]})
			}
		}
	}
	chain := l.chain()
	for s, said := range bySentence {
		l.arcs[s] = next.weighed(chain, s, said)
		chain.Marginals(l.arcs[s])
	}
	return next
}

func (r *Reading) fix(e Evidence) Candidate {
	c := r.Candidate(e.Span)
	best := slices.Index(e.Scores[:], math.Inf(1))
	for i, score := range e.Scores {
		if math.IsInf(score, 1) && c.Types[i] > c.Types[best] {
			best = i
		}
	}
	c.Types = [termTypes]float64{}
	c.Types[best] = 1
	return c
}

// barred is the score of an arc that is ruled out. The arc stays, so that later
// evidence cannot bring its span back.
const barred = -1e9

// weighed returns the arcs of sentence s with what is said of them.
func (r *Reading) weighed(chain *crf.Chain, s int, said []crf.Arc) []crf.Arc {
	l := r.lattice
	old := l.arcs[s]
	slices.SortStableFunc(said, crf.Compare)
	arcs := make([]crf.Arc, 0, len(old)+len(said))
	for _, e := range said {
		for len(old) > 0 && crf.Compare(old[0], e) <= 0 {
			arcs, old = append(arcs, old[0]), old[1:]
		}
		if len(arcs) == 0 || arcs[len(arcs)-1].Span != e.Span {
			arcs = append(arcs, crf.Arc{Span: e.Span, Score: chain.Score(l.scoresOf(s), e.Span)})
		}
		arc := &arcs[len(arcs)-1]
		arc.Score = max(arc.Score+e.Score, barred)
	}
	return slices.DeleteFunc(append(arcs, old...), func(arc crf.Arc) bool {
		_, overlaps := r.fixedAt(text.Span{Start: int(r.source.at[l.starts[s]+arc.Start]), End: int(r.source.at[l.starts[s]+arc.End-1]) + 1})
		return overlaps
	})
}
