//go:build torch

package torch

import (
	"math"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"zhengming/pipeline/tagger/lstm"
)

func fill(values []float32, seed uint64) []float32 {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range values {
		values[i] = random.Float32() - 0.5
	}
	return values
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	shape := lstm.Shape{Inputs: 3, Hidden: 2, Directions: 2, Outputs: 3}
	weights, b := fill(make([]float32, shape.Size()), 1), NewTrainingBatch(shape, 4, 2)
	fill(b.Inputs, 2)
	b.Mask = fill(make([]float32, 4*2*4), 3)
	if err := Run(shape, weights, b, func() { fill(b.DScores, 4) }); err != nil {
		t.Fatal(err)
	}
	loss := func() (sum float64) {
		if err := Run(shape, weights, b, nil); err != nil {
			t.Fatal(err)
		}
		for i, score := range b.Scores {
			sum += float64(score * b.DScores[i])
		}
		return sum
	}
	for _, part := range [][2][]float32{{weights, b.DWeights}, {b.Inputs, b.DInputs}} {
		for i, value := range part[0] {
			part[0][i] = value + 0.02
			up := loss()
			part[0][i] = value - 0.02
			want := (up - loss()) / 0.04
			part[0][i] = value
			if math.Abs(float64(part[1][i])-want) > 1e-4 {
				t.Errorf("gradient %d is %g, want %g", i, part[1][i], want)
			}
		}
	}
}

func TestExceptionBecomesAnError(t *testing.T) {
	shape := lstm.Shape{Inputs: 8, Hidden: 16, Directions: 1, Outputs: 3}
	err := Run(shape, make([]float32, 10), NewBatch(shape, 2, 2), nil)
	if err == nil || !strings.Contains(err.Error(), "libtorch: ") || !strings.Contains(err.Error(), "exceeds") {
		t.Errorf("too few weights give %v", err)
	}
}

func TestMemoryIsFlatOverManySteps(t *testing.T) {
	shape := lstm.Shape{Inputs: 256, Hidden: 16, Directions: 2, Outputs: 9}
	weights, b := fill(make([]float32, shape.Size()), 1), NewTrainingBatch(shape, 16, 16)
	peakAfter := func(steps int) int64 {
		for range steps {
			for _, loss := range []func(){nil, func() {}} {
				if err := Run(shape, weights, b, loss); err != nil {
					t.Fatal(err)
				}
			}
		}
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			t.Fatal(err)
		}
		return usage.Maxrss
	}
	// A step's inputs alone are 256 kB, so keeping them would add 40 MB.
	if early, late := peakAfter(30), peakAfter(160); late > early+early/10 {
		t.Errorf("the peak grew from %d to %d", early, late)
	}
}
