package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// degreeIn sets the degree of a reduced expression anew, now that its statistics are defined, and returns it.
func degreeIn(e *tree.Expr, steps []*tree.Step) int {
	degrees := map[int]int{}
	var degree func(*tree.Expr) int
	degree = func(e *tree.Expr) int {
		switch {
		case e.Needs&tree.Chance == 0:
			return 0
		case e.Op == tree.Variable:
			return degrees[e.Slot]
		case e.Op != tree.Entrywise || len(e.Args) != 2:
			return tree.NotPolynomial
		}
		a, b := degree(e.Args[0]), degree(e.Args[1])
		power, whole := e.Args[1].Whole()
		switch {
		case e.Applies(tree.Add, tree.Subtract) || e.Applies(tree.Divide) && b == 0:
			return max(a, b)
		case e.Applies(tree.Multiply):
			return min(a+b, tree.NotPolynomial)
		case e.Applies(tree.Power) && whole && power >= 0:
			return min(a*int(min(power, tree.NotPolynomial)), tree.NotPolynomial)
		}
		return tree.NotPolynomial
	}
	for _, step := range steps {
		if degrees[step.Slot] = degreeOfDraw(step); step.Expr != nil {
			degrees[step.Slot] = degree(step.Expr)
		}
	}
	e.Degree = degree(e)
	return e.Degree
}

// MeanDegree is the degree of e as a polynomial in the expectations that the judge estimates, or more than 2.
func MeanDegree(e *tree.Expr) int {
	switch {
	case e.Needs&tree.Mean == 0:
		return 0
	case e.Op == tree.Moment:
		return 1
	}
	first := MeanDegree(e.Args[0])
	linear := builtin.FunctionOf(e).Linear || builtin.FoldOf(e).Linear || e.Op == tree.Entry
	switch rest := e.Operands()[1:]; {
	case e.Applies(tree.Add, tree.Subtract):
		return max(first, MeanDegree(rest[0]))
	case e.Applies(tree.Multiply, tree.Product):
		return first + MeanDegree(rest[0])
	case e.Applies(tree.Power) && rest[0].Is(2):
		return 2 * first
	case linear && tree.NeedsOf(rest)&tree.Mean == 0:
		return first
	}
	return tree.NotPolynomial
}
