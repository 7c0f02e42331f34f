//go:build !amd64

package lstm

func vectorKernels() []kernels { return nil }
