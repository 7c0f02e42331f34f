package tagger

import (
	"context"
	"slices"
	"sort"

	"zhengming/pipeline/crf"
)

// lattice is a text's candidate spans. Its offsets count the characters that the
// models read, and an arc's count from the start of its sentence.
type lattice struct {
	model  *model
	shared *crf.Chain
	chars  []rune
	scores []float32
	// Sentence s is chars[starts[s]:starts[s+1]].
	starts []int
	arcs   [][]crf.Arc
}

func (l *lattice) chain() *crf.Chain { return l.shared.Fork() }

func (l *lattice) scoresOf(s int) []float32 {
	labels := l.model.Scheme.Labels()
	return l.scores[l.starts[s]*labels : l.starts[s+1]*labels]
}

func (l *lattice) sentenceAt(offset int) int { return sort.SearchInts(l.starts, offset+1) - 1 }

func (l *lattice) eachSentence(ctx context.Context, do func(chain *crf.Chain, s int)) error {
	return inParallel(ctx, len(l.arcs), 256, func(from, to int) error {
		chain := l.chain()
		for s := from; s < to; s++ {
			do(chain, s)
		}
		return nil
	})
}

// candidate is a span with its probability as each type.
type candidate struct {
	start, end int
	types      [termTypes]float64
}

func (c *candidate) prob() float64 { return Candidate{Types: c.types}.Prob() }

func (c *candidate) likeliest() int { return slices.Index(c.types[:], slices.Max(c.types[:])) }

// candidates appends those of sentence s, by start and end.
func (l *lattice) candidates(out []candidate, s int) []candidate {
	for _, arc := range l.arcs[s] {
		start, end := l.starts[s]+arc.Start, l.starts[s]+arc.End
		if len(out) == 0 || out[len(out)-1].start != start || out[len(out)-1].end != end {
			out = append(out, candidate{start: start, end: end})
		}
		out[len(out)-1].types[arc.Type] = arc.Prob
	}
	return out
}

// candidateAt gathers the types of the span that arcs[i] has.
func candidateAt(arcs []crf.Arc, i, offset int) candidate {
	c := candidate{start: offset + arcs[i].Start, end: offset + arcs[i].End}
	for _, arc := range arcs[max(0, i-termTypes+1):min(len(arcs), i+termTypes)] {
		if arc.Start == arcs[i].Start && arc.End == arcs[i].End {
			c.types[arc.Type] = arc.Prob
		}
	}
	return c
}

// best returns the spans of the best labelling.
func (l *lattice) best() []candidate {
	var found []candidate
	var path []int
	chain := l.chain()
	for s, arcs := range l.arcs {
		path = chain.Viterbi(path[:0], arcs)
		for _, i := range path {
			found = append(found, candidateAt(arcs, i, l.starts[s]))
		}
	}
	return found
}
