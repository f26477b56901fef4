// Package tight sets beside a bound the claim that it is attained. A bound alone would not notice that its left side is
// understated, or its right side overstated, so the two claims must share the code of both sides.
package tight

import (
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Attained returns the claim ID/attained for a bound, or for the repair of one.
func Attained(bound oracles.Claim, statement string, check oracles.Check) oracles.Claim {
	attained := oracles.Claim{
		ID:    strings.TrimSuffix(bound.ID, oracles.CorrectedSuffix) + "/attained",
		Title: bound.Title + ": the bound is attained", Where: bound.Where,
		Statement: statement, Hypotheses: bound.Hypotheses, Added: true, Check: check,
	}
	if check.Evidence() != evidence.Exact {
		attained.Quantity = bound.Quantity
	}
	return attained
}

// FromBelow turns the function of an O into that of an Ω, with the same quantity and the same order.
func FromBelow(upper func(*oracles.Case) oracles.Growth) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		growth := upper(c)
		growth.Order = oracles.Omega
		return growth
	}
}
