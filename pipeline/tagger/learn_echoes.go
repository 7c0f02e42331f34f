package tagger

import (
	"context"
	"slices"

	"zhengming/pipeline/crf"
)

// fitEchoes returns the weights of the second pass that make the passages' labels
// likeliest. The tagger must not have learned from them: on those that it has, its
// first pass is too good to need a second.
func (t *Tagger) fitEchoes(ctx context.Context, lib *library, passages []passage) ([]float32, error) {
	type sentence struct {
		arcs     []crf.Arc
		features [][echoFeatures]float32
		right    []bool
	}
	var sentences []sentence
	for _, p := range passages {
		chars := lib.chars[p.start:p.end]
		l, err := t.firstPass(ctx, chars, t.index.charRows(chars), nil)
		if err != nil {
			return nil, err
		}
		given := map[crf.Span]bool{}
		for _, span := range lib.spans(p) {
			given[span] = true
		}
		for s, candidates := range l.listen() {
			one := sentence{arcs: l.arcs[s]}
			l.eachEcho(s, candidates, func(arc *crf.Arc, f [echoFeatures]float32) {
				one.features = append(one.features, f)
				one.right = append(one.right, given[crf.Span{Start: l.starts[s] + arc.Start, End: l.starts[s] + arc.End, Type: arc.Type}])
			})
			sentences = append(sentences, one)
		}
	}

	const rounds = 120
	prior := float32(tune("PRIOR", 1))
	weights, chain := newParameter(make([]float32, echoWeights), echoWeights), crf.New(t.model.Scheme, t.model.Transitions)
	var arcs []crf.Arc
	for round := range rounds {
		gradient := weights.gradientOf(0)
		for i, w := range weights.values {
			gradient[i] = prior * w
		}
		for _, one := range sentences {
			arcs = append(arcs[:0], one.arcs...)
			for i := range arcs {
				arcs[i].Score += echoScore(weights.values, arcs[i].Span, &one.features[i])
			}
			chain.Marginals(arcs)
			for i, arc := range arcs {
				excess := float32(arc.Prob)
				if one.right[i] {
					excess--
				}
				for _, row := range echoRows(arc.Span) {
					for k, x := range &one.features[i] {
						gradient[row+k] += excess * x
					}
				}
			}
		}
		if weights.step(0.1*float64(rounds-round)/rounds, 0); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return slices.Clone(weights.values), nil
}
