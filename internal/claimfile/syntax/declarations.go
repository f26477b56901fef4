package syntax

// Declares lists the names that a line introduces for the lines below it.
func (l Line) Declares() (targets []Target) {
	switch l.Keyword {
	case "let", "grow", External:
		return []Target{l.Name}
	case "for", "random", Exists:
		for _, clause := range l.Clauses {
			targets = append(targets, clause.Targets...)
		}
	}
	return targets
}
