package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// accuracy is what is asked of every value, in the far tails too. The quadrature keeps about ten digits or more.
const accuracy = 1e-6

// A property is a claim about one method, for every law that has it.
type property struct {
	method, title string
	check         func(l law, method string) oracles.Check
}

var properties = []property{
	{"Prob", "is the density", pointwise(member.density)},
	{"LogProb", "is the logarithm of the density", logDensity},
	{"CDF", "is the integral of the density up to x", pointwise(member.below)},
	{"Survival", "is the integral of the density beyond x", pointwise(member.above)},
	{"Quantile", "inverts the distribution function", quantile},
	{"Mean", "is the first moment", summary(1, func(m member) (float64, float64) { return m.mean(func(x float64) float64 { return x }), m.width })},
	{"Variance", "is the second central moment", summary(2, func(m member) (float64, float64) { return m.centralMoment(2), 0 })},
	{"StdDev", "is the root of the variance", summary(2, func(m member) (float64, float64) { return math.Sqrt(m.centralMoment(2)), 0 })},
	{"Skewness", "is the third standardised moment", summary(3, func(m member) (float64, float64) { return m.centralMoment(3) / math.Pow(m.centralMoment(2), 1.5), 1 })},
	{"ExKurtosis", "is the fourth standardised moment, less 3", summary(4, func(m member) (float64, float64) { return m.centralMoment(4)/math.Pow(m.centralMoment(2), 2) - 3, 1 })},
	{"Entropy", "is the mean of minus the log density", summary(0, func(m member) (float64, float64) { return -m.mean(m.logDensity), 1 })},
	{"Median", "halves the probability", median},
	{"Mode", "is where the density is greatest", mode},
	{"Rand", "draws from the distribution", sampler},
}

var atTheEnds = []property{
	{"Prob", "is 0 outside the support", outside(0, 0)},
	{"CDF", "is 0 below the support, and 1 above it", outside(0, 1)},
	{"Survival", "is 1 below the support, and 0 above it", outside(1, 0)},
}

func (l law) claims() (claims []oracles.Claim) {
	example := oracles.Generator(func(c *oracles.Case) member { return l.draw(c, nil) }).Example(1)
	gonum := reflect.TypeOf(example.gonum)
	add := func(p property, suffix string) {
		if _, has := gonum.MethodByName(p.method); has {
			title := gonum.Name() + "." + p.method + " " + p.title
			claims = append(claims, oracles.Claim{ID: "distuv/" + l.name + "/" + p.method + suffix, Title: title, Statement: title + ".", Check: p.check(l, p.method)})
		}
	}
	for _, p := range properties {
		add(p, "")
	}
	for _, p := range atTheEnds {
		if !math.IsInf(example.low, 0) {
			add(p, "-outside")
		}
	}
	return claims
}

// call returns what one of gonum's methods gives.
func (m member) call(method string, arguments ...float64) float64 {
	bound := reflect.ValueOf(m.gonum).MethodByName(method).Interface()
	if len(arguments) == 0 {
		return bound.(func() float64)()
	}
	return bound.(func(float64) float64)(arguments[0])
}

// point draws one of the support at which float64 holds the density.
func (m member) point(c *oracles.Case) float64 {
	x := m.at(c.Real("z", -4, 4))
	if c.Show("x", oracles.Number(x)); m.density(x) < 1e-250 {
		c.OutOfRange("the density underflows")
	}
	return x
}

// pointwise compares a function of x with the textbook's, relative to its value.
func pointwise(want func(m member, x float64) float64) func(law, string) oracles.Check {
	return func(l law, method string) oracles.Check {
		return oracles.Identity(func(c *oracles.Case) (float64, float64) {
			m := l.draw(c, nil)
			x := m.point(c)
			return m.call(method, x), want(m, x)
		}).Within(accuracy).Costing(l.cost())
	}
}

func logDensity(l law, method string) oracles.Check {
	return oracles.Identity(func(c *oracles.Case) (float64, float64) {
		m := l.draw(c, nil)
		x := m.point(c)
		return math.Exp(m.call(method, x)), m.density(x)
	}).Within(accuracy).Costing(l.cost())
}

// outside compares a function of x with its constant values on both sides of the support.
func outside(below, above float64) func(law, string) oracles.Check {
	return func(l law, method string) oracles.Check {
		return oracles.Identity(func(c *oracles.Case) (float64, float64) {
			m, distance := l.draw(c, nil), float64(c.Int("twice the distance", 1, 8))/2
			x, want := m.low-distance, below
			if !math.IsInf(m.high, 0) && c.Choice("side", "below", "above") == "above" {
				x, want = m.high+distance, above
			}
			c.Show("x", oracles.Number(x))
			return 1 + m.call(method, x), 1 + want
		}).Within(accuracy).Costing(l.cost())
	}
}

// summary compares a number that needs moments up to some order. A value near zero is measured against its unit.
func summary(order float64, want func(m member) (value, unit float64)) func(law, string) oracles.Check {
	return func(l law, method string) oracles.Check {
		return oracles.MatrixIntegral(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
			m := l.draw(c, nil)
			// Nearer to divergence, the quadrature would miss a part of the tail.
			c.Assume("the moments are finite", m.tail == 0 || m.tail >= order+0.5)
			value, unit := want(m)
			return mat.NewVecDense(2, []float64{m.call(method), unit}), mat.NewVecDense(2, []float64{value, unit})
		}).Within(accuracy).Costing(4 * l.cost())
	}
}

// quantile compares the nearer tail at the quantile with the one that was asked for.
func quantile(l law, method string) oracles.Check {
	return oracles.Identity(func(c *oracles.Case) (float64, float64) {
		m, p := l.draw(c, nil), c.LogReal("tail", 1e-6, 0.5)
		upper := c.Choice("side", "lower", "upper") == "upper"
		if upper {
			p = 1 - p
		}
		x := m.call(method, p)
		switch c.Show("quantile", oracles.Number(x)); {
		case m.lattice:
			return min(max(p, m.below(x-1)), m.below(x)), p
		case upper:
			return m.above(x), 1 - p
		}
		return m.below(x), p
	}).Within(accuracy).Costing(l.cost())
}

func median(l law, method string) oracles.Check {
	return oracles.Identity(func(c *oracles.Case) (float64, float64) {
		m := l.draw(c, nil)
		x := m.call(method)
		if c.Show("median", oracles.Number(x)); m.lattice {
			return min(max(0.5, m.below(math.Ceil(x)-1)), m.below(x)), 0.5
		}
		return m.below(x), 0.5
	}).Within(accuracy).Costing(l.cost())
}

func mode(l law, method string) oracles.Check {
	return oracles.Inequality(func(c *oracles.Case) (float64, float64) {
		m := l.draw(c, nil)
		x, top := m.point(c), m.call(method)
		// gonum's documents promise NaN where the density has no peak inside the support.
		c.Assume("there is a mode", !math.IsNaN(top))
		if c.Show("mode", oracles.Number(top)); top < m.low || top > m.high {
			return 0, -m.density(x)
		}
		return -min(m.density(top), math.MaxFloat64/4), -m.density(x)
	}).Within(accuracy).Costing(l.cost())
}

func sampler(l law, _ string) oracles.Check {
	return oracles.Probability(func(c *oracles.Case) oracles.Event {
		src := &stream{}
		m := l.draw(c, src)
		x, draw := m.at(c.Real("z", -1, 0.5)), m.gonum.(interface{ Rand() float64 }).Rand
		bound := m.below(x)
		c.Assume("x is in the bulk", 0.01 < bound && bound < 0.99)
		return oracles.Event{Relation: oracles.Equal, Bound: bound, Cost: 200 * time.Nanosecond, Occurs: func(rng *rand.Rand) bool {
			src.Rand = rng
			return draw() <= x
		}}
	}).Weighing(0.3)
}
