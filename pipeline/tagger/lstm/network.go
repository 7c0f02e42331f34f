// Package lstm holds the tagger's network, and the built-in encoder that runs it.
// It takes only numbers: what they stand for is the tagger's business.
package lstm

import "math"

// Shape gives the sizes of an LSTM with a linear layer above it.
type Shape struct {
	Inputs, Hidden, Directions, Outputs int
}

// Size is the number of weights.
func (s Shape) Size() int {
	return s.Directions*4*s.Hidden*(s.Inputs+s.Hidden+1) + s.Outputs*(s.Directions*s.Hidden+1)
}

// Layers are the weights by name, as libtorch has them: a matrix has a row for each
// of its results, and the gates go input, forget, candidate, output.
type Layers struct {
	// Cells has one for each direction, forward first.
	Cells        []Cell
	Output, Bias []float32
}

// Cell is the weights of one direction.
type Cell struct {
	Input, Recurrent, Bias []float32
}

// Layers divides weights, without copying them.
func (s Shape) Layers(weights []float32) Layers {
	next := func(n int) (part []float32) {
		part, weights = weights[:n], weights[n:]
		return part
	}
	var layers Layers
	for range s.Directions {
		gates := 4 * s.Hidden
		layers.Cells = append(layers.Cells, Cell{next(gates * s.Inputs), next(gates * s.Hidden), next(gates)})
	}
	layers.Output, layers.Bias = next(s.Outputs*s.Directions*s.Hidden), next(s.Outputs)
	return layers
}

// Table is a vector for each entry of a vocabulary, in signed bytes that count
// units of Step. Row 0 is for what the vocabulary lacks.
type Table struct {
	Width int
	Step  float32
	Bytes []byte
}

// NewTable rounds vectors to a table that reaches as far as ±limit.
func NewTable(vectors []float32, width int, limit float32) Table {
	t := Table{Width: width, Step: limit / math.MaxInt8, Bytes: make([]byte, len(vectors))}
	for i, v := range vectors {
		t.Bytes[i] = byte(int8(math.Round(float64(min(max(v, -limit), limit) / t.Step))))
	}
	return t
}

// Row returns a vector as it is stored.
func (t Table) Row(i int32) []byte { return t.Bytes[int(i)*t.Width:][:t.Width] }

// Vector writes a row's values at the start of out.
func (t Table) Vector(out []float32, i int32) {
	out = out[:t.Width]
	for k, b := range t.Row(i) {
		out[k] = float32(int8(b)) * t.Step
	}
}

// Network turns characters into label scores. A character's input is its own
// vector, then those of the bigrams that it ends and begins.
type Network struct {
	Shape
	Chars, Bigrams Table
	Weights        []float32
}

// Window is a stretch of text to encode.
type Window struct {
	// Chars are rows of the character table.
	Chars []int32
	// Bigrams has one more: Bigrams[t] ends with character t, and Bigrams[t+1] begins with it.
	Bigrams []int32
	// Scores takes the label scores of as many characters as it has room for, after
	// the first Skip. The other characters are only context.
	Scores []float32
	Skip   int
}

// Embed writes the input for character t of w at the start of out.
func (n *Network) Embed(out []float32, w Window, t int) {
	n.Chars.Vector(out, w.Chars[t])
	n.Bigrams.Vector(out[n.Chars.Width:], w.Bigrams[t])
	n.Bigrams.Vector(out[n.Chars.Width+n.Bigrams.Width:], w.Bigrams[t+1])
}

// Sound reports whether the parts of the network fit each other and the kernels.
func (n *Network) Sound() bool {
	return n.Hidden > 0 && n.Hidden%16 == 0 && n.Hidden <= 4096 && (n.Directions == 1 || n.Directions == 2) &&
		n.Chars.Width > 0 && n.Chars.Width%8 == 0 && n.Bigrams.Width >= 0 && n.Bigrams.Width%8 == 0 &&
		n.Inputs == n.Chars.Width+2*n.Bigrams.Width && n.Outputs > 0 && len(n.Weights) == n.Size()
}
