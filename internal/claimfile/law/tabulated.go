package law

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// These laws are given by a table, and not by two numbers. Their families ignore the parameters.

// Invalid is why a law has no draws.
const Invalid = "a law with impossible parameters"

// Probabilities returns a vector of them in float64. It is undefined unless none is negative and they add up to 1.
func Probabilities[T any](al *arith.Algebra[T], p []T) []float64 {
	const rounding = 1e-9
	masses := make([]float64, len(p))
	for i, x := range p {
		masses[i] = max(al.Float64(x), 0)
		arith.Require(al.Float64(x) > -rounding, Invalid)
	}
	arith.Require(math.Abs(floats.Sum(masses)-1) < rounding, "probabilities that do not add up to 1")
	return masses
}

// cells are masses in a row, with those below and above each boundary between them.
type cells struct{ masses, below, above []float64 }

func newCells(masses []float64) cells {
	c := cells{masses, make([]float64, len(masses)+1), make([]float64, len(masses)+1)}
	floats.Scale(1/floats.Sum(masses), masses)
	floats.CumSum(c.below[1:], masses)
	for i, mass := range slices.Backward(masses) {
		c.above[i] = c.above[i+1] + mass
	}
	return c
}

// find returns the cell of positive mass in which some tails are reached, and how far through it.
func (c cells) find(t Tails) (cell int, share float64) {
	if t.Below < t.Above {
		cell = sort.Search(len(c.masses)-1, func(i int) bool { return c.below[i+1] >= t.Below && c.below[i+1] > 0 })
		return cell, (t.Below - c.below[cell]) / c.masses[cell]
	}
	cell = sort.Search(len(c.masses)-1, func(i int) bool { return c.above[i+1] <= t.Above })
	return cell, (c.above[cell] - t.Above) / c.masses[cell]
}

func tabulated[T any](d Distribution, quantile func(Tails) float64) Family[T] {
	d.Gapped, d.AtScore = true, func(z float64) float64 { return quantile(TailsOf(z)) }
	return Family[T]{
		Valid: func(_, _ float64) bool { return true },
		At:    func(_, _ float64) Distribution { return d },
		Fill: func(rng *rand.Rand, _, _ float64, out []float64) {
			for i := range out {
				out[i] = quantile(randomTails(rng))
			}
		},
	}
}

// Categorical is the law on 1, 2, … with the probabilities p.
func Categorical[T any](al *arith.Algebra[T], p []T) Family[T] {
	c, points := newCells(Probabilities(al, p)), make([]T, len(p))
	for i := range points {
		points[i] = al.Int(i + 1)
	}
	d := lattice(1, float64(len(p)), 1, 1, nil, func(k float64) Tails { return Tails{c.below[int(k)], c.above[int(k)]} })
	return listed(al, d, c, points, p)
}

// OnPoints is the law with those masses at those points, which ascend.
func OnPoints[T any](al *arith.Algebra[T], points, masses []T) Family[T] {
	c, places := newCells(Probabilities(al, masses)), make([]float64, len(points))
	for i, x := range points {
		places[i] = al.Float64(x)
	}
	d := Distribution{Low: places[0], High: places[len(places)-1], Step: 1, Points: places, Tails: func(x float64) Tails {
		reached := sort.Search(len(places), func(i int) bool { return places[i] > x })
		return Tails{c.below[reached], c.above[reached]}
	}}
	return listed(al, d, c, points, masses)
}

func listed[T any](al *arith.Algebra[T], d Distribution, c cells, points, masses []T) Family[T] {
	d.Masses, d.Mode = c.masses, d.Atom(floats.MaxIdx(c.masses))
	f := tabulated[T](d, func(t Tails) float64 {
		cell, _ := c.find(t)
		return d.Atom(cell)
	})
	f.Points, f.Masses = points, masses
	f.Profile = func(_, _ T) Profile[T] {
		moment := func(centre T, order int) (sum T) {
			for i, mass := range masses {
				sum = al.Add(sum, al.Mul(mass, al.WholePower(al.Sub(points[i], centre), order)))
			}
			return sum
		}
		mean := moment(al.Zero, 1)
		variance := moment(mean, 2)
		if al.Sign(variance) <= 0 {
			return Profile[T]{Mean: mean}
		}
		return fromCumulants(al, mean, variance, al.Quo(moment(mean, 3), variance), al.Sub(al.Quo(moment(mean, 4), variance), al.Mul(al.Int(3), variance)))
	}
	return f
}

// Fixed is the law of that name, which has a density, at those parameters and moved by a shift.
func Fixed[T any](al *arith.Algebra[T], name string, a, b, shift T) Family[T] {
	named, roughA, roughB, by := Of(al, name), al.Float64(a), al.Float64(b), al.Float64(shift)
	arith.Reach(named.Valid(roughA, roughB), arith.Imprecise)
	return Family[T]{
		Valid: func(_, _ float64) bool { return true },
		At:    func(_, _ float64) Distribution { return named.At(roughA, roughB).moved(by, 1) },
		Fill: func(rng *rand.Rand, _, _ float64, out []float64) {
			named.Fill(rng, roughA, roughB, out)
			floats.AddConst(by, out)
		},
		Profile: func(_, _ T) Profile[T] {
			p := named.Profile(a, b)
			p.Mean = al.Add(p.Mean, shift)
			return p
		},
	}
}

// Histogram is the law that spreads each mass evenly between two ascending edges. It has only a centre and a scale for moments.
func Histogram[T any](al *arith.Algebra[T], edges, masses []float64) Family[T] {
	arith.Require(floats.Min(masses) >= 0 && floats.Sum(masses) > 0, "a density that is negative, or has no mass")
	c := newCells(masses)
	quantile := func(t Tails) float64 {
		cell, share := c.find(t)
		return edges[cell] + min(max(share, 0), 1)*(edges[cell+1]-edges[cell])
	}
	first, last := slices.IndexFunc(c.below, func(mass float64) bool { return mass > 0 })-1, slices.Index(c.above, 0)
	f := tabulated[T](Distribution{Low: edges[first], High: edges[last], Tails: func(x float64) Tails {
		cell := sort.SearchFloat64s(edges, x) - 1
		if cell < 0 || cell == len(masses) {
			return Tails{c.below[max(cell, 0)], c.above[max(cell, 0)]}
		}
		part := masses[cell] * (x - edges[cell]) / (edges[cell+1] - edges[cell])
		return Tails{min(c.below[cell]+part, 1), min(c.above[cell+1]+(masses[cell]-part), 1)}
	}}, quantile)
	f.Profile = func(_, _ T) Profile[T] {
		return Profile[T]{Mean: al.Float(quantile(TailsOf(0))), SD: al.Float((quantile(TailsOf(1)) - quantile(TailsOf(-1))) / 2)}
	}
	return f
}
