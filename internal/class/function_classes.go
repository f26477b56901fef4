package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// Functions is what the classes of functions have in common.
type Functions struct {
	Dimension int
	// Extremum keeps to those that have one.
	Extremum bool
	// Moderate keeps every scale near 1.
	Moderate bool
}

// Convexity holds the constants of convex functions. Those that are nil ask for nothing.
type Convexity[T any] struct{ Smooth, Strong, Lipschitz *T }

// The values of the factor "shape". Stored counterexamples name them.
const (
	linearShape, quadraticShape, huberShape, normShape, maxNormShape = "linear", "quadratic", "huber", "norm", "max norm"
	profileShape, piecesShape, conesShape, stepsShape, rampsShape    = "profile", "pieces", "cones", "steps", "steps and ramps"
	teethShape                                                       = "teeth"
)

// mostPieces interpolate the worst case of five steps. mostBends are those in one arm of a profile.
const mostPieces, mostBends, mostCones = 7, 4, 4

const negativeConstant = "its constant is negative"

type functionMaker[T any] struct {
	maker[T]
	Functions
	f *Function[T]
}

// start draws the shape of a function. Half of the functions then lie at the origin, where a structured input can meet them.
func start[T any](member domain.Member[T], class Functions, shapes ...string) (m functionMaker[T], shape string) {
	n := class.Dimension
	m = functionMaker[T]{maker[T]{member, class.Moderate}, class, &Function[T]{Algebra: member.Algebra, sign: member.One}}
	m.f.centre, m.f.tilt, m.f.direction = make([]T, n), make([]T, n), make([]T, n)
	if shape = m.option(".shape", shapes...); n == 1 && shape == piecesShape {
		shape = profileShape // which is as general there, and knows its kinks
	}
	if m.option(".place", "origin", "anywhere") == "anywhere" {
		m.f.centre, m.f.offset = m.List(".centre", n).Any().Data, m.List(".offset", 1).Any().Data[0]
	}
	return m, shape
}

func (m functionMaker[T]) tiltSome() {
	if !m.Extremum && m.option(".tilted", "no", "yes") == "yes" {
		m.f.tilt = m.List(".tilt", m.Dimension).Any().Data
	}
}

func (m functionMaker[T]) turnSome() {
	if !m.Extremum && m.option(".turned", "no", "yes") == "yes" {
		m.f.sign = m.Neg(m.One)
	}
}

func (m functionMaker[T]) point() {
	if m.f.direction[0] = m.One; m.Dimension > 1 {
		m.f.direction = m.List("", m.Dimension).UnitRows().Data
	}
}

// aim draws the direction of a profile, and returns the number of bends in each arm.
func (m functionMaker[T]) aim() int {
	m.point()
	return m.Number(".bends").Integer(1, mostBends)
}

func (m functionMaker[T]) curve(curvatures []T) {
	if m.f.form, m.f.body = quadratic, arith.Column(curvatures); m.Dimension > 1 {
		m.f.direction = m.List(".mirror", m.Dimension).Any().Data
	}
}

// Convex draws a convex function.
func Convex[T any](member domain.Member[T], class Functions, constants Convexity[T]) *Function[T] {
	shapes := []string{quadraticShape, normShape, maxNormShape, profileShape, piecesShape}
	if constants.Smooth != nil {
		shapes = []string{quadraticShape, huberShape, profileShape, piecesShape}
	}
	if constants.Lipschitz != nil {
		shapes = shapes[1:]
	}
	m, shape := start(member, class, shapes...)
	if constants.Strong != nil {
		arith.Require(m.Sign(*constants.Strong) >= 0, Empty+"strong is negative")
		m.f.ridge = *constants.Strong
	}
	if constants.Lipschitz != nil {
		m.requireMembers(m.Sign(*constants.Lipschitz) >= 0, negativeConstant)
		m.requireMembers(m.Sign(m.f.ridge) == 0, "no function is strongly convex and Lipschitz everywhere")
	}
	var curvature *T
	if constants.Smooth != nil {
		curvature = new(m.Sub(*constants.Smooth, m.f.ridge))
		m.requireMembers(m.Sign(*curvature) >= 0, "smooth is below strong, or negative")
	}
	if curvature == nil || m.Sign(*curvature) > 0 {
		m.convexCore(shape, curvature, constants.Lipschitz)
	}
	if constants.Lipschitz == nil {
		m.tiltSome()
	}
	return m.f
}

// Concave draws the negative of a convex function.
func Concave[T any](member domain.Member[T], class Functions, constants Convexity[T]) *Function[T] {
	f := Convex(member, class, constants)
	f.sign = f.Neg(f.sign)
	return f
}

// convexCore draws one that is least at 0, and keeps to a curvature and a slope where those are not nil.
func (m functionMaker[T]) convexCore(shape string, curvature, steepest *T) {
	f, unit := m.f, m.One
	capped := func(slope T) T { return slope }
	if steepest != nil {
		unit, capped = *steepest, func(slope T) T { return m.Min(slope, *steepest) }
	}
	if curvature != nil {
		unit, f.softness = *curvature, m.Quo(m.One, *curvature)
	}
	switch shape {
	case quadraticShape:
		if curvature == nil {
			m.curve(m.scales(".curvatures", m.Dimension))
		} else {
			m.curve(times(m.Algebra, unit, m.fractions(".curvatures", m.Dimension)))
		}
	case huberShape, normShape:
		f.form, f.slope = radial, capped(m.Mul(unit, m.scale(".slope")))
	case maxNormShape:
		f.form, f.slope = maxNorm, capped(m.Mul(unit, m.scale(".slope")))
	case profileShape:
		// Each arm starts with a rise of its slope, and stays straight between rises.
		bends := m.aim()
		rises, lengths, starts := m.scales(".rises", 2*bends), m.scales(".lengths", 2*bends), m.clamped(".flat", 2, 0, 1)
		var target T
		f.layOut(2*bends+1, func(row int, s *segment[T]) T {
			arm, index := row/(2*bends+1), row%(2*bends+1)
			if s.curvature = m.Zero; index == 0 {
				return starts[arm]
			} else if index%2 == 0 {
				s.slope = target
				return lengths[arm*bends+index/2-1]
			}
			if target = capped(m.Add(s.slope, m.Mul(unit, rises[arm*bends+index/2]))); curvature != nil {
				s.curvature = *curvature
			}
			return m.Mul(f.softness, m.Sub(target, s.slope))
		})
	case piecesShape:
		m.pieces(unit, steepest)
	}
}

func (m functionMaker[T]) pieces(unit T, steepest *T) {
	n, count := m.Dimension, m.Number(".pieces").Integer(1, mostPieces)
	slopes, depths := m.Table(".slopes", count, n).Any(), m.clamped(".depths", count, 0, 2)
	m.f.form, m.f.body = pieces, arith.NewMatrix[T](count, n+1)
	for i := range count {
		slope := times(m.Algebra, unit, slopes.Row(i))
		if steepest != nil {
			slope = times(m.Algebra, *steepest, intoBall(m.Algebra, slopes.Row(i)))
		}
		copy(m.f.body.Row(i), append(slope, m.Neg(m.Mul(unit, depths[i]))))
	}
	if m.Extremum { // the piece 0 lies above all others at 0
		m.f.body.Rows, m.f.body.Data = count+1, append(m.f.body.Data, make([]T, n+1)...)
	}
}

// Smooth draws a function whose gradient is Lipschitz with that constant.
func Smooth[T any](member domain.Member[T], class Functions, constant T) *Function[T] {
	m, shape := start(member, class, quadraticShape, huberShape, teethShape, profileShape, piecesShape)
	m.requireMembers(m.Sign(constant) >= 0, negativeConstant)
	switch {
	case m.Sign(constant) == 0:
	case shape == teethShape:
		// The gradient rises, and then falls and rises by turns.
		m.point()
		segments, lengths := 2*m.Number(".teeth").Integer(1, mostPieces)+1, m.scales(".lengths", 3)
		m.f.layOut(segments, func(row int, s *segment[T]) T {
			row %= segments
			s.curvature = m.Mul(constant, m.Int(1-row%2*2))
			return lengths[min(row, 1+row%2)]
		})
		if class.Extremum {
			m.f.findLowest()
		}
	case shape == profileShape:
		segments := m.aim() + 1
		curvatures, lengths := m.clamped(".curvatures", 2*segments, -1, 1), m.scales(".lengths", 2*segments)
		m.f.layOut(segments, func(row int, s *segment[T]) T {
			if s.curvature = m.Mul(constant, curvatures[row]); class.Extremum && (row+1)%segments == 0 {
				s.curvature = constant
			}
			return lengths[row]
		})
		if class.Extremum {
			m.f.findLowest()
		}
	case shape == huberShape || class.Extremum:
		m.convexCore(shape, &constant, nil)
		m.turnSome()
	case shape == quadraticShape:
		m.curve(times(m.Algebra, constant, m.clamped(".curvatures", m.Dimension, -1, 1)))
	default:
		m.convexCore(shape, new(m.Add(constant, constant)), nil)
		m.f.ridge = m.Neg(constant)
	}
	m.tiltSome()
	return m.f
}

// Lipschitz draws a function with that constant.
func Lipschitz[T any](member domain.Member[T], class Functions, constant T) *Function[T] {
	m, shape := start(member, class, linearShape, normShape, maxNormShape, teethShape, profileShape, conesShape, piecesShape)
	m.requireMembers(m.Sign(constant) >= 0, negativeConstant)
	switch shape {
	case linearShape:
		m.f.tilt = times(m.Algebra, constant, intoBall(m.Algebra, m.List(".tilt", m.Dimension).Any().Data))
		return m.f
	case profileShape:
		segments := m.aim() + 1
		slopes, lengths := m.clamped(".slopes", 2*segments, -1, 1), m.scales(".lengths", 2*segments)
		m.f.layOut(segments, func(row int, s *segment[T]) T {
			s.slope = m.Mul(constant, slopes[row])
			return lengths[row]
		})
		return m.f
	case conesShape, teethShape:
		m.cones(shape, m.One, constant)
	default:
		m.convexCore(shape, nil, &constant)
	}
	m.turnSome()
	return m.f
}

// Holder draws a function with |f(x) − f(y)| ≤ constant·‖x − y‖^power.
func Holder[T any](member domain.Member[T], class Functions, power, constant T) *Function[T] {
	arith.Require(member.Sign(power) > 0 && member.Compare(power, member.One) <= 0, Empty+"the exponent b must be above 0 and at most 1")
	m, shape := start(member, class, conesShape, teethShape)
	m.requireMembers(m.Sign(constant) >= 0, negativeConstant)
	m.cones(shape, power, constant)
	m.turnSome()
	return m.f
}

// cones can take any values that the class allows at their apexes. The first has its own at 0. Teeth vanish on a whole grid.
func (m functionMaker[T]) cones(shape string, power, constant T) {
	n, f := m.Dimension, m.f
	if f.power, f.slope = power, constant; shape == teethShape {
		m.point()
		f.form, f.body = teeth, arith.Column(m.scales(".period", 1))
		return
	}
	count := m.Number(".cones").Integer(1, mostCones)
	f.form, f.body = cones, arith.NewMatrix[T](count, n+1)
	if count == 1 {
		return
	}
	apexes, heights := m.Table(".apexes", count-1, n).Any(), m.List(".heights", count-1).Any().Data
	for i, height := range heights {
		copy(f.body.Row(i+1), append(slices.Clone(apexes.Row(i)), m.Mul(constant, height)))
	}
}

// Increasing draws a function of one number that never falls.
func Increasing[T any](member domain.Member[T], moderate bool) *Function[T] {
	m, shape := start(member, Functions{Dimension: 1, Moderate: moderate}, linearShape, stepsShape, rampsShape)
	size := m.scale(".size")
	if shape == linearShape {
		m.f.tilt[0] = size
		return m.f
	}
	segments := m.aim()
	jumps, lengths, slopes := m.clamped(".jumps", 2*segments, 0, 1), m.scales(".lengths", 2*segments), make([]T, 2*segments)
	if shape == rampsShape {
		slopes = m.clamped(".slopes", 2*segments, 0, 1)
	}
	m.f.layOut(segments, func(row int, s *segment[T]) T {
		outward := m.Mul(size, m.Int(1-2*(row/segments)))
		s.value, s.slope = m.Add(s.value, m.Mul(outward, jumps[row])), m.Mul(outward, slopes[row])
		return lengths[row]
	})
	return m.f
}
