// Package vectors learns a vector for each character or bigram from raw text: its
// positive pointwise mutual information with the characters at each place around
// it, reduced by a truncated singular value decomposition.
package vectors

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/mat"
)

// Text is a text as numbers. The number 0 is for what is unknown.
type Text struct {
	// Items[t] is what gets a vector, and Chars[t+offset] are its contexts.
	Items, Chars []int32
	Offsets      []int
	// ItemCount and CharCount are one more than the largest numbers.
	ItemCount, CharCount int
}

// sparse is a matrix by rows.
type sparse struct {
	starts, columns []int32
	values          []float32
	width           int
}

// Learn returns a vector for each item, with values of mean square 1, and 0 for item 0.
func Learn(ctx context.Context, text Text, width int) ([]float32, error) {
	m := ppmi(text)
	// Subspace iteration: repeated multiplication by m'm turns any basis toward the
	// leading right singular vectors.
	rank := width + 16
	random := rand.New(rand.NewPCG(1, 1))
	basis := make([]float32, m.width*rank)
	for i := range basis {
		basis[i] = float32(random.NormFloat64())
	}
	var strengths []float64
	for range 4 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next, row := make([]float32, len(basis)), make([]float32, rank)
		for item := range text.ItemCount {
			m.project(row, item, basis, rank)
			for k := m.starts[item]; k < m.starts[item+1]; k++ {
				axpy(m.values[k], row, next[int(m.columns[k])*rank:])
			}
		}
		basis, strengths = orthonormal(next, rank)
	}

	vectors := make([]float32, text.ItemCount*width)
	for item := range text.ItemCount {
		vector := vectors[item*width:][:width]
		m.project(vector, item, basis, rank)
		for i := range vector {
			// This leaves the square root of the singular value, which evens out the dimensions.
			vector[i] *= float32(math.Pow(strengths[i], -0.25))
		}
		scaleTo(vector, math.Sqrt(float64(width)))
	}
	return vectors, nil
}

func axpy(a float32, x, y []float32) { gonum.Implementation{}.Saxpy(len(x), a, x, 1, y, 1) }

func scaleTo(vector []float32, length float64) {
	sum := 1e-20
	for _, x := range vector {
		sum += float64(x) * float64(x)
	}
	factor := float32(length / math.Sqrt(sum))
	for i := range vector {
		vector[i] *= factor
	}
}

// project sets out to the item's row times the first columns of basis.
func (m *sparse) project(out []float32, item int, basis []float32, rank int) {
	clear(out)
	for k := m.starts[item]; k < m.starts[item+1]; k++ {
		axpy(m.values[k], basis[int(m.columns[k])*rank:][:len(out)], out)
	}
}

// orthonormal returns the left singular vectors and the singular values of a tall matrix.
func orthonormal(tall []float32, rank int) ([]float32, []float64) {
	wide := make([]float64, len(tall))
	for i, x := range tall {
		wide[i] = float64(x)
	}
	a := mat.NewDense(len(tall)/rank, rank, wide)
	var gram mat.SymDense
	gram.SymOuterK(1, a.T())
	var svd mat.SVD
	svd.Factorize(&gram, mat.SVDThinU)
	var turn, turned mat.Dense
	svd.UTo(&turn)
	turned.Mul(a, &turn)
	values := svd.Values(nil)
	for i, square := range values {
		values[i] = math.Sqrt(square + 1e-12*values[0]*values[0] + 1e-12)
	}
	for i, x := range turned.RawMatrix().Data {
		tall[i] = float32(x / values[i%rank])
	}
	return tall, values
}

// ppmi returns a row for each item and a column for each offset and character.
// A row's length grows with the logarithm of its item's count.
func ppmi(text Text) *sparse {
	// Sort the places by item, by counting.
	firsts := make([]int32, text.ItemCount+2)
	for _, item := range text.Items {
		firsts[item+2]++
	}
	for i := 2; i < len(firsts); i++ {
		firsts[i] += firsts[i-1]
	}
	places := make([]int32, len(text.Items))
	for t, item := range text.Items {
		places[firsts[item+1]] = int32(t)
		firsts[item+1]++
	}
	// Raising the counts to 0.75 keeps rare contexts from ruling.
	share, total := make([]float64, text.CharCount), 0.0
	for _, c := range text.Chars {
		share[c]++
	}
	for c, count := range share {
		share[c] = math.Pow(count, 0.75)
		total += share[c]
	}

	m := &sparse{starts: []int32{0, 0}, width: len(text.Offsets) * text.CharCount}
	counts := make([]int32, m.width)
	var seen []int32
	for item := 1; item < text.ItemCount; item++ {
		own := places[firsts[item]:firsts[item+1]]
		for _, t := range own {
			for i, offset := range text.Offsets {
				if at := int(t) + offset; 0 <= at && at < len(text.Chars) && text.Chars[at] != 0 {
					column := int32(i*text.CharCount) + text.Chars[at]
					if counts[column]++; counts[column] == 1 {
						seen = append(seen, column)
					}
				}
			}
		}
		for _, column := range seen {
			if ratio := float64(counts[column]) * total / (float64(len(own)) * share[int(column)%text.CharCount]); ratio > 1 {
				m.columns, m.values = append(m.columns, column), append(m.values, float32(math.Log(ratio)))
			}
			counts[column] = 0
		}
		scaleTo(m.values[m.starts[item]:], math.Log(1+float64(len(own))))
		m.starts, seen = append(m.starts, int32(len(m.columns))), seen[:0]
	}
	return m
}
