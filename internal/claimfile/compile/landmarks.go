package compile

import (
	"math"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// These read off a formula how far a ladder must go before its course can be trusted.

// walk visits every part of an expression, and of the steps that it reads, once. It tells each its parent, if it has one.
func (s statement) walk(e *tree.Expr, visit func(e, parent *tree.Expr)) {
	seen := map[int]bool{}
	var from func(e, parent *tree.Expr)
	from = func(e, parent *tree.Expr) {
		visit(e, parent)
		parts := e.Operands()
		for _, step := range append(s.claim.Steps[:len(s.claim.Steps):len(s.claim.Steps)], e.Steps...) {
			read := e.Op == tree.Variable && step.Slot == e.Slot || e.Op != tree.Variable && step.Needs&tree.Chance != 0 && len(e.Steps) > 0
			if read && step.Action != tree.Assume && step.Action != tree.Draw && !seen[step.Slot] {
				if seen[step.Slot], parts = true, append(parts, step.Source.Args...); step.Expr != nil {
					parts = append(parts, step.Expr)
				}
			}
		}
		for _, part := range parts {
			from(part, e)
		}
	}
	from(e, nil)
}

// settles is a size past the largest number in the formula, and past the reciprocals of the smallest and of the one
// nearest to 1. Before that, 1000·n/(n + 1000) looks unbounded, and 0.999ⁿ constant.
func (q *sequence) settles() int {
	landmark, sums := 1.0, q.contains(func(e *tree.Expr) bool { return e.Op == tree.Loop })
	q.walk(q.Left, func(e, parent *tree.Expr) {
		var x float64
		switch {
		case e.Op == tree.Constant:
			x, _ = e.Value.Float64()
			landmark = max(landmark, remoteness(1-math.Abs(x)))
			// A small power long looks like a logarithm, and so does a sum such as Σ 1/k^1.1.
			fraction := math.Abs(x)
			if sums {
				fraction = math.Abs(x - math.Round(x))
			}
			if parent != nil && parent.Applies(tree.Power) && parent.Args[1] == e && fraction > 0 {
				landmark = max(landmark, math.Exp(likeALogarithm/fraction))
			}
		case e.Op == tree.Variable && e.Shape.IsScalar() && e.Needs == 0 && q.isInput(e.Slot):
			x = q.frame.Numbers[e.Slot]
		}
		landmark = max(landmark, remoteness(x))
	})
	return int(min(pastLandmark*landmark, largestOfClosedForm/2))
}

// remoteness is the factor by which a number is larger or smaller than 1. Zero sets no scale.
func remoteness(x float64) float64 {
	if x == 0 {
		return 1
	}
	return max(math.Abs(x), 1/math.Abs(x))
}

func (s statement) isInput(slot int) bool {
	return slices.ContainsFunc(s.claim.Steps, func(step *tree.Step) bool { return step.Action == tree.Draw && step.Slot == slot })
}

// logs adds up the powers of the logarithms of the size in an expression.
func (s statement) logs(e *tree.Expr) (total float64) {
	s.walk(e, func(e, parent *tree.Expr) {
		if e.Op != tree.Entrywise || e.Needs != tree.Size || !e.Shape.IsScalar() || !builtin.FunctionOf(e).Logarithm {
			return
		}
		power := 1.0
		if parent != nil && parent.Applies(tree.Power) && parent.Args[0] == e && parent.Args[1].Op == tree.Constant {
			power, _ = parent.Args[1].Value.Float64()
		}
		total += math.Abs(power)
	})
	return total
}

// constants returns the numbers that are written in some expressions, each once.
func (s statement) constants(expressions ...*tree.Expr) (numbers []float64) {
	for _, root := range expressions {
		s.walk(root, func(e, _ *tree.Expr) {
			if e.Op != tree.Constant {
				return
			}
			if x, _ := e.Value.Float64(); !math.IsInf(x, 0) && !slices.Contains(numbers, x) {
				numbers = append(numbers, x)
			}
		})
	}
	return numbers
}

// isRegular reports whether the left side and the extents of its arrays have none of the parts that bring slow
// corrections: logarithms of the size, powers other than halves, roots of roots, weights that depend on an index, and heavy tails.
func (s statement) isRegular() bool {
	has := func(e *tree.Expr, sought func(*tree.Expr) bool) (found bool) {
		s.walk(e, func(part, _ *tree.Expr) { found = found || part.Needs&tree.Size != 0 && sought(part) })
		return found
	}
	isMultiple := func(e *tree.Expr, of int64) bool {
		return e.Op == tree.Constant && new(big.Rat).Mul(e.Value, big.NewRat(of, 1)).IsInt()
	}
	isRoot := func(e *tree.Expr) bool {
		return e.Applies(tree.Sqrt, tree.Sqrtm) || e.Applies(tree.Power, tree.MatrixPower) && !isMultiple(e.Args[1], 1)
	}
	isSlow := func(e *tree.Expr) bool {
		switch {
		case isRoot(e):
			return len(e.Args) > 1 && !isMultiple(e.Args[1], 2) || has(e.Args[0], isRoot)
		case e.Op == tree.Loop:
			return e.Needs == tree.Size
		}
		return e.Needs == tree.Size && builtin.FunctionOf(e).Logarithm || e.Op == tree.Term || e.Op == tree.Recur || e.Op.IsNumerical()
	}
	return !has(s.Left, isSlow) && !slices.ContainsFunc(s.claim.Steps, func(step *tree.Step) bool {
		return step.Action == tree.Sample && (builtin.LawOf(step.Source).Number.HeavyTails ||
			slices.ContainsFunc([]*tree.Expr{step.Shape.Rows, step.Shape.Cols}, func(e *tree.Expr) bool { return has(e, isRoot) || has(e, isSlow) }))
	})
}
