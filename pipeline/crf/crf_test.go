package crf

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// tiny is a case small enough to list every labelling of.
type tiny struct {
	*Chain
	n      int
	scores []float32
}

func forTinyCases(t *testing.T, check func(t *testing.T, c tiny)) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := func(n int) []float32 {
		out := make([]float32, n)
		for i := range out {
			out[i] = float32(random.NormFloat64() * 1.5)
		}
		return out
	}
	for name, scheme := range map[string]Scheme{"BIO": {Types: 2}, "BIOES": {Types: 2, Ends: true}} {
		t.Run(name, func(t *testing.T) {
			for i := range 25 {
				n := 1 + i%5
				check(t, tiny{New(scheme, numbers(scheme.Transitions())), n, numbers(n * scheme.Labels())})
			}
		})
	}
}

// labellings visits every labelling that the scheme allows, with its score.
func (c tiny) labellings(visit func(labels []uint8, score float64)) {
	var extend func(labels []uint8, last int, score float64)
	extend = func(labels []uint8, last int, score float64) {
		if len(labels) == c.n {
			if c.allowed(last, c.labels) {
				visit(labels, score+c.step(last, c.labels))
			}
			return
		}
		for label := range c.labels {
			if c.allowed(last, label) {
				extend(append(labels, uint8(label)), label, score+c.step(last, label)+float64(c.scores[len(labels)*c.labels+label]))
			}
		}
	}
	extend(nil, c.labels, 0)
}

// enumerate returns each span's probability and the best labelling, with evidence added.
func (c tiny) enumerate(evidence func(Span) float64) (probs map[Span]float64, best []Span) {
	probs = map[Span]float64{}
	sum, top := 0.0, math.Inf(-1)
	c.labellings(func(labels []uint8, score float64) {
		spans := c.Spans(labels)
		for _, span := range spans {
			score += evidence(span)
		}
		sum += math.Exp(score)
		for _, span := range spans {
			probs[span] += math.Exp(score)
		}
		if score > top {
			top, best = score, spans
		}
	})
	for span := range probs {
		probs[span] /= sum
	}
	return probs, best
}

func checkProbs(t *testing.T, arcs []Arc, want map[Span]float64) {
	t.Helper()
	if len(arcs) != len(want) {
		t.Fatalf("%d arcs, want %d", len(arcs), len(want))
	}
	for _, arc := range arcs {
		if math.Abs(arc.Prob-want[arc.Span]) > 1e-5 {
			t.Errorf("%v has probability %g, want %g", arc.Span, arc.Prob, want[arc.Span])
		}
	}
}

func TestSpanProbabilitiesMatchEnumeration(t *testing.T) {
	forTinyCases(t, func(t *testing.T, c tiny) {
		want, _ := c.enumerate(func(Span) float64 { return 0 })
		checkProbs(t, c.Arcs(nil, c.scores, 1e-30), want)
		for span, prob := range want {
			if prob < 0.01 {
				delete(want, span)
			}
		}
		checkProbs(t, c.Arcs(nil, c.scores, 0.01), want)
	})
}

func TestLatticeWithEvidenceMatchesEnumeration(t *testing.T) {
	for _, strength := range []float64{0, 3} {
		evidence := func(s Span) float64 { return strength * math.Sin(float64(7*s.Start+3*s.End+s.Type)) }
		forTinyCases(t, func(t *testing.T, c tiny) {
			want, best := c.enumerate(evidence)
			arcs := c.Arcs(nil, c.scores, 1e-30)
			for i := range arcs {
				arcs[i].Score += evidence(arcs[i].Span)
			}
			c.Marginals(arcs)
			checkProbs(t, arcs, want)
			var got []Span
			for _, i := range c.Viterbi(nil, arcs) {
				got = append(got, arcs[i].Span)
			}
			if !slices.Equal(got, best) {
				t.Errorf("Viterbi gives %v, want %v", got, best)
			}
		})
	}
}

func TestLossAndGradientMatchEnumerationAndFiniteDifferences(t *testing.T) {
	forTinyCases(t, func(t *testing.T, c tiny) {
		gold := make([]uint8, c.n)
		c.Write(gold, Span{c.n / 3, c.n, 1})
		loss := func() float64 {
			sum, own := 0.0, 0.0
			c.labellings(func(labels []uint8, score float64) {
				sum += math.Exp(score)
				if slices.Equal(labels, gold) {
					own = score
				}
			})
			return math.Log(sum) - own
		}
		dScores, dTrans := make([]float32, len(c.scores)), make([]float32, len(c.trans))
		if got := c.Loss(c.scores, gold, dScores, dTrans); math.Abs(got-loss()) > 1e-4 {
			t.Errorf("loss is %g, want %g", got, loss())
		}
		for _, part := range [][2][]float32{{c.scores, dScores}, {c.trans, dTrans}} {
			for i, value := range part[0] {
				part[0][i] = value + 0.01
				up := loss()
				part[0][i] = value - 0.01
				want := (up - loss()) / 0.02
				part[0][i] = value
				if math.Abs(float64(part[1][i])-want) > 1e-3 {
					t.Fatalf("gradient %d is %g, want %g", i, part[1][i], want)
				}
			}
		}
	})
}

func TestLongSureSentenceNeitherOverflowsNorUnderflows(t *testing.T) {
	scheme := Scheme{Types: 4, Ends: true}
	c := New(scheme, make([]float32, scheme.Transitions()))
	const n = 20000
	scores := make([]float32, n*scheme.Labels())
	for at := range n {
		scores[at*scheme.Labels()+scheme.Label(Span{at &^ 1, at&^1 + 2, 3}, at)] = 90
	}
	arcs := c.Arcs(nil, scores, 1e-4)
	c.Marginals(arcs)
	if path := c.Viterbi(nil, arcs); len(path) != n/2 || math.Abs(arcs[n/4].Prob-1) > 1e-3 {
		t.Errorf("%d spans, the middle one at %g; want %d at 1", len(path), arcs[n/4].Prob, n/2)
	}
}
