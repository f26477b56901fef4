package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A search can miss a narrow peak, however often it starts afresh. Convex and concave functions have none, nor have
// quadratics and their ratios. So an objective is graded by what it is built from.

type grade int

const (
	fixed grade = iota
	affine
	curved // a sum of convex, concave and quadratic terms
	wild
)

func isTame(optimum *tree.Expr) bool {
	g := grader{optimum.Slot}
	for _, clause := range optimum.Clauses {
		if clause.IsFilter() && !g.isPlainRegion(clause.Args[0]) {
			return false
		}
	}
	return g.of(optimum.Args[0], optimum) < wild
}

type grader struct{ firstSlot int }

func (g grader) isPlainRegion(e *tree.Expr) bool {
	if e.Op == tree.And {
		return g.isPlainRegion(e.Args[0]) && g.isPlainRegion(e.Args[1])
	}
	return e.Op == tree.Compare && g.of(e.Args[0], nil) < wild && g.of(e.Args[1], nil) < wild
}

// of grades a part of the objective of a search. With no search given, every variable from the first slot on is its own.
func (g grader) of(e, search *tree.Expr) grade {
	moves := e.MovesFrom(g.firstSlot)
	if search != nil {
		moves = slices.ContainsFunc(search.Clauses, func(clause tree.Clause) bool { return !clause.IsFilter() && slices.Contains(e.Free, clause.Slot) })
	}
	if !moves {
		return fixed
	} else if e.Op == tree.Variable {
		return affine
	}
	grades := tree.Map(e.Operands(), func(operand *tree.Expr) grade { return g.of(operand, search) })
	first, worst, rest := grades[0], slices.Max(grades), slices.Max(append([]grade{fixed}, grades[1:]...))
	second := e.Operands()[min(1, len(grades)-1)]
	switch {
	case worst == wild:
	case e.Applies(tree.Add, tree.Subtract), e.Op == tree.Above, e.Op == tree.Beside:
		return worst
	case rest == fixed && (builtin.FunctionOf(e).Linear || e.Op == tree.Loop && builtin.FoldOf(e).Linear || e.Op == tree.Entry || e.Op == tree.Block || e.Op == tree.Fill):
		return first
	case e.Applies(tree.Multiply, tree.Product) && min(first, rest) == fixed:
		return worst
	case e.Applies(tree.Multiply, tree.Product) && (worst == affine || min(first, rest) == affine && (builtin.FunctionOf(second).Logarithm || builtin.FunctionOf(e.Args[0]).Logarithm)):
		return curved
	case e.Applies(tree.Divide) && (rest == affine || first != fixed && !second.Contains(g.addsAConstant(search))):
		return curved
	case e.Applies(tree.Power) && rest == fixed && (first == affine || second.Op == tree.Constant && second.Value.Sign() > 0):
		return curved
	case e.Applies(tree.Sqrt, tree.Greatest, tree.Least, tree.XLogY, tree.Frobenius) || builtin.FunctionOf(e).Logarithm || e.Op == tree.Loop && builtin.FoldOf(e).Search.Sign != 0:
		return curved
	case worst == affine && e.Applies(tree.Abs, tree.Exp, tree.Lesser, tree.Greater, tree.SumOfSquares, tree.LogSumExp,
		tree.LogDeterminant, tree.Inverse, tree.OperatorNorm, tree.Eigenvalues, tree.SingularValues, tree.Sqrtm, tree.Logm, tree.Expm, tree.LeastForm):
		return curved
	}
	return wild
}

// addsAConstant finds what would turn a quotient into a bump, as in 1/(1 + x²).
func (g grader) addsAConstant(search *tree.Expr) func(*tree.Expr) bool {
	return func(e *tree.Expr) bool {
		return e.Applies(tree.Add, tree.Subtract) && min(g.of(e.Args[0], search), g.of(e.Args[1], search)) == fixed && g.of(e, search) > affine
	}
}
