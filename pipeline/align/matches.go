package align

import (
	"context"
	"math"
	"slices"
)

// match is a source token and a target token that may render each other.
type match struct {
	// p and q index the two sides' tokens.
	p, q int32
	// source is p's lift from q, and target q's lift from p.
	source, target float32
	// belief is the probability that they do, whatever the links, and in the end its weight.
	belief float32
}

// matchRow holds a source unit's matches with the target units near its candidate links.
type matchRow struct {
	first, last int32 // the target units [first, last)
	matches     []match
	// The matches with unit j are matches[starts[j-first]:starts[j-first+1]].
	starts []int32
}

// matches is the word-level alignment around the candidate links.
type matches struct {
	*bitext
	rows []matchRow
	// taken is, for each side and token, the summed weight of its matches.
	taken [2][]float32
}

// with returns the matches of source unit i with the target units [from, to).
func (x *matches) with(i, from, to int) []match {
	if i < 0 || i >= len(x.rows) {
		return nil
	}
	row := &x.rows[i]
	from, to = max(from, int(row.first)), min(to, int(row.last))
	if from >= to {
		return nil
	}
	return row.matches[row.starts[from-int(row.first)]:row.starts[to-int(row.first)]]
}

// weight is what a match is worth as evidence: rare words count for more.
func (m *match) weight() float32 { return m.belief * log(1+m.source*m.target/16) / 8 }

// mass sums the weights of source unit i's matches with the target units [from, to).
func (x *matches) mass(i, from, to int) (sum float32) {
	for _, m := range x.with(i, from, to) {
		sum += m.belief
	}
	return sum
}

func findMatches(ctx context.Context, b *bitext, near []scoredStep) (*matches, error) {
	x := &matches{bitext: b, rows: slices.Repeat([]matchRow{{first: math.MaxInt32}}, b.source.len())}
	corner := b.corner()
	for _, s := range near {
		for i := max(0, s.i-1); !s.skip() && i < min(corner.i, s.i+s.m+1); i++ {
			// The rows above and below the link are matched only with its nearer end.
			first, last := s.j-1, s.j+s.n+1
			if i < s.i {
				last = s.j + 1
			} else if i == s.i+s.m {
				first = s.j + s.n - 1
			}
			row := &x.rows[i]
			row.first, row.last = min(row.first, max(0, first)), max(row.last, min(corner.j, last))
		}
	}
	err := inBlocks(ctx, len(x.rows), 64, func() func(int, int) {
		m := matcher{bitext: b, heads: make([]int32, len(b.target.kinds))}
		return func(from, to int) {
			for i := from; i < to; i++ {
				m.fill(i, &x.rows[i])
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return x, x.compete(ctx)
}

// matcher lists one source unit's offers by the target kind that they are for.
type matcher struct {
	*bitext
	heads  []int32 // by kind, one more than its latest offer
	offers []offer
	found  []match
}

type offer struct {
	match
	next int32
}

func (m *matcher) fill(i int, row *matchRow) {
	if row.first >= row.last {
		return
	}
	clear(m.heads)
	m.offers, m.found = m.offers[:0], m.found[:0]
	for p := m.source.starts[i]; p < m.source.starts[i+1]; p++ {
		for _, partner := range m.source.kinds[m.source.tokens[p].kind].partners {
			m.offers = append(m.offers, offer{match{p: p, source: partner.gets, target: partner.gives}, m.heads[partner.kind]})
			m.heads[partner.kind] = int32(len(m.offers))
		}
	}
	row.starts = make([]int32, 1, row.last-row.first+1)
	for j := row.first; j < row.last; j++ {
		for q := m.target.starts[j]; q < m.target.starts[j+1]; q++ {
			// A text that repeats one word over and over would have every pair match.
			for o, room := m.heads[m.target.tokens[q].kind], 16; o != 0 && room > 0; o, room = m.offers[o-1].next, room-1 {
				found := m.offers[o-1].match
				found.q = q
				m.found = append(m.found, found)
			}
		}
		row.starts = append(row.starts, int32(len(m.found)))
	}
	row.matches = slices.Clone(m.found)
}
