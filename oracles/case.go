package oracles

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Case hands a claim its inputs. Each has a name, under which it is shown in a counterexample, stored,
// replayed and pinned. The same claim is run on random cases, on stored ones, on nudged ones while the
// judge climbs or measures rounding, and on simpler ones while it shrinks, so it must be a pure function of
// what it draws. Draw sizes first: an array keeps its leading entries when its size shrinks.
type Case draw.Case

func (c *Case) state() *draw.Case { return (*draw.Case)(c) }

// Int draws an integer from lo to hi, both included. It shrinks toward zero. An empty range discards the case.
func (c *Case) Int(name string, lo, hi int) int {
	return int(c.state().Draw(name, draw.Domain{Lo: float64(lo), Hi: float64(hi), Integer: true})[0])
}

// Size draws an integer from lo on, with no upper end. The judge of [Exists] follows it as far as it can afford. Any other keeps near lo.
func (c *Case) Size(name string, lo int) int { return int(c.state().Draw(name, draw.Endless(lo))[0]) }

// Exists marks the place of "there is a constant" in the check [Exists]: it may depend on the inputs that have been drawn so far.
func (c *Case) Exists() { c.state().Exists() }

// Real draws a number from lo to hi, both included. Either may be infinite.
func (c *Case) Real(name string, lo, hi float64) float64 {
	return c.state().Draw(name, draw.Domain{Lo: lo, Hi: hi})[0]
}

// LogReal draws a positive number from lo to hi, evenly over the orders of magnitude.
func (c *Case) LogReal(name string, lo, hi float64) float64 {
	return c.state().Draw(name, draw.Domain{Lo: lo, Hi: hi, Logarithmic: true})[0]
}

// Positive draws any positive number, mostly from lo to hi. Only a claim file, which has higher precisions, goes far beyond them.
func (c *Case) Positive(name string, lo, hi float64) float64 {
	return c.state().Draw(name, draw.Positives(draw.ScalarShape, 0, lo, hi))[0]
}

// Positives draws n numbers as [Case.Positive] does.
func (c *Case) Positives(name string, n int, lo, hi float64) []float64 {
	return slices.Clone(c.state().Draw(name, draw.Positives(draw.ListShape, n, lo, hi)))
}

// Choice draws one of the options. It shrinks toward the first.
func (c *Case) Choice(name string, options ...string) string {
	return options[int(c.state().Draw(name, draw.ChoiceAmong(options, nil))[0])]
}

// Each draws one of the values, and makes sure that even a claim with few cases meets every one of them,
// in every combination with its other exhaustive inputs.
func (c *Case) Each(name string, values ...int) int {
	d := draw.ChoiceAmong(nil, values)
	d.Exhaustive = true
	return values[int(c.state().Draw(name, d)[0])]
}

// EachChoice is [Case.Each] for texts.
func (c *Case) EachChoice(name string, options ...string) string {
	d := draw.ChoiceAmong(options, nil)
	d.Exhaustive = true
	return options[int(c.state().Draw(name, d)[0])]
}

// Vector draws n real numbers: Gaussian, small integers, sparse or widely scaled.
func (c *Case) Vector(name string, n int) []float64 {
	return c.Reals(name, n, math.Inf(-1), math.Inf(1))
}

// Reals draws n numbers from lo to hi.
func (c *Case) Reals(name string, n int, lo, hi float64) []float64 {
	return slices.Clone(c.state().Draw(name, draw.Domain{Shape: draw.ListShape, Rows: n, Cols: 1, Lo: lo, Hi: hi}))
}

// Ints draws n integers from lo to hi.
func (c *Case) Ints(name string, n, lo, hi int) []int {
	ints := make([]int, n)
	for i, x := range c.state().Draw(name, draw.Domain{Shape: draw.ListShape, Rows: n, Cols: 1, Lo: float64(lo), Hi: float64(hi), Integer: true}) {
		ints[i] = int(x)
	}
	return ints
}

// Matrix draws a real matrix: Gaussian, small integers, sparse, low in rank or widely scaled.
func (c *Case) Matrix(name string, rows, cols int) *mat.Dense {
	return c.dense(name, draw.Domain{Shape: draw.MatrixShape, Rows: rows, Cols: cols, Lo: math.Inf(-1), Hi: math.Inf(1)})
}

// Signs draws a matrix of ±1.
func (c *Case) Signs(name string, rows, cols int) *mat.Dense {
	return c.dense(name, draw.Domain{Shape: draw.MatrixShape, Rows: rows, Cols: cols, Lo: -1, Hi: 1, Integer: true, Signs: true})
}

func (c *Case) dense(name string, d draw.Domain) *mat.Dense {
	return mat.NewDense(d.Rows, d.Cols, slices.Clone(c.state().Draw(name, d)))
}

// Rand returns a stream for bulk data that is too large to show, seeded by an input named "stream".
// What comes from it is not shrunk, climbed on, or perturbed when rounding is measured (see [Case.Rounded]).
func (c *Case) Rand() *rand.Rand { return c.state().Rand() }

// Rounded returns x, and tells the judge that x carries a rounding error. The judge measures the rounding
// of a case by perturbing its real inputs; where terms cancel that depend on none, such as the terms of a
// quadrature, pass each through Rounded and they are perturbed too.
func (c *Case) Rounded(x float64) float64 { return c.state().Rounded(x) }

// Pinned reports whether the user has set the named input, or the top of the named ladder.
func (c *Case) Pinned(name string) bool { return c.state().Pinned(name) }

// Show adds a derived value to the inputs of a counterexample.
func (c *Case) Show(name string, v Value) { c.state().Show(name, v) }

// ShowMatrix is [Case.Show] for a matrix. It costs nothing unless the case is being recorded.
func (c *Case) ShowMatrix(name string, m mat.Matrix) {
	if c.state().Showing() {
		c.Show(name, evidence.Matrix(m))
	}
}
