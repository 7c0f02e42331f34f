package lstm

import "math"

// kernels are the inner loops, for one instruction set.
type kernels struct {
	name string
	// panel adds, to one panel of each of rows rows of sums, the row's inputs times
	// that panel's weights. It may work on as far as the next multiple of rowTile.
	panel func(sums []int32, sumStride int, inputs []int16, inputStride int, weights []int16, rows int)
	// cell updates one row's cells and state from its gates, which count in unit.
	cell func(gates []int32, unit float32, cells []float32, state []int16)
	// widen turns a table's bytes into inputs.
	widen func(inputs []int16, row []byte)
	// prefetch asks for a row of each table to be brought into the cache.
	prefetch func(sums []int32, row []byte)
}

func portableKernels() kernels {
	return kernels{"portable", addPanel, updateCells, widenInto, func([]int32, []byte) {}}
}

// multiply adds inputs times m to sums, for a number of rows.
func (k kernels) multiply(sums []int32, inputs []int16, inputStride int, m matrix, rows int) {
	for at := 0; at < m.outputs; at += panel {
		k.panel(sums[at:], m.outputs, inputs, inputStride, m.weights[at*m.inputs:][:panel*m.inputs], rows)
	}
}

func addPanel(sums []int32, sumStride int, inputs []int16, inputStride int, weights []int16, rows int) {
	for row := range rows {
		in := inputs[row*inputStride:][:len(weights)/panel]
		for half := 0; half < panel; half += 8 {
			out := (*[8]int32)(sums[row*sumStride+half:])
			s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
			for k := 0; k+1 < len(in); k += 2 {
				a, b, w := int32(in[k]), int32(in[k+1]), (*[16]int16)(weights[k*panel+2*half:])
				s0 += a*int32(w[0]) + b*int32(w[1])
				s1 += a*int32(w[2]) + b*int32(w[3])
				s2 += a*int32(w[4]) + b*int32(w[5])
				s3 += a*int32(w[6]) + b*int32(w[7])
				s4 += a*int32(w[8]) + b*int32(w[9])
				s5 += a*int32(w[10]) + b*int32(w[11])
				s6 += a*int32(w[12]) + b*int32(w[13])
				s7 += a*int32(w[14]) + b*int32(w[15])
			}
			*out = [8]int32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// updateCells is the LSTM's recurrence:
//
//	cell  = sigmoid(forget) * cell + sigmoid(input) * tanh(candidate)
//	state = sigmoid(output) * tanh(cell)
func updateCells(gates []int32, unit float32, cells []float32, state []int16) {
	n := len(cells)
	sigmoid := func(gate int32) float32 { return 0.5 + 0.5*tanh(float32(gate)*(unit/2)) }
	for i := range cells {
		cells[i] = sigmoid(gates[n+i])*cells[i] + sigmoid(gates[i])*tanh(float32(gates[2*n+i])*unit)
		state[i] = int16(math.RoundToEven(float64(one * sigmoid(gates[3*n+i]) * tanh(cells[i]))))
	}
}

// tanh is Lambert's continued fraction to seven terms, cut off where that reaches 1.
// It is within 0.0001.
func tanh(x float32) float32 {
	const limit = 4.97
	x = min(max(x, -limit), limit)
	square := x * x
	return x * (135135 + square*(17325+square*(378+square))) / (135135 + square*(62370+square*(3150+square*28)))
}

func widenInto(inputs []int16, row []byte) {
	inputs = inputs[:len(row)]
	for i, b := range row {
		inputs[i] = int16(int8(b)) * widen
	}
}
