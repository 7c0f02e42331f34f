package terms

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// exercise is a question with its answer.
type exercise struct {
	question
	answer
	fold int
}

const (
	shortlistEpochs = 3
	shortlistRate   = 0.1
)

// fitShortlister maximises by AdaGrad the probability that the first round gives to the allowed choices.
func fitShortlister(ctx context.Context, exercises []*exercise) (shortlister, error) {
	t := shortlistTrainer{weights: make(shortlister, weightRows), squares: make(shortlister, weightRows)}
	random := rand.New(rand.NewPCG(2, 2))
	for epoch := range shortlistEpochs {
		for n, i := range random.Perm(len(exercises)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			done := float32(epoch*len(exercises)+n) / float32(shortlistEpochs*len(exercises))
			t.rate = shortlistRate * min(1, 2*(1-done))
			t.learn(exercises[i])
		}
	}
	return t.weights, nil
}

type shortlistTrainer struct {
	weights, squares shortlister
	rate             float32
	scratch
}

// slopes turns probabilities into the gradient of -log Σ of those allowed. It reports false if none is possible.
func slopes(probs []float32, allowed func(k int) bool) bool {
	var right float32
	for k, p := range probs {
		if allowed(k) {
			right += p + 1e-9
		}
	}
	for k, p := range probs {
		if allowed(k) {
			probs[k] -= (p + 1e-9) / right
		}
	}
	return right > 0
}

func (t *shortlistTrainer) learn(e *exercise) {
	t.weights.answer(&e.question, &t.scratch)
	if !slopes(t.probs, func(k int) bool { return e.allows(t.choices[k].shift(e.window.from), e.window) }) {
		return
	}
	for _, row := range e.question.none {
		t.move(row, within, t.probs[0])
	}
	clear(t.sums)
	for k, c := range t.choices[1:] {
		slope := t.probs[k+1]
		if negligible(slope) {
			continue
		}
		t.move(c.rows[0], within, slope)
		t.move(c.rows[1], within, slope)
		t.sums[c.from][before] += slope
		t.sums[c.from+1][first] += slope
		t.sums[c.to][last] += slope
		t.sums[c.to+1][after] += slope
		for i := c.from; i < c.to; i++ {
			t.sums[i+1][within] += slope
		}
	}
	for i := range e.tokens {
		for part, slope := range t.sums[i+1] {
			for k := 0; k < tokenFeatures && !negligible(slope); k++ {
				t.move(e.tokens[i].rows[k], part, slope)
			}
		}
	}
}

func negligible(slope float32) bool { return max(slope, -slope) < 2e-4 }

func (t *shortlistTrainer) move(row key, part int, slope float32) {
	t.squares[row][part] += slope * slope
	t.weights[row][part] -= t.rate * slope / float32(math.Sqrt(float64(t.squares[row][part])+1))
}

// exercises returns a question for each labelled mention of a lesson.
func (s *study) exercises(ctx context.Context) ([]*exercise, error) {
	all := make([]*exercise, len(s.mentions))
	err := s.bitexts[0].eachQuestion(ctx, s.model, s.mentions, func(a *asker, i int, _ shortlist) {
		all[i] = &exercise{question: a.question, answer: s.answers[i], fold: s.fold}
		all[i].tokens = slices.Clone(a.question.tokens)
	})
	return slices.DeleteFunc(all, func(e *exercise) bool { return e == nil }), err
}
