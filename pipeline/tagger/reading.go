package tagger

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/text"
)

// Reading is what a tagger makes of a document: the spans that may be terms.
// It never changes, and is safe for concurrent use.
type Reading struct {
	doc     *text.Document
	source  sequence
	lattice *lattice
	// fixed are in order. The lattice has nothing that overlaps them.
	fixed []Candidate
}

// Candidate is a span that may be a term.
type Candidate struct {
	text.Span
	Term string
	// Types is the probability that the span is a term of each of text.TermTypes.
	Types [termTypes]float64
}

// Prob is the probability that the span is a term.
func (c Candidate) Prob() float64 { return min(1, c.Types[0]+c.Types[1]+c.Types[2]+c.Types[3]) }

// Type is the likeliest type.
func (c Candidate) Type() text.TermType {
	return text.TermTypes()[slices.Index(c.Types[:], slices.Max(c.Types[:]))]
}

// Mentions returns the spans of the best labelling, in order, each with its likeliest type.
func (r *Reading) Mentions() []text.Mention {
	best := r.lattice.best()
	mentions := make([]text.Mention, 0, len(best)+len(r.fixed))
	add := func(c Candidate) {
		mentions = append(mentions, text.Mention{Span: c.Span, Term: c.Term, Type: c.Type(), Score: c.Prob()})
	}
	for _, c := range best {
		add(r.inDocument(c))
	}
	for _, c := range r.fixed {
		add(c)
	}
	slices.SortFunc(mentions, func(a, b text.Mention) int { return a.Start - b.Start })
	return mentions
}

// Candidates returns the spans whose probability is at least floor, by start and end.
// They may overlap. Those that the first pass put under Floor are not among them.
func (r *Reading) Candidates(floor float64) []Candidate {
	var found []Candidate
	var some []candidate
	for s := range r.lattice.arcs {
		some = r.lattice.candidates(some[:0], s)
		for _, c := range some {
			if c.prob() >= floor {
				found = append(found, r.inDocument(c))
			}
		}
	}
	found = append(found, r.fixed...)
	slices.SortFunc(found, func(a, b Candidate) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return found
}

// Candidate returns any span as a candidate, however improbable. One that is not
// all Chinese characters has probability 0.
func (r *Reading) Candidate(span text.Span) Candidate {
	c := Candidate{Span: span, Term: r.term(span)}
	if i, overlaps := r.fixedAt(span); overlaps {
		if r.fixed[i].Span == span {
			return r.fixed[i]
		}
		return c
	}
	s, place, ok := r.inLattice(span)
	if !ok {
		return c
	}
	arcs := r.lattice.arcs[s]
	i, found := slices.BinarySearchFunc(arcs, place, func(arc crf.Arc, place crf.Span) int { return cmp.Or(arc.Start-place.Start, arc.End-place.End) })
	if !found {
		// Arcs further off than a window cannot matter, and a sentence may be a whole book.
		from, _ := slices.BinarySearchFunc(arcs, place.Start-core, func(arc crf.Arc, start int) int { return arc.Start - start })
		to, _ := slices.BinarySearchFunc(arcs, place.End+core, func(arc crf.Arc, start int) int { return arc.Start - start })
		chain := r.lattice.chain()
		arcs, i = slices.Concat(arcs[from:i], r.lattice.newArcs(chain, s, place), arcs[i:to]), i-from
		chain.Marginals(arcs)
	}
	c.Types = candidateAt(arcs, i, 0).types
	return c
}

// newArcs returns a span of sentence s as an arc of each type.
func (l *lattice) newArcs(chain *crf.Chain, s int, place crf.Span) []crf.Arc {
	arcs := make([]crf.Arc, termTypes)
	for place.Type = range arcs {
		arcs[place.Type] = crf.Arc{Span: place, Score: chain.Score(l.scoresOf(s), place)}
	}
	return arcs
}

func (r *Reading) inDocument(c candidate) Candidate {
	last := int(r.source.at[c.end-1])
	_, size := utf8.DecodeRuneInString(r.doc.Text[last:])
	span := text.Span{Start: int(r.source.at[c.start]), End: last + size}
	term := span.Of(r.doc.Text)
	if utf8.RuneCountInString(term) != c.end-c.start {
		term = r.term(span)
	}
	return Candidate{Span: span, Term: term, Types: c.types}
}

func (r *Reading) term(span text.Span) string { return r.doc.Plain(span).Text }

// charsIn returns the characters of the lattice that lie in a span of the document.
func (r *Reading) charsIn(span text.Span) (start, end int) {
	return r.source.between(0, int32(span.Start), int32(span.End))
}

// inLattice returns a span's sentence and its place there, if it could be a term.
func (r *Reading) inLattice(span text.Span) (s int, place crf.Span, ok bool) {
	l := r.lattice
	start, end := r.charsIn(span)
	if start >= end || !allHan(l.chars[start:end]) {
		return 0, place, false
	}
	s = l.sentenceAt(start)
	return s, crf.Span{Start: start - l.starts[s], End: end - l.starts[s]}, true
}

// fixedAt returns the first fixed span that ends after span starts, and whether they overlap.
func (r *Reading) fixedAt(span text.Span) (int, bool) {
	i, _ := slices.BinarySearchFunc(r.fixed, span.Start+1, func(c Candidate, at int) int { return c.End - at })
	return i, i < len(r.fixed) && r.fixed[i].Overlaps(span)
}
