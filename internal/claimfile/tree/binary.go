package tree

import "math/big"

// Binary applies an operator to two values of one shape, either of which may instead be a number.
func Binary(f Function, a, b *Expr) *Expr {
	if folded := fold(f, a, b); folded != nil {
		return Rational(folded)
	}
	if f == Power && b.Is(1) {
		return a
	}
	power, wholePower := b.Whole()
	if f == Power && wholePower && power%2 == 0 && a.Applies(Frobenius) {
		squared := CallOf(SumOfSquares, Scalar, a.Args[0]).Raised(2) // no square root, so it stays exact
		return Binary(Power, squared, Integer(power/2))
	}
	shape := a.Shape
	if shape.IsScalar() {
		shape = b.Shape
	}
	e := (&Expr{Op: Entrywise, Function: f, Shape: shape, Args: []*Expr{a, b}, Fractional: a.Fractional || b.Fractional}).Inherit()
	polynomial := func(print uint64) *Expr {
		e.Print, e.Opaque = print, a.Opaque || b.Opaque
		return e
	}
	switch {
	case f == Add:
		return polynomial(a.Print + b.Print).LinearIn(2)
	case f == Subtract:
		return polynomial(a.Print - b.Print).LinearIn(2)
	case f == Multiply:
		return polynomial(a.Print * b.Print).Bilinear()
	case f == Divide:
		return e.LinearIn(1)
	case f == Power && b.Is(2):
		return polynomial(a.Print * a.Print).Raised(2)
	case f == Power && wholePower:
		return e.Raised(power)
	}
	return e
}

// fold does arithmetic on constants of modest size, and returns nil for the rest.
func fold(f Function, a, b *Expr) *big.Rat {
	if a.Op != Constant || b.Op != Constant {
		return nil
	}
	const modest = 512 // bits
	bits := func(x *big.Rat) int { return x.Num().BitLen() + x.Denom().BitLen() }
	power, wholePower := b.Whole()
	switch x, y := a.Value, b.Value; {
	case bits(x)+bits(y) > modest:
	case f == Add:
		return new(big.Rat).Add(x, y)
	case f == Subtract:
		return new(big.Rat).Sub(x, y)
	case f == Multiply:
		return new(big.Rat).Mul(x, y)
	case f == Divide && y.Sign() != 0:
		return new(big.Rat).Quo(x, y)
	case f == Power && wholePower && 0 <= power && power <= modest/int64(bits(x)):
		return new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), y.Num(), nil), new(big.Int).Exp(x.Denom(), y.Num(), nil))
	}
	return nil
}
