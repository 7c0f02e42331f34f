//go:build !torch

package torch

import "zhengming/pipeline/tagger/lstm"

// Linked reports whether this build has libtorch.
const Linked = false

// Device names what libtorch computes on.
func Device() string { return "" }

// Run needs the torch build.
func Run(lstm.Shape, []float32, *Batch, func()) error { return ErrAbsent }
