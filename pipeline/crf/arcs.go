package crf

import (
	"cmp"
	"slices"
)

// Arc is a span that a sentence may have.
type Arc struct {
	Span
	// Score is what the span adds to the score of a labelling that is Outside on
	// and around it. Evidence from elsewhere is added to it.
	Score float64
	// Prob is the probability that the sentence has the span.
	Prob float64
}

// Arcs appends to arcs every span whose probability is at least floor, in the order
// of Compare. Forward-backward gives the probability of the span [s, e] as
//
//	before[s][ys] * product over s < t <= e of (weight[yt-1][yt] * emit[t][yt]) * rest[e][ye]
//
// less, under BIO, the labellings in which it goes on.
func (c *Chain) Arcs(arcs []Arc, scores []float32, floor float64) []Arc {
	labels, n := c.labels, len(scores)/c.labels
	if n == 0 {
		return arcs
	}
	c.forwardBackward(scores)
	// onward extends the weight of a path to a label at t, and also gives its probability.
	onward := func(weight float64, from, to, t int) (float64, float64) {
		if t == n {
			return 0, 0
		}
		weight *= c.stepWeight(from, to) * c.emit[t*labels+to]
		return weight, weight * c.rest[t*labels+to]
	}
	keep := func(span Span, prob float64) {
		if prob >= floor {
			arcs = append(arcs, Arc{span, c.Score(scores, span), prob})
		}
	}
	for start := range n {
		first := len(arcs)
		for _, opening := range c.liveAt(start) {
			label := int(opening)
			weight := c.before[start*labels+label]
			prob := weight * c.rest[start*labels+label]
			if prob < floor || label == Outside || c.Continues(label) {
				continue
			}
			typ := (label - 1) / c.roles()
			if (label-1)%c.roles() == single {
				keep(Span{start, start + 1, typ}, prob)
				continue
			}
			for t := start + 1; prob >= floor && t <= n; t++ {
				longer, goesOn := onward(weight, label, c.label(typ, inside), t)
				if c.Ends {
					_, ends := onward(weight, label, c.label(typ, end), t)
					keep(Span{start, t + 1, typ}, ends)
				} else {
					keep(Span{start, t, typ}, prob-goesOn)
				}
				weight, prob, label = longer, goesOn, c.label(typ, inside)
			}
		}
		if len(arcs) > first+1 {
			slices.SortFunc(arcs[first:], Compare)
		}
	}
	return arcs
}

// Compare orders arcs by start, end and type.
func Compare(a, b Arc) int { return cmp.Or(a.Start-b.Start, a.End-b.End, a.Type-b.Type) }

// Score returns the Score that span has as an Arc.
func (c *Chain) Score(scores []float32, span Span) float64 {
	left, right := Outside, Outside
	if span.Start == 0 {
		left = c.labels
	}
	if span.End*c.labels == len(scores) {
		right = c.labels
	}
	score, from, plain := 0.0, left, left
	for t := span.Start; t < span.End; t++ {
		label := c.Label(span, t)
		score += c.step(from, label) + float64(scores[t*c.labels+label])
		score -= c.step(plain, Outside) + float64(scores[t*c.labels+Outside])
		from, plain = label, Outside
	}
	return score + c.step(from, right) - c.step(Outside, right)
}
