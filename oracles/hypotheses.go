package oracles

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// A Requirement is a relation, entry by entry, that a hypothesis asks for: Left = Right if Equal, and otherwise
// Left ≤ Right, or Left < Right if Strict.
type Requirement = draw.Requirement

// Assume discards the case unless the named hypothesis is met, and counts how often it is.
func (c *Case) Assume(hypothesis string, met bool) { c.AssumeNear(hypothesis, met, nil) }

// AssumeNear is [Case.Assume] for a hypothesis that can be missed by more or by less. The judge moves the real inputs
// of a case that misses it until the gaps are closed, so it may be an equality, or be met by few random cases.
func (c *Case) AssumeNear(hypothesis string, met bool, gaps func() []Requirement) {
	c.state().AssumeNear(hypothesis, met, gaps)
}

// Dropped reports whether the judge is trying the claim without the named hypothesis. A generator that
// meets the hypothesis by construction asks, and then draws from a wider range.
func (c *Case) Dropped(hypothesis string) bool { return c.state().Dropped(hypothesis) }

// Discard leaves a case that the claim does not mean to cover, and counts the reason.
func (c *Case) Discard(reason string) { c.state().Discard(reason) }

// Undefined leaves a case in which the statement has no value. An isolated one is discarded and counted. If its
// neighbours have none either, the statement fails to cover a region, and cannot hold.
func (c *Case) Undefined(reason string) { c.state().Undefined(reason) }

// OutOfRange leaves a case that the arithmetic cannot reach. The verdict then states the range that was covered.
func (c *Case) OutOfRange(reason string) { c.state().OutOfRange(reason) }
