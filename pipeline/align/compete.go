package align

import (
	"context"
	"math"
	"slices"
)

// favourite is a source token's likeliest match.
type favourite struct {
	q      int32
	belief float32
}

// compete sets the beliefs. Matches compete for their tokens, and a match is favoured
// where the neighbouring characters have theirs nearby, so that of two like words the
// one in the right clause wins. In the end each belief is replaced by its weight.
func (x *matches) compete(ctx context.Context) error {
	var favourites []favourite
	pace := float32(len(x.target.tokens)) / float32(len(x.source.tokens))
	pace = min(1.8, max(1.2, pace)) // omissions can skew the whole texts' ratio
	for range 3 {
		err := inBlocks(ctx, len(x.rows), 256, func() func(int, int) {
			return func(from, to int) {
				for _, row := range x.rows[from:to] {
					for k := range row.matches {
						m := &row.matches[k]
						m.belief = float32(math.Sqrt(float64(m.source*m.target))) / 20 * support(m, favourites, pace)
					}
				}
			}
		})
		if err != nil {
			return err
		}
		favourites = x.balance()
	}
	x.taken = [2][]float32{make([]float32, len(x.source.tokens)), make([]float32, len(x.target.tokens))}
	for _, row := range x.rows {
		for k := range row.matches {
			m := &row.matches[k]
			m.belief = m.weight()
			x.taken[0][m.p] += m.belief
			x.taken[1][m.q] += m.belief
		}
	}
	return ctx.Err()
}

func support(m *match, favourites []favourite, pace float32) float32 {
	if favourites == nil {
		return 0.5
	}
	const reach = 4
	sum := float32(0.02)
	for p := max(0, m.p-reach); p <= min(int32(len(favourites))-1, m.p+reach); p++ {
		if p != m.p {
			astray := float32(favourites[p].q-m.q) - pace*float32(p-m.p)
			sum += favourites[p].belief / (2 + astray*astray/8)
		}
	}
	return sum
}

// balance scales the beliefs until each token's sum to less than 1 (Sinkhorn's iteration,
// with slack for having no counterpart):
//
//	belief(p,q) ← belief(p,q) · r[p] · c[q],  r[p] = 1/(slack + Σ_q belief·c[q]),  c[q] = 1/(slack + Σ_p belief·r[p])
func (x *matches) balance() []favourite {
	const slack = 0.6
	r, c := make([]float32, len(x.source.tokens)), slices.Repeat([]float32{1}, len(x.target.tokens))
	sums := make([]float32, len(c))
	for range 2 {
		clear(r)
		clear(sums)
		for i, row := range x.rows {
			for _, m := range row.matches {
				r[m.p] += m.belief * c[m.q]
			}
			for p := x.source.starts[i]; p < x.source.starts[i+1]; p++ {
				r[p] = 1 / (slack + r[p])
			}
			for _, m := range row.matches {
				sums[m.q] += m.belief * r[m.p]
			}
		}
		for q, sum := range sums {
			c[q] = 1 / (slack + sum)
		}
	}
	favourites := make([]favourite, len(r))
	for _, row := range x.rows {
		for k := range row.matches {
			m := &row.matches[k]
			if m.belief *= r[m.p] * c[m.q]; m.belief > favourites[m.p].belief {
				favourites[m.p] = favourite{m.q, m.belief}
			}
		}
	}
	return favourites
}
