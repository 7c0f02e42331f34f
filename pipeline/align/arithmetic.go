package align

import "math"

// log is the natural logarithm to about four decimal places, for x > 0.
func log(x float32) float32 {
	bits := math.Float32bits(x)
	m := math.Float32frombits(bits&0x007FFFFF | 0x3F800000)
	return float32(int32(bits>>23)-127)*math.Ln2 + (-1.7417939 + (2.8212026+(-1.4699568+(0.44717955-0.056570851*m)*m)*m)*m)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// soft is x when that is small, and grows as its logarithm.
func soft(x float32) float32 { return log(1 + abs(x)) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
