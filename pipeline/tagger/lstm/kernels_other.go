//go:build !amd64 && !arm64

package lstm

func vectorKernels() []kernels { return nil }
