package align

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// network turns features into a score, through one hidden layer beside a linear path:
//
//	score = direct·x + Σ_k out[k] · max(0, rows[k]·x)
//
// The last feature is always 1.
type network struct {
	Inputs, Hidden int
	// Weights holds the hidden units' rows, then direct, then out.
	Weights []float32
}

var kernels = gonum.Implementation{}

func zeroNetwork(inputs, hidden int) *network {
	return &network{Inputs: inputs, Hidden: hidden, Weights: make([]float32, (hidden+1)*inputs+hidden)}
}

func (n *network) randomise(random *rand.Rand) {
	for k := range n.Hidden * n.Inputs {
		n.Weights[k] = float32(random.NormFloat64() / math.Sqrt(float64(n.Inputs)))
	}
	for k := range n.Hidden {
		n.out()[k] = float32(0.1 * random.NormFloat64())
	}
}

func (n *network) row(k int) []float32 { return n.Weights[k*n.Inputs : (k+1)*n.Inputs] }

func (n *network) out() []float32 { return n.Weights[(n.Hidden+1)*n.Inputs:] }

// score also leaves the hidden units' sums in sums, which has room for Hidden+1.
func (n *network) score(x, sums []float32) float32 {
	kernels.Sgemv(blas.NoTrans, n.Hidden+1, n.Inputs, 1, n.Weights, n.Inputs, x, 1, 0, sums, 1)
	score := sums[n.Hidden]
	for k, weight := range n.out() {
		score += weight * (sums[k] + abs(sums[k])) / 2
	}
	return score
}

// addGradient adds to gradient that of the score at x, times scale.
func (n *network) addGradient(gradient *network, x, sums []float32, scale float32) {
	kernels.Saxpy(n.Inputs, scale, x, 1, gradient.row(n.Hidden), 1)
	for k, weight := range n.out() {
		if sums[k] > 0 {
			gradient.out()[k] += scale * sums[k]
			kernels.Saxpy(n.Inputs, scale*weight, x, 1, gradient.row(k), 1)
		}
	}
}
