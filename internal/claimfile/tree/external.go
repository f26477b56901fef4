package tree

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/external"
)

// A Callee is the function of the user's code that an [External] calls.
type Callee struct {
	Name string
	// Value is the name of its result.
	Value string
	// Forms say how each argument is passed, and Rank counts the sizes of the result.
	Forms []ArgumentForm
	Rank  int
	// Random says that each draw calls it anew.
	Random bool
	// Bound is nil until the claim is given its code.
	Bound *external.Function
}

// An ArgumentForm is the same in every case, so that code sees a 1×1 matrix as a matrix, and 2.0 as a real number.
type ArgumentForm int

// The forms.
const (
	AsReal ArgumentForm = iota
	AsInteger
	AsVector
	AsMatrix
)

// IsExternal reports whether the step calls the user's code.
func (step *Step) IsExternal() bool { return step.Expr != nil && step.Expr.Op == External }

// CallsCode reports whether any step does.
func (c *Claim) CallsCode() bool { return slices.ContainsFunc(c.Steps, (*Step).IsExternal) }
