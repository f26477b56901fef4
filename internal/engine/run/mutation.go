package run

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Mutation moves the claimed side of a statement, so that a claim which holds becomes false. The zero value moves nothing.
type Mutation struct {
	// By is the distance. A bound is always tightened; an equality moves up or down with the sign.
	By   float64
	Unit evidence.ResolutionUnit
	// Of says what moves. The default is the claimed side.
	Of Moved
}

// Moved is the part of a claim that a [Mutation] changes.
type Moved int

const (
	ClaimedSide Moved = iota
	// The trials of a limit move by a constant, or by a drift that reaches twice the distance at the top of the ladder.
	TrialsByConstant
	TrialsByDrift
)

// OnTrials applies a mutation of the trials, and returns what is left of it for the claimed side.
func (m Mutation) OnTrials(samples [][]float64, limit, scale float64) Mutation {
	if m.Of == ClaimedSide {
		return m
	}
	shift := m.By * math.Abs(limit)
	if m.Unit == evidence.Absolute {
		shift = m.By * cmp.Or(scale, 1)
	}
	for rung, values := range samples {
		if m.Of == TrialsByDrift {
			floats.AddConst(2*shift*float64(rung)/float64(len(samples)-1), values)
		} else {
			floats.AddConst(shift, values)
		}
	}
	return Mutation{}
}

// Vacuous reports whether any check at all would kill the mutant: it takes a bound, or a probability, past zero.
func (m Mutation) Vacuous(result evidence.Judgement) bool {
	return m.By >= 1 && (m.Unit == evidence.Relative && result.Relation != evidence.Equal || m.Unit == evidence.Absolute && result.Kind == evidence.KindProbability)
}

// Move returns the mutated claim, given the size of one unit.
func (m Mutation) Move(relation evidence.Relation, claimed, scale float64) float64 {
	if direction := relation.Direction(); direction != 0 {
		return claimed - direction*m.By*scale
	}
	return claimed + m.By*scale
}

// Worsen returns the excess of an exact comparison whose right side has moved.
func (m Mutation) Worsen(relation evidence.Relation, excess, scale float64) float64 {
	if m.Unit == evidence.Absolute {
		scale = 1
	}
	if relation == evidence.Equal {
		return math.Abs(excess - math.Abs(m.By)*scale)
	}
	return excess + m.By*scale
}

// Mutations returns the wrong variants of a claim that its result promises to catch: each is off by twice the resolution.
func Mutations(result evidence.Judgement) []Mutation {
	if result.Verdict != evidence.Holds || result.Resolution == 0 {
		return nil
	}
	up, down := Mutation{By: 2 * result.Resolution, Unit: result.ResolutionUnit}, Mutation{By: -2 * result.Resolution, Unit: result.ResolutionUnit}
	switch {
	case result.Relation != evidence.Equal || result.Evidence == evidence.Exact:
		return []Mutation{up}
	case result.Kind != evidence.KindLimit || !slices.ContainsFunc(result.Estimates, func(e evidence.Estimate) bool { return len(e.Ladder) > 0 }):
		return []Mutation{up, down}
	}
	return []Mutation{up, down, {up.By, up.Unit, TrialsByConstant}, {down.By, down.Unit, TrialsByDrift}}
}

// Describe says in words what the mutation does to a claim of that relation.
func (m Mutation) Describe(relation evidence.Relation) string {
	switch {
	case m.Of == TrialsByConstant:
		return fmt.Sprintf("left side shifted by %+.3g of the limit's scale", m.By)
	case m.Of == TrialsByDrift:
		return fmt.Sprintf("left side drifting by %+.3g of the limit's scale along the ladder", 2*m.By)
	case m.Unit == evidence.Exponent:
		return fmt.Sprintf("exponent moved by %+.3g", m.Move(relation, 0, 1))
	case relation != evidence.Equal && m.Unit == evidence.Relative:
		return fmt.Sprintf("bound tightened by %.3g of its larger side", m.By)
	case relation != evidence.Equal:
		return fmt.Sprintf("bound tightened by %.3g", m.By)
	case m.Unit == evidence.Relative:
		return fmt.Sprintf("right side moved by %+.3g of itself", m.By)
	}
	return fmt.Sprintf("right side shifted by %+.3g of its scale", m.By)
}
