package oracles

import (
	"fmt"
	"math"
)

// A Mutation moves the claimed side of a statement, so that a claim which holds becomes false. The zero value moves nothing.
type Mutation struct {
	// By is the distance. A bound is always tightened; an equality moves up or down with the sign.
	By   float64
	Unit ResolutionUnit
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
	m := Mutation{2 * result.Resolution, result.ResolutionUnit}
	if result.Relation == Equal && result.Evidence != Exact {
		return []Mutation{m, {-m.By, m.Unit}}
	}
	return []Mutation{m}
}

// Describe says in words what the mutation does to a claim of that relation.
func (m Mutation) Describe(relation Relation) string {
	switch {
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
