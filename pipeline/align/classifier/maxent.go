package classifier

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// TrainMaxEnt fits a maximum-entropy model, which for two classes is logistic regression.
func TrainMaxEnt(samples []Sample) *Model {
	m := standardised(samples)
	m.Weights = logistic(m.expandAll(samples), samples, 1+len(m.Mean))
	return m
}

// logistic maximises the likelihood under a unit Gaussian prior, by Newton's method:
//
//	w += (I + Σ p(1−p) x xᵀ)⁻¹ (Σ (y−p) x − w)
func logistic(rows [][]float64, samples []Sample, width int) []float64 {
	weights := make([]float64, width)
	for range 30 {
		gradient, hessian := make([]float64, width), make([]float64, width*width)
		for k, w := range weights {
			gradient[k], hessian[k*width+k] = -w, 1
		}
		for n, x := range rows {
			p := 1 / (1 + math.Exp(-dot(weights, x)))
			residual := -p
			if samples[n].Aligned {
				residual++
			}
			for k := range x {
				gradient[k] += residual * x[k]
				for l := range x {
					hessian[k*width+l] += p * (1 - p) * x[k] * x[l]
				}
			}
		}
		var move mat.VecDense
		if move.SolveVec(mat.NewDense(width, width, hessian), mat.NewVecDense(width, gradient)) != nil || move.Norm(2) < 1e-6 {
			break
		}
		for k := range weights {
			weights[k] += move.AtVec(k)
		}
	}
	return weights
}
