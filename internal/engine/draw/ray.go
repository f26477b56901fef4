package draw

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mathext"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Ray is a family of cases, one for each stage from 1 on. Some inputs move toward an end of their range like a power
// of the stage, and the others stay near 1, so that whatever is going to happen sets in early.
type Ray struct {
	courses map[string]Course
	// seed invents the course of an input that has none yet.
	seed uint64
}

// TooCostly is why a case far along a ray is out of range. It is so before it draws an array of more than mostOnARay entries.
const TooCostly, mostOnARay = "too costly", 1 << 17

// A Heading is where an input goes.
type Heading int

// An array goes to its lower end, which is 0 if it has none, or upward.
const (
	Staying Heading = iota
	ToLower
	ToUpper
	ToZero
)

// A Part is that of an array which moves.
type Part int

// The parts. Those of a matrix are columns.
const (
	Whole Part = iota
	First
	AllButFirst
	Last
	parts
)

// A Course is that of one input.
type Course struct {
	Heading Heading
	// It moves like that power of the stage, or of its logarithm if it is Slow.
	Power float64
	Slow  bool
	Part  Part
	// Start, from 0 to 1, is its place at the first stage. Style picks a pattern, a sign or a way to follow a range that moves.
	Start float64
	Style int
}

// Endless is the domain of an integer with no upper end.
func Endless(lo int) Domain {
	return Domain{Lo: float64(lo), Hi: 1 << 53, Integer: true, endless: true}
}

// NewRay returns one along which nothing moves.
func NewRay(seed uint64) *Ray { return &Ray{map[string]Course{}, seed} }

// RandomCourse stays where it starts, which is at an end half of the time.
func RandomCourse(rng *rand.Rand) Course {
	return Course{Start: []float64{0, 1, 0.05 + 0.9*rng.Float64(), 0.05 + 0.9*rng.Float64()}[rng.IntN(4)], Style: rng.IntN(1 << 20)}
}

// Course is that of an input.
func (r *Ray) Course(name string) Course {
	course, known := r.courses[name]
	if !known {
		seed := r.seed
		for _, letter := range name {
			seed = Mix(seed, uint64(letter))
		}
		course = RandomCourse(NewRand(seed))
		r.courses[name] = course
	}
	return course
}

// With returns a ray that differs in one course.
func (r *Ray) With(name string, course Course) *Ray {
	other := &Ray{maps.Clone(r.courses), r.seed}
	other.courses[name] = course
	return other
}

const courseSuffix = ".course"

// Record writes down the courses of some inputs.
func (r *Ray) Record(drawn []Input) (record evidence.Inputs) {
	for _, d := range drawn {
		c, slow := r.Course(d.Name), 0.0
		if c.Slow {
			slow = 1
		}
		record = append(record, evidence.Input{Name: d.Name + courseSuffix, Value: evidence.List([]float64{float64(c.Heading), c.Power, slow, float64(c.Part), c.Start, float64(c.Style)})})
	}
	return record
}

// RecordedRay returns nil if there is no record among the inputs.
func RecordedRay(inputs evidence.Inputs) *Ray {
	r := NewRay(0)
	for _, input := range inputs {
		if name, isCourse := strings.CutSuffix(input.Name, courseSuffix); isCourse && len(input.Value.Data) == 6 {
			x := input.Value.Data
			r.courses[name] = Course{Heading(x[0]), x[1], x[2] != 0, Part(x[3]), min(max(x[4], 0), 1), int(math.Abs(x[5]))}
		}
	}
	if len(r.courses) == 0 {
		return nil
	}
	return r
}

// Headings lists where an input can go without arriving.
func (d *Input) Headings() []Heading {
	switch {
	case d.endless:
		return []Heading{ToUpper}
	case !Movable(*d):
		return nil
	case d.Shape != ScalarShape && d.isUnbounded():
		return []Heading{ToLower, ToUpper}
	case d.Shape != ScalarShape:
		return []Heading{ToLower}
	case d.Lo < 0 && d.Hi > 0:
		return []Heading{ToLower, ToUpper, ToZero}
	}
	return []Heading{ToLower, ToUpper}
}

// IsEndless reports whether it is an integer with no upper end.
func (d *Domain) IsEndless() bool { return d.endless && d.Shape == ScalarShape }

// Ends are those of the range. That of a positive number is open, so float64 cuts it short.
func (d *Domain) Ends() (low, high float64) {
	if d.usual != [2]float64{} {
		return 0, math.Inf(1)
	}
	return d.Lo, d.Hi
}

// Aim is the point that a number heads for.
func (c Course) Aim(d *Domain) float64 {
	low, high := d.Ends()
	return map[Heading]float64{ToLower: low, ToUpper: high}[c.Heading]
}

// RandomPart returns one of an array.
func RandomPart(rng *rand.Rand) Part { return Part(max(rng.IntN(int(parts)+1)-1, 0)) }

func (c Course) factor(stage float64) float64 {
	if c.Heading == Staying {
		return 1
	} else if c.Slow {
		stage = 1 + math.Log(stage)
	}
	return math.Pow(stage, c.Power)
}

// nearOne is from 1/4 to 4, and 1 at the Start 1.
func (c Course) nearOne() float64 {
	if c.Start == 0 || c.Start == 1 {
		return 1
	}
	return math.Pow(4, 2*c.Start-1)
}

// fill reports false if float64 cannot tell the stage from the end that it heads for.
func (r *Ray) fill(name string, stage float64, d *Domain, data []float64) (resolved bool) {
	c := r.Course(name)
	switch {
	case d.Shape != ScalarShape:
		c.fillArray(stage, d, data)
	case d.Integer:
		data[0] = c.integer(stage, d)
		return data[0] <= d.Hi
	default:
		data[0], resolved = c.real(stage, d)
		return resolved && d.Fit(data[0]) == data[0]
	}
	return true
}

func (c Course) integer(stage float64, d *Domain) float64 {
	width := d.Hi - d.Lo
	switch {
	case d.endless:
		first := 1 + math.Floor(4*c.Start*c.Start*float64(c.Style%2))
		way := first * (c.factor(stage) - 1)
		if way > 16 { // it keeps its parity, so that a statement which turns on that stays on one side
			return d.Lo + first - 1 + 2*math.Round(way/2)
		}
		return d.Lo + first - 1 + math.Round(way)
	case d.isChoice() || d.opaque:
		return d.Lo + math.Mod(float64(c.Style), width+1)
	}
	// Where the range moves with another input, this one keeps to an end, to a root of the width, or to a share of it.
	offset := []float64{min(1, width), math.Floor(math.Sqrt(width))}[c.Style/4%2]
	if c.Style%4 >= 2 || c.Start == 0 || c.Start == 1 {
		return d.Fit(d.Lo - 0.5 + c.Start*(width+1))
	}
	return []float64{d.Lo + offset, d.Hi - offset}[c.Style%2]
}

func (c Course) real(stage float64, d *Domain) (x float64, resolved bool) {
	const leastGap = 0x1p-42
	low, high := d.Ends()
	start, size := low+c.Start*(high-low), c.nearOne()
	if c.Start == 0 && c.Heading == Staying && !d.Logarithmic && math.IsInf(high-low, 0) {
		size = 0
	}
	switch {
	case c.Start == 1 && !math.IsInf(high-low, 0):
		start = high
	case math.IsInf(low, 0) && math.IsInf(high, 0):
		start = size * float64(1-2*(c.Style%2))
	case math.IsInf(high, 0):
		start = low + size
	case math.IsInf(low, 0):
		start = high - size
	}
	aim := c.Aim(d)
	switch {
	case c.Heading == Staying:
		return start, true
	case math.IsInf(aim, 0):
		return start + math.Copysign(size, aim)*(c.factor(stage)-1), true
	case start == aim && aim == low:
		start += min((high-low)/2, 1)
	case start == aim:
		start -= min((aim-low)/2, 1)
	}
	gap := (start - aim) / c.factor(stage)
	return aim + gap, math.Abs(gap) >= leastGap*math.Abs(aim)
}

// pattern is an entry of an array that looks the same at every size.
func (c Course) pattern(row, col int, isList bool) float64 {
	const patterns = 12
	onDiagonal := 0.0
	if row == col || isList {
		onDiagonal = 1
	}
	switch c.Style % patterns {
	case 0, 1:
		return onDiagonal
	case 2:
		return 1
	case 3:
		return float64(max(1-row-col, 0))
	case 4:
		return onDiagonal / math.Sqrt(float64(row+1))
	case 5:
		return onDiagonal / float64(row+1)
	case 6:
		return onDiagonal * float64(1-2*(row%2))
	case 7:
		return float64(min(max(row-col+1, 0), 1))
	}
	return mathext.NormalQuantile((float64(Mix(uint64(c.Style), uint64(row), uint64(col))>>12) + 0.5) * 0x1p-52)
}

func (c Course) fillArray(stage float64, d *Domain, data []float64) {
	low, high := d.Ends()
	factor := c.factor(stage)
	if c.Heading == ToLower {
		factor = 1 / factor
	}
	for k := range data {
		row, col := k/d.Cols, k%d.Cols
		index, count := col, d.Cols
		if d.Cols == 1 {
			index, count = row, d.Rows
		}
		x := c.nearOne() * c.pattern(row, col, d.Cols == 1)
		if d.Logarithmic {
			x = min(max(math.Abs(x), 1/float64(4*d.Rows)), 4)
		}
		if slices.Contains([]bool{c.Part == Whole, c.Part == First && index == 0, c.Part == AllButFirst && index > 0, c.Part == Last && index == count-1}, true) {
			x *= factor
		}
		switch {
		case d.Signs || math.IsInf(low, 0) && math.IsInf(high, 0):
		case math.IsInf(low, 0):
			x = high - math.Abs(x)
		case math.IsInf(high, 0) || d.endless:
			x = low + math.Abs(x)
		default:
			x = low + math.Abs(x)*(high-low)
		}
		data[k] = d.Fit(x)
	}
}
