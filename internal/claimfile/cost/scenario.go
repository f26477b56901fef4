// Package cost counts the work of a claim without running it.
package cost

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Scenario gives rough values to the numbers of a claim.
type Scenario struct {
	claim *tree.Claim
	slots map[int]float64
	known map[*tree.Expr]float64
	// inRule says that the rules of a sequence are being counted.
	inRule bool
}

// guess stands for a number that only evaluation could find.
const guess = 4

// Within puts each input at a fraction of the way through its range, and grows to a size.
func Within(claim *tree.Claim, fraction float64, size int) *Scenario {
	return scenario(claim, float64(size), func(s *Scenario, step *tree.Step) float64 {
		args := step.Source.Args
		if len(args) == 0 || !builtin.OfNumbers(step.Source) {
			return 1
		}
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, arg := range args {
			lo, hi = min(lo, s.Value(arg)), max(hi, s.Value(arg))
		}
		return lo + fraction*(hi-lo)
	})
}

// At takes the inputs that are numbers from their slots, and grows to a size.
func At(claim *tree.Claim, slots []float64, size int) *Scenario {
	return scenario(claim, float64(size), func(_ *Scenario, step *tree.Step) float64 { return slots[step.Slot] })
}

func scenario(claim *tree.Claim, size float64, input func(*Scenario, *tree.Step) float64) *Scenario {
	s := &Scenario{claim: claim, slots: map[int]float64{}, known: map[*tree.Expr]float64{}}
	for _, step := range claim.Steps {
		switch step.Action {
		case tree.Grow:
			s.slots[step.Slot] = size
		case tree.Draw:
			s.slots[step.Slot] = input(s, step)
		case tree.Define:
			s.slots[step.Slot] = s.Value(step.Expr)
		case tree.Sample, tree.Assume:
		}
	}
	return s
}

// Value is the rough one of an expression.
func (s *Scenario) Value(e *tree.Expr) float64 {
	x, ok := s.known[e]
	if !ok {
		if x = s.compute(e); math.IsNaN(x) {
			x = guess
		}
		s.known[e] = x
	}
	return x
}

func (s *Scenario) compute(e *tree.Expr) (x float64) {
	if x, ok := s.slots[e.Slot]; ok && (e.Op == tree.Variable || e.Op == tree.Parameter) {
		return x
	}
	function := &builtin.For[float64]().Functions[e.Function]
	switch {
	case e.Op == tree.Constant:
		x, _ = e.Value.Float64()
		return x
	case e.Op == tree.Invoke && !e.Args[0].IsRecursive():
		s.pass(e)
		return s.Value(e.Args[0].Args[0])
	case function.Estimate != nil:
		return function.Estimate(s.Value(e.Args[0]), s.Value(e.Args[1]))
	case e.Op != tree.Entrywise:
		return guess
	}
	m, args := &machine.Machine[float64]{Algebra: arith.Float64}, tree.Map(e.Args, s.Value)
	undefined := arith.Try(func() {
		if len(args) == 1 {
			x = function.OfNumber(m, args[0])
		} else {
			x = function.OfNumbers(m, args[0], args[1])
		}
	})
	if undefined != nil {
		return guess
	}
	return x
}

// pass gives the parameters of a call their values.
func (s *Scenario) pass(call *tree.Expr) {
	for i, parameter := range call.Args[0].Parameters {
		s.slots[parameter.Slot] = s.Value(call.Args[i+1])
	}
}

func (s *Scenario) size(e *tree.Expr) float64 { return min(max(s.Value(e), 1), 1e30) }

func (s *Scenario) entries(shape tree.Shape) float64 { return s.size(shape.Rows) * s.size(shape.Cols) }

// Entries counts those that a step stores.
func (s *Scenario) Entries(step *tree.Step) float64 {
	if step.Members == nil {
		return s.entries(step.Shape)
	}
	return s.entries(step.Shape) * s.size(step.Members)
}

// InputEntries counts the numbers in all the inputs of a case.
func (s *Scenario) InputEntries() (entries float64) {
	for _, step := range s.claim.Steps {
		if step.Action == tree.Draw {
			entries += s.Entries(step)
		}
	}
	return entries
}

// CubaturePoints is how often an exact mean evaluates its polynomial.
func (s *Scenario) CubaturePoints(mean *tree.Expr) float64 {
	entries := 0.0
	for _, step := range mean.Steps {
		if step.Action == tree.Sample {
			entries += s.entries(step.Shape)
		}
	}
	forEachEntry := [tree.MaxExactDegree + 1]float64{0, 0, 2, 4, 2 + 2*entries}
	return 1 + entries*forEachEntry[mean.Args[0].Degree]
}
