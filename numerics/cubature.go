package numerics

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// maxCubaturePoints keeps a cubature within a few hundred megabytes.
const maxCubaturePoints = 1 << 20

// Cubature is a probability law on finitely many points, the rows of Points.
type Cubature struct {
	Points  *mat.Dense
	Weights []float64
}

// Mean returns the expectation of f under the cubature. f must leave x unchanged.
func (c Cubature) Mean(f func(x []float64) float64) float64 {
	sum := 0.0
	for i, weight := range c.Weights {
		sum += weight * f(c.Points.RawRowView(i))
	}
	return sum
}

// Moments returns E[u(x)·v(x)ᵀ], where row i of u and of v holds the values at point i.
func (c Cubature) Moments(u, v mat.Matrix) *mat.Dense {
	var weighted, moments mat.Dense
	weighted.Apply(func(i, _ int, value float64) float64 { return c.Weights[i] * value }, v)
	moments.Mul(u.T(), &weighted)
	return &moments
}

// Cubature returns points of the domain, of norm √d, that integrate polynomials up
// to the given degree exactly. On the hypercube these are all 2^d vertices, whatever
// the degree; the sphere takes (degree+1)·(degree/2+1)^(d−2) points. More than 2^20 panics.
func (a Domain) Cubature(d, degree int) Cubature {
	if a == Hypercube {
		return hypercubeVertices(d)
	}
	return sphereProductRule(d, degree)
}

func newCubature(points float64, d int) Cubature {
	if points > maxCubaturePoints {
		panic(fmt.Sprintf("numerics: a cubature in dimension %d needs %.3g points, above the limit of %d", d, points, maxCubaturePoints))
	}
	return Cubature{Points: mat.NewDense(int(points), d, nil), Weights: make([]float64, int(points))}
}

func hypercubeVertices(d int) Cubature {
	c := newCubature(math.Ldexp(1, d), d)
	for vertex := range c.Weights {
		c.Weights[vertex] = math.Ldexp(1, -d)
		for i := range d {
			c.Points.Set(vertex, i, float64(1-2*(vertex>>i&1)))
		}
	}
	return c
}

// sphereProductRule crosses equal steps in the azimuth with a Gauss rule in each polar angle.
func sphereProductRule(d, degree int) Cubature {
	steps := degree + 1
	c := newCubature(float64(steps)*math.Pow(float64(degree/2+1), float64(d-2)), d)
	polar := make([]Rule, d+1)
	for p := 3; p <= d; p++ {
		polar[p] = CoordinateRule(p, degree)
	}
	for point := range c.Weights {
		x := c.Points.RawRowView(point)
		digits, radius, weight := point, math.Sqrt(float64(d)), 1/float64(steps)
		for p := d; p >= 3; p-- {
			rule := polar[p]
			node := digits % len(rule.Nodes)
			digits /= len(rule.Nodes)
			t := rule.Nodes[node]
			x[p-1] = radius * t
			radius *= math.Sqrt(1 - t*t)
			weight *= rule.Weights[node]
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(digits) / float64(steps))
		x[0], x[1] = radius*sin, radius*cos
		c.Weights[point] = weight
	}
	return c
}
