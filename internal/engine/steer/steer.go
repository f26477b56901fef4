// Package steer moves a point until it meets equalities and inequalities, by the Gauss–Newton method.
package steer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Gap is a relation between two lists of numbers, entry by entry: Left = Right, or else Left ≤ Right.
type Gap struct {
	Left, Right   []float64
	Equal, Strict bool
}

// Gaps evaluates the relations at a point whose coordinates are of about unit size. It returns nil where they have no value.
type Gaps func(x []float64) []Gap

const (
	// solvedTo is the relative accuracy at which an equality counts as met: a few roundings.
	solvedTo = 1e-14
	// maxSteps is ample for Newton's method, and too few for it to creep up on a root that is not there.
	maxSteps = 24
	// longestStep keeps a step within the reach of the linear model.
	longestStep = 3
	// leastOvershoot carries an inequality just past its boundary, where every arithmetic agrees that it is met.
	leastOvershoot = 1e-11
)

// missed reports whether an entry of an inequality is false.
func (g Gap) missed(i int) bool {
	return g.Left[i] > g.Right[i] || g.Strict && g.Left[i] == g.Right[i]
}

// InequalitiesMet reports whether nothing but equalities stands between the gaps and being met.
func InequalitiesMet(gaps []Gap) bool {
	for _, g := range gaps {
		for i := range g.Left {
			if !g.Equal && g.missed(i) {
				return false
			}
		}
	}
	return true
}

// A Problem is a search for a point between Low and High, from the origin.
type Problem struct {
	Gaps      Gaps
	Low, High []float64
	// Overshoot is how far a missed inequality is carried past its boundary, as a fraction of the miss.
	Overshoot float64
	// InPlace only asks whether the origin is a solution.
	InPlace bool
}

// Solve returns a nearby point that meets the gaps, or nil.
func (p Problem) Solve() []float64 {
	x := make([]float64, len(p.Low))
	gaps := p.Gaps(x)
	var model *Model
	var lastMissed []Entry
	for step, shortest := 0, math.Inf(1); gaps != nil; step++ {
		if model == nil || shortest > 1e-4 {
			if model = Linearise(p.Gaps, x, gaps, p.High); model == nil {
				return nil
			}
		}
		if model.met(gaps) {
			return x
		}
		if p.InPlace || step == maxSteps {
			return nil
		}
		var move []float64
		move, lastMissed = p.move(model, x, gaps, lastMissed)
		if shortest = floats.Norm(move, math.Inf(1)); !(shortest > 0) {
			return nil
		}
		floats.Scale(min(1, longestStep/shortest), move)
		x, gaps = p.advance(x, move, gaps)
	}
	return nil
}

// move is the shortest step that meets the linear model. Inequalities that were missed a step ago are held where they
// are, since the method would otherwise zigzag between them, and coordinates that press on a bound stay there.
func (p Problem) move(model *Model, x []float64, gaps []Gap, held []Entry) (move []float64, missed []Entry) {
	var entries []Entry
	var residuals []float64
	for k, g := range gaps {
		for i := range g.Left {
			entry, residual := Entry{k, i}, model.residual(k, g, i)
			switch {
			case g.Equal:
			case g.missed(i):
				missed = append(missed, entry)
				residual = residual*(1+p.Overshoot) + leastOvershoot*model.slopes[k]
			case slices.Contains(held, entry):
				residual = 0
			default:
				continue
			}
			entries, residuals = append(entries, entry), append(residuals, residual)
		}
	}
	fixed := make([]bool, len(x))
	for again := true; again; {
		move, again = model.Stepper(entries, fixed)(residuals), false
		for j, by := range move {
			if by < 0 && x[j] <= p.Low[j] || by > 0 && x[j] >= p.High[j] {
				fixed[j], again = true, true
			}
		}
	}
	return move, missed
}

// advance takes the move, or as much of it as leaves the gaps defined.
func (p Problem) advance(from, move []float64, before []Gap) ([]float64, []Gap) {
	const halvings = 4
	x := make([]float64, len(from))
	for range halvings {
		for j := range x {
			x[j] = min(max(from[j]+move[j], p.Low[j]), p.High[j])
		}
		if gaps := p.Gaps(x); sameShape(gaps, before) {
			return x, gaps
		}
		floats.Scale(0.5, move)
	}
	return nil, nil
}

func sameShape(a, b []Gap) bool {
	return slices.EqualFunc(a, b, func(g, h Gap) bool {
		return len(g.Left) == len(h.Left) && !math.IsNaN(floats.Sum(g.Left)*0+floats.Sum(g.Right)*0)
	})
}
