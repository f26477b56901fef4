package arith

// An Elementary function is one that every arithmetic supplies for itself. All others are written once, in terms of these.
type Elementary int

// The elementary functions.
const (
	Exp Elementary = iota
	Log
	Sin
	Cos
	Atan
	Tanh
	Erfc
	Gamma
	LogGamma
	Floor
	Elementaries // how many there are
)

func (al *Algebra[T]) Exp(x T) T  { return al.elementary[Exp](x) }
func (al *Algebra[T]) Sin(x T) T  { return al.elementary[Sin](x) }
func (al *Algebra[T]) Cos(x T) T  { return al.elementary[Cos](x) }
func (al *Algebra[T]) Atan(x T) T { return al.elementary[Atan](x) }
func (al *Algebra[T]) Tanh(x T) T { return al.elementary[Tanh](x) }
func (al *Algebra[T]) Erfc(x T) T { return al.elementary[Erfc](x) }

// Root is the square root of a number that may be negative, where it is undefined.
func (al *Algebra[T]) Root(x T) T {
	Require(al.Sign(x) >= 0, "square root of a negative number")
	return al.Sqrt(x)
}

// Log is undefined unless x is positive.
func (al *Algebra[T]) Log(x T) T {
	Require(al.Sign(x) >= 0, "logarithm of a negative number")
	al.RequireNonzero(x, "logarithm of zero")
	return al.elementary[Log](x)
}

// Gamma is undefined at its poles.
func (al *Algebra[T]) Gamma(x T) T { return al.elementary[Gamma](al.OffPoles(x)) }

// LogGamma is log |Γ(x)|.
func (al *Algebra[T]) LogGamma(x T) T { return al.elementary[LogGamma](al.OffPoles(x)) }

// Polygamma is the derivative of order k + 1 of log |Γ(x)|.
func (al *Algebra[T]) Polygamma(k int, x T) T {
	return al.Mul(al.Factorial(al.Int(k+1)), al.LogGammaTerm(al.OffPoles(x), k+1))
}

// Factorial is Γ(x + 1).
func (al *Algebra[T]) Factorial(x T) T { return al.Gamma(al.Add(x, al.One)) }

// OffPoles passes on a number at which the gamma function has a value.
func (al *Algebra[T]) OffPoles(x T) T {
	n, whole := al.Whole(x)
	Require(!whole || n > 0, "pole of the gamma function")
	return x
}
