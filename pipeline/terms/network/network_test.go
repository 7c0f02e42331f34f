package network

import (
	"math"
	"reflect"
	"testing"
)

func TestNetworkLearnsExclusiveOrRepeatablyAndSurvivesStorage(t *testing.T) {
	input := func(n int) []Feature { return []Feature{{uint32(10 + n&1), 1}, {uint32(20 + n>>1&1), 1}} }
	want := func(n int) float32 { return float32((n ^ n>>1) & 1) }
	var examples []Example
	for n := range 400 {
		examples = append(examples, Example{Items: [][]Feature{input(n)}, Gradient: func(s []float32) { s[0] -= want(n) }})
	}
	settings := Settings{Members: 2, Width: 8, Outputs: 1, Epochs: 10, Rate: 0.1, Least: 2}
	trained, err := Train(t.Context(), examples, settings)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := Train(t.Context(), examples, settings); !reflect.DeepEqual(trained.Store(), again.Store()) {
		t.Error("two trainings differ")
	}
	scorer := trained.Store().Load().Scorer()
	for n := range 4 {
		var got [1]float32
		if scorer.Add(got[:], append(input(n), Feature{99, 1})); math.Abs(float64(got[0]-want(n))) > 0.05 {
			t.Errorf("input %02b: got %v, want %v", n, got[0], want(n))
		}
	}
}
