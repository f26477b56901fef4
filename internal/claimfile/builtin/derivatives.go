package builtin

import "github.com/lemmacheck/lemmacheck/internal/claimfile/tree"

// A Derivative takes an expression and the name of a variable, or else the name of a function and a point.
type Derivative struct {
	Name, Manual string
	Partial      tree.Partial
	// Of says what may be differentiated, and At in what: a Number, a Vector or any Matrix.
	Of, At Kind
	Shape  func(of, at tree.Shape) tree.Shape
}

var derivatives = []Derivative{
	{
		Name: "diff", Manual: "of the order k, if that is a third argument", Partial: tree.Slope, Of: Matrix, At: Number,
		Shape: func(of, _ tree.Shape) tree.Shape { return of },
	},
	{Name: "grad", Partial: tree.Gradient, Of: Number, At: Matrix, Shape: func(_, at tree.Shape) tree.Shape { return at }},
	{
		Name: "jacobian", Manual: "outputs × inputs", Partial: tree.Jacobian, Of: Vector, At: Vector,
		Shape: func(of, at tree.Shape) tree.Shape { return tree.ShapeOf(of.Length(), at.Length()) },
	},
	{
		Name: "hessian", Partial: tree.Hessian, Of: Number, At: Vector,
		Shape: func(_, at tree.Shape) tree.Shape { return tree.ShapeOf(at.Length(), at.Length()) },
	},
}

// Derivatives are those that a user can call, by name.
var Derivatives = byName(derivatives, func(d *Derivative) (string, *Derivative) { return d.Name, d })
