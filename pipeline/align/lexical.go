package align

import (
	"context"
	"slices"
)

// model scores the arcs of a lattice, which makes it a conditional random field.
type model struct {
	Link, Skip *network
	Cues       []float32
}

func (m *model) align(ctx context.Context, b *bitext) ([]scoredStep, error) {
	v, err := newSurvey(ctx, b)
	if err != nil {
		return nil, err
	}
	err = inBlocks(ctx, len(v.steps), 512, func() func(int, int) {
		f, sums := featurer{survey: v}, make([]float32, m.Link.Hidden+1)
		var x []float32
		var slots []uint16
		return func(from, to int) {
			for k := from; k < to; k++ {
				if s := &v.steps[k]; !s.skip() {
					x, slots = append(f.linkFeatures(x[:0], s.step), 1), f.cues(slots[:0], s.step)
					s.score = m.linkScore(x, slots, sums)
				}
			}
			b.report(0.6 + 0.35*float64(from)/float64(len(v.steps)))
		}
	})
	if err != nil {
		return nil, err
	}
	l := newLattice(v.steps, b.corner())
	scores := l.stepScores(v.steps)
	f, sums, skips := featurer{survey: v}, make([]float32, m.Skip.Hidden+1), map[skipKey]float32{}
	var x []float32
	for k, a := range l.arcs {
		if a.step >= 0 && v.steps[a.step].skip() {
			key := skipKeyOf(v.steps[a.step].step, a)
			if _, known := skips[key]; !known {
				x = append(f.skipFeatures(x[:0], key.side, key.unit, key.opensGap), 1)
				skips[key] = m.Skip.score(x, sums)
			}
			scores[k] = skips[key]
		}
	}
	return l.decode(v.steps, scores), ctx.Err()
}

func (m *model) linkScore(x []float32, slots []uint16, sums []float32) float32 {
	score := m.Link.score(x, sums)
	for _, slot := range slots {
		score += m.Cues[slot]
	}
	return score
}

// skipKey is all that a skip's score depends on.
type skipKey struct {
	side, unit int
	opensGap   bool
}

func skipKeyOf(s step, a arc) skipKey {
	if s.m > 0 {
		return skipKey{0, int(s.i), a.opensGap}
	}
	return skipKey{1, int(s.j), a.opensGap}
}

func newSurvey(ctx context.Context, b *bitext) (*survey, error) {
	b.findPartners()
	b.report(0.1)
	router, err := findRoute(ctx, b)
	if err != nil {
		return nil, err
	}
	b.report(0.2)
	r := newRough(b, b.ratioAlong(router.anchors))
	path, near, err := roughSweep(r).run(ctx, bandThrough(router.route, 3), 8, 32, 64)
	if err != nil {
		return nil, err
	}
	b.report(0.45)
	v := &survey{bitext: b, steps: sortedSteps(append(near, b.mergers(path)...)), habits: r.habitsAlong(path), gapSizes: gapSizes(path)}
	v.matches, err = findMatches(ctx, b, v.steps)
	return v, err
}

// mergers returns the links that join neighbouring steps of the rough path. Words alone
// always favour the finer split, and the rough pass has no very long links.
func (b *bitext) mergers(path []scoredStep) (merged []scoredStep) {
	for k, first := range path {
		links := int(flag(!first.skip()))
		for _, last := range path[k+1 : min(len(path), k+7)] {
			s := step{first.point, last.end().i - first.i, last.end().j - first.j}
			if links += int(flag(!last.skip())); links > 3 || s.m > 7 || s.n > 10 {
				break
			}
			if !s.skip() && b.allows(s) {
				merged = append(merged, scoredStep{step: s})
			}
		}
	}
	return merged
}

func gapSizes(path []scoredStep) (sizes [2][]int32) {
	for len(path) > 0 {
		n := slices.IndexFunc(path, func(s scoredStep) bool { return !s.skip() })
		if n < 0 {
			n = len(path)
		}
		for _, s := range path[:max(1, n)] {
			for side, units := range [2]int32{s.m, s.n} {
				for range units {
					sizes[side] = append(sizes[side], int32(n))
				}
			}
		}
		path = path[max(1, n):]
	}
	return sizes
}
