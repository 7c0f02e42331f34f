package crf

import "math"

// A lattice is the CRF confined to some arcs, in the order of their starts. A
// labelling is then a set of arcs that do not overlap, and scores the sum of their
// Scores and of a join for each two that touch. With every span as an arc this is the
// chain exactly; unlike the chain, it lets evidence bear on a whole span.

// Marginals sets the Prob of each arc from the Scores of all.
func (c *Chain) Marginals(arcs []Arc) {
	c.suffixes(arcs, logAdd)
	c.flow = resize(c.flow, len(arcs)+1)
	clear(c.flow)
	c.flow[0] = 1
	for i := range arcs {
		arcs[i].Prob = 0
	}
	// Probability flows forward along the choices, each in proportion to its suffix.
	for i := range arcs {
		arc := &arcs[i]
		taken := c.flow[i] * exp(arc.Score+c.after(i)-c.from(i))
		arc.Prob += taken
		c.flow[i+1] += max(0, c.flow[i]-taken)
		next := int(c.first[i])
		for ; touches(arcs, i, next); next++ {
			arcs[next].Prob += arc.Prob * exp(c.joined(arcs, i, next)-c.after(i))
		}
		c.flow[next] += arc.Prob * exp(c.from(next)-c.after(i))
	}
}

// Viterbi appends to path the indices of the arcs of the best labelling.
func (c *Chain) Viterbi(path []int, arcs []Arc) []int {
	c.suffixes(arcs, math.Max)
	for i := 0; i < len(arcs); {
		if c.from(i) == c.from(i+1) {
			i++
			continue
		}
		for touching := true; touching; {
			path = append(path, i)
			last := i
			for i = int(c.first[last]); touches(arcs, last, i) && c.joined(arcs, last, i) != c.after(last); {
				i++
			}
			touching = touches(arcs, last, i)
		}
	}
	return path
}

// suffixes scores what may follow each arc, with add for the sum over labellings or
// for the best of them:
//
//	after[i] = add(from[first arc that starts beyond i's end],
//	               join(i, k) + Score[k] + after[k] for each k that starts at i's end)
//	from[i]  = add(from[i+1], Score[i] + after[i])
//
// It leaves in first[i] the first arc that does not start before i's end.
func (c *Chain) suffixes(arcs []Arc, add func(a, b float64) float64) {
	c.suffix, c.first = resize(c.suffix, 2*len(arcs)+1), resize(c.first, len(arcs))
	c.suffix[2*len(arcs)] = 0
	for i := len(arcs) - 1; i >= 0; i-- {
		next := i + 1
		for next < len(arcs) && arcs[next].Start < arcs[i].End {
			next++
		}
		c.first[i] = int32(next)
		after := math.Inf(-1)
		for ; touches(arcs, i, next); next++ {
			after = add(after, c.joined(arcs, i, next))
		}
		after = add(after, c.from(next))
		c.suffix[2*i], c.suffix[2*i+1] = add(c.from(i+1), arcs[i].Score+after), after
	}
}

func (c *Chain) from(i int) float64  { return c.suffix[2*i] }
func (c *Chain) after(i int) float64 { return c.suffix[2*i+1] }

func touches(arcs []Arc, i, next int) bool {
	return next < len(arcs) && arcs[next].Start == arcs[i].End
}

// joined scores going straight on from arc i to arc next. Their Scores have counted
// steps to and from Outside, which the step between them replaces.
func (c *Chain) joined(arcs []Arc, i, next int) float64 {
	last, first := c.Label(arcs[i].Span, arcs[i].End-1), c.Label(arcs[next].Span, arcs[next].Start)
	join := c.step(last, first) + c.step(Outside, Outside) - c.step(last, Outside) - c.step(Outside, first)
	return join + arcs[next].Score + c.after(next)
}

func logAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if b < a-negligible {
		return a
	}
	return a + math.Log(1+exp(b-a))
}
