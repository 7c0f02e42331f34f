package lstm

import "golang.org/x/sys/cpu"

//go:generate go run ./generate -out kernels_amd64.s -stubs stubs_amd64.go -pkg lstm

// vectorKernels returns those that this processor runs, the fastest first.
func vectorKernels() []kernels {
	var found []kernels
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		found = append(found, kernels{"AVX-512", addPanelAVX512, updateCellsAVX512, widenAVX2, prefetch})
	}
	return append(found, kernels{"AVX2", addPanelAVX2, updateCellsAVX2, widenAVX2, prefetch})
}
