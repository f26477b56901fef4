package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

const whiteShape, gaussianShape, laplaceShape, featuresShape, wavesShape = "white", "gaussian", "laplace", "features", "waves"

var kernelShapes = []string{whiteShape, gaussianShape, laplaceShape, featuresShape, wavesShape}

// A Kernel is positive semidefinite, and at most 1 on the diagonal.
type Kernel[T any] struct {
	*arith.Algebra[T]
	shape string
	// height multiplies it. parameter is a bandwidth, or the value of a white kernel between different points.
	height, parameter T
	// body has the weights and the bias of a feature in each row.
	body arith.Matrix[T]
}

// Kernels draws one on points of that dimension.
func Kernels[T any](member domain.Member[T], dimension int, moderate bool) *Kernel[T] {
	const mostFeatures = 6
	m := maker[T]{member, moderate}
	k := &Kernel[T]{Algebra: m.Algebra, shape: m.option(".shape", kernelShapes...), height: m.fractions(".height", 1)[0]}
	switch k.shape {
	case whiteShape:
		k.parameter = m.clamped(".correlation", 1, 0, 1)[0]
	case gaussianShape, laplaceShape:
		k.parameter = m.scale(".bandwidth")
	default:
		k.body = m.Table(".weights", m.Number(".features").Integer(1, mostFeatures), dimension+1).Any()
	}
	return k
}

// Table is what [ReadKernel] reads.
func (k *Kernel[T]) Table() []T {
	return append([]T{k.Int(slices.Index(kernelShapes, k.shape)), k.height, k.parameter, k.Int(k.body.Cols)}, k.body.Data...)
}

// ReadKernel shares the table's memory.
func ReadKernel[T any](al *arith.Algebra[T], table []T) Kernel[T] {
	r := reader[T]{al, table}
	return Kernel[T]{al, kernelShapes[r.whole()], r.number(), r.number(), r.matrix()}
}

// Takes reports whether points of that dimension fit.
func (k *Kernel[T]) Takes(dimension int) bool { return k.body.Cols == 0 || k.body.Cols == dimension+1 }

// At returns the value at two points.
func (k *Kernel[T]) At(x, y []T) T {
	way, value := minus(k.Algebra, x, y), k.One
	switch k.shape {
	case whiteShape:
		if slices.ContainsFunc(way, func(step T) bool { return sign(k.Algebra, step) != 0 }) {
			value = k.parameter
		}
	case gaussianShape:
		value = k.Exp(k.Quo(k.Mul(k.Neg(k.Half), k.Dot(way, way)), k.Mul(k.parameter, k.parameter)))
	case laplaceShape:
		value = k.Exp(k.Quo(k.Neg(length(k.Algebra, way)), k.parameter))
	default:
		value = k.Dot(k.features(x), k.features(y))
	}
	return k.Mul(k.height, value)
}

// features lie in the unit ball. Affine ones give any Gram matrix at points in general position, and waves at points on a line too.
func (k *Kernel[T]) features(x []T) []T {
	features := make([]T, k.body.Rows)
	for i := range features {
		if features[i] = k.Add(k.Dot(k.body.Row(i)[:len(x)], x), k.body.At(i, len(x))); k.shape == wavesShape {
			features[i] = k.Sin(features[i])
		}
	}
	return intoBall(k.Algebra, features)
}
