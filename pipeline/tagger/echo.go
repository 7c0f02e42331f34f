package tagger

import (
	"context"
	"math"

	"zhengming/pipeline/crf"
)

// The second pass weighs each candidate by its echoes: what the first pass made of
// the same characters elsewhere in the document. 籍 is likelier a name soon after
// 項籍, and a word that is doubtful here and plain in ten other places is likelier plain.

// secondPass is what a model has learned for it. The paper's recognisers have no Net, and no such pass.
type secondPass struct {
	Net       *echoNet
	Gazetteer gazetteer
}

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

const echoFeatures = 40

// heard is a candidate with its echoes.
type heard struct {
	candidate
	own echoes
	// last is how much its last character alone is heard as a name, near and far.
	last [2]float32
	// listed is its tallies in the gazetteer, if it has any.
	listed []byte
}

// features describes the candidate as a term of one type, which has probability prob.
func (h *heard) features(f *[echoFeatures]float32, typ int, prob float64) {
	soften := func(x float32) float32 { return x / (x + 0.5) }
	*f = [echoFeatures]float32{1, float32(math.Log(prob)) / 5, float32(prob), float32(h.prob() - prob)}
	f[4+typ], f[7+min(h.end-h.start, 4)] = 1, 1
	for scale := range h.own {
		e := &h.own[scale]
		term := e[0] + e[1] + e[2] + e[3]
		*(*[9]float32)(f[12+9*scale:]) = [9]float32{
			soften(e[typ]), soften(term - e[typ]), soften(e[asPlain]), e[typ] / (term + e[asPlain] + 0.3),
			soften(e[asGivenName]), e[asGivenName] / (e[asGivenName] + e[asPlain] + 0.3),
			soften(e[asEnd]), soften(e[asStart]), soften(h.last[scale]),
		}
	}
	for i := range len(h.listed) / tallySize {
		c := h.listed[i*tallySize:]
		own, term, plain := float32(c[typ]), float32(c[0])+float32(c[1])+float32(c[2])+float32(c[3]), float32(c[termTypes])
		all := term + plain + 0.5
		*(*[5]float32)(f[30+5*i:]) = [5]float32{own / all, (term - own) / all, plain / all, own / (own + 3), plain / (plain + 5)}
	}
}

// echo is the second pass.
func (l *lattice) echo(ctx context.Context) error {
	if l.model.Second.Net == nil {
		return nil
	}
	bySentence, err := l.listen(ctx)
	if err != nil {
		return err
	}
	return l.eachSentence(ctx, func(chain *crf.Chain, s int) {
		var units [echoUnits]float32
		l.eachEcho(s, bySentence[s], func(arc *crf.Arc, f *[echoFeatures]float32) {
			arc.Score += l.model.Second.Net.score(f, &units)
		})
		chain.Marginals(l.arcs[s])
	})
}

// eachEcho visits the arcs of sentence s with their features.
func (l *lattice) eachEcho(s int, candidates []heard, visit func(*crf.Arc, *[echoFeatures]float32)) {
	var f [echoFeatures]float32
	for i := range l.arcs[s] {
		arc := &l.arcs[s][i]
		if candidates[0].start != l.starts[s]+arc.Start || candidates[0].end != l.starts[s]+arc.End {
			candidates = candidates[1:]
		}
		candidates[0].features(&f, arc.Type, arc.Prob)
		visit(arc, &f)
	}
}

// listen returns each sentence's candidates with their echoes. It sweeps the text
// once each way, keeping for each string the faded sums of what it has passed.
func (l *lattice) listen(ctx context.Context) ([][]heard, error) {
	firsts := make([]int, len(l.arcs)+1)
	for s, arcs := range l.arcs {
		firsts[s+1] = firsts[s]
		for i, arc := range arcs {
			firsts[s+1] += count(i == 0 || arc.Start != arcs[i-1].Start || arc.End != arcs[i-1].End)
		}
	}
	all := make([]heard, firsts[len(l.arcs)])
	err := inParallel(ctx, len(l.arcs), 256, func(from, to int) error {
		var some []candidate
		for s := from; s < to; s++ {
			some = l.candidates(some[:0], s)
			for i, c := range some {
				all[firsts[s]+i] = heard{candidate: c, listed: l.model.Second.Gazetteer.find(hash(l.chars[c.start:c.end]))}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r := newRoom(l.chars, all)
	for _, backward := range []bool{false, true} {
		if r.sweep(all, backward); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	bySentence := make([][]heard, len(l.arcs))
	for s := range bySentence {
		bySentence[s] = all[firsts[s]:firsts[s+1]]
	}
	return bySentence, nil
}
