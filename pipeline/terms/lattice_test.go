package terms

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMarginalsAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cluster []candidate
		var scores []float32
		for _, r := range []run{{0, 1}, {0, 2}, {1, 2}, {1, 4}, {2, 3}, {3, 4}} {
			cluster = append(cluster, candidate{run: r})
			scores = append(scores, rapid.SliceOfN(rapid.Float32Range(-4, 4), 4, 4).Draw(t, "scores")...)
		}
		want, total := make([]float64, len(cluster)), 0.0
		for set := range 1 << len(cluster) {
			weight, end := 1.0, 0
			for i, c := range cluster {
				if set>>i&1 == 1 {
					weight *= float64(bit(c.from >= end)) * math.Exp(float64(softmax(slices.Clone(scores[4*i:][:4]))))
					end = c.to
				}
			}
			total += weight
			for i := range cluster {
				want[i] += weight * float64(set>>i&1)
			}
		}
		marginals(cluster, scores)
		for i := range cluster {
			if cluster[i].setTypes([4]float32(scores[4*i:])); math.Abs(float64(cluster[i].prob)-want[i]/total) > 1e-4 {
				t.Fatalf("candidate %d: got %v, want %v", i, cluster[i].prob, want[i]/total)
			}
		}
	})
}

func TestPriorsGiveBackTheTaggersProbabilities(t *testing.T) {
	cluster := []candidate{{run: run{0, 1}}, {run: run{0, 3}}, {run: run{1, 3}}}
	for i, p := range []float32{0.3, 0.6, 0.35} {
		cluster[i].setTypes([4]float32{p})
	}
	scores := priors(cluster)
	marginals(cluster, scores)
	for i, c := range cluster {
		if math.Abs(float64(scores[4*i]-c.prob)) > 1e-3 {
			t.Errorf("candidate %d: got %v, want %v", i, scores[4*i], c.prob)
		}
	}
}
