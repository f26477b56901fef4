package oracles

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Mutation moves the claimed side of a statement, so that a claim which holds becomes false. The zero value moves nothing.
type Mutation struct {
	// By is the distance. A bound is always tightened; an equality moves up or down with the sign.
	By   float64
	Unit ResolutionUnit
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

// onTrials applies a mutation of the trials, and returns what is left of it for the claimed side.
func (m Mutation) onTrials(samples [][]float64, part Part) Mutation {
	if m.Of == ClaimedSide {
		return m
	}
	shift := m.By * math.Abs(part.Limit)
	if m.Unit == Absolute {
		shift = m.By * cmp.Or(part.Scale, 1)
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
func (m Mutation) Vacuous(result Result) bool {
	return m.By >= 1 && (m.Unit == Relative && result.Relation != Equal || m.Unit == Absolute && result.Kind == KindProbability)
}

// move returns the mutated claim, given the size of one unit.
func (m Mutation) move(relation Relation, claimed, scale float64) float64 {
	if direction := relation.direction(); direction != 0 {
		return claimed - direction*m.By*scale
	}
	return claimed + m.By*scale
}

// worsen returns the excess of an exact comparison whose right side has moved.
func (m Mutation) worsen(relation Relation, excess, scale float64) float64 {
	if m.Unit == Absolute {
		scale = 1
	}
	if relation == Equal {
		return math.Abs(excess - math.Abs(m.By)*scale)
	}
	return excess + m.By*scale
}

// Mutations returns the wrong variants of a claim that its result promises to catch: each is off by twice the resolution.
func Mutations(result Result) []Mutation {
	if result.Verdict != Holds || result.Resolution == 0 {
		return nil
	}
	up, down := Mutation{By: 2 * result.Resolution, Unit: result.ResolutionUnit}, Mutation{By: -2 * result.Resolution, Unit: result.ResolutionUnit}
	switch {
	case result.Relation != Equal || result.Evidence == Exact:
		return []Mutation{up}
	case result.Kind != KindLimit || !slices.ContainsFunc(result.Estimates, func(e Estimate) bool { return len(e.Ladder) > 0 }):
		return []Mutation{up, down}
	}
	return []Mutation{up, down, {up.By, up.Unit, TrialsByConstant}, {down.By, down.Unit, TrialsByDrift}}
}

// Describe says in words what the mutation does to a claim of that relation.
func (m Mutation) Describe(relation Relation) string {
	switch {
	case m.Of == TrialsByConstant:
		return fmt.Sprintf("left side shifted by %+.3g of the limit's scale", m.By)
	case m.Of == TrialsByDrift:
		return fmt.Sprintf("left side drifting by %+.3g of the limit's scale along the ladder", 2*m.By)
	case m.Unit == Exponent:
		return fmt.Sprintf("exponent moved by %+.3g", m.move(relation, 0, 1))
	case relation != Equal && m.Unit == Relative:
		return fmt.Sprintf("bound tightened by %.3g of its larger side", m.By)
	case relation != Equal:
		return fmt.Sprintf("bound tightened by %.3g", m.By)
	case m.Unit == Relative:
		return fmt.Sprintf("right side moved by %+.3g of itself", m.By)
	}
	return fmt.Sprintf("right side shifted by %+.3g of its scale", m.By)
}
