package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// exists declares unnamed constants. Each is 1 until the judge sets it, though nothing may rely on that.
func (c *checker) exists(line syntax.Line) {
	for _, target := range line.Clauses[0].Targets {
		step := c.definition(tree.One)
		step.Unnamed = &tree.Unnamed{}
		v := c.introduce(target, step)
		v.Print, v.Fractional = tree.Stored(v.Slot, tree.Scalar).Print, true
	}
}

func isUnnamed(step *tree.Step) bool { return step.Unnamed != nil }

func (c *checker) hasConstants() bool { return slices.ContainsFunc(c.claim.Steps, isUnnamed) }

// checkConstants finds the statements in which an unnamed constant cannot stand.
func (c *checker) checkConstants() {
	declared, used := slices.IndexFunc(c.claim.Steps, isUnnamed), false
	if declared < 0 || len(c.claim.Conclusions) == 0 {
		return
	}
	moved := c.claim.MovedBy(isUnnamed)
	for _, step := range c.claim.Steps {
		if step.Action == tree.Draw && moved[step.Slot] {
			c.fail(step.At, "give it a range without the constant, and write the condition on an assume line", "the range of %s depends on an unnamed constant", step.Name)
			return
		}
	}
	for _, conclusion := range c.claim.Conclusions {
		claim := c.claim.For(conclusion)
		constants := claim.ConstantsOf(conclusion)
		if len(constants) == 0 {
			continue
		}
		used = true
		first, last := slices.Index(claim.Steps, constants[0]), slices.Index(claim.Steps, constants[len(constants)-1])
		switch {
		case conclusion.Form == tree.Rate:
			c.fail(conclusion.At, "leave the constant to O(…), or write a bound with for n in 1..inf", "a rate cannot hold an unnamed constant")
		case conclusion.Form != tree.Comparison:
			c.fail(conclusion.At, "write a bound for each size, with for n in 1..inf and a probability such as 1 - 1/n", "a limit cannot hold an unnamed constant")
		case conclusion.Relation == evidence.Equal && !conclusion.Condition && moved.Moves(conclusion.Sides()...):
			c.fail(conclusion.At, "bound it on both sides, with two constants", "%s loosens an equality in neither direction", constants[0].Name)
		case slices.ContainsFunc(claim.Steps[first:last], func(step *tree.Step) bool { return step.Action == tree.Draw }):
			c.fail(constants[len(constants)-1].At, "declare them on one line", "%s and %s stand in one statement, and may depend on different names", constants[0].Name, constants[len(constants)-1].Name)
		case conclusion.Needs()&tree.Chance != 0 && slices.ContainsFunc(claim.Steps[:first], func(step *tree.Step) bool { return step.Action == tree.Sample }):
			c.fail(constants[0].At, "move the random lines below this one", "%s cannot depend on a random variable", constants[0].Name)
		}
	}
	if step := c.claim.Steps[declared]; !used && len(c.report.Mistakes) == 0 {
		c.fail(step.At, "use it in a check, or remove it", "%s stands in no statement, so it loosens none", step.Name)
	}
}
