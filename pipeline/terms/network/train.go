package network

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"zhengming/pipeline/parallel"
)

// Example is a group of items whose scores are judged together.
type Example struct {
	Items [][]Feature
	// Gradient is given the outputs, item after item, and replaces each by the slope of the loss.
	// It may be called from several goroutines.
	Gradient func(scores []float32)
}

// Settings say what to train and how.
type Settings struct {
	// Members networks of Width units are trained apart, and their scores averaged.
	Members, Width, Outputs int
	Epochs                  int
	Rate                    float32
	// Dropout is the chance that a feature is hidden from all of an example's items.
	Dropout float32
	// Least is how many examples must have a feature for it to be kept.
	Least int
}

// Train fits a network by AdaGrad. The same examples give the same network.
func Train(ctx context.Context, examples []Example, s Settings) (*Network, error) {
	rows, indexed := index(examples, s.Least)
	members := make([]*Network, s.Members)
	err := parallel.For(ctx, len(members), func(_, i int) error {
		t := newTrainer(len(rows), s, uint64(i))
		members[i] = t.Network
		return t.fit(ctx, indexed)
	})
	if err != nil {
		return nil, err
	}
	return join(members, rows, s.Outputs), nil
}

// index numbers the features that are frequent enough, and returns the examples with those numbers as keys.
func index(examples []Example, least int) (map[uint32]int32, []Example) {
	type tally struct{ examples, last int }
	rows, seen := map[uint32]int32{}, map[uint32]tally{}
	for i, e := range examples {
		for _, f := range slices.Concat(e.Items...) {
			if t := seen[f.Key]; t.last != i+1 {
				if seen[f.Key] = (tally{t.examples + 1, i + 1}); t.examples+1 == least {
					rows[f.Key] = int32(len(rows))
				}
			}
		}
	}
	indexed := make([]Example, len(examples))
	for i, e := range examples {
		indexed[i].Gradient = e.Gradient
		for _, item := range e.Items {
			kept := make([]Feature, 0, len(item))
			for _, f := range item {
				if row, ok := rows[f.Key]; ok {
					kept = append(kept, Feature{uint32(row), f.Value})
				}
			}
			indexed[i].Items = append(indexed[i].Items, kept)
		}
	}
	return rows, indexed
}

// join sets the members side by side as one wider network that gives their mean.
func join(members []*Network, rows map[uint32]int32, outputs int) *Network {
	n := &Network{width: len(members) * members[0].width, rows: rows}
	for row := range int32(len(rows)) {
		for _, m := range members {
			n.in = append(n.in, m.row(row)...)
		}
	}
	for k := range outputs {
		for _, m := range members {
			for _, w := range m.output(k) {
				n.out = append(n.out, w/float32(len(members)))
			}
		}
	}
	return n
}

type trainer struct {
	*Network
	Settings
	random *rand.Rand
	// inSquares and outSquares sum the squared gradients of each row.
	inSquares, outSquares []float32
	hidden, scores, slope []float32
}

func newTrainer(rows int, s Settings, seed uint64) *trainer {
	t := &trainer{
		Network:  &Network{width: s.Width, in: make([]float32, rows*s.Width), out: make([]float32, s.Outputs*s.Width)},
		Settings: s, random: rand.New(rand.NewPCG(seed, 1)),
		inSquares: make([]float32, rows), outSquares: make([]float32, s.Outputs), slope: make([]float32, s.Width),
	}
	for i := range t.in {
		t.in[i] = 0.02 * float32(t.random.NormFloat64())
	}
	for i := range t.out {
		t.out[i] = 0.2 * float32(t.random.NormFloat64())
	}
	return t
}

func (t *trainer) fit(ctx context.Context, examples []Example) error {
	for epoch := range t.Epochs {
		for n, i := range t.random.Perm(len(examples)) {
			if err := ctx.Err(); err != nil {
				return err
			}
			done := float32(epoch*len(examples)+n) / float32(t.Epochs*len(examples))
			t.step(examples[i], t.Rate*min(1, 2*(1-done)))
		}
	}
	return nil
}

func (t *trainer) step(e Example, rate float32) {
	salt, threshold, boost := t.random.Uint32(), uint32(t.Dropout*(1<<16)), 1/(1-t.Dropout)
	shown := func(f Feature) bool {
		h := (f.Key + salt) * 0x9E3779B1
		return (h^h>>15)*0x85EBCA6B>>16 >= threshold
	}
	t.hidden, t.scores = append(t.hidden[:0], make([]float32, len(e.Items)*t.width)...), t.scores[:0]
	for i, item := range e.Items {
		hidden := t.hidden[i*t.width:][:t.width]
		for _, f := range item {
			if shown(f) {
				addScaled(hidden, boost*f.Value, t.row(int32(f.Key)))
			}
		}
		rectify(hidden)
		for k := range t.Outputs {
			t.scores = append(t.scores, dot(hidden, t.output(k)))
		}
	}
	e.Gradient(t.scores)
	for i, item := range e.Items {
		size := t.backward(t.hidden[i*t.width:][:t.width], t.scores[i*t.Outputs:][:t.Outputs], rate)
		for _, f := range item {
			if size > 1e-7 && shown(f) {
				t.inSquares[f.Key] += size * f.Value * f.Value
				addScaled(t.row(int32(f.Key)), -rate*f.Value/root(t.inSquares[f.Key]), t.slope)
			}
		}
	}
}

// backward moves the output weights, leaves the hidden layer's gradient in t.slope, and returns its mean square.
func (t *trainer) backward(hidden, slopes []float32, rate float32) float32 {
	clear(t.slope)
	for k, slope := range slopes {
		addScaled(t.slope, slope, t.output(k))
		t.outSquares[k] += slope * slope * dot(hidden, hidden) / float32(t.width)
		addScaled(t.output(k), -rate*slope/root(t.outSquares[k]), hidden)
	}
	for j, h := range hidden {
		if h == 0 {
			t.slope[j] = 0
		}
	}
	return dot(t.slope, t.slope) / float32(t.width)
}

// root starts above zero, so that a rare feature's first step is not its largest.
func root(squares float32) float32 { return float32(math.Sqrt(float64(squares) + 0.05)) }
