package tagger

import (
	"math"
	"math/rand/v2"
)

// parameter is weights that learn by Adam. They are in rows, and only a row that has
// a gradient takes a step, so a large table costs no more than the part in use.
type parameter struct {
	values, gradient, mean, square []float32
	width                          int
	steps                          []int32
	touched                        []int32
	waiting                        []bool
}

func newParameter(values []float32, width int) *parameter {
	n, rows := len(values), len(values)/max(1, width)
	return &parameter{
		values: values, gradient: make([]float32, n), mean: make([]float32, n), square: make([]float32, n),
		width: width, steps: make([]int32, rows), waiting: make([]bool, rows),
	}
}

func (p *parameter) row(i int32) []float32 { return p.values[int(i)*p.width:][:p.width] }

// gradientOf returns a row's gradient, to be added to.
func (p *parameter) gradientOf(i int32) []float32 {
	if !p.waiting[i] {
		p.waiting[i], p.touched = true, append(p.touched, i)
	}
	return p.gradient[int(i)*p.width:][:p.width]
}

// step moves against the gradient, shrinks the weights by decay, and clears the gradient.
func (p *parameter) step(rate, decay float64) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-3
	keep := float32(1 - rate*decay)
	for _, i := range p.touched {
		p.steps[i]++
		steps := float64(p.steps[i])
		size := float32(rate * math.Sqrt(1-math.Pow(beta2, steps)) / (1 - math.Pow(beta1, steps)))
		at := int(i) * p.width
		values, gradient, mean, square := p.row(i), p.gradient[at:][:p.width], p.mean[at:][:p.width], p.square[at:][:p.width]
		for k, g := range gradient {
			g += 1e-12 // keeps the averages from fading into denormal numbers, which are slow
			mean[k] += (1 - beta1) * (g - mean[k])
			square[k] += (1 - beta2) * (g*g - square[k])
			values[k] = values[k]*keep - size*mean[k]/(float32(math.Sqrt(float64(square[k])))+epsilon)
		}
		clear(gradient)
		p.waiting[i] = false
	}
	p.touched = p.touched[:0]
}

func addTo(sum, part []float32) {
	sum = sum[:len(part)]
	for i, x := range part {
		sum[i] += x
	}
}

func uniform(values []float32, reach float64, random *rand.Rand) []float32 {
	for i := range values {
		values[i] = float32(reach * (2*random.Float64() - 1))
	}
	return values
}
