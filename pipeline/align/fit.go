package align

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	linkHidden, skipHidden = 48, 16
	epochs                 = 6
	// batch is the factors for each update, about 300 links' worth.
	batch = 2000
	rate  = 0.004
)

// scaling makes the features of one network zero in mean and one in spread.
type scaling struct{ mean, scale []float32 }

// standardise rescales the features of the lessons' skips, or of their links, in place.
func standardise(lessons []*lesson, skips bool) scaling {
	var rows [][]float32
	for _, l := range lessons {
		for _, f := range l.factors {
			if f.skip == skips {
				rows = append(rows, f.features)
			}
		}
	}
	width := len(rows[0]) - 1 // the last is the constant
	sums, squares := make([]float64, width), make([]float64, width)
	for _, x := range rows {
		for k, v := range x[:width] {
			sums[k], squares[k] = sums[k]+float64(v), squares[k]+float64(v*v)
		}
	}
	s := scaling{make([]float32, width), make([]float32, width)}
	for k := range width {
		mean := sums[k] / float64(len(rows))
		s.mean[k] = float32(mean)
		// A feature that never varies would keep its random weights, so it is left out.
		if variance := squares[k]/float64(len(rows)) - mean*mean; variance > 1e-5 {
			s.scale[k] = float32(1 / math.Sqrt(0.01+variance))
		}
	}
	for _, x := range rows {
		for k := range width {
			x[k] = (x[k] - s.mean[k]) * s.scale[k]
		}
	}
	return s
}

// foldInto makes a network that was trained on scaled features take them unscaled.
func (s scaling) foldInto(n *network) {
	for k := range n.Hidden + 1 {
		row := n.row(k)
		for input, scale := range s.scale {
			row[input] *= scale
			row[n.Inputs-1] -= row[input] * s.mean[input]
		}
	}
}

// fit trains a model by AdamW, at a rate that falls evenly to nothing. It alters the
// lessons' features.
func fit(ctx context.Context, lessons []*lesson, report func(done, total int)) (*model, error) {
	links, skips := standardise(lessons, false), standardise(lessons, true)
	m, err := descend(ctx, lessons, len(links.mean)+1, len(skips.mean)+1, report)
	if err == nil {
		links.foldInto(m.Link)
		skips.foldInto(m.Skip)
	}
	return m, err
}

func blankModel(linkInputs, skipInputs int) *model {
	return &model{Link: zeroNetwork(linkInputs, linkHidden), Skip: zeroNetwork(skipInputs, skipHidden), Cues: make([]float32, cueSlots)}
}

func descend(ctx context.Context, lessons []*lesson, linkInputs, skipInputs int, report func(done, total int)) (*model, error) {
	random := rand.New(rand.NewPCG(1, 1))
	blank := func() *model { return blankModel(linkInputs, skipInputs) }
	m, gradient, first, second := blank(), blank(), blank(), blank()
	m.Link.randomise(random)
	m.Skip.randomise(random)
	var scratch []float32
	lessons = slices.Clone(lessons)
	pending, updates, total := 0, 0, epochs*len(lessons)
	for done := range total {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if done%len(lessons) == 0 {
			random.Shuffle(len(lessons), func(a, b int) { lessons[a], lessons[b] = lessons[b], lessons[a] })
		}
		l := lessons[done%len(lessons)]
		l.learn(m, gradient, &scratch)
		if pending += len(l.factors); pending < batch {
			continue
		}
		pending, updates = 0, updates+1
		pace := min(1, float32(updates)/100) * (1 - float32(done)/float32(total))
		dense, sparse := adam{rate: pace * rate, decay: 0.3, floor: 1e-3}, adam{rate: pace * rate, decay: 0.5, floor: 0.03}
		for k, a := range [...]adam{dense, dense, sparse} {
			a.step(m.parameters()[k], gradient.parameters()[k], first.parameters()[k], second.parameters()[k])
		}
		report(done, total)
	}
	return m, nil
}

// adam holds the settings of one update. A high floor keeps the weights of rare cues small.
type adam struct{ rate, decay, floor float32 }

func (a adam) step(weights, gradient, first, second []float32) {
	const tiny = 1e-12 // keeps the moments clear of denormal numbers, which are slow
	for k, g := range gradient {
		first[k] += 0.1 * (g + tiny - first[k])
		second[k] += 0.01 * (g*g + tiny - second[k])
		weights[k] -= a.rate * (first[k]/(float32(math.Sqrt(float64(second[k])))+a.floor) + a.decay*weights[k])
	}
	clear(gradient)
}
