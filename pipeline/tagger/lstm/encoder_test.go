package lstm

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomNetwork(random *rand.Rand, shape Shape, bigramWidth int, spread float64) *Network {
	numbers := func(n int, spread float64) []float32 {
		out := make([]float32, n)
		for i := range out {
			out[i] = float32(random.NormFloat64() * spread)
		}
		return out
	}
	charWidth := shape.Inputs - 2*bigramWidth
	return &Network{
		Shape:   shape,
		Chars:   NewTable(numbers(50*charWidth, 1), charWidth, 5),
		Bigrams: NewTable(numbers(50*bigramWidth, 1), bigramWidth, 5),
		Weights: numbers(shape.Size(), spread),
	}
}

func randomWindows(random *rand.Rand, net *Network, count, length, skip, scored int) []Window {
	rows := func(n int) []int32 {
		out := make([]int32, n)
		for i := range out {
			out[i] = random.Int32N(50)
		}
		return out
	}
	windows := make([]Window, count)
	for i := range windows {
		windows[i] = Window{rows(length), rows(length + 1), make([]float32, scored*net.Outputs), skip}
	}
	return windows
}

// textbook is the LSTM in floats, as its equations have it.
func textbook(net *Network, w Window) []float64 {
	layers, h := net.Layers(net.Weights), net.Hidden
	scores := make([]float64, len(w.Chars)*net.Outputs)
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	input := make([]float32, net.Inputs)
	for d, weights := range layers.Cells {
		cell, state := make([]float64, h), make([]float64, h)
		for step := range w.Chars {
			t := step + d*(len(w.Chars)-1-2*step)
			net.Embed(input, w, t)
			gates := make([]float64, 4*h)
			for g := range gates {
				gates[g] = float64(weights.Bias[g])
				for k, x := range input {
					gates[g] += float64(x * weights.Input[g*net.Inputs+k])
				}
				for k, x := range state {
					gates[g] += x * float64(weights.Recurrent[g*h+k])
				}
			}
			for i := range cell {
				cell[i] = sigmoid(gates[h+i])*cell[i] + sigmoid(gates[i])*math.Tanh(gates[2*h+i])
				state[i] = sigmoid(gates[3*h+i]) * math.Tanh(cell[i])
			}
			for o := range net.Outputs {
				scores[t*net.Outputs+o] += float64(layers.Bias[o]) / float64(net.Directions)
				for k, x := range state {
					scores[t*net.Outputs+o] += x * float64(layers.Output[(o*net.Directions+d)*h+k])
				}
			}
		}
	}
	return scores
}

func TestEveryKernelEncodesAsTheEquationsDo(t *testing.T) {
	for _, k := range append(vectorKernels(), portableKernels()) {
		t.Run(k.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for _, c := range []struct {
				shape                                    Shape
				bigramWidth, count, length, skip, scored int
			}{
				{Shape{48, 32, 2, 17}, 16, Batch, 12, 3, 7},
				{Shape{24, 16, 2, 9}, 8, 13, 5, 0, 5},
				{Shape{16, 48, 1, 9}, 0, 1, 1, 0, 1},
			} {
				net := randomNetwork(random, c.shape, c.bigramWidth, 0.2)
				windows := randomWindows(random, net, c.count, c.length, c.skip, c.scored)
				if err := newEncoder(net, k).Encode(windows); err != nil {
					t.Fatal(err)
				}
				for _, w := range windows {
					want := textbook(net, w)[c.skip*net.Outputs:]
					for i, got := range w.Scores {
						if math.Abs(float64(got)-want[i]) > 0.003 {
							t.Fatalf("%v: score %d is %g, want %g", c.shape, i, got, want[i])
						}
					}
				}
			}
		})
	}
}

func TestVectorKernelsAgreeWithThePortableOnes(t *testing.T) {
	for _, k := range vectorKernels() {
		t.Run(k.name, func(t *testing.T) {
			for rows := 1; rows <= Batch; rows++ {
				if width := 16 * (1 + rows%6); !agrees(k, uint64(rows), width, rows) {
					t.Errorf("they differ on %d rows of %d", rows, width)
				}
			}
		})
	}
}

func TestCheckCatchesAWrongKernel(t *testing.T) {
	k := portableKernels()
	k.cell = func(gates []int32, unit float32, cells []float32, state []int16) {
		updateCells(gates, unit*1.01, cells, state)
	}
	if agrees(k, 1, 32, Batch) {
		t.Error("gates that are 1% too large pass")
	}
}

func TestSumsDoNotOverflowOnTheLargestInputs(t *testing.T) {
	net := randomNetwork(rand.New(rand.NewPCG(3, 4)), Shape{48, 32, 2, 9}, 16, 0)
	for i := range net.Weights {
		net.Weights[i] = 40
	}
	for _, table := range []Table{net.Chars, net.Bigrams} {
		for i := range table.Bytes {
			table.Bytes[i] = math.MaxInt8
		}
	}
	w := Window{make([]int32, 9), make([]int32, 10), make([]float32, 9*net.Outputs), 0}
	if err := NewEncoder(net).Encode([]Window{w}); err != nil {
		t.Fatal(err)
	}
	for i, want := range textbook(net, w) {
		if math.Abs(float64(w.Scores[i])/want-1) > 0.001 {
			t.Fatalf("score %d is %g, want %g", i, w.Scores[i], want)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	net := randomNetwork(random, Shape{160, 96, 2, 17}, 48, 0.1)
	windows := randomWindows(random, net, Batch, 192, 16, 160)
	for _, k := range append(vectorKernels(), portableKernels()) {
		b.Run(k.name, func(b *testing.B) {
			encoder := newEncoder(net, k)
			for b.Loop() {
				if err := encoder.Encode(windows); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*Batch*160)/b.Elapsed().Seconds(), "chars/s")
		})
	}
}
