package align

import (
	"math"
	"slices"
)

// lattice is the graph of the steps that a sweep kept. A path's probability is
// proportional to the exponential of its arcs' summed scores.
type lattice struct {
	// arcs are in order of their starts. Node 0 is the origin, and the last node the end.
	arcs  []arc
	nodes int32
}

// arc is a step taken after a certain sort of step, since opening a gap costs more than
// going on with it.
type arc struct {
	from, to int32
	// step indexes the steps that the lattice was made from; -1 closes the path.
	step     int32
	opensGap bool
}

// The sorts of step that can lead to a point.
const (
	afterLink = iota
	afterSourceSkip
	afterTargetSkip
	states
)

// newLattice joins steps, which are in order and hold a path from the origin to corner.
// It leaves out those that lie on no such path.
func newLattice(steps []scoredStep, corner point) *lattice {
	alive := map[point]bool{corner: true}
	for _, s := range slices.Backward(steps) {
		if alive[s.end()] {
			alive[s.point] = true
		}
	}
	l := &lattice{nodes: 1, arcs: make([]arc, 0, 2*len(steps))}
	const none = -1
	nodesAt := map[point][states]int32{{}: {0, none, none}}
	for k, s := range steps {
		froms, reached := nodesAt[s.point]
		if !reached || !alive[s.end()] {
			continue
		}
		state := afterLink
		if s.n == 0 {
			state = afterSourceSkip
		} else if s.m == 0 {
			state = afterTargetSkip
		}
		tos, known := nodesAt[s.end()]
		if !known {
			tos = [states]int32{none, none, none}
		}
		if tos[state] == none {
			tos[state], l.nodes = l.nodes, l.nodes+1
			nodesAt[s.end()] = tos
		}
		for before, from := range froms {
			if from != none {
				l.arcs = append(l.arcs, arc{from: from, to: tos[state], step: int32(k), opensGap: s.skip() && before != state})
			}
		}
	}
	for _, from := range nodesAt[corner] {
		if from != none {
			l.arcs = append(l.arcs, arc{from: from, to: l.nodes, step: -1})
		}
	}
	l.nodes++
	return l
}

// stepScores gives each arc its step's score.
func (l *lattice) stepScores(steps []scoredStep) []float32 {
	scores := make([]float32, len(l.arcs))
	for k, a := range l.arcs {
		if a.step >= 0 {
			scores[k] = steps[a.step].score
		}
	}
	return scores
}

// posteriors returns each arc's probability, and the log of the sum over all paths:
//
//	alpha[v] = log Σ over arcs a into v of exp(alpha[from a] + score[a])
//	beta[v]  = log Σ over arcs a out of v of exp(score[a] + beta[to a])
//	P(a)     = exp(alpha[from a] + score[a] + beta[to a] − alpha[end])
func (l *lattice) posteriors(scores []float32) (probabilities []float32, logTotal float64) {
	alpha := slices.Repeat([]float64{impossible}, int(l.nodes))
	beta := slices.Clone(alpha)
	alpha[0], beta[l.nodes-1] = 0, 0
	for k, a := range l.arcs {
		alpha[a.to] = logAdd(alpha[a.to], alpha[a.from]+float64(scores[k]))
	}
	logTotal = alpha[l.nodes-1]
	probabilities = make([]float32, len(l.arcs))
	for k, a := range slices.Backward(l.arcs) {
		onward := float64(scores[k]) + beta[a.to]
		beta[a.from] = logAdd(beta[a.from], onward)
		if logP := alpha[a.from] + onward - logTotal; logP > negligible {
			probabilities[k] = float32(math.Exp(logP))
		}
	}
	return probabilities, logTotal
}

// negligible is the log of a share too small to matter.
const negligible = -25

func logAdd(x, y float64) float64 {
	if x < y {
		x, y = y, x
	}
	if y-x < negligible {
		return x
	}
	return x + math.Log1p(math.Exp(y-x))
}

// decode returns the path that puts the most sentences in right links, by expectation,
// with each step's probability as its score.
func (l *lattice) decode(steps []scoredStep, scores []float32) []scoredStep {
	probabilities, _ := l.posteriors(scores)
	belief := make(map[step]float32, l.nodes)
	for k, a := range l.arcs {
		if a.step >= 0 && probabilities[k] > 0 {
			belief[claim(steps[a.step].step)] += probabilities[k]
		}
	}
	best := slices.Repeat([]float64{impossible}, int(l.nodes))
	by := make([]int32, l.nodes)
	best[0] = 0
	for k, a := range l.arcs {
		gain := best[a.from]
		if a.step >= 0 {
			s := steps[a.step].step
			gain += float64(belief[claim(s)]) * float64(s.m+s.n)
		}
		if a.opensGap {
			gain -= 1e-3 // among equals, keeps each side's skips together
		}
		if gain > best[a.to] {
			best[a.to], by[a.to] = gain, int32(k)
		}
	}
	var path []scoredStep
	for node := l.arcs[by[l.nodes-1]].from; node != 0; node = l.arcs[by[node]].from {
		s := steps[l.arcs[by[node]].step].step
		path = append(path, scoredStep{s, min(1, belief[claim(s)])})
	}
	slices.Reverse(path)
	return path
}

// claim is what a step says of its sentences: a skip is right wherever on the other side it stands.
func claim(s step) step {
	if s.n == 0 {
		s.j = 0
	} else if s.m == 0 {
		s.i = 0
	}
	return s
}
