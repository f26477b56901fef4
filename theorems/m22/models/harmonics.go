package models

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func DrawSpherePoint(c *oracles.Case, name string, d int) []float64 {
	return generators.Design(c, name, numerics.Sphere, 1, d).RawRowView(0)
}

func HarmonicDimensionFormula(d, ell int) float64 {
	return float64(2*ell+d-2) / float64(d-2) * numerics.Binomial(ell+d-3, ell)
}

// PointCosine returns ⟨x,y⟩/d.
func PointCosine(x, y []float64) float64 { return floats.Dot(x, y) / float64(len(x)) }

// ScaledGegenbauer returns √B(d,k)·Q_k(d·t) on the sphere.
func ScaledGegenbauer(d, k int, t float64) float64 {
	return math.Sqrt(numerics.Sphere.Dim(d, k)) * numerics.Sphere.Gegenbauer(d, k, t)
}

var ThreeDimensionsOrMore = []string{`$d ≥ 3$`}

// EntriesUpTo returns the matrix of entry(j, k) for 0 ≤ j, k ≤ top.
func EntriesUpTo(top int, entry func(j, k int) float64) *mat.Dense {
	m := mat.NewDense(top+1, top+1, nil)
	m.Apply(func(j, k int, _ float64) float64 { return entry(j, k) }, m)
	return m
}

// Tabulated returns the matrix whose row i is f at point i of the cubature.
func Tabulated(cubature numerics.Cubature, f func(x []float64) []float64) *mat.Dense {
	var values []float64
	for i := range cubature.Weights {
		values = append(values, f(cubature.Points.RawRowView(i))...)
	}
	return mat.NewDense(len(cubature.Weights), len(values)/len(cubature.Weights), values)
}
