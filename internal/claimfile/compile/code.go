package compile

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// markRandom says which external values are random: those of functions that take a seed, and all of a claim that makes
// sense only so. A claim about a sampler can therefore be read without its code.
func markRandom(lines []syntax.Line, code *external.Code) {
	if !slices.ContainsFunc(lines, func(line syntax.Line) bool { return line.Keyword == syntax.External }) {
		return
	}
	// claimOf gives the index of the first line of the claim at a place.
	claimOf := func(at syntax.Pos) (head int) {
		for i := 0; i < len(lines) && lines[i].At.Line <= at.Line; i++ {
			if lines[i].Keyword == "claim" {
				head = i
			}
		}
		return head
	}
	mark := func(forced map[int]bool) {
		head := 0
		for i := range lines {
			if line := &lines[i]; line.Keyword == "claim" {
				head = i
			} else if line.Keyword == syntax.External && !line.Broken {
				f := code.Function(line.Body.Args[0].Text)
				line.Random = forced[head] || f != nil && f.Random
			}
		}
	}
	mistakes := func(forced map[int]bool) map[int]int {
		mark(forced)
		report, counts := &syntax.Report{}, map[int]int{}
		check.File(lines, report)
		for _, mistake := range report.Mistakes {
			counts[claimOf(mistake.At)]++
		}
		return counts
	}
	asBound, forced := mistakes(nil), map[int]bool{}
	if len(asBound) == 0 {
		return
	}
	for head := range asBound {
		forced[head] = true
	}
	for head, count := range mistakes(forced) {
		forced[head] = count < asBound[head]
	}
	mark(forced)
}

// ofCode holds the slots of a claim whose values depend on the user's code.
type ofCode map[int]bool

func slotsOfCode(claim *tree.Claim) ofCode {
	slots := ofCode{}
	// A sequence may read one that is defined below it.
	for known := -1; known < len(slots); {
		known = len(slots)
		for _, step := range claim.Steps {
			if step.Action != tree.Assume && !slots[step.Slot] && slots.reach(step) {
				slots[step.Slot] = true
			}
		}
	}
	return slots
}

func (slots ofCode) reach(step *tree.Step) bool { return slices.ContainsFunc(step.Parts(), slots.move) }

func (slots ofCode) move(e *tree.Expr) bool {
	return e != nil && e.Contains(func(part *tree.Expr) bool {
		return part.Op == tree.External || part.Op == tree.Variable && slots[part.Slot]
	})
}

// bind gives a claim its functions, and has it call them last, and only for the conclusions that need them.
// So code never sees a case that a later hypothesis excludes.
func bind(claim *tree.Claim, code *external.Code) {
	if !claim.CallsCode() {
		return
	}
	slots := slotsOfCode(claim)
	var before, after []*tree.Step
	for _, step := range claim.Steps {
		if !slots.reach(step) {
			before = append(before, step)
			continue
		}
		if after = append(after, step); step.IsExternal() {
			step.Expr.Callee.Bound = code.Function(step.Expr.Callee.Name)
		}
		if step.Action == tree.Define {
			step.Name = "" // one with a name is evaluated whether or not it is needed
		}
	}
	claim.Steps = append(before, after...)
	for _, conclusion := range claim.Conclusions {
		if claim.For(conclusion).CallsCode() {
			conclusion.Limiting = nil // code has no expansion
		}
	}
}

// calling tells the engine which functions a check needs. Those of the whole claim must be bound, so that a slip is not missed.
func (s statement) calling(c oracles.Check, code *external.Code) oracles.Check {
	calls := run.Code{Bound: code}
	for _, step := range s.whole.Steps {
		if step.IsExternal() {
			calls.Functions = append(calls.Functions, step.Expr.Callee.Name)
		}
	}
	if calls.Functions == nil {
		return c
	}
	if comparison, isExact := c.Judge().(*exact.Comparison); isExact {
		calls.Exercise = func(state *draw.Case) { comparison.Sides(state) }
	} else {
		calls.Exercise = s.exercise()
	}
	return run.Calling(c, calls)
}

// exercise runs every step once, with the size and the random variables as inputs of the case, where they can be shrunk.
func (s statement) exercise() func(*draw.Case) {
	const mostSize = 512
	program := s.inDouble()
	return func(state *draw.Case) {
		c := (*oracles.Case)(state)
		defer domain.LeaveUndefined(c)
		f := program.NewFrame(&domain.Inputs{Case: c}).Start()
		if s.claim.Grow != nil {
			f.Grow(c.Int(s.claim.Grow.Name, leastSize, mostSize))
		}
		f.Draw(nil)
	}
}

// largestForCode ends a ladder with no randomness. Beyond it, code that loops n times is slow, and a step of 1/n is lost in rounding.
const largestForCode = 1 << 13

// ladderTop is the largest size of a quantity with no randomness.
func (s statement) ladderTop() int {
	if slices.ContainsFunc(s.claim.Steps, func(step *tree.Step) bool { return step.IsExternal() && step.Needs&tree.Size != 0 }) {
		return largestForCode
	}
	return largestOfClosedForm
}
