package align

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// diceScorer gives each step a score by chance, the same each time.
type diceScorer struct{}

func (diceScorer) prepare(context.Context, *band) error { return nil }

func (diceScorer) link(s step) float32 {
	return 4*rand.New(rand.NewPCG(uint64(s.i<<8|s.j), uint64(s.m<<8|s.n))).Float32() - 2
}

func (d diceScorer) skip(s step) float32 { return d.link(s) }

// eachPath enumerates the paths to the corner, with gapCost charged as the sweep does.
func eachPath(w sweep, b *band, path []step, score float64, visit func([]step, float64)) {
	var at point
	if len(path) > 0 {
		at = path[len(path)-1].end()
	}
	if at == b.corner() {
		visit(path, score)
	}
	for _, s := range w.stepsFrom(b, at, nil) {
		opens := s.skip() && (len(path) == 0 || !path[len(path)-1].skip())
		eachPath(w, b, append(path, s.step), score+float64(s.score-flag(opens)*w.gapCost), visit)
	}
}

func tinySweep(t *testing.T, gapCost, beam float32) (w sweep, b *band, path, near []scoredStep) {
	t.Helper()
	pair, err := readBitext(t.Context(), classical("雨止。客去。主人寢。"), english("It rained. It stopped. He left. She slept."), nil, lexicon.For(text.English))
	if err != nil {
		t.Fatal(err)
	}
	w = sweep{bitext: pair, scorer: diceScorer{}, patterns: fullPatterns(), gapCost: gapCost, beam: beam, mostSteps: 100}
	b = bandThrough(pair.walls(), 0)
	if path, near, err = w.run(t.Context(), b); err != nil {
		t.Fatal(err)
	}
	return w, b, path, near
}

func TestSweepKeepsJustTheStepsOfPathsWithinTheBeam(t *testing.T) {
	w, b, path, near := tinySweep(t, 1, 2)
	bestBy, best := map[step]float64{}, math.Inf(-1)
	eachPath(w, b, nil, 0, func(steps []step, score float64) {
		best = max(best, score)
		for _, s := range steps {
			if old, seen := bestBy[s]; !seen || score > old {
				bestBy[s] = score
			}
		}
	})
	for s, score := range bestBy {
		is := func(k scoredStep) bool { return k.step == s }
		if slices.ContainsFunc(near, is) != (score >= best-2) || slices.ContainsFunc(path, is) != (score == best) {
			t.Errorf("%+v, whose best path is %.2f behind, is misplaced", s, best-score)
		}
	}
}

func TestPosteriorsMatchEnumeration(t *testing.T) {
	w, b, _, near := tinySweep(t, 0, 100)
	weights, total := map[step]float64{}, 0.0
	eachPath(w, b, nil, 0, func(steps []step, score float64) {
		total += math.Exp(score)
		for _, s := range steps {
			weights[s] += math.Exp(score)
		}
	})
	l := newLattice(near, b.corner())
	probabilities, logTotal := l.posteriors(l.stepScores(near))
	if math.Abs(logTotal-math.Log(total)) > 1e-5 {
		t.Errorf("the total is %v, not %v", logTotal, math.Log(total))
	}
	for k, a := range l.arcs {
		if a.step >= 0 {
			weights[near[a.step].step] -= total * float64(probabilities[k])
		}
	}
	for s, rest := range weights {
		if math.Abs(rest/total) > 1e-5 {
			t.Errorf("the probability of %+v is out by %v", s, rest/total)
		}
	}
}

func TestBandWidensUntilItHoldsThePath(t *testing.T) {
	source, translations := sampleTexts()
	b, err := readBitext(t.Context(), source, translations[0], nil, lexicon.For(text.English))
	if err != nil {
		t.Fatal(err)
	}
	b.findPartners()
	sweepThrough := func(route []point, margins ...int32) []scoredStep {
		path, _, _ := roughSweep(newRough(b, b.usualRatio())).run(t.Context(), bandThrough(route, 2), margins...)
		return path
	}
	detour := point{50, 38}
	astray := slices.Concat([]point{{}}, b.diagonal(point{}, detour), b.diagonal(detour, b.corner()))
	same := func(x, y scoredStep) bool { return x.step == y.step }
	want := sweepThrough(b.walls())
	if slices.EqualFunc(sweepThrough(astray), want, same) || !slices.EqualFunc(sweepThrough(astray, 8, 32, 64), want, same) {
		t.Error("the path should be found with widening, and only with it")
	}
}

func TestFastLogarithmIsClose(t *testing.T) {
	for x := 1e-9; x < 1e30; x *= 1.37 {
		if got := float64(log(float32(x))); math.Abs(got-math.Log(x)) > 1e-4 {
			t.Fatalf("log(%v) = %v", x, got)
		}
	}
}
