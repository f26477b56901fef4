package oracles

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Identity checks that two numbers are equal up to rounding.
func Identity(sides func(c *Case) (left, right float64)) Check {
	return run.NewCheck(evidence.KindIdentity, evidence.Exact, numbers(Equal, sides))
}

// MatrixIdentity checks that two matrices or vectors have the same shape and are equal up to rounding.
func MatrixIdentity(sides func(c *Case) (left, right mat.Matrix)) Check {
	return run.NewCheck(evidence.KindIdentity, evidence.Exact, matrices(Equal, sides))
}

// Inequality checks that left ≤ right, and climbs toward the tightest case.
func Inequality(sides func(c *Case) (left, right float64)) Check {
	return run.NewCheck(evidence.KindInequality, evidence.Exact, numbers(AtMost, sides))
}

// Loewner checks that right − left is positive semidefinite.
func Loewner(sides func(c *Case) (left, right mat.Matrix)) Check {
	return run.NewCheck(evidence.KindInequality, evidence.Exact, matrices(evidence.LoewnerAtMost, sides))
}

// Integral checks an expectation that is computed by enumeration or quadrature against its formula.
func Integral(sides func(c *Case) (mean, formula float64)) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Exact, numbers(Equal, sides))
}

// MatrixIntegral is [Integral] for matrices.
func MatrixIntegral(sides func(c *Case) (mean, formula mat.Matrix)) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Exact, matrices(Equal, sides))
}

// IntegralBound checks that an expectation computed by enumeration or quadrature is at most its bound.
func IntegralBound(sides func(c *Case) (mean, bound float64)) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Exact, numbers(AtMost, sides))
}

func numbers(relation Relation, sides func(*Case) (float64, float64)) *exact.Comparison {
	return &exact.Comparison{Relation: relation, Sides: func(c *draw.Case) (Value, Value) {
		left, right := sides((*Case)(c))
		return Number(left), Number(right)
	}}
}

func matrices(relation Relation, sides func(*Case) (mat.Matrix, mat.Matrix)) *exact.Comparison {
	return &exact.Comparison{Relation: relation, Sides: func(c *draw.Case) (Value, Value) {
		left, right := sides((*Case)(c))
		return evidence.Matrix(left), evidence.Matrix(right)
	}}
}
