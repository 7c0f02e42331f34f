package tagger

import (
	"context"
	"math/rand/v2"

	"zhengming/pipeline/crf"
)

// echoSentence is a sentence to fit the second pass on.
type echoSentence struct {
	arcs     []crf.Arc
	features [][echoFeatures]float32
	right    []bool
	weight   float32
}

// echoSentences runs the first pass over passages.
func (t *Tagger) echoSentences(ctx context.Context, lib *library, passages []passage) (sentences []echoSentence, err error) {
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
		bySentence, err := l.listen(ctx)
		if err != nil {
			return nil, err
		}
		for s, candidates := range bySentence {
			one := echoSentence{arcs: l.arcs[s], weight: 1}
			if p.kind == heldBack {
				one.weight = goldWeight
			}
			l.eachEcho(s, candidates, func(arc *crf.Arc, f *[echoFeatures]float32) {
				one.features = append(one.features, *f)
				one.right = append(one.right, given[crf.Span{Start: l.starts[s] + arc.Start, End: l.starts[s] + arc.End, Type: arc.Type}])
			})
			sentences = append(sentences, one)
		}
	}
	return sentences, nil
}

// goldWeight is what a gold sentence counts for, where one that was relabelled counts 1.
const goldWeight = 2

// fitEchoes returns the weights of the second pass that make the passages' labels
// likeliest. The tagger must not have learned from them: on those that it has, its
// first pass is too good to need a second.
func (t *Tagger) fitEchoes(ctx context.Context, lib *library, passages []passage) (*echoNet, error) {
	sentences, err := t.echoSentences(ctx, lib, passages)
	if err != nil {
		return nil, err
	}
	const batch, passes, rate, decay = 64, 8, 0.02, 0.03
	random := rand.New(rand.NewPCG(7, 8))
	weights := newParameter(make([]float32, echoWeights), echoWeights)
	net, chain := (*echoNet)(weights.values), crf.New(t.model.Scheme, t.model.Transitions)
	uniform(net.hidden(), 0.3, random)
	var arcs []crf.Arc
	var units [][echoUnits]float32
	steps := passes * len(sentences) / batch
	for step := range steps {
		gradient := (*echoNet)(weights.gradientOf(0))
		for range batch {
			one := &sentences[random.IntN(len(sentences))]
			arcs, units = append(arcs[:0], one.arcs...), units[:0]
			for i := range arcs {
				units = append(units, [echoUnits]float32{})
				arcs[i].Score += net.score(&one.features[i], &units[i])
			}
			chain.Marginals(arcs)
			for i, arc := range arcs {
				if excess := float32(arc.Prob) - float32(count(one.right[i])); excess*excess > 1e-6 {
					net.addGradient(gradient, &one.features[i], &units[i], excess*one.weight)
				}
			}
		}
		if weights.step(rate*float64(steps-step)/float64(steps), decay); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return net, nil
}

// addGradient adds that of the score, times by, given the units that score left.
func (n *echoNet) addGradient(gradient *echoNet, f *[echoFeatures]float32, units *[echoUnits]float32, by float32) {
	for k, x := range f {
		gradient.direct()[k] += by * x
	}
	for u, unit := range units {
		if unit > 0 {
			gradient.output()[u] += by * unit
			for k, x := range f {
				gradient.hidden()[k*echoUnits+u] += by * n.output()[u] * x
			}
		}
	}
}
