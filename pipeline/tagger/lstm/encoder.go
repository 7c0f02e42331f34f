package lstm

import (
	"context"
	"math"
	"sync"

	"zhengming/pipeline/parallel"
)

// The encoder computes in integers, which a processor multiplies twice as fast as
// floats: inputs and weights have 16 bits, and their sums 32.
const (
	// one is the integer for a state of 1. No input is larger.
	one = 4096
	// widen takes a table's bytes to the same range.
	widen = one / 128
)

// Encoder is the built-in forward pass. It is safe for concurrent use.
type Encoder struct {
	net        *Network
	kernels    kernels
	directions []direction
	bias       []float32
	scratch    sync.Pool
}

type direction struct {
	// byChar is what each character, and the bias, add to the gates: a look-up
	// in place of a product.
	byChar []int32
	// gates takes the two bigrams and the last state; output takes the new state.
	gates, output        matrix
	gateUnit, outputUnit float32
}

// NewEncoder prepares a network for the fastest kernels that this processor runs.
// The network must be Sound.
func NewEncoder(net *Network) *Encoder { return newEncoder(net, bestKernels()) }

func newEncoder(net *Network, k kernels) *Encoder {
	layers := net.Layers(net.Weights)
	e := &Encoder{net: net, kernels: k, bias: layers.Bias, directions: make([]direction, net.Directions)}
	_ = parallel.For(context.Background(), net.Directions, func(_, d int) error { // nothing here fails
		e.directions[d] = e.prepareGates(layers.Cells[d])
		output := block{layers.Output[d*net.Hidden:], net.Directions * net.Hidden, net.Hidden, 1.0 / one}
		unit := unitFor(net.Outputs, nil, output)
		e.directions[d].output, e.directions[d].outputUnit = newMatrix(net.Outputs, unit, output), float32(unit)
		return nil
	})
	return e
}

func (e *Encoder) prepareGates(cell Cell) direction {
	net, gates := e.net, 4*e.net.Hidden
	chars := block{cell.Input, net.Inputs, net.Chars.Width, float64(net.Chars.Step) / widen}
	bigrams := block{cell.Input[net.Chars.Width:], net.Inputs, 2 * net.Bigrams.Width, float64(net.Bigrams.Step) / widen}
	state := block{cell.Recurrent, net.Hidden, net.Hidden, 1.0 / one}
	unit := unitFor(gates, cell.Bias, chars, bigrams, state)

	rows := roundUp(len(net.Chars.Bytes)/net.Chars.Width, rowTile)
	vectors, byChar := make([]int16, rows*net.Chars.Width), make([]int32, rows*gates)
	e.kernels.widen(vectors, net.Chars.Bytes)
	for g, bias := range cell.Bias {
		byChar[g] = int32(math.Round(float64(bias) / unit))
	}
	for row := 1; row < rows; row++ {
		copy(byChar[row*gates:], byChar[:gates])
	}
	byInput := newMatrix(gates, unit, chars)
	for row := 0; row < rows; row += rowTile {
		e.kernels.multiply(byChar[row*gates:], vectors[row*net.Chars.Width:], net.Chars.Width, byInput, rowTile)
	}
	return direction{byChar: byChar, gates: newMatrix(gates, unit, bigrams, state), gateUnit: float32(unit)}
}

// Batch is the number of windows that Encode is best given at once.
const Batch = 2 * rowTile

// workspace has a row for each window of a batch.
type workspace struct {
	inputs        []int16
	gates, scores []int32
	cells         []float32
}

// Encode fills in the scores of the windows, which are all of one length and at most Batch.
func (e *Encoder) Encode(windows []Window) error {
	w, _ := e.scratch.Get().(*workspace)
	if w == nil {
		d := e.directions[0]
		w = &workspace{
			make([]int16, Batch*d.gates.inputs), make([]int32, Batch*d.gates.outputs),
			make([]int32, Batch*d.output.outputs), make([]float32, Batch*e.net.Hidden),
		}
	}
	defer e.scratch.Put(w)
	steps := len(windows[0].Chars)
	// A direction stops at the last character that is scored.
	from, to := steps, 0
	for _, window := range windows {
		from, to = min(from, window.Skip), max(to, window.Skip+len(window.Scores)/e.net.Outputs)
	}
	for d := range e.directions {
		clear(w.inputs)
		clear(w.cells)
		if d == 0 {
			for t := range to {
				e.step(w, windows, d, t)
			}
			continue
		}
		for t := steps - 1; t >= from; t-- {
			e.step(w, windows, d, t)
		}
	}
	return nil
}

// step takes every window through character t in one direction.
func (e *Encoder) step(w *workspace, windows []Window, d, t int) {
	net, dir := e.net, &e.directions[d]
	gates, stride, stateAt := dir.gates.outputs, dir.gates.inputs, 2*net.Bigrams.Width
	for row := range windows {
		window := &windows[row]
		copy(w.gates[row*gates:][:gates], dir.byChar[int(window.Chars[t])*gates:])
		e.kernels.widen(w.inputs[row*stride:], net.Bigrams.Row(window.Bigrams[t]))
		e.kernels.widen(w.inputs[row*stride+net.Bigrams.Width:], net.Bigrams.Row(window.Bigrams[t+1]))
	}
	e.kernels.multiply(w.gates, w.inputs, stride, dir.gates, len(windows))
	next := t + 1 - 2*d
	for row := range windows {
		// The tables are too large for the cache, so the next step's rows are fetched meanwhile.
		if window := &windows[row]; 0 <= next && next < len(window.Chars) {
			e.kernels.prefetch(dir.byChar[int(window.Chars[next])*gates:][:gates], net.Bigrams.Row(window.Bigrams[next+1-d]))
		}
		e.kernels.cell(w.gates[row*gates:][:gates], dir.gateUnit, w.cells[row*net.Hidden:][:net.Hidden], w.inputs[row*stride+stateAt:][:net.Hidden])
	}
	clear(w.scores)
	e.kernels.multiply(w.scores, w.inputs[stateAt:], stride, dir.output, len(windows))
	for row := range windows {
		window := &windows[row]
		at := (t - window.Skip) * net.Outputs
		if at < 0 || at >= len(window.Scores) {
			continue
		}
		scores := window.Scores[at:][:net.Outputs]
		if d == 0 {
			copy(scores, e.bias)
		}
		for k, sum := range w.scores[row*dir.output.outputs:][:len(scores)] {
			scores[k] += float32(sum) * dir.outputUnit
		}
	}
}
