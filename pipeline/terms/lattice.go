package terms

import (
	"math"
	"slices"
)

// leastOutside is the least probability given to a character's lying in no term,
// and leastType to a candidate's being a term of one type.
const (
	leastOutside = 1e-3
	leastType    = 1e-6
)

// clusters divides candidates, which are in order, into runs that overlap no other.
func clusters(candidates []candidate) []run {
	var all []run
	end := 0
	for i, c := range candidates {
		if i == 0 || c.from >= end {
			all = append(all, run{i, i})
		}
		all[len(all)-1].to, end = i+1, max(end, c.to)
	}
	return all
}

// extent is the characters that a cluster covers.
func extent(cluster []candidate) run {
	r := cluster[0].run
	for _, c := range cluster {
		r.to = max(r.to, c.to)
	}
	return r
}

// priors returns scores, typeCount for each candidate, from which marginals gives back the candidates' own
// probabilities. With q[i] the probability that character i is in no term, and b[i] that a term or such a
// character starts there:
//
//	score = log(p / b[from]) - Σ over the candidate's characters of log(q[i] / b[i])
func priors(cluster []candidate) []float32 {
	all := extent(cluster)
	covered, starts := make([]float32, all.len()), make([]float32, all.len())
	for _, c := range cluster {
		starts[c.from-all.from] += c.prob
		for i := c.from; i < c.to; i++ {
			covered[i-all.from] += c.prob
		}
	}
	scores := make([]float32, 0, int(typeCount)*len(cluster))
	for _, c := range cluster {
		var shift float32
		for i := c.from - all.from; i < c.to-all.from; i++ {
			q := max(1-covered[i], leastOutside)
			if shift -= log(q); i > c.from-all.from {
				shift += log(q + starts[i])
			}
		}
		for _, p := range c.types {
			scores = append(scores, log(max(p, leastType))+shift)
		}
	}
	return scores
}

// marginals replaces a cluster's scores by probabilities, where each set of candidates
// that do not overlap is as likely as the exponential of the sum of its scores:
//
//	forward[j]  = forward[j-1] + Σ over candidates (i, j) of forward[i] · weight
//	backward[i] = backward[i+1] + Σ over candidates (i, j) of weight · backward[j]
//	P(i, j)     = forward[i] · weight · backward[j] / forward[end]
func marginals(cluster []candidate, scores []float32) {
	all := extent(cluster)
	weights := make([]float64, len(cluster)) // all three are held as logs
	for i := range cluster {
		weights[i] = float64(softmax(scores[i*int(typeCount):][:typeCount]))
	}
	forward := slices.Repeat([]float64{math.Inf(-1)}, all.len()+1)
	backward := slices.Clone(forward)
	forward[0], backward[all.len()] = 0, 0
	for at, i := 0, 0; at < all.len(); at++ {
		forward[at+1] = logAdd(forward[at+1], forward[at])
		for ; i < len(cluster) && cluster[i].from == all.from+at; i++ {
			to := cluster[i].to - all.from
			forward[to] = logAdd(forward[to], forward[at]+weights[i])
		}
	}
	for at, i := all.len()-1, len(cluster)-1; at >= 0; at-- {
		backward[at] = backward[at+1]
		for ; i >= 0 && cluster[i].from == all.from+at; i-- {
			backward[at] = logAdd(backward[at], weights[i]+backward[cluster[i].to-all.from])
		}
	}
	for i, c := range cluster {
		p := float32(math.Exp(forward[c.from-all.from] + weights[i] + backward[c.to-all.from] - backward[0]))
		for k := range int(typeCount) {
			scores[i*int(typeCount)+k] *= p
		}
	}
}

func logAdd(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }

// leastMention is the probability from which a candidate is reported.
const leastMention = 0.4

// choose returns, in order, the indices of the likely candidates that no likelier one overlaps.
func choose(candidates []candidate) []int {
	var chosen []int
	for i, c := range candidates {
		switch last := len(chosen) - 1; {
		case c.prob < leastMention:
		case last < 0 || !candidates[chosen[last]].overlaps(c.run):
			chosen = append(chosen, i)
		case c.prob > candidates[chosen[last]].prob:
			chosen[last] = i
		}
	}
	return chosen
}
