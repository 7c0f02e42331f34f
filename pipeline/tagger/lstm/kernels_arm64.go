package lstm

// vectorKernels returns those that this processor runs. Every 64-bit Arm has NEON,
// which takes over the products.
func vectorKernels() []kernels {
	k := portableKernels()
	k.name, k.panel = "NEON", addPanelNEON
	return []kernels{k}
}

//go:noescape
func addPanelNEON(sums []int32, sumStride int, inputs []int16, inputStride int, weights []int16, rows int)
