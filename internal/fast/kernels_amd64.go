package fast

import "golang.org/x/sys/cpu"

// supported lists the kernels that this processor can run, fastest first.
func supported() []*kernelSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := &kernelSet{
		name: "avx2", lanes: 4, cache: 30 << 10,
		tile:       [...]tileKernel{tile1AVX2, tile2AVX2, tile3AVX2},
		substitute: substituteAVX2, copyRows: copyRowsAVX2, transpose: transposeAVX2, horner: hornerAVX2,
		symmetricStrip: symmetricStripAVX2, combine: combineAVX2, reflect: reflectAVX2, sturm: sturmAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ {
		return []*kernelSet{avx2}
	}
	avx512 := &kernelSet{
		name: "avx512", lanes: 8, cache: 60 << 10,
		tile:       [...]tileKernel{tile1AVX512, tile2AVX512, tile3AVX512},
		substitute: substituteAVX512, copyRows: copyRowsAVX512, transpose: transposeAVX2, horner: hornerAVX512,
		symmetricStrip: symmetricStripAVX512, combine: combineAVX512, reflect: reflectAVX512, sturm: sturmAVX512,
	}
	return []*kernelSet{avx512, avx2}
}
