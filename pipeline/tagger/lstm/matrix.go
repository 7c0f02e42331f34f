package lstm

import "math"

const (
	// panel is the number of results that a kernel works on side by side.
	panel = 16
	// rowTile is a multiple of the number of rows that any kernel takes at a time.
	rowTile = 12
)

// matrix is weights as the kernels read them: by panel of results, then by pair of
// inputs, then by result, then the pair.
type matrix struct {
	inputs, outputs int
	weights         []int16
}

// block is some columns of a matrix of floats.
type block struct {
	weights       []float32
	stride, width int
	// unit is what 1 stands for in the integers that these columns multiply.
	unit float64
}

func (b block) row(i int) []float32 { return b.weights[i*b.stride:][:b.width] }

// unitFor returns the least value for 1 in the sums at which neither a weight
// nor, for any input, a sum overflows.
func unitFor(outputs int, bias []float32, blocks ...block) float64 {
	unit := 1e-12
	for i := range outputs {
		reach := 0.0
		if bias != nil {
			reach = math.Abs(float64(bias[i]))
		}
		for _, b := range blocks {
			var largest float64
			for _, w := range b.row(i) {
				size := math.Abs(float64(w)) * b.unit
				if reach += size * one; size > largest {
					largest = size
				}
			}
			unit = max(unit, largest/math.MaxInt16)
		}
		unit = max(unit, reach/(0.98*math.MaxInt32)) // with room for the weights' rounding
	}
	return unit
}

// newMatrix puts blocks side by side, for sums that count in unit.
func newMatrix(outputs int, unit float64, blocks ...block) matrix {
	m := matrix{outputs: roundUp(outputs, panel)}
	for _, b := range blocks {
		m.inputs += b.width
	}
	m.weights = make([]int16, m.inputs*m.outputs)
	for i := range outputs {
		k := 0
		for _, b := range blocks {
			for _, w := range b.row(i) {
				m.weights[i/panel*panel*m.inputs+k/2*2*panel+i%panel*2+k%2] = int16(math.RoundToEven(float64(w) * b.unit / unit))
				k++
			}
		}
	}
	return m
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
