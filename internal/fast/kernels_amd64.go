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
		roundedStrip: roundedStripAVX2, extent: extentAVX2, dot: dotAVX2, addScaled: addScaledAVX2,
		entrywise: [...]entrywiseKernel{
			Add: addAVX2, Subtract: subtractAVX2, Multiply: multiplyAVX2, Divide: divideAVX2, Lesser: lesserAVX2,
			Greater: greaterAVX2, Abs: absAVX2, Sqrt: sqrtAVX2, Exp: expAVX2, Tanh: tanhAVX2, Log: logAVX2,
			Sin: sinAVX2, Cos: cosAVX2, Angle: angleAVX2,
		},
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ {
		return []*kernelSet{avx2}
	}
	avx512 := &kernelSet{
		name: "avx512", lanes: 8, cache: 60 << 10,
		tile:       [...]tileKernel{tile1AVX512, tile2AVX512, tile3AVX512},
		substitute: substituteAVX512, copyRows: copyRowsAVX512, transpose: transposeAVX2, horner: hornerAVX512,
		symmetricStrip: symmetricStripAVX512, combine: combineAVX512, reflect: reflectAVX512, sturm: sturmAVX512,
		roundedStrip: roundedStripAVX512, extent: extentAVX512, dot: dotAVX512, addScaled: addScaledAVX512,
		entrywise: [...]entrywiseKernel{
			Add: addAVX512, Subtract: subtractAVX512, Multiply: multiplyAVX512, Divide: divideAVX512, Lesser: lesserAVX512,
			Greater: greaterAVX512, Abs: absAVX512, Sqrt: sqrtAVX512, Exp: expAVX512, Tanh: tanhAVX512, Log: logAVX512,
			Sin: sinAVX512, Cos: cosAVX512, Angle: angleAVX512,
		},
	}
	return []*kernelSet{avx512, avx2}
}
