package align

import (
	"context"
	"slices"

	"zhengming/pipeline/lexicon"
)

// lesson is an example's lattice with its features, ready for training.
type lesson struct {
	*lattice
	steps []scoredStep
	// factors are the distinct scores of the arcs, and factorOf gives each arc's, or -1.
	factors  []factor
	factorOf []int32
	// penalties is, for each arc, how far it departs from the gold.
	penalties []float32
	gold      []step
}

type factor struct {
	skip     bool
	features []float32
	cues     []uint16
}

func newLesson(ctx context.Context, example Example, table *lexicon.Table) (*lesson, error) {
	b, err := readBitext(ctx, example.Source, example.Target, nil, table)
	if err != nil || b.source.len() == 0 || b.target.len() == 0 {
		return nil, err
	}
	v, err := newSurvey(ctx, b)
	if err != nil {
		return nil, err
	}
	l := &lesson{lattice: newLattice(v.steps, b.corner()), steps: v.steps, gold: b.goldSteps(example.Gold)}
	f, skips := featurer{survey: v}, map[skipKey]int32{}
	var x []float32
	for k, a := range l.arcs {
		n := int32(len(l.factors))
		switch {
		case a.step < 0:
			n = -1
		case v.steps[a.step].skip():
			key := skipKeyOf(v.steps[a.step].step, a)
			if _, known := skips[key]; !known {
				x = append(f.skipFeatures(x[:0], key.side, key.unit, key.opensGap), 1)
				l.factors, skips[key] = append(l.factors, factor{skip: true, features: slices.Clone(x)}), n
			}
			n = skips[key]
		case k > 0 && l.arcs[k-1].step == a.step:
			n = l.factorOf[k-1]
		default:
			x = append(f.linkFeatures(x[:0], v.steps[a.step].step), 1)
			l.factors = append(l.factors, factor{features: slices.Clone(x), cues: f.cues(nil, v.steps[a.step].step)})
		}
		l.factorOf = append(l.factorOf, n)
	}
	l.setPenalties(b.corner())
	return l, nil
}

// setPenalties charges an arc for each sentence that it puts in the wrong link. Sentences
// whose right link is not in the lattice cost nothing, so they teach nothing; and the
// charge is finite, so that a model may outvote a wrong link of the corpus.
func (l *lesson) setPenalties(corner point) {
	offered := map[step]bool{}
	for _, a := range l.arcs {
		if a.step >= 0 {
			offered[claim(l.steps[a.step].step)] = true
		}
	}
	right := map[step]bool{}
	judged := [2][]float32{make([]float32, corner.i), make([]float32, corner.j)}
	for _, s := range l.gold {
		right[claim(s)] = true
		i, iEnd, j, jEnd := s.ranges()
		for _, units := range [2][]float32{judged[0][i:iEnd], judged[1][j:jEnd]} {
			for k := range units {
				units[k] = flag(offered[claim(s)])
			}
		}
	}
	l.penalties = make([]float32, len(l.arcs))
	for k, a := range l.arcs {
		if a.step >= 0 && !right[claim(l.steps[a.step].step)] {
			i, iEnd, j, jEnd := l.steps[a.step].ranges()
			for _, charged := range slices.Concat(judged[0][i:iEnd], judged[1][j:jEnd]) {
				l.penalties[k] += charged
			}
		}
	}
}

// scores returns the arcs' scores, and leaves each factor's hidden sums in sums.
func (l *lesson) scores(m *model, sums []float32, stride int) []float32 {
	byFactor := make([]float32, len(l.factors))
	for n, f := range l.factors {
		if f.skip {
			byFactor[n] = m.Skip.score(f.features, sums[n*stride:])
		} else {
			byFactor[n] = m.linkScore(f.features, f.cues, sums[n*stride:])
		}
	}
	scores := make([]float32, len(l.arcs))
	for k, n := range l.factorOf {
		if n >= 0 {
			scores[k] = byFactor[n]
		}
	}
	return scores
}

// learn adds the gradient of the lesson's loss, and returns the loss:
//
//	loss = log Σ_paths exp(score) − log Σ_paths exp(score − strictness · penalty)
func (l *lesson) learn(m, gradient *model, scratch *[]float32) float64 {
	const strictness = 5
	stride := max(m.Link.Hidden, m.Skip.Hidden) + 1
	*scratch = slices.Grow((*scratch)[:0], stride*len(l.factors))[:stride*len(l.factors)]
	scores := l.scores(m, *scratch, stride)
	believed, all := l.posteriors(scores)
	for k, penalty := range l.penalties {
		scores[k] -= strictness * penalty
	}
	wanted, right := l.posteriors(scores)
	excess := make([]float32, len(l.factors))
	for k, n := range l.factorOf {
		if n >= 0 {
			excess[n] += believed[k] - wanted[k]
		}
	}
	for n, f := range l.factors {
		switch sums := (*scratch)[n*stride:]; {
		case abs(excess[n]) < 1e-4:
		case f.skip:
			m.Skip.addGradient(gradient.Skip, f.features, sums, excess[n])
		default:
			m.Link.addGradient(gradient.Link, f.features, sums, excess[n])
			for _, slot := range f.cues {
				gradient.Cues[slot] += excess[n]
			}
		}
	}
	return all - right
}

// has reports whether the lesson has skips, or links.
func (l *lesson) has(skips bool) bool {
	return slices.ContainsFunc(l.factors, func(f factor) bool { return f.skip == skips })
}
