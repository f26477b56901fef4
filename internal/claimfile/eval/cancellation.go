package eval

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// roundingOfTerms is the error of an integrand, relative to the terms that cancel in it.
const roundingOfTerms = 0x1p-48

// cancellation compiles the error of a number that may be all rounding, as log(p/q) is where p and q agree.
func cancellation(p *Program[float64], e *tree.Expr) func(*Frame[float64]) float64 {
	terms := sizeOfTerms(e, 12)
	if terms == nil {
		return func(*Frame[float64]) float64 { return 0 }
	}
	code := p.number(terms)
	return func(f *Frame[float64]) (size float64) {
		if arith.Try(func() { size = code(f) }) != nil || !(size <= math.MaxFloat64) {
			return 0
		}
		return roundingOfTerms * size
	}
}

// sizeOfTerms returns how large a number would be if nothing in it cancelled, or nil if nothing can. It looks only so deep.
func sizeOfTerms(e *tree.Expr, depth int) *tree.Expr {
	if depth == 0 || !e.Shape.IsScalar() || e.Op != tree.Entrywise {
		return nil
	}
	sizes, cancels := make([]*tree.Expr, len(e.Args)), false
	for i, arg := range e.Args {
		if sizes[i] = sizeOfTerms(arg, depth-1); sizes[i] == nil {
			sizes[i] = tree.Unary(tree.Abs, arg)
		} else {
			cancels = true
		}
	}
	switch {
	case e.Applies(tree.Add, tree.Subtract):
		return tree.Binary(tree.Add, sizes[0], sizes[1])
	case e.Applies(tree.Log):
		return tree.Binary(tree.Add, tree.Unary(tree.Abs, e), tree.One)
	case cancels && e.Applies(tree.Multiply):
		return tree.Binary(tree.Multiply, sizes[0], sizes[1])
	case cancels && e.Applies(tree.Abs):
		return sizes[0]
	}
	return nil
}
