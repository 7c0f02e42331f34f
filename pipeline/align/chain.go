package align

import (
	"cmp"
	"slices"
)

// jumpCost is what a chain pays to leave one run of anchors for another, however far.
// It is more than an anchor weighs, so no anchor is taken for its own sake.
const jumpCost = 10

// bestChain returns the rising chain of anchors with the best total:
//
//	total[k] = weight[k] + max(0, max over earlier a of (total[a] − min(jumpCost, drift(a, k))))
//
// It leaves out the anchors beside each jump, which are the likeliest to be chance.
func bestChain(anchors []anchor) []point {
	if len(anchors) == 0 {
		return nil
	}
	// With j falling inside a row, no two anchors of one row can follow each other.
	slices.SortFunc(anchors, func(x, y anchor) int { return cmp.Or(cmp.Compare(x.i, y.i), cmp.Compare(y.j, x.j)) })
	byColumn := func(x, y anchor) int { return cmp.Compare(x.j, y.j) }
	left, right := slices.MinFunc(anchors, byColumn).j, slices.MaxFunc(anchors, byColumn).j

	const none = -1
	total, before := make([]float64, len(anchors)), make([]int32, len(anchors))
	better := func(a, than int32) bool { return a != none && (than == none || total[a] > total[than]) }
	// tree is a Fenwick tree over the columns, of the anchor with the best total.
	tree := slices.Repeat([]int32{none}, int(right-left)+2)
	bestLeftOf := func(j int32) int32 {
		best := int32(none)
		for at := j - left; at > 0; at -= at & -at {
			if better(tree[at], best) {
				best = tree[at]
			}
		}
		return best
	}
	for k, a := range anchors {
		before[k] = none
		try := func(earlier int32, cost float32) {
			if t := total[earlier] - float64(cost); t > total[k] {
				total[k], before[k] = t, earlier
			}
		}
		if far := bestLeftOf(a.j); far != none {
			try(far, jumpCost)
		}
		for near := k - 1; near >= max(0, k-50); near-- {
			if p := anchors[near].point; p.i < a.i && p.j < a.j {
				try(int32(near), drift(p, a.point))
			}
		}
		total[k] += float64(a.weight)
		for at := a.j - left + 1; int(at) < len(tree); at += at & -at {
			if better(int32(k), tree[at]) {
				tree[at] = int32(k)
			}
		}
	}

	var chain []point
	for k := bestLeftOf(right + 1); k != none; k = before[k] {
		chain = append(chain, anchors[k].point)
	}
	slices.Reverse(chain)
	return trimRuns(chain)
}

// drift is the cost of going between two anchors without a jump.
func drift(from, to point) float32 {
	di, dj := to.i-from.i, to.j-from.j
	return 0.5*abs(float32(di-dj)) + 0.1*float32(di+dj)
}

// trimRuns drops two anchors from each end of every run, or one from a short run.
func trimRuns(chain []point) (kept []point) {
	start := 0
	for k := range chain {
		if k+1 == len(chain) || drift(chain[k], chain[k+1]) > jumpCost/2 {
			if run := chain[start : k+1]; len(run) > 2 {
				trim := min(2, (len(run)-1)/2)
				kept = append(kept, run[trim:len(run)-trim]...)
			}
			start = k + 1
		}
	}
	return kept
}
