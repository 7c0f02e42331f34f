package crf

import (
	"math"
	"slices"
)

// negligible is how far a label's score may lie under its character's best before
// forward-backward leaves it out.
const negligible = 20

// Chain is a CRF with its transitions. It keeps working memory, so each goroutine
// needs its own.
type Chain struct {
	Scheme
	labels int
	trans  []float32 // by from, then to
	// weight is exp(trans), and 0 where the scheme forbids the step; reverse is its transpose.
	weight, reverse []float64

	// What forward and backward leave: for character t the labels live[starts[t]:starts[t+1]]
	// that can matter, and by character and label the three factors of a marginal.
	live               []uint8
	starts             []int32
	emit, before, rest []float64

	suffix, flow []float64 // for the lattice
	first        []int32
}

// New returns a chain over trans, which has scheme.Transitions() numbers and must
// not change while the chain is used.
func New(scheme Scheme, trans []float32) *Chain {
	n := scheme.Labels() + 1
	c := &Chain{Scheme: scheme, labels: n - 1, trans: trans, weight: make([]float64, n*n), reverse: make([]float64, n*n)}
	for from := range n {
		for to := range n {
			if scheme.allowed(from, to) {
				w := math.Exp(float64(trans[from*n+to]))
				c.weight[from*n+to], c.reverse[to*n+from] = w, w
			}
		}
	}
	return c
}

// Fork returns a chain for another goroutine, more cheaply than New.
func (c *Chain) Fork() *Chain {
	return &Chain{Scheme: c.Scheme, labels: c.labels, trans: c.trans, weight: c.weight, reverse: c.reverse}
}

func (c *Chain) step(from, to int) float64 { return float64(c.trans[from*(c.labels+1)+to]) }

func (c *Chain) stepWeight(from, to int) float64 { return c.weight[from*(c.labels+1)+to] }

func (c *Chain) liveAt(t int) []uint8 { return c.live[c.starts[t]:c.starts[t+1]] }

// forwardBackward returns the log of the sum over all labellings. It runs
//
//	before[t][j] = emit[t][j] * sum over i of (before[t-1][i] * weight[i][j])
//	rest[t][i]   = sum over j of (weight[i][j] * emit[t+1][j] * rest[t+1][j])
//
// with each row of emit scaled so that its row of before sums to 1. Then
// before[t][j] * rest[t][j] is the probability that character t has label j.
func (c *Chain) forwardBackward(scores []float32) (logSum float64) {
	labels, edge := c.labels, c.labels
	n := len(scores) / labels
	c.emit, c.before, c.rest = resize(c.emit, len(scores)), resize(c.before, len(scores)), resize(c.rest, len(scores))
	clear(c.before)
	clear(c.emit)
	c.live, c.starts = c.live[:0], append(c.starts[:0], 0)
	product := 1.0
	for t := range n {
		row := scores[t*labels:][:labels]
		emit, before := c.emit[t*labels:][:labels], c.before[t*labels:][:labels]
		best := row[0]
		for _, score := range row {
			if score > best {
				best = score
			}
		}
		sum := 0.0
		for j, score := range row {
			// Outside always stays, so that some labelling does.
			if score < best-negligible && j != Outside {
				continue
			}
			into := c.stepWeight(edge, j)
			if t > 0 {
				into = dotAt(c.liveAt(t-1), c.before[(t-1)*labels:], c.reverse[j*(labels+1):])
			}
			if into == 0 {
				continue
			}
			emit[j] = exp(float64(score - best))
			before[j] = into * emit[j]
			sum += before[j]
			c.live = append(c.live, uint8(j))
		}
		c.starts = append(c.starts, int32(len(c.live)))
		scale := 1 / sum
		for _, j := range c.liveAt(t) {
			before[j] *= scale
			emit[j] *= scale
		}
		logSum += float64(best)
		if product *= sum; product < 1e-100 || product > 1e100 {
			logSum, product = logSum+math.Log(product), 1
		}
	}

	closing := dotAt(c.liveAt(n-1), c.before[(n-1)*labels:], c.reverse[edge*(labels+1):])
	for _, i := range c.liveAt(n - 1) {
		c.rest[(n-1)*labels+int(i)] = c.stepWeight(int(i), edge) / closing
	}
	var ahead [math.MaxUint8]float64
	for t := n - 2; t >= 0; t-- {
		next := c.liveAt(t + 1)
		for _, j := range next {
			ahead[j] = c.emit[(t+1)*labels+int(j)] * c.rest[(t+1)*labels+int(j)]
		}
		for _, i := range c.liveAt(t) {
			c.rest[t*labels+int(i)] = dotAt(next, ahead[:], c.weight[int(i)*(labels+1):])
		}
	}
	return logSum + math.Log(product*closing)
}

// Loss returns the negative log probability of the labelling gold. It adds the loss's
// gradient to dScores and dTrans: each is what the model expects less what gold has.
func (c *Chain) Loss(scores []float32, gold []uint8, dScores, dTrans []float32) float64 {
	labels, edge := c.labels, c.labels
	loss := c.forwardBackward(scores)
	previous := edge
	for t, label := range gold {
		loss -= c.step(previous, int(label)) + float64(scores[t*labels+int(label)])
		dScores[t*labels+int(label)]--
		dTrans[previous*(labels+1)+int(label)]--
		previous = int(label)
		for _, j := range c.liveAt(t) {
			at := t*labels + int(j)
			marginal := float32(c.before[at] * c.rest[at])
			dScores[at] += marginal
			if t == len(gold)-1 {
				dTrans[int(j)*(labels+1)+edge] += marginal
			}
			if t == 0 {
				dTrans[edge*(labels+1)+int(j)] += marginal
				continue
			}
			for _, i := range c.liveAt(t - 1) {
				pair := int(i)*(labels+1) + int(j)
				dTrans[pair] += float32(c.before[(t-1)*labels+int(i)] * c.weight[pair] * c.emit[at] * c.rest[at])
			}
		}
	}
	dTrans[previous*(labels+1)+edge]--
	return loss - c.step(previous, edge)
}

func dotAt(indices []uint8, a, b []float64) (sum float64) {
	for _, i := range indices {
		sum += a[i] * b[i]
	}
	return sum
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// exp is math.Exp for x <= 0, to six figures and several times faster. It never
// returns less than exp(-60).
func exp(x float64) float64 {
	if x < -60 {
		x = -60
	}
	k := int64(x*math.Log2E - 0.5)
	r := x - float64(k)*math.Ln2
	series := 1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120+r*(1./720))))))
	return series * math.Float64frombits(uint64(k+1023)<<52)
}
