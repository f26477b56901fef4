package calculus

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Histogram returns ascending edges, and the integral between each two, for a function of one entry. Its distribution
// function is good to about five digits.
func (l Line[T]) Histogram() (edges, masses []float64) {
	const cells, reach = 2048, 4.5 // of each piece, and in t
	whole := l.Float64(l.Integral(1)[0])
	for _, ends := range l.pieces() {
		p, from, start := l.newPiece(ends), len(edges), len(masses)
		sAt := func(cell float64) T { return l.abscissaAt(p, l.Float(math.Exp(reach*(2*cell/cells-1)))).s }
		for cell := range cells + 1 {
			x, _ := l.place(p, sAt(float64(cell)))
			if edges = append(edges, l.Float64(x)); cell == 0 {
				continue
			}
			mass := 0.0
			if g, undefined := try(func(s T) []T { return l.density(p, s) }, sAt(float64(cell)-0.5)); undefined == nil {
				mass = l.Float64(l.Mul(g[0], l.Sub(sAt(float64(cell)), sAt(float64(cell-1)))))
			}
			masses = append(masses, mass)
		}
		if p.isBackward(l) {
			slices.Reverse(edges[from:])
			slices.Reverse(masses[start:])
		}
		if from > 0 { // the pieces share an edge
			edges = slices.Delete(edges, from, from+1)
		}
	}
	arith.Reach(math.Abs(floats.Sum(masses)/whole-1) < 1e-4, "a density that cannot be tabulated")
	return edges, masses
}
