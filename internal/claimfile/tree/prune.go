package tree

import "slices"

// For returns the claim without the steps that only its other conclusions need.
func (c *Claim) For(conclusion *Conclusion) *Claim {
	steps := c.Steps
	if conclusion.Steps != nil {
		steps = slices.Concat(slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return step.Needs&Chance != 0 }), conclusion.Steps)
	}
	p := newPruner(steps)
	for _, step := range steps {
		// A definition that the user named may be undefined, which is theirs to see.
		if step.Action != Define && step.Action != Sample || step.Name != "" && step.Needs == 0 {
			p.need(step)
		}
	}
	for _, side := range conclusion.Sides() {
		p.visit(Visit{side, false})
	}
	return p.pruned(c, steps)
}

// Leading returns the claim with only one step, and those that lead to it.
func (c *Claim) Leading(step *Step) *Claim {
	p := newPruner(c.Steps)
	p.need(step)
	return p.pruned(c, c.Steps)
}

func newPruner(steps []*Step) pruner {
	p := pruner{bySlot: map[int]*Step{}, needed: map[*Step]bool{}, seen: map[Visit]bool{}}
	for _, step := range steps {
		if step.Action != Assume {
			p.bySlot[step.Slot] = step
		}
	}
	return p
}

func (p pruner) pruned(c *Claim, steps []*Step) *Claim {
	pruned := *c
	pruned.Steps = slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return !p.needed[step] })
	return &pruned
}

type pruner struct {
	bySlot map[int]*Step
	needed map[*Step]bool
	seen   map[Visit]bool
}

// A Visit is to an expression, perhaps within a mean that draws its random variables for itself.
type Visit struct {
	*Expr
	Enclosed bool
}

func (p pruner) need(step *Step) {
	if step != nil && !p.needed[step] {
		p.needed[step] = true
		p.visitAll(step.Parts(), false)
	}
}

func (p pruner) visitAll(exprs []*Expr, enclosed bool) {
	for _, e := range exprs {
		p.visit(Visit{e, enclosed})
	}
}

func (p pruner) visit(e Visit) {
	if e.Expr == nil || p.seen[e] {
		return
	}
	if p.seen[e] = true; e.Op == Variable && (!e.Enclosed || e.Needs&Chance == 0) {
		p.need(p.bySlot[e.Slot])
	}
	if e.Op.DrawsForItself() {
		e.Enclosed = true
		for _, step := range e.Steps {
			p.visitAll(step.Parts(), true)
		}
	}
	if e.Op == Derivative {
		for _, step := range e.Steps {
			p.visitAll(step.Parts(), e.Enclosed)
		}
	}
	p.visitAll(append(e.Operands(), e.Shape.Rows, e.Shape.Cols), e.Enclosed)
}
