package steer

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// A plane at less than the radius from the centre always meets a sphere, and the reference is their equations.
func TestAPointIsMovedOntoASphereAndAPlane(t *testing.T) {
	rng, solved := rand.New(rand.NewPCG(1, 2)), 0
	const problems = 200
	for range problems {
		start, radius := make([]float64, 3+rng.IntN(5)), 0.5+2*rng.Float64()
		for i := range start {
			start[i] = rng.NormFloat64()
		}
		point := func(move []float64) []float64 { return floats.AddTo(make([]float64, len(move)), start, move) }
		p := Problem{Low: slices.Repeat([]float64{-30}, len(start)), High: slices.Repeat([]float64{30}, len(start)), Gaps: func(move []float64) []Gap {
			x := point(move)
			return []Gap{
				{Left: []float64{floats.Norm(x, 2)}, Right: []float64{radius}, Equal: true},
				{Left: []float64{floats.Sum(x)}, Right: []float64{radius / 2}, Equal: true},
				{Left: x[:1], Right: x[1:2]},
			}
		}}
		if move := p.Solve(); move != nil {
			x := point(move)
			if solved++; math.Abs(floats.Norm(x, 2)-radius) > 1e-9 || math.Abs(floats.Sum(x)-radius/2) > 1e-9 || x[0] > x[1]+1e-9 {
				t.Errorf("from %v, %v is no solution for the radius %g", start, x, radius)
			}
		}
	}
	if solved < problems*9/10 {
		t.Errorf("only %d of %d problems were solved", solved, problems)
	}
}

func TestHypothesesThatCannotBeMetHaveNoSolution(t *testing.T) {
	p := Problem{Low: []float64{-30}, High: []float64{30}, Gaps: func(x []float64) []Gap {
		return []Gap{{Left: []float64{(x[0]-1)*(x[0]-1) + 1}, Right: []float64{0}, Equal: true}}
	}}
	if x := p.Solve(); x != nil {
		t.Errorf("got %v", x)
	}
}
