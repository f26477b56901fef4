package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A form is the kind of a function's core.
type form int

const (
	flat      form = iota
	quadratic      // the curvatures of the body, on axes that are mirrored in the direction
	radial         // slope·‖z‖, rounded off into Huber's function
	maxNorm        // slope·max|zᵢ|
	profile        // piecewise quadratic along the direction
	pieces         // the largest of some affine functions, rounded off
	teeth          // slope·(the distance along the direction to a multiple of the period)^power
	cones          // the least of some heights + slope·‖z − apex‖^power
)

// A Function is offset + tilt·z + sign·(core(z) + ridge·‖z‖²/2), where z is the way from its centre.
type Function[T any] struct {
	*arith.Algebra[T]
	form                    form
	sign, ridge, offset     T
	slope, power            T
	softness                T // the reciprocal of the curvature by which kinks are rounded off, or 0
	lowest                  T // how far along the direction the core is least
	centre, tilt, direction []T
	body                    arith.Matrix[T]
	// way is room for z, and valueOnly spares the core its gradient. So a function serves one evaluation at a time.
	way       []T
	valueOnly bool
}

// Table is what [ReadFunction] reads.
func (f *Function[T]) Table() []T {
	head := []T{f.Int(int(f.form)), f.Int(len(f.centre)), f.sign, f.ridge, f.offset, f.slope, f.power, f.softness, f.lowest}
	return slices.Concat(head, f.centre, f.tilt, f.direction, []T{f.Int(f.body.Cols)}, f.body.Data)
}

// ReadFunction shares the table's memory.
func ReadFunction[T any](al *arith.Algebra[T], table []T) Function[T] {
	r := reader[T]{al, table}
	f := Function[T]{Algebra: al, form: form(r.whole())}
	n := r.whole()
	f.sign, f.ridge, f.offset, f.slope, f.power, f.softness, f.lowest = r.number(), r.number(), r.number(), r.number(), r.number(), r.number(), r.number()
	f.centre, f.tilt, f.direction, f.body = r.list(n), r.list(n), r.list(n), r.matrix()
	return f
}

// Dimension is the length of an argument.
func (f *Function[T]) Dimension() int { return len(f.centre) }

// from starts an evaluation, and returns the way from the centre to x.
func (f *Function[T]) from(x []T, valueOnly bool) []T {
	f.way, f.valueOnly = f.way[:0], valueOnly
	for i, centre := range f.centre {
		f.way = append(f.way, f.Sub(x[i], centre))
	}
	return f.way
}

// gradientAlong is c times a way, if a gradient is wanted.
func (f *Function[T]) gradientAlong(c T, way []T) []T {
	if f.valueOnly {
		return nil
	}
	return times(f.Algebra, c, way)
}

// At returns the value at a point.
func (f *Function[T]) At(x []T) T {
	z := f.from(x, true)
	core, _ := f.core(z)
	return f.Add(f.Add(f.offset, f.Dot(f.tilt, z)), f.Mul(f.sign, f.Add(core, f.Mul(f.Mul(f.Half, f.ridge), f.Dot(z, z)))))
}

// Gradient is, at a kink, that of one of the pieces which meet there.
func (f *Function[T]) Gradient(x []T) []T {
	z := f.from(x, false)
	_, gradient := f.core(z)
	return plusTimes(f.Algebra, f.tilt, f.sign, plusTimes(f.Algebra, gradient, f.ridge, z))
}

// Extremum is a minimiser, or a maximiser of a concave function, if its class asked for one.
func (f *Function[T]) Extremum() []T { return plusTimes(f.Algebra, f.centre, f.lowest, f.direction) }

func (f *Function[T]) core(z []T) (value T, gradient []T) {
	//exhaustive:enforce
	switch f.form {
	case quadratic:
		gradient = f.mirrored(arith.Zip(arith.Column(f.mirrored(z)), arith.Column(f.body.Data), f.Mul).Data)
		return f.Mul(f.Half, f.Dot(z, gradient)), gradient
	case radial:
		return f.radial(z)
	case maxNorm:
		return f.maxNorm(z)
	case profile:
		value, slope := f.along(f.Dot(f.direction, z))
		return value, f.gradientAlong(slope, f.direction)
	case pieces:
		return f.envelope(z)
	case teeth:
		return f.teeth(z)
	case cones:
		return f.cones(z)
	case flat:
	}
	return f.Zero, f.gradientAlong(f.Zero, z)
}

func (f *Function[T]) mirrored(z []T) []T {
	square := f.Dot(f.direction, f.direction)
	if sign(f.Algebra, square) == 0 {
		return z
	}
	return plusTimes(f.Algebra, z, f.Quo(f.Mul(f.Int(-2), f.Dot(f.direction, z)), square), f.direction)
}

func (f *Function[T]) radial(z []T) (T, []T) {
	radius, knee := length(f.Algebra, z), f.Mul(f.slope, f.softness)
	switch {
	case exceeds(f.Algebra, radius, knee):
		return f.Mul(f.slope, f.Sub(radius, f.Mul(f.Half, knee))), f.gradientAlong(f.Quo(f.slope, radius), z)
	case sign(f.Algebra, knee) == 0:
		return f.Zero, f.gradientAlong(f.Zero, z)
	}
	curvature := f.Quo(f.One, f.softness)
	return f.Mul(f.Mul(f.Half, curvature), f.Dot(z, z)), f.gradientAlong(curvature, z)
}

func (f *Function[T]) maxNorm(z []T) (value T, gradient []T) {
	at := 0
	for i := range z {
		if exceeds(f.Algebra, length(f.Algebra, z[i:i+1]), length(f.Algebra, z[at:at+1])) {
			at = i
		}
	}
	gradient = make([]T, len(z))
	gradient[at] = f.Mul(f.Int(sign(f.Algebra, z[at])), f.slope)
	return f.Mul(gradient[at], z[at]), gradient
}

// cone is the one of a row of the body, which holds an apex and a height.
func (f *Function[T]) cone(row int, z []T) (value T, gradient []T) {
	rise, gradient := f.rise(minus(f.Algebra, z, f.body.Row(row)[:len(z)]))
	return f.Add(f.body.At(row, len(z)), rise), gradient
}

// rise is slope·‖way‖^power.
func (f *Function[T]) rise(way []T) (value T, gradient []T) {
	radius := length(f.Algebra, way)
	if sign(f.Algebra, radius) == 0 {
		return f.Zero, f.gradientAlong(f.Zero, way)
	}
	value = f.Mul(f.slope, f.Power(radius, f.power))
	return value, f.gradientAlong(f.Quo(f.Quo(f.Mul(f.power, value), radius), radius), way)
}

// teeth have their period as the one entry of the body.
func (f *Function[T]) teeth(z []T) (value T, gradient []T) {
	u, period := f.Dot(f.direction, z), f.body.Data[0]
	nearest := f.Floor(f.Value(f.Add(f.Quo(u, period), f.Half)))
	value, gradient = f.rise([]T{f.Sub(u, f.Mul(nearest, period))})
	if gradient != nil {
		gradient = times(f.Algebra, gradient[0], f.direction)
	}
	return value, gradient
}

func (f *Function[T]) cones(z []T) (value T, gradient []T) {
	for row := range f.body.Rows {
		if v, g := f.cone(row, z); row == 0 || exceeds(f.Algebra, value, v) {
			value, gradient = v, g
		}
	}
	return value, gradient
}

// Bends lists quantities of which one changes sign wherever a function of one number is not smooth.
func (f *Function[T]) Bends(x T) (bends []T) {
	z := f.Sub(x, f.centre[0])
	//exhaustive:enforce
	switch f.form {
	case radial, maxNorm:
		knee := f.Mul(f.slope, f.softness)
		return []T{f.Sub(z, knee), f.Add(z, knee)}
	case profile:
		for row := range f.body.Rows {
			if side := f.sideOf(row); row > 0 {
				bends = append(bends, f.Sub(f.Mul(f.direction[0], z), f.Mul(f.Int(side), f.segment(row).start)))
			}
		}
	case teeth:
		phase := f.Quo(f.Mul(f.Pi(), z), f.body.Data[0])
		return []T{f.Sin(phase), f.Cos(phase)}
	case cones:
		for row := range f.body.Rows {
			bends = append(bends, f.Sub(z, f.body.At(row, 0)))
			value, _ := f.cone(row, []T{z})
			for earlier := range row {
				other, _ := f.cone(earlier, []T{z})
				bends = append(bends, f.Sub(value, other))
			}
		}
	case flat, quadratic, pieces: // pieces are drawn in higher dimensions only
	}
	return bends
}
