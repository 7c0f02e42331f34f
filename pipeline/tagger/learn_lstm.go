package tagger

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/lstm"
	"zhengming/pipeline/tagger/torch"
)

// A step learns from shards of examples side by side. Their number is fixed, so that
// the result does not depend on the number of cores.
const (
	shards      = 2
	shardRows   = 16
	stepLength  = shards * shardRows * exampleLength
	vectorLimit = 5 // the largest value in a table
)

const (
	weightDecay = 0.05
	// viewWeight is what a view's label counts for in the loss, where one of ours counts 1.
	viewWeight = 0.5
)

// lstmLearner trains a network through libtorch. The network has more outputs than
// the model's, to predict each of the library's views.
type lstmLearner struct {
	base    *model
	library *library
	shape   lstm.Shape
	// guides has a vector for each label of each view, which a guided example adds to its characters'.
	weights, transitions, chars, bigrams, guides *parameter
	// viewAt is where each view's labels start among the guides, and among the outputs after ours.
	viewAt  []int
	batches [shards]*torch.Batch
	// masks is random dropout, of which each batch takes a stretch.
	masks  []float32
	random *rand.Rand
}

// newLSTMLearner starts from m's weights or, if it has none, from random ones.
func newLSTMLearner(m *model, l *library, dropout float64) *lstmLearner {
	net := &m.Network
	n := &lstmLearner{base: m, library: l, shape: net.Shape, random: rand.New(rand.NewPCG(3, 4))}
	for _, v := range l.views {
		n.viewAt = append(n.viewAt, n.shape.Outputs-net.Outputs)
		n.shape.Outputs += v.size
	}
	weights := uniform(make([]float32, n.shape.Size()), 0.8/math.Sqrt(float64(net.Hidden)), n.random)
	if net.Weights != nil {
		copyLayers(n.shape.Layers(weights), net.Layers(net.Weights))
	}
	n.weights, n.chars, n.bigrams = newParameter(weights, len(weights)), tableParameter(net.Chars), tableParameter(net.Bigrams)
	n.transitions = newParameter(slices.Clone(m.Transitions), len(m.Transitions))
	n.guides = newParameter(make([]float32, (n.shape.Outputs-net.Outputs)*net.Chars.Width), net.Chars.Width)
	for i := range n.batches {
		n.batches[i] = torch.NewTrainingBatch(n.shape, exampleLength, shardRows)
	}
	n.masks = make([]float32, 2*shardRows*exampleLength*max(net.Inputs, net.Directions*net.Hidden))
	for i := range n.masks {
		if n.random.Float64() >= dropout {
			n.masks[i] = float32(1 / (1 - dropout))
		}
	}
	return n
}

func tableParameter(table lstm.Table) *parameter {
	values := make([]float32, len(table.Bytes))
	for at := 0; at < len(values); at += table.Width {
		table.Vector(values[at:], int32(at/table.Width))
	}
	return newParameter(values, table.Width)
}

// copyLayers copies between networks that differ only in their last outputs.
func copyLayers(to, from lstm.Layers) {
	for d, cell := range from.Cells {
		copy(to.Cells[d].Input, cell.Input)
		copy(to.Cells[d].Recurrent, cell.Recurrent)
		copy(to.Cells[d].Bias, cell.Bias)
	}
	copy(to.Output, from.Output)
	copy(to.Bias, from.Bias)
}

func (n *lstmLearner) model() *model {
	m := *n.base
	net := &m.Network
	net.Chars, net.Weights = lstm.NewTable(n.chars.values, n.chars.width, vectorLimit), make([]float32, net.Size())
	net.Bigrams = lstm.NewTable(n.bigrams.values, n.bigrams.width, vectorLimit)
	copyLayers(net.Layers(net.Weights), n.shape.Layers(n.weights.values))
	m.Transitions = slices.Clone(n.transitions.values)
	return &m
}

func (n *lstmLearner) learn(ctx context.Context, examples []example, rate float64) error {
	var inputMasks, dTrans [shards][]float32
	for i, b := range n.batches {
		inputMasks[i], b.Mask = n.masks[n.random.IntN(len(n.masks)/2):], n.masks[n.random.IntN(len(n.masks)/2):]
		dTrans[i] = make([]float32, n.transitions.width)
	}
	err := inParallel(ctx, shards, 1, func(i, _ int) error {
		b, own := n.batches[i], examples[i*shardRows:][:shardRows]
		n.embed(b, own, inputMasks[i])
		return torch.Run(n.shape, n.weights.values, b, func() { n.loss(b, own, dTrans[i]) })
	})
	if err != nil {
		return err
	}
	for i, b := range n.batches {
		addTo(n.weights.gradientOf(0), b.DWeights)
		addTo(n.transitions.gradientOf(0), dTrans[i])
		n.unembed(b, examples[i*shardRows:][:shardRows], inputMasks[i])
	}
	// The less often a weight is used, the larger its steps.
	n.weights.step(rate, weightDecay)
	n.transitions.step(3*rate, 0)
	n.chars.step(3*rate, 0)
	n.bigrams.step(8*rate, 0)
	n.guides.step(10*rate, 0)
	return nil
}

// eachGuide visits the guides of a character of the library.
func (n *lstmLearner) eachGuide(place int, visit func(guide int32)) {
	for i, v := range n.library.views {
		if label := v.labels[place]; label != 0 {
			visit(int32(n.viewAt[i] + int(label) - 1))
		}
	}
}

func (n *lstmLearner) embed(b *torch.Batch, examples []example, mask []float32) {
	for row, e := range examples {
		for t, char := range e.Chars {
			input := b.Inputs[(t*b.Rows+row)*n.shape.Inputs:]
			copy(input, n.chars.row(char))
			copy(input[n.chars.width:], n.bigrams.row(e.Bigrams[t]))
			copy(input[n.chars.width+n.bigrams.width:], n.bigrams.row(e.Bigrams[t+1]))
			if e.guided {
				n.eachGuide(e.places[t], func(guide int32) { addTo(input, n.guides.row(guide)) })
			}
		}
	}
	for i, keep := range mask[:len(b.Inputs)] {
		b.Inputs[i] *= keep
	}
}

// unembed passes the inputs' gradient on to the vectors.
func (n *lstmLearner) unembed(b *torch.Batch, examples []example, mask []float32) {
	for i, keep := range mask[:len(b.DInputs)] {
		b.DInputs[i] *= keep
	}
	for row, e := range examples {
		for t, char := range e.Chars {
			all := b.DInputs[(t*b.Rows+row)*n.shape.Inputs:]
			gradient, width := all[:n.chars.width], n.bigrams.width
			addTo(n.chars.gradientOf(char), gradient)
			for side := 0; side < 2 && width > 0; side++ {
				addTo(n.bigrams.gradientOf(e.Bigrams[t+side]), all[n.chars.width+side*width:][:width])
			}
			if e.guided {
				n.eachGuide(e.places[t], func(guide int32) { addTo(n.guides.gradientOf(guide), gradient) })
			}
		}
	}
}

// loss fills in the gradient of the batch's scores: the CRF's on our labels, and a
// softmax's on those of each view.
func (n *lstmLearner) loss(b *torch.Batch, examples []example, dTrans []float32) {
	clear(b.DScores)
	chain := crf.New(n.base.Scheme, n.transitions.values)
	labels := chain.Labels()
	scores, dScores := make([]float32, exampleLength*labels), make([]float32, exampleLength*labels)
	for row, e := range examples {
		at := func(t int) int { return (t*b.Rows + row) * n.shape.Outputs }
		if e.labels != nil {
			for t := range e.Chars {
				copy(scores[t*labels:][:labels], b.Scores[at(t):])
			}
			clear(dScores)
			e.loss(chain, scores, dScores, dTrans)
			for t := range e.Chars {
				copy(b.DScores[at(t):][:labels], dScores[t*labels:])
			}
		}
		if e.guided {
			continue
		}
		for i, v := range n.library.views {
			for t, place := range e.places {
				if label := v.labels[place]; label != 0 {
					from := at(t) + labels + n.viewAt[i]
					softmaxGradient(b.DScores[from:][:v.size], b.Scores[from:][:v.size], int(label)-1, viewWeight)
				}
			}
		}
	}
}

func softmaxGradient(gradient, scores []float32, right int, weight float32) {
	best, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		if score > best-12 {
			gradient[i] = float32(math.Exp(float64(score - best)))
			sum += gradient[i]
		}
	}
	for i := range gradient {
		gradient[i] *= weight / sum
	}
	gradient[right] -= weight
}
