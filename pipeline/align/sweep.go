package align

import (
	"cmp"
	"context"
	"slices"
)

// pattern is a link's numbers of source and target sentences.
type pattern struct{ m, n int32 }

// scorer gives each step in a band a score; the higher, the likelier.
type scorer interface {
	// prepare is called before each sweep, with a band that may have grown since the last.
	prepare(ctx context.Context, b *band) error
	link(s step) float32
	skip(s step) float32
}

// sweep finds the best path through a band, and the steps of paths nearly as good.
type sweep struct {
	*bitext
	scorer   scorer
	patterns []pattern
	// gapCost is paid once for each run of skips.
	gapCost float32
	// beam is how far below the best a kept step's own best path may score.
	beam float32
	// mostSteps bounds the links kept for each source sentence.
	mostSteps int
}

const impossible = -1e30

// cell holds the best scores of the paths that reach a point (or go on from it), by
// whether the step before the point was a link or a skip. A book's scores outgrow float32.
type cell struct{ linked, skipped float64 }

// run sweeps the band, widening it where the best path touches its edge.
// The steps near the path include the path's own, and are in order.
func (w sweep) run(ctx context.Context, b *band, margins ...int32) (path, near []scoredStep, err error) {
	for round := 0; ; round++ {
		if err := w.scorer.prepare(ctx, b); err != nil {
			return nil, nil, err
		}
		rest, err := w.backward(ctx, b)
		if err != nil {
			return nil, nil, err
		}
		path = w.follow(b, rest)
		steps, barren := w.fertile(path)
		if round == len(margins) || !b.widen(steps, margins[round]) {
			near, err = w.forward(ctx, b, rest, steps, barren)
			path = w.weeded(path)
			return path, sortedSteps(append(near, path...)), err
		}
	}
}

func sortedSteps(steps []scoredStep) []scoredStep {
	slices.SortStableFunc(steps, func(x, y scoredStep) int { return x.compare(y.step) })
	return slices.CompactFunc(steps, func(x, y scoredStep) bool { return x.step == y.step })
}

// stepsFrom appends the steps from p that stay in the band.
func (w sweep) stepsFrom(b *band, p point, steps []scoredStep) []scoredStep {
	for _, pattern := range w.patterns {
		if s := (step{p, pattern.m, pattern.n}); b.holds(s.end()) && w.allows(s) {
			steps = append(steps, scoredStep{s, w.scorer.link(s)})
		}
	}
	for _, s := range [...]step{{p, 1, 0}, {p, 0, 1}} {
		if b.holds(s.end()) {
			steps = append(steps, scoredStep{s, w.scorer.skip(s)})
		}
	}
	return steps
}

// onward returns the best scores from a step's start to the far corner, by that step.
func (w sweep) onward(b *band, rest []cell, s scoredStep) cell {
	next := rest[b.index(s.end())]
	if s.skip() {
		total := float64(s.score) + next.skipped
		return cell{linked: total - float64(w.gapCost), skipped: total}
	}
	total := float64(s.score) + next.linked
	return cell{total, total}
}

// backward returns the best score from each point to the far corner:
//
//	rest[p] = max over steps s from p of (score(s) + rest[end of s]), less gapCost if s opens a gap
func (w sweep) backward(ctx context.Context, b *band) ([]cell, error) {
	rest := make([]cell, b.size())
	var steps []scoredStep
	for i := b.corner().i; i >= 0 && ctx.Err() == nil; i-- {
		for j := b.hi[i]; j >= b.lo[i]; j-- {
			if steps = w.stepsFrom(b, point{i, j}, steps[:0]); len(steps) == 0 {
				continue
			}
			best := cell{impossible, impossible}
			for _, s := range steps {
				c := w.onward(b, rest, s)
				if c.linked > best.linked {
					best.linked = c.linked
				}
				if c.skipped > best.skipped {
					best.skipped = c.skipped
				}
			}
			rest[b.index(point{i, j})] = best
		}
	}
	return rest, ctx.Err()
}

// follow returns the best path.
func (w sweep) follow(b *band, rest []cell) (path []scoredStep) {
	var steps []scoredStep
	for p, skipped := (point{}), false; p != b.corner(); {
		steps = w.stepsFrom(b, p, steps[:0])
		best := slices.MaxFunc(steps, func(x, y scoredStep) int {
			if skipped {
				return cmp.Compare(w.onward(b, rest, x).skipped, w.onward(b, rest, y).skipped)
			}
			return cmp.Compare(w.onward(b, rest, x).linked, w.onward(b, rest, y).linked)
		})
		path, p, skipped = append(path, best), best.end(), best.skip()
	}
	return path
}

// forward returns the steps whose best path is within the beam. It goes on only from the
// points that such steps, or the best path's, reach.
func (w sweep) forward(ctx context.Context, b *band, rest []cell, best []scoredStep, barren [2][]bool) (near []scoredStep, err error) {
	type candidate struct {
		scoredStep
		total float64
	}
	reach := slices.Repeat([]cell{{impossible, impossible}}, b.size())
	reach[0].linked = 0
	for _, s := range best {
		if end := b.index(s.end()); s.skip() {
			reach[end].skipped = rest[0].linked - rest[end].skipped
		}
	}
	var steps []scoredStep
	var links []candidate
	for i := int32(0); i <= b.corner().i && ctx.Err() == nil; i++ {
		links = links[:0]
		for j := b.lo[i]; j <= b.hi[i]; j++ {
			here := reach[b.index(point{i, j})]
			if barren[0][i] || barren[1][j] || here == (cell{impossible, impossible}) {
				continue
			}
			steps = w.stepsFrom(b, point{i, j}, steps[:0])
			for _, s := range steps {
				on := w.onward(b, rest, s)
				total := max(here.linked+on.linked, here.skipped+on.skipped)
				if total < rest[0].linked-float64(w.beam) {
					continue
				}
				if end := b.index(s.end()); s.skip() {
					reach[end].skipped = max(reach[end].skipped, total-rest[end].skipped)
					near = append(near, s)
				} else {
					reach[end].linked = max(reach[end].linked, total-rest[end].linked)
					links = append(links, candidate{s, total})
				}
			}
		}
		slices.SortStableFunc(links, func(x, y candidate) int { return cmp.Compare(y.total, x.total) })
		for _, link := range links[:min(len(links), w.mostSteps)] {
			near = append(near, link.scoredStep)
		}
	}
	return near, ctx.Err()
}
