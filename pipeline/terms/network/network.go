// Package network is a small neural network over sparse features: one hidden
// layer of rectified units, and a linear output.
package network

import "gonum.org/v1/gonum/blas/gonum"

// Feature is a named input. Keys that training did not meet often enough are ignored.
type Feature struct {
	Key   uint32
	Value float32
}

// Network scores a set of features:
//
//	hidden = max(0, Σ value · In[row of key])
//	out[k] = hidden · Out[k]
type Network struct {
	width int
	rows  map[uint32]int32
	in    []float32
	out   []float32
}

// Scorer runs a Network on one goroutine.
type Scorer struct {
	*Network
	hidden []float32
}

// Scorer returns a new Scorer.
func (n *Network) Scorer() Scorer { return Scorer{n, make([]float32, n.width)} }

// Add adds the network's outputs to scores.
func (s Scorer) Add(scores []float32, features []Feature) {
	clear(s.hidden)
	for _, f := range features {
		if row, ok := s.rows[f.Key]; ok {
			addScaled(s.hidden, f.Value, s.row(row))
		}
	}
	rectify(s.hidden)
	for k := range scores {
		scores[k] += dot(s.hidden, s.output(k))
	}
}

func (n *Network) row(i int32) []float32  { return n.in[int(i)*n.width:][:n.width] }
func (n *Network) output(k int) []float32 { return n.out[k*n.width:][:n.width] }

func rectify(x []float32) {
	for i, v := range x {
		x[i] = max(v, 0)
	}
}

func addScaled(y []float32, a float32, x []float32) {
	gonum.Implementation{}.Saxpy(len(y), a, x, 1, y, 1)
}

func dot(x, y []float32) float32 { return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1) }
