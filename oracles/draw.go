package oracles

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

type shape int

const (
	scalar shape = iota
	list
	matrix
)

// A domain is the set from which one input is drawn. A choice is an index into labels or values.
type domain struct {
	shape       shape
	rows, cols  int
	lo, hi      float64
	integer     bool
	logarithmic bool
	signs       bool
	// usual is where most draws of an unbounded positive number lie.
	usual [2]float64
	// fill, if not nil, draws from the law of a random variable.
	fill func(*rand.Rand, []float64)
	// opaque integers are seeds: their neighbours are no closer than any other value.
	opaque     bool
	exhaustive bool
	labels     []string
	values     []int
}

func choiceAmong(labels []string, values []int) domain {
	return domain{hi: float64(len(labels) + len(values) - 1), integer: true, labels: labels, values: values}
}

func positives(s shape, n int, lo, hi float64) domain {
	const extreme = 1e300
	return domain{shape: s, rows: n, cols: min(n, 1), lo: 1 / extreme, hi: extreme, logarithmic: true, usual: [2]float64{lo, hi}}
}

func (d *domain) isUnbounded() bool { return d.usual != [2]float64{} || math.IsInf(d.hi-d.lo, 0) }

func (d *domain) isFreeArray() bool {
	return d.shape != scalar && math.IsInf(d.lo, -1) && math.IsInf(d.hi, 1)
}

func (d *domain) isChoice() bool { return d.labels != nil || d.values != nil }

func (d *domain) size() int {
	if d.shape == scalar {
		return 1
	}
	return d.rows * d.cols
}

// fit returns the member of the domain that is nearest to x.
func (d *domain) fit(x float64) float64 {
	if d.signs {
		return math.Copysign(1, x+0)
	}
	if d.integer {
		x = math.Round(x)
	}
	return min(max(x, d.lo), d.hi) + 0 // adding 0 turns −0 into 0
}

// simplest is the value toward which an entry shrinks.
func (d *domain) simplest() float64 {
	if !d.integer && d.lo > 0 {
		return d.fit(1)
	}
	return d.fit(0)
}

func (d *domain) String() string {
	switch {
	case d.labels != nil:
		return "one of " + strings.Join(d.labels, ", ")
	case d.values != nil:
		return "one of " + strings.Trim(strings.ReplaceAll(fmt.Sprint(d.values), " ", ", "), "[]")
	case d.shape != scalar:
		return fmt.Sprintf("an array of %d×%d entries", d.rows, d.cols)
	case d.integer:
		return fmt.Sprintf("an integer from %s to %s", formatNumber(d.lo), formatNumber(d.hi))
	}
	return fmt.Sprintf("a number from %s to %s", formatNumber(d.lo), formatNumber(d.hi))
}

// read converts v to entries of the domain, cropping or padding an array, and reports whether v was a member as it stood.
func (d *domain) read(v Value) (data []float64, member bool) {
	if d.isChoice() {
		index := slices.Index(d.labels, v.String())
		if d.values != nil && v.IsNumber() {
			index = slices.IndexFunc(d.values, func(value int) bool { return float64(value) == v.Data[0] })
		}
		return []float64{float64(max(index, 0))}, index >= 0
	}
	data = make([]float64, d.size())
	cols, givenCols := max(d.cols, 1), max(v.Cols, 1)
	member = len(v.Data) == len(data) && (givenCols == cols || len(data) == 0)
	for k := range data {
		if i, j := k/cols, k%cols; j < givenCols && i*givenCols+j < len(v.Data) {
			data[k] = d.fit(v.Data[i*givenCols+j])
			member = member && data[k] == v.Data[i*givenCols+j]
		} else {
			data[k] = d.simplest()
		}
	}
	return data, member
}

// A draw is one input of a case with its domain. Its data is never changed once drawn.
type draw struct {
	name string
	domain
	data []float64
}

func (d *draw) value() Value {
	switch {
	case d.labels != nil:
		return Text(d.labels[int(d.data[0])])
	case d.values != nil:
		return Number(float64(d.values[int(d.data[0])]))
	case d.shape == scalar:
		return Value{Data: d.data}
	case d.shape == list:
		return List(d.data)
	}
	return Value{Rows: d.rows, Cols: d.cols, Data: d.data}
}

func inputsOf(drawn []draw) Inputs {
	inputs := make(Inputs, len(drawn))
	for i := range drawn {
		inputs[i] = Input{drawn[i].name, drawn[i].value()}
	}
	return inputs
}

// edited returns a copy of drawn in which input i has other entries.
func edited(drawn []draw, i int, data ...float64) []draw {
	drawn = slices.Clone(drawn)
	drawn[i].data = data
	return drawn
}

// An origin says where the inputs of a case come from: pins first, then given, then the source.
// An input that none of them supplies takes its simplest value.
type origin struct {
	given Inputs
	// strict refuses a value that is missing or outside its domain, where otherwise one is made to fit.
	strict bool
	source source
	// stratum, if stratified, picks the combination of the exhaustive inputs.
	stratum    int
	stratified bool
	probe      *probe
	showing    bool
	// The first solved hypotheses with gaps have been steered into. If measuring is not 0, the case only collects
	// the gaps of that many.
	solved, measuring int
	// asked, if not nil, collects the hypotheses that could be dropped.
	asked map[string]bool
}

// replaying is the origin of a case that repeats inputs exactly, for a reader.
func replaying(inputs Inputs) origin { return origin{given: inputs, strict: true, showing: true} }

const pinInRange = "a pinned value is in range"

func (c *Case) draw(name string, d domain) []float64 {
	for i := range c.drawn {
		if c.drawn[i].name == name {
			panic(fmt.Sprintf("the input %q is drawn twice", name))
		}
	}
	if !(d.lo <= d.hi) {
		c.Discard("the range of " + name + " is not empty")
	}
	data, member := c.supply(name, &d)
	c.drawn = append(c.drawn, draw{name, d, data})
	if !member {
		c.Discard(pinInRange)
	}
	if c.origin.probe != nil && !d.integer {
		return c.origin.probe.perturbed(&d, data)
	}
	return data
}

func (c *Case) supply(name string, d *domain) (data []float64, member bool) {
	if text, pinned := c.run.Set[name]; pinned {
		return d.read(parsePin(text))
	}
	if v, given := c.origin.given.Get(name); given {
		data, member = d.read(v)
		return data, member || !c.origin.strict
	}
	if c.origin.strict {
		c.Discard("the input " + name + " is given")
	}
	if d.exhaustive && c.origin.stratified {
		options := int(d.hi) + 1
		index := c.origin.stratum / c.strata % options
		c.strata *= options
		return []float64{float64(index)}, true
	}
	if from := c.origin.source; from.inProperty {
		return drawNamed(from.rapid, name, d), true
	}
	data = make([]float64, d.size())
	c.origin.source.fill(d, data)
	return data, true
}

func parsePin(text string) Value {
	if x, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(x-x) {
		return Number(x)
	}
	var v Value
	if v.UnmarshalJSON([]byte(text)) == nil {
		return v
	}
	return Text(text)
}
