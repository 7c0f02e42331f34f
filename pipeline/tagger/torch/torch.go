//go:build torch

package torch

// #cgo CXXFLAGS: -std=c++20 -O0 -g0
// #cgo LDFLAGS: -ltorch_cpu -lc10 -Wl,--no-as-needed -ltorch -Wl,--as-needed
// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"fmt"
	"unsafe"

	"zhengming/pipeline/tagger/lstm"
)

// Linked reports whether this build has libtorch.
const Linked = true

// Device names what libtorch computes on.
func Device() string {
	if C.zm_cuda() != 0 {
		return "CUDA"
	}
	return "CPU"
}

// Run computes b.Scores. If there is a loss, it is then called to fill b.DScores,
// and libtorch carries that gradient back into b.DWeights and b.DInputs.
func Run(shape lstm.Shape, weights []float32, b *Batch, loss func()) error {
	var pass *C.zm_pass
	var kept **C.zm_pass
	if loss != nil {
		kept = &pass
	}
	size := C.zm_shape{
		inputs: C.int64_t(shape.Inputs), hidden: C.int64_t(shape.Hidden),
		directions: C.int64_t(shape.Directions), outputs: C.int64_t(shape.Outputs),
	}
	err := failure(C.zm_forward(size, floats(weights), C.int64_t(len(weights)), floats(b.Inputs),
		C.int64_t(b.Steps), C.int64_t(b.Rows), floats(b.Mask), floats(b.Scores), kept))
	if err != nil || loss == nil {
		return err
	}
	defer C.zm_free(pass)
	loss()
	return failure(C.zm_backward(pass, floats(b.DScores), floats(b.DWeights), floats(b.DInputs)))
}

func floats(s []float32) *C.float { return (*C.float)(unsafe.SliceData(s)) }

func failure(message *C.char) error {
	if message == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(message))
	return fmt.Errorf("libtorch: %s", C.GoString(message))
}
