// Package torch runs and trains the LSTM on libtorch, in a build with -tags torch.
// It uses CUDA if its libtorch has that and finds a GPU.
package torch

import (
	"zhengming/pipeline/tagger/lstm"
	"zhengming/problem"
)

// ErrAbsent is what a build without libtorch answers.
var ErrAbsent error = &problem.Error{
	Code:    problem.Invalid,
	Message: "Training an LSTM needs libtorch, which this build lacks. Run 'task torch', then use ./zhengming-torch.",
}

// Batch is Rows sequences of Steps characters. Its arrays go by step, then by row.
type Batch struct {
	Steps, Rows    int
	Inputs, Scores []float32
	// Mask, if there is one, multiplies the LSTM's states: it is their dropout.
	Mask []float32
	// The gradients of the loss.
	DScores, DInputs, DWeights []float32
}

// NewBatch returns a batch without room for gradients.
func NewBatch(shape lstm.Shape, steps, rows int) *Batch {
	return &Batch{
		Steps: steps, Rows: rows,
		Inputs: make([]float32, steps*rows*shape.Inputs),
		Scores: make([]float32, steps*rows*shape.Outputs),
	}
}

// NewTrainingBatch returns a batch with room for gradients.
func NewTrainingBatch(shape lstm.Shape, steps, rows int) *Batch {
	b := NewBatch(shape, steps, rows)
	b.DScores, b.DInputs = make([]float32, len(b.Scores)), make([]float32, len(b.Inputs))
	b.DWeights = make([]float32, shape.Size())
	return b
}

// Encoder is lstm.Encoder's counterpart on libtorch.
type Encoder struct {
	*lstm.Network
}

// Encode fills in the scores of the windows, which are all of one length.
func (e Encoder) Encode(windows []lstm.Window) error {
	b := NewBatch(e.Shape, len(windows[0].Chars), len(windows))
	for row, w := range windows {
		for t := range w.Chars {
			e.Embed(b.Inputs[(t*b.Rows+row)*e.Inputs:], w, t)
		}
	}
	if err := Run(e.Shape, e.Weights, b, nil); err != nil {
		return err
	}
	for row, w := range windows {
		for t := range len(w.Scores) / e.Outputs {
			copy(w.Scores[t*e.Outputs:][:e.Outputs], b.Scores[((w.Skip+t)*b.Rows+row)*e.Outputs:])
		}
	}
	return nil
}
