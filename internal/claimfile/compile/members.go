package compile

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// classWeight is how much longer a statement about a class is searched, since each of its shapes needs a share.
const classWeight = 3

func drawsAMember(step *tree.Step) bool {
	return step.Action == tree.Draw && builtin.DomainOf(step.Source).Class != nil
}

func drawsALaw(step *tree.Step) bool {
	return drawsAMember(step) && builtin.DomainOf(step.Source).Class.Kind == builtin.OfLaws
}

func (s statement) hasMembers() bool { return slices.ContainsFunc(s.claim.Steps, drawsAMember) }

// withInputs returns the statement with a changed copy of each step that draws one.
func (s statement) withInputs(change func(*tree.Step)) statement {
	s.claim = new(*s.claim)
	s.claim.Steps = slices.Clone(s.claim.Steps)
	for i, step := range s.claim.Steps {
		if step.Action == tree.Draw {
			s.claim.Steps[i] = new(*step)
			change(s.claim.Steps[i])
		}
	}
	return s
}

func (s statement) selecting(selection class.Selection, moderate bool) statement {
	return s.withInputs(func(step *tree.Step) { step.Source.Class.Selection, step.Source.Class.Moderate = selection, moderate })
}

// needsAtoms reports whether a computed mean would take too long if a law of a class had a density.
func (s statement) needsAtoms() bool {
	var numbers func(e *tree.Expr) (ofMembers, all int)
	numbers = func(e *tree.Expr) (ofMembers, all int) {
		for _, operand := range e.Operands() {
			within, allWithin := numbers(operand)
			ofMembers, all = max(ofMembers, within), max(all, allWithin)
		}
		if e.Op == tree.Computed {
			all += builtin.Densities(e)
			for _, step := range e.Steps {
				if step.Source.Law == tree.MemberLaw {
					if ofMembers, all = ofMembers+1, all+1; !step.Shape.IsScalar() {
						all++
					}
				} else if step.Expr != nil {
					within, allWithin := numbers(step.Expr)
					ofMembers, all = ofMembers+within, all+allWithin
				}
			}
		} else if e.Op.IsNumerical() {
			all++
		}
		return ofMembers, all
	}
	return s.contains(func(e *tree.Expr) bool {
		ofMembers, all := numbers(e)
		return ofMembers > 0 && all > 1
	})
}

// overMembers checks a statement about classes. Samples and ladders would miss a rare atom or a tiny scale, and then
// misjudge it, so they get moderate members. Where only atoms can be summed over, laws with a density are sampled besides.
func (s statement) overMembers() oracles.Check {
	sampled := s.Form != tree.Comparison || s.Needs()&tree.Mean != 0
	if !s.needsAtoms() {
		return s.selecting(class.AnyLaw, sampled).byForm()
	}
	check := s.selecting(class.WithAtoms, sampled).byForm()
	if sampled || s.Sampled == nil || s.claim.CallsCode() {
		return check
	}
	if other := newStatement(s.whole, s.Sampled); !other.needsAtoms() {
		return run.Besides(check, other.selecting(class.WithDensity, true).byForm(), "laws with a density")
	}
	return check
}
