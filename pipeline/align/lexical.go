package align

import (
	"context"

	"zhengming/pipeline/text"
)

var P = struct{ words, length, merge, skip, skipTok, gap, beam, gcSkip, clSkip float32 }{0.7, 1, 1.2, 0.5, 0.05, 3, 12, -7, -3}

type model struct{}

func modelFor(text.Lang) *model { return &model{} }

func (m *model) align(ctx context.Context, b *bitext) ([]scoredStep, error) {
	b.findPartners()
	r, err := findRoute(ctx, b)
	if err != nil {
		return nil, err
	}
	w := sweep{bitext: b, scorer: newRough(b, b.ratioAlong(r.anchors)), patterns: roughPatterns(), gapCost: P.gap, beam: P.beam, mostSteps: 24}
	_, near, err := w.run(ctx, bandThrough(r.route, 3), 8, 32)
	if err != nil {
		return nil, err
	}
	l := newLattice(near, b.corner())
	scores := make([]float32, len(l.arcs))
	for k, a := range l.arcs {
		if a.step >= 0 {
			scores[k] = near[a.step].score
		}
		if a.opensGap {
			scores[k] -= P.gap
		}
	}
	return l.decode(near, scores), nil
}
