package tagger

import (
	"context"
	"math"

	"zhengming/pipeline/crf"
)

// The second pass weighs each candidate by its echoes: what the first pass made of
// the same characters elsewhere in the document. 籍 is likelier a name soon after
// 項籍, and a word that is doubtful here and plain in ten other places is likelier plain.

// What a string of characters may be heard as. The first are the term types.
const (
	asPlain     = termTypes + iota // no part of any term
	asGivenName                    // the end of a longer name
	asEnd                          // the end of another longer term
	asStart                        // the start of a longer term
	sounds
)

// An echo fades by a factor of e over these numbers of characters.
const (
	near = 250
	far  = 4000
)

// echoes are the faded sums of each sound, near and far.
type echoes [2][sounds]float32

const (
	echoFeatures = 4 + 2*9
	// A candidate of one, two or more characters has weights for its type, and more for any type.
	lengthClasses = 3
	echoWeights   = lengthClasses * (termTypes + 1) * echoFeatures
)

// heard is a candidate with its echoes.
type heard struct {
	candidate
	own echoes
	// last is how much its last character alone is heard as a name, near and far.
	last [2]float32
}

// features describes the candidate as a term of one type, but for its first-pass probability.
func (h *heard) features(typ int, prob float64) (f [echoFeatures]float32) {
	soften := func(x float32) float32 { return x / (x + 0.5) }
	f[0], f[1], f[2] = 1, float32(math.Log(prob))/5, float32(prob)
	f[3] = float32(h.prob() - prob)
	for scale, e := range h.own {
		term := e[0] + e[1] + e[2] + e[3]
		all := term + e[asPlain] + 0.3
		copy(f[4+9*scale:], []float32{
			soften(e[typ]), soften(term - e[typ]), soften(e[asPlain]), e[typ] / all,
			soften(e[asGivenName]), e[asGivenName] / (e[asGivenName] + e[asPlain] + 0.3),
			soften(e[asEnd]), soften(e[asStart]), soften(h.last[scale]),
		})
	}
	return f
}

// echoRows returns where the weights for an arc start: those of its type, and those of any.
func echoRows(span crf.Span) [2]int {
	class := (min(span.End-span.Start, lengthClasses) - 1) * (termTypes + 1)
	return [2]int{(class + span.Type) * echoFeatures, (class + termTypes) * echoFeatures}
}

func echoScore(weights []float32, span crf.Span, f *[echoFeatures]float32) float64 {
	rows := echoRows(span)
	own, shared := weights[rows[0]:][:echoFeatures], weights[rows[1]:][:echoFeatures]
	var sum float32
	for i, x := range f {
		sum += x * (own[i] + shared[i])
	}
	return float64(sum)
}

// echo is the second pass.
func (l *lattice) echo(ctx context.Context) error {
	if len(l.model.Echoes) == 0 {
		return nil
	}
	bySentence := l.listen()
	return l.eachSentence(ctx, func(chain *crf.Chain, s int) {
		l.eachEcho(s, bySentence[s], func(arc *crf.Arc, f [echoFeatures]float32) {
			arc.Score += echoScore(l.model.Echoes, arc.Span, &f)
		})
		chain.Marginals(l.arcs[s])
	})
}

// eachEcho visits the arcs of sentence s with their features.
func (l *lattice) eachEcho(s int, candidates []heard, visit func(*crf.Arc, [echoFeatures]float32)) {
	for i := range l.arcs[s] {
		arc := &l.arcs[s][i]
		if candidates[0].start != l.starts[s]+arc.Start || candidates[0].end != l.starts[s]+arc.End {
			candidates = candidates[1:]
		}
		visit(arc, candidates[0].features(arc.Type, arc.Prob))
	}
}

// listen returns each sentence's candidates with their echoes. It sweeps the text
// once each way, keeping for each string the faded sums of what it has passed.
func (l *lattice) listen() [][]heard {
	var all []heard
	var some []candidate
	firsts := make([]int, 0, len(l.arcs)+1)
	for s := range l.arcs {
		firsts = append(firsts, len(all))
		some = l.candidates(some[:0], s)
		for _, c := range some {
			all = append(all, heard{candidate: c})
		}
	}
	firsts = append(firsts, len(all))
	r := newRoom(l.chars, all)
	r.sweep(all, false)
	r.sweep(all, true)
	bySentence := make([][]heard, len(l.arcs))
	for s := range bySentence {
		bySentence[s] = all[firsts[s]:firsts[s+1]]
	}
	return bySentence
}
