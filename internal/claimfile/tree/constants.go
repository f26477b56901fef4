package tree

import "slices"

// Unnamed marks a constant that is only said to exist.
type Unnamed struct {
	// Loosens is 1 if a larger value makes the claim easier, and −1 if a smaller one does. It is found by trying.
	Loosens int
}

// Slots is a set of them.
type Slots map[int]bool

// MovedBy returns the slots of some steps, and of all that depend on those.
func (c *Claim) MovedBy(moving func(*Step) bool) Slots {
	slots := Slots{}
	// A sequence may read one that is defined below it.
	for known := -1; known < len(slots); {
		known = len(slots)
		for _, step := range c.Steps {
			if step.Action != Assume && !slots[step.Slot] && (moving(step) || slots.Moves(step.Parts()...)) {
				slots[step.Slot] = true
			}
		}
	}
	return slots
}

// Moves reports whether any of some expressions reads one of the slots. They may be nil.
func (slots Slots) Moves(exprs ...*Expr) bool {
	return slices.ContainsFunc(exprs, func(e *Expr) bool {
		return e != nil && e.Contains(func(part *Expr) bool {
			return part.Op == Variable && slots[part.Slot] ||
				part.Op.DrawsForItself() && slices.ContainsFunc(part.Steps, func(step *Step) bool { return slots.Moves(step.Parts()...) })
		})
	})
}

// ConstantsOf lists the unnamed ones that stand in a conclusion, or in a hypothesis.
func (c *Claim) ConstantsOf(conclusion *Conclusion) []*Step {
	statements := conclusion.Sides()
	for _, step := range c.Steps {
		if step.Action == Assume {
			statements = append(statements, step.Expr)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Steps), func(constant *Step) bool {
		return constant.Unnamed == nil || !c.MovedBy(func(step *Step) bool { return step == constant }).Moves(statements...)
	})
}
