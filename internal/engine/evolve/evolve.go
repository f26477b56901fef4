// Package evolve searches for a maximum by an evolution strategy.
package evolve

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Landscape is a function of several free coordinates, which is searched for its maximum in float64.
type Landscape struct {
	Dimension int
	// At returns the height, or else by how much the point is filtered out: by infinity if it has no value. It may move
	// the point onto the equalities that it must meet.
	At func(z []float64) (height, violation float64)
	// Spent, if not nil, ends a search early.
	Spent func() bool
}

// A Found is where one search ended.
type Found struct {
	Point             []float64
	Height, violation float64
	// Spread is the range of the heights with which it began, and Settled says that it ended because they had become one.
	Spread  float64
	Settled bool
}

// Feasible reports whether it met the filters.
func (f Found) Feasible() bool { return f.violation == 0 }

func better(a, b Found) int {
	return cmp.Or(cmp.Compare(a.violation, b.violation), cmp.Compare(b.Height, a.Height))
}

// The relative accuracy of the heights: of a full search, and of one that only looks for another peak.
const fine, coarse = 1e-14, 1e-6

// Search returns where two full searches end, the better first, and whether they and so many more all found the same height.
func (l Landscape) Search(more int) (best [2]Found, agreed bool) {
	rng := rand.New(rand.NewPCG(1, uint64(l.Dimension)))
	start := func() []float64 {
		z := make([]float64, l.Dimension)
		for i := range z {
			z[i] = rng.NormFloat64()
		}
		return z
	}
	found := []Found{l.From(rng, start(), 1, fine), l.From(rng, start(), 0.3, fine)}
	slices.SortFunc(found, better)
	same := func(other Found, accuracy float64) bool {
		return other.Feasible() && math.Abs(other.Height-found[0].Height) <= accuracy*(math.Abs(found[0].Height)+1e-3*found[0].Spread)
	}
	if agreed = found[0].Settled && same(found[1], 1e-9); !agreed {
		more = max(more, 4)
	}
	for range more {
		other := l.From(rng, start(), 0.2, coarse)
		if agreed = agreed && same(other, 1e-4); better(other, found[1]) < 0 && (!same(other, 1e-4) || !same(found[1], 1e-9)) {
			found = append(found, l.From(rng, other.Point, 0.01, fine), l.From(rng, other.Point, 0.03, fine))
			slices.SortFunc(found, better)
		}
	}
	return [2]Found(found), agreed
}

// From runs the evolution strategy with matrix adaptation of Beyer and Sendhoff. It needs only the order of the heights,
// so it takes kinks, filters and bad scaling alike. gonum's own runs the objective in other goroutines, out of reach of its panics.
func (l Landscape) From(rng *rand.Rand, mean []float64, step, accuracy float64) Found {
	const runaway = 1e9
	n := float64(l.Dimension)
	size := 6 + int(3*math.Log(n))
	weights := make([]float64, size/2)
	for i := range weights {
		weights[i] = math.Log(float64(size+1)/2) - math.Log(float64(i+1))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	mass := 1 / floats.Dot(weights, weights)
	pathRate, oneRate := (mass+2)/(mass+n+5), 2/((n+1.3)*(n+1.3)+mass)
	manyRate := min(1-oneRate, 2*(mass-2+1/mass)/((n+2)*(n+2)+mass))
	usualLength := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))

	type child struct {
		Found
		z, d []float64
	}
	vector := func() []float64 { return make([]float64, l.Dimension) }
	children, shape, path := make([]child, size), make([][]float64, l.Dimension), vector()
	for i := range children {
		children[i] = child{Found{Point: vector()}, vector(), vector()}
	}
	for i := range shape {
		shape[i] = vector()
		shape[i][i] = 1
	}
	mean, best := slices.Clone(mean), Found{violation: math.Inf(1)}
	spread, calm, patience := 0.0, 0, 10+l.Dimension
	for range int(400 + 60*n*math.Sqrt(n)*3) {
		for k := range children {
			c := &children[k]
			for i := range c.z {
				c.z[i] = rng.NormFloat64()
			}
			for i, row := range shape {
				c.d[i] = floats.Dot(row, c.z)
			}
			c.Height, c.violation = l.At(floats.AddScaledTo(c.Point, mean, step, c.d))
		}
		slices.SortFunc(children, func(a, b child) int { return better(a.Found, b.Found) })
		top, middle := children[0], children[len(weights)-1]
		if better(top.Found, best) < 0 {
			best = Found{Point: slices.Clone(top.Point), Height: top.Height, violation: top.violation}
		}
		if spread == 0 && middle.Feasible() {
			spread = top.Height - middle.Height
		}
		if calm++; !top.Feasible() || best.Height-min(top.Height, feasibleOr(middle.Found, top.Height)) > accuracy*(math.Abs(best.Height)+1e-6*spread) {
			calm = 0
		}
		still := step*floats.Norm(top.d, math.Inf(1)) < 1e-15*floats.Norm(mean, math.Inf(1))
		if best.Spread, best.Settled = spread, calm >= patience || still; best.Settled || floats.Norm(mean, math.Inf(1)) > runaway || l.Spent != nil && l.Spent() {
			break
		}
		floats.Scale(1-pathRate, path)
		for k, w := range weights {
			floats.AddScaled(mean, step*w, children[k].d)
			floats.AddScaled(path, math.Sqrt(mass*pathRate*(2-pathRate))*w, children[k].z)
		}
		for i, row := range shape {
			along := floats.Dot(row, path)
			floats.Scale(1-oneRate/2-manyRate/2, row)
			floats.AddScaled(row, oneRate/2*along, path)
			for k, w := range weights {
				floats.AddScaled(row, manyRate/2*w*children[k].d[i], children[k].z)
			}
		}
		step *= math.Exp(pathRate / (1 + pathRate) * (floats.Norm(path, 2)/usualLength - 1))
	}
	return best
}

func feasibleOr(f Found, otherwise float64) float64 {
	if f.Feasible() {
		return f.Height
	}
	return otherwise
}
