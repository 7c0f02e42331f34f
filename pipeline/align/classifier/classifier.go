// Package classifier holds the two classifiers of Liang, Wang and Yang, which tell
// aligned sentence pairs from other candidates by three features.
package classifier

import "math"

// Features are a candidate pair's length, pattern and keyword features.
type Features [3]float64

// Sample is a candidate pair with its label.
type Sample struct {
	Features
	Aligned bool
}

// Model is a trained classifier of either sort.
type Model struct {
	// Mean and Spread standardise the features.
	Mean, Spread Features
	// Centres are those of an SVM's Gaussian kernels.
	Centres []Features `json:",omitempty"`
	// Weights has one for the bias, each feature and each centre.
	Weights []float64
}

// LogOdds returns the log of the odds that a pair is aligned.
func (m *Model) LogOdds(x Features) float64 {
	var room [1 + len(x) + centres]float64
	return dot(m.Weights, m.expand(x, room[:0]))
}

func (m *Model) standard(x Features) Features {
	for k := range x {
		x[k] = (x[k] - m.Mean[k]) / m.Spread[k]
	}
	return x
}

// expand appends what the weights multiply.
func (m *Model) expand(x Features, out []float64) []float64 {
	x = m.standard(x)
	out = append(append(out, 1), x[:]...)
	for _, centre := range m.Centres {
		distance := 0.0
		for k := range x {
			distance += (x[k] - centre[k]) * (x[k] - centre[k])
		}
		out = append(out, math.Exp(-gamma*distance))
	}
	return out
}

func (m *Model) expandAll(samples []Sample) [][]float64 {
	rows := make([][]float64, len(samples))
	for n, s := range samples {
		rows[n] = m.expand(s.Features, make([]float64, 0, 1+len(s.Features)+len(m.Centres)))
	}
	return rows
}

func standardised(samples []Sample) *Model {
	m := &Model{}
	for k := range m.Mean {
		var sum, squares float64
		for _, s := range samples {
			sum, squares = sum+s.Features[k], squares+s.Features[k]*s.Features[k]
		}
		n := float64(max(1, len(samples)))
		m.Mean[k] = sum / n
		m.Spread[k] = math.Sqrt(max(1e-6, squares/n-m.Mean[k]*m.Mean[k]))
	}
	return m
}

func dot(a, b []float64) (sum float64) {
	for k, x := range a {
		sum += x * b[k]
	}
	return sum
}
