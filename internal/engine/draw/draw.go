package draw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

type shape int

const (
	ScalarShape shape = iota
	ListShape
	MatrixShape
)

// A Domain is the set from which one input is drawn. A choice is an index into labels or values.
type Domain struct {
	Shape       shape
	Rows, Cols  int
	Lo, Hi      float64
	Integer     bool
	Logarithmic bool
	Signs       bool
	// usual is where most draws of an unbounded positive number lie.
	usual [2]float64
	// fill, if not nil, draws from the law of a random variable.
	fill func(*rand.Rand, []float64)
	// endless integers have no upper end. Only a ray goes far among them.
	endless bool
	// opaque integers are seeds: their neighbours are no closer than any other value.
	opaque     bool
	Exhaustive bool
	labels     []string
	values     []int
	// costly, if not nil, was left out of the values.
	costly *costlyValue
}

func ChoiceAmong(labels []string, values []int) Domain {
	return Domain{Hi: float64(len(labels) + len(values) - 1), Integer: true, labels: labels, values: values}
}

func Positives(s shape, n int, lo, hi float64) Domain {
	const extreme = 1e300
	return Domain{Shape: s, Rows: n, Cols: min(n, 1), Lo: 1 / extreme, Hi: extreme, Logarithmic: true, usual: [2]float64{lo, hi}}
}

func (d *Domain) isUnbounded() bool { return d.usual != [2]float64{} || math.IsInf(d.Hi-d.Lo, 0) }

func (d *Domain) IsFreeArray() bool {
	return d.Shape != ScalarShape && math.IsInf(d.Lo, -1) && math.IsInf(d.Hi, 1)
}

func (d *Domain) isChoice() bool { return d.labels != nil || d.values != nil }

func (d *Domain) size() int {
	if d.Shape == ScalarShape {
		return 1
	}
	return d.Rows * d.Cols
}

// Fit returns the member of the domain that is nearest to x.
func (d *Domain) Fit(x float64) float64 {
	if d.Signs {
		return math.Copysign(1, x+0)
	}
	if d.Integer {
		x = math.Round(x)
	}
	return min(max(x, d.Lo), d.Hi) + 0 // adding 0 turns −0 into 0
}

// simplest is the value toward which an entry shrinks.
func (d *Domain) simplest() float64 {
	if !d.Integer && d.Lo > 0 {
		return d.Fit(1)
	}
	return d.Fit(0)
}

func (d *Domain) String() string {
	switch {
	case d.labels != nil:
		return "one of " + strings.Join(d.labels, ", ")
	case d.values != nil:
		return "one of " + strings.Trim(strings.ReplaceAll(fmt.Sprint(d.values), " ", ", "), "[]")
	case d.Shape != ScalarShape:
		return fmt.Sprintf("an array of %d×%d entries", d.Rows, d.Cols)
	case d.Integer:
		return fmt.Sprintf("an integer from %s to %s", evidence.FormatNumber(d.Lo), evidence.FormatNumber(d.Hi))
	}
	return fmt.Sprintf("a number from %s to %s", evidence.FormatNumber(d.Lo), evidence.FormatNumber(d.Hi))
}

// read converts v to entries of the domain, cropping or padding an array, and reports whether v was a member as it stood.
func (d *Domain) read(v evidence.Value) (data []float64, member bool) {
	if d.isChoice() {
		index := slices.Index(d.labels, v.String())
		if d.values != nil && v.IsNumber() {
			index = slices.IndexFunc(d.values, func(value int) bool { return float64(value) == v.Data[0] })
		}
		return []float64{float64(max(index, 0))}, index >= 0
	}
	data = make([]float64, d.size())
	cols, givenCols := max(d.Cols, 1), max(v.Cols, 1)
	member = len(v.Data) == len(data) && (givenCols == cols || len(data) == 0)
	for k := range data {
		if i, j := k/cols, k%cols; j < givenCols && i*givenCols+j < len(v.Data) {
			data[k] = d.Fit(v.Data[i*givenCols+j])
			member = member && data[k] == v.Data[i*givenCols+j]
		} else {
			data[k] = d.simplest()
		}
	}
	return data, member
}

// A Input is one input of a case with its domain. Its data is never changed once drawn.
type Input struct {
	Name string
	Domain
	Data []float64
}

func (d *Input) value() evidence.Value {
	switch {
	case d.labels != nil:
		return evidence.Text(d.labels[int(d.Data[0])])
	case d.values != nil:
		return evidence.Number(float64(d.values[int(d.Data[0])]))
	case d.Shape == ScalarShape:
		return evidence.Value{Data: d.Data}
	case d.Shape == ListShape:
		return evidence.List(d.Data)
	}
	return evidence.Value{Rows: d.Rows, Cols: d.Cols, Data: d.Data}
}

func InputsOf(drawn []Input) evidence.Inputs {
	inputs := make(evidence.Inputs, len(drawn))
	for i := range drawn {
		inputs[i] = evidence.Input{Name: drawn[i].Name, Value: drawn[i].value()}
	}
	return inputs
}

// edited returns a copy of drawn in which input i has other entries.
func edited(drawn []Input, i int, data ...float64) []Input {
	drawn = slices.Clone(drawn)
	drawn[i].Data = data
	return drawn
}

// An Origin says where the inputs of a case come from: pins first, then given, then the source.
// An input that none of them supplies takes its simplest value.
type Origin struct {
	Given evidence.Inputs
	// strict refuses a value that is missing or outside its domain, where otherwise one is made to fit.
	strict bool
	Source Source
	// Stratum, if stratified, picks the combination of the exhaustive inputs.
	Stratum    int
	Stratified bool
	probe      *Probe
	showing    bool
	// The first solved hypotheses with gaps have been steered into. If measuring is not 0, the case only collects
	// the gaps of that many.
	solved, measuring int
	// Effort, if not 0, is that of the run, for the choices that depend on it.
	Effort float64
	// Asked, if not nil, collects the hypotheses that could be dropped.
	Asked map[string]bool
	// Caller, if not nil, answers the calls to code under test.
	Caller external.Caller
}

// Replaying is the origin of a case that repeats inputs exactly, for a reader.
func Replaying(inputs evidence.Inputs) Origin {
	return Origin{Given: inputs, strict: true, showing: true}
}

const pinInRange = "a pinned value is in range"

func (c *Case) Draw(name string, d Domain) []float64 {
	for i := range c.drawn {
		if c.drawn[i].Name == name {
			panic(fmt.Sprintf("the input %q is drawn twice", name))
		}
	}
	if !(d.Lo <= d.Hi) {
		c.Discard("the range of " + name + " is not empty")
	}
	data, member := c.supply(name, &d)
	c.drawn = append(c.drawn, Input{name, d, data})
	if !member {
		c.Discard(pinInRange)
	}
	if c.origin.probe != nil && !d.Integer {
		return c.origin.probe.perturbed(&d, data)
	}
	return data
}

func (c *Case) supply(name string, d *Domain) (data []float64, member bool) {
	if text, pinned := c.dealer.pins[name]; pinned {
		return d.read(parsePin(text))
	}
	if v, given := c.origin.Given.Get(name); given {
		data, member = d.read(v)
		return data, member || !c.origin.strict
	}
	if c.origin.strict {
		c.Discard("the input " + name + " is given")
	}
	if d.Exhaustive && c.origin.Stratified {
		options := int(d.Hi) + 1
		index := c.origin.Stratum / c.strata % options
		c.strata *= options
		return []float64{float64(index)}, true
	}
	if from := c.origin.Source; from.InProperty {
		return drawNamed(from.Rapid, name, d), true
	}
	if c.origin.Source.Ray != nil && float64(d.Rows)*float64(d.Cols) > mostOnARay {
		c.OutOfRange(TooCostly)
	}
	data = make([]float64, d.size())
	if from := c.origin.Source; from.Ray == nil {
		from.fill(d, data)
	} else if !from.Ray.fill(name, from.Stage, d, data) {
		c.OutOfRange("too near to an end")
	}
	return data, true
}

func parsePin(text string) evidence.Value {
	if x, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(x-x) {
		return evidence.Number(x)
	}
	var v evidence.Value
	if v.UnmarshalJSON([]byte(text)) == nil {
		return v
	}
	return evidence.Text(text)
}

func Movable(d Input) bool { return !d.Integer && len(d.Data) > 0 && d.Lo < d.Hi }

// IsRange reports whether an input is made of integers whose order means something, and too many to try in turn.
func (d *Input) IsRange() bool {
	const few = 16
	return d.Integer && !d.opaque && !d.isChoice() && len(d.Data) > 0 && d.Hi-d.Lo > few
}
