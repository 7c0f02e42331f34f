package lstm

import (
	"math"
	"math/rand/v2"
	"slices"
)

// bestKernels returns the fastest kernels that agree with the portable ones here.
// Few machines can test every instruction set, so each checks its own before use.
func bestKernels() kernels {
	for _, k := range vectorKernels() {
		if agrees(k, 1, 32, 2*rowTile) {
			return k
		}
	}
	return portableKernels()
}

// agrees runs k and the portable kernels on the same random numbers. The width is
// a multiple of 16.
func agrees(k kernels, seed uint64, width, rows int) bool {
	random := rand.New(rand.NewPCG(seed, 0))
	m := matrix{inputs: width, outputs: 4 * width, weights: make([]int16, 4*width*width)}
	for i := range m.weights {
		m.weights[i] = int16(random.IntN(2001) - 1000)
	}
	bytes := make([]byte, roundUp(rows, rowTile)*width)
	for i := range bytes {
		bytes[i] = byte(random.Uint32())
	}
	run := func(k kernels) (sums []int32, cells []float32, state []int16) {
		inputs := make([]int16, len(bytes))
		k.widen(inputs, bytes)
		sums, cells, state = make([]int32, 4*len(bytes)), make([]float32, width), make([]int16, rows*width)
		for range 2 {
			k.multiply(sums, inputs, width, m, rows)
		}
		for row := range rows {
			k.cell(sums[row*m.outputs:][:m.outputs], 2e-7, cells, state[row*width:][:width])
		}
		return sums[:rows*m.outputs], cells, state
	}
	sums, cells, state := run(k)
	wantSums, wantCells, wantState := run(portableKernels())
	return slices.Equal(sums, wantSums) &&
		slices.EqualFunc(cells, wantCells, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) &&
		slices.EqualFunc(state, wantState, func(a, b int16) bool { return -1 <= a-b && a-b <= 1 })
}
