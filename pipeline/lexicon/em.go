package lexicon

import (
	"context"
	"math"
)

type encodedPair struct {
	source, target []ID
	// cells[i*len(target)+j] is the slot of source[i] with target[j].
	cells []int32
}

// slot is a pair of tokens that meet in some passage.
type slot struct{ count, next float32 }

// em is IBM model 1 in both directions at once, over one table of counts. A pair of
// positions is counted only as far as both directions choose it:
//
//	w(i,j) = diagonal(i,j) · count(f_i,e_j) / (count(f_i) · count(e_j))
//	count(f_i,e_j) += w(i,j) / sqrt((Σ_i w(i,j) + none) · (Σ_j w(i,j) + none))
type em struct {
	slots   []slot
	targets []ID    // by slot
	starts  []int32 // by source token, its first slot
	sides   [2]emSide
	weights []float32 // w, for the pair at hand
}

const (
	rounds = 6
	// none is the weight of having no counterpart, where one picked by chance has about 1.
	none = 0.05
)

type emSide struct {
	seen  []float32 // by token
	total float32
	sums  []float32 // by position in the pair at hand
}

// expectedCounts returns, for each source token, how often each target token renders it.
func expectedCounts(ctx context.Context, pairs []encodedPair, sources, targets int) ([]map[ID]float32, error) {
	m := &em{weights: make([]float32, mostCells)}
	m.index(pairs, sources, targets)
	for side, n := range [2]int{sources, targets} {
		s := &m.sides[side]
		s.seen, s.sums = make([]float32, n), make([]float32, mostCells)
		for _, pair := range pairs {
			for _, id := range [2][]ID{pair.source, pair.target}[side] {
				s.seen[id]++
				s.total++
			}
		}
	}
	for round := range rounds {
		for _, pair := range pairs {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			m.expect(pair, round == 0)
		}
		m.maximise()
	}
	rows := make([]map[ID]float32, sources)
	for f := range rows {
		rows[f] = map[ID]float32{}
		for s := m.starts[f]; s < m.starts[f+1]; s++ {
			if count := discount(m.slots[s].count, 0.8); count >= lowestCount {
				rows[f][m.targets[s]] = count
			}
		}
	}
	return rows, nil
}

// discount takes about d from a large count, and more of its size from a small one.
func discount(count, d float32) float32 { return count * count / (count + d) }

// index gives each pair of tokens that meet a slot, those of one source token together.
func (m *em) index(pairs []encodedPair, sources, targets int) {
	type place struct{ pair, at int32 }
	places := make([][]place, sources)
	for p := range pairs {
		pairs[p].cells = make([]int32, len(pairs[p].source)*len(pairs[p].target))
		for i, f := range pairs[p].source {
			places[f] = append(places[f], place{int32(p), int32(i)})
		}
	}
	after := make([]int32, targets) // one more than the token's latest slot
	for f := range places {
		start := int32(len(m.targets))
		m.starts = append(m.starts, start)
		for _, place := range places[f] {
			pair := pairs[place.pair]
			for j, e := range pair.target {
				if after[e] <= start {
					m.targets = append(m.targets, e)
					after[e] = int32(len(m.targets))
				}
				pair.cells[int(place.at)*len(pair.target)+j] = after[e] - 1
			}
		}
	}
	m.starts = append(m.starts, int32(len(m.targets)))
	m.slots = make([]slot, len(m.targets))
}

// expect adds one pair's share to the next counts.
func (m *em) expect(pair encodedPair, first bool) {
	rows, columns := len(pair.source), len(pair.target)
	source, target := &m.sides[0], &m.sides[1]
	clear(target.sums[:columns])
	for i, f := range pair.source {
		var sum float32
		for j, e := range pair.target {
			cell := i*columns + j
			lift := 1 / target.total
			if !first {
				lift = m.slots[pair.cells[cell]].count / (source.seen[f] * target.seen[e])
			}
			d := 4 * ((float32(i)+0.5)/float32(rows) - (float32(j)+0.5)/float32(columns))
			lift /= 1 + d*d
			m.weights[cell] = lift
			sum += lift
			target.sums[j] += lift
		}
		source.sums[i] = inverseRoot(sum + none*float32(columns)/target.total)
	}
	for j := range columns {
		target.sums[j] = inverseRoot(target.sums[j] + none*float32(rows)/source.total)
	}
	for i := range rows {
		for j := range columns {
			cell := i*columns + j
			m.slots[pair.cells[cell]].next += m.weights[cell] * source.sums[i] * target.sums[j]
		}
	}
}

func inverseRoot(x float32) float32 { return float32(1 / math.Sqrt(float64(x))) }

func (m *em) maximise() {
	const least = 1e-9 // keeps the products clear of denormal numbers, which are slow
	for s := range m.slots {
		m.slots[s] = slot{count: discount(m.slots[s].next, 0.1) + least}
	}
}
