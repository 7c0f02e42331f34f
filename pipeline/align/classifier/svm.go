package classifier

import "math/rand/v2"

const (
	// centres is the size of the reduced set: a book has millions of candidates, too many
	// to compare with every support vector.
	centres = 16
	gamma   = 0.5
	// cost is the SVM's C.
	cost = 1.0
)

// TrainSVM fits a soft-margin support vector machine with Gaussian kernels on a reduced set
// of centres, and turns its margin into log-odds by Platt's method.
func TrainSVM(samples []Sample) *Model {
	m := standardised(samples)
	random := rand.New(rand.NewPCG(1, 1))
	aligned := 0
	for _, n := range random.Perm(len(samples)) {
		if samples[n].Aligned {
			aligned++
		}
		// The centres come from the two classes in turn.
		if len(m.Centres) < centres && samples[n].Aligned == (len(m.Centres)%2 == 0) {
			m.Centres = append(m.Centres, m.standard(samples[n].Features))
		}
	}
	rows := m.expandAll(samples)
	// Aligned pairs are few, so the two classes are given the same total cost.
	m.Weights = maximiseMargin(rows, samples, 1+len(m.Mean)+len(m.Centres), float64(aligned+1)/float64(len(samples)-aligned+1), random)
	for n, x := range rows {
		rows[n] = append(x[:1], dot(m.Weights, x))
	}
	platt := logistic(rows, samples, 2)
	for k := range m.Weights {
		m.Weights[k] *= platt[1]
	}
	m.Weights[0] += platt[0]
	return m
}

// maximiseMargin solves the dual problem one coordinate at a time, keeping w = Σ α y x:
//
//	α[n] ← clip(α[n] + (1 − y w·x) / x·x, 0, C)
func maximiseMargin(rows [][]float64, samples []Sample, width int, otherCost float64, random *rand.Rand) []float64 {
	weights, alphas := make([]float64, width), make([]float64, len(rows))
	for range 40 {
		for _, n := range random.Perm(len(rows)) {
			x, y, limit := rows[n], -1.0, cost*otherCost
			if samples[n].Aligned {
				y, limit = 1, cost
			}
			slack := 1 - y*dot(weights, x)
			if slack <= 0 && alphas[n] == 0 {
				continue
			}
			alpha := min(limit, max(0, alphas[n]+slack/dot(x, x)))
			for k := range weights {
				weights[k] += (alpha - alphas[n]) * y * x[k]
			}
			alphas[n] = alpha
		}
	}
	return weights
}
