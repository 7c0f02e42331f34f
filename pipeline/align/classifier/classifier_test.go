package classifier

import (
	"math"
	"math/rand/v2"
	"testing"
)

func draw(n int, probability func(Features) float64) (samples []Sample) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	for range n {
		x := Features{random.NormFloat64(), 5 + 3*random.NormFloat64(), random.Float64()}
		samples = append(samples, Sample{x, random.Float64() < probability(x)})
	}
	return samples
}

func TestMaxEntRecoversTrueLogOdds(t *testing.T) {
	odds := func(x Features) float64 { return 2*x[0] - 0.5*x[1] + 1 }
	m := TrainMaxEnt(draw(20000, func(x Features) float64 { return 1 / (1 + math.Exp(-odds(x))) }))
	for _, x := range []Features{{0, 2, 0.5}, {1, 5, 0}, {-1, 0, 1}} {
		if got := m.LogOdds(x); math.Abs(got-odds(x)) > 0.15 {
			t.Errorf("%v: %.2f, not %.2f", x, got, odds(x))
		}
	}
}

func TestSVMSeparatesWhatNoPlaneCan(t *testing.T) {
	inside := func(x Features) float64 { return math.Max(0, math.Copysign(1, 0.6-math.Abs(x[0]))) }
	m, right := TrainSVM(draw(3000, inside)), 0
	for _, s := range draw(1000, inside) {
		if m.LogOdds(s.Features) > 0 == s.Aligned {
			right++
		}
	}
	if right < 850 {
		t.Errorf("%d of 1000 are right", right)
	}
}
