package oracles

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"
)

// A Case hands a claim its inputs. Each has a name, under which it is shown in a counterexample, stored,
// replayed and pinned. The same claim is run on random cases, on stored ones, on nudged ones while the
// judge climbs or measures rounding, and on simpler ones while it shrinks, so it must be a pure function of
// what it draws. Draw sizes first: an array keeps its leading entries when its size shrinks.
type Case struct {
	run    *run
	origin origin
	drawn  []draw
	shown  Inputs
	tested []test
	exit   exit
	// steerable counts the hypotheses with gaps so far, and gaps holds those while they are being measured.
	steerable int
	gaps      []Requirement
	// guide is what [Case.Guide] was told.
	guide  *float64
	stream *rand.Rand
	// strata is the product of the numbers of options of the exhaustive inputs so far.
	strata int
	// charged is the nominal time that the case took beyond that of its check.
	charged time.Duration
	// ladder is the size that grows, with the range in which its top may be pinned.
	ladder *draw
}

type test struct {
	name string
	met  bool
}

var (
	unbounded = math.Inf(1)
	// discarded is the panic with which a case leaves a claim whose hypotheses it does not meet.
	discarded = new(struct{ _ byte })
)

// Int draws an integer from lo to hi, both included. It shrinks toward zero. An empty range discards the case.
func (c *Case) Int(name string, lo, hi int) int {
	return int(c.draw(name, domain{lo: float64(lo), hi: float64(hi), integer: true})[0])
}

// Real draws a number from lo to hi, both included. Either may be infinite.
func (c *Case) Real(name string, lo, hi float64) float64 {
	return c.draw(name, domain{lo: lo, hi: hi})[0]
}

// LogReal draws a positive number from lo to hi, evenly over the orders of magnitude.
func (c *Case) LogReal(name string, lo, hi float64) float64 {
	return c.draw(name, domain{lo: lo, hi: hi, logarithmic: true})[0]
}

// Positive draws any positive number, mostly from lo to hi. Only a check with a [Comparison.Precise] goes far beyond them.
func (c *Case) Positive(name string, lo, hi float64) float64 {
	return c.draw(name, positives(scalar, 0, lo, hi))[0]
}

// Positives draws n numbers as [Case.Positive] does.
func (c *Case) Positives(name string, n int, lo, hi float64) []float64 {
	return slices.Clone(c.draw(name, positives(list, n, lo, hi)))
}

// Choice draws one of the options. It shrinks toward the first.
func (c *Case) Choice(name string, options ...string) string {
	return options[int(c.draw(name, choiceAmong(options, nil))[0])]
}

// Each draws one of the values, and makes sure that even a claim with few cases meets every one of them,
// in every combination with its other exhaustive inputs.
func (c *Case) Each(name string, values ...int) int {
	d := choiceAmong(nil, values)
	d.exhaustive = true
	return values[int(c.draw(name, d)[0])]
}

// EachChoice is [Case.Each] for texts.
func (c *Case) EachChoice(name string, options ...string) string {
	d := choiceAmong(options, nil)
	d.exhaustive = true
	return options[int(c.draw(name, d)[0])]
}

// Vector draws n real numbers: Gaussian, small integers, sparse or widely scaled.
func (c *Case) Vector(name string, n int) []float64 { return c.Reals(name, n, -unbounded, unbounded) }

// Reals draws n numbers from lo to hi.
func (c *Case) Reals(name string, n int, lo, hi float64) []float64 {
	return slices.Clone(c.draw(name, domain{shape: list, rows: n, cols: 1, lo: lo, hi: hi}))
}

// Ints draws n integers from lo to hi.
func (c *Case) Ints(name string, n, lo, hi int) []int {
	ints := make([]int, n)
	for i, x := range c.draw(name, domain{shape: list, rows: n, cols: 1, lo: float64(lo), hi: float64(hi), integer: true}) {
		ints[i] = int(x)
	}
	return ints
}

// Matrix draws a real matrix: Gaussian, small integers, sparse, low in rank or widely scaled.
func (c *Case) Matrix(name string, rows, cols int) *mat.Dense {
	return c.dense(name, domain{shape: matrix, rows: rows, cols: cols, lo: -unbounded, hi: unbounded})
}

// Signs draws a matrix of ±1.
func (c *Case) Signs(name string, rows, cols int) *mat.Dense {
	return c.dense(name, domain{shape: matrix, rows: rows, cols: cols, lo: -1, hi: 1, integer: true, signs: true})
}

func (c *Case) dense(name string, d domain) *mat.Dense {
	return mat.NewDense(d.rows, d.cols, slices.Clone(c.draw(name, d)))
}

// A Support is where the entries of a random array can lie. Rows is 0 for a number, and Cols for a list.
type Support struct {
	Rows, Cols int
	Low, High  float64
	// Step is 0 for real entries, 1 for integers and 2 for signs.
	Step float64
	// Fill draws from the array's own law.
	Fill func(rng *rand.Rand, entries []float64)
}

// Within draws the entries of an array, row by row: half of the time from its law, and otherwise from anywhere in its support.
func (c *Case) Within(name string, s Support) []float64 {
	d := domain{rows: s.Rows, cols: max(s.Cols, 1), lo: s.Low, hi: s.High, integer: s.Step > 0 && s.Low < s.High, signs: s.Step == 2, fill: s.Fill}
	if s.Cols > 0 {
		d.shape = matrix
	} else if s.Rows > 0 {
		d.shape = list
	}
	if d.integer {
		d.hi = min(d.hi, 1<<53)
	}
	return slices.Clone(c.draw(name, d))
}

// Rand returns a stream for bulk data that is too large to show, seeded by an input named "stream".
// What comes from it is not shrunk, climbed on, or perturbed when rounding is measured (see [Case.Rounded]).
func (c *Case) Rand() *rand.Rand {
	if c.stream == nil {
		seed := c.draw("stream", domain{lo: 0, hi: 1 << 30, integer: true, opaque: true})[0]
		c.stream = newRand(mix(uint64(seed)))
	}
	return c.stream
}

// Rounded returns x, and tells the judge that x carries a rounding error. The judge measures the rounding
// of a case by perturbing its real inputs; where terms cancel that depend on none, such as the terms of a
// quadrature, pass each through Rounded and they are perturbed too.
func (c *Case) Rounded(x float64) float64 {
	if c.origin.probe == nil {
		return x
	}
	return x + x*c.origin.probe.next()
}

// Pinned reports whether the user has set the named input, or the top of the named ladder.
func (c *Case) Pinned(name string) bool {
	_, pinned := c.run.Set[name]
	return pinned
}

// Guide tells a [Comparison] that is Guided how near this case comes to a violation: from −1 for far to 0 for the boundary.
func (c *Case) Guide(nearness float64) { c.guide = &nearness }

// Charge tells the judge of an exact check that this case took far longer than [Check.Costing] says, so that it
// draws fewer cases after it.
func (c *Case) Charge(nominal time.Duration) { c.charged += nominal }

// Show adds a derived value to the inputs of a counterexample.
func (c *Case) Show(name string, v Value) {
	if c.Showing() {
		v.Data = slices.Clone(v.Data)
		c.shown = append(c.shown, Input{name, v})
	}
}

// ShowMatrix is [Case.Show] for a matrix. It costs nothing unless the case is being recorded.
func (c *Case) ShowMatrix(name string, m mat.Matrix) {
	if c.Showing() {
		c.shown = append(c.shown, Input{name, Matrix(m)})
	}
}

// Showing reports whether the case is being recorded for a reader.
func (c *Case) Showing() bool { return c.origin.showing }

// inputs lists what the case drew, then what it showed.
func (c *Case) inputs() Inputs {
	inputs := inputsOf(c.drawn)
	for _, shown := range c.shown {
		if _, taken := inputs.Get(shown.Name); !taken {
			inputs = append(inputs, shown)
		}
	}
	return inputs
}

// play runs f on the case. It reports whether the hypotheses were met, and turns a panic into an error.
func (c *Case) play(f func(*Case)) (met bool, err error) {
	defer func() {
		switch raised := recover(); {
		case raised == nil, raised == discarded:
		case c.origin.source.owns(raised):
			panic(raised)
		default:
			err = fmt.Errorf("panic: %v", raised)
		}
	}()
	f(c)
	return true, nil
}
