package run

import (
	"errors"
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// Code is what a check has to do with code under test.
type Code struct {
	// Functions are those that it calls, and Bound is where it finds them.
	Functions []string
	Bound     *external.Code
	// Rebind, if not nil, makes the same check for other code.
	Rebind func(*external.Code) Check
	// Exercise draws a case and runs the code on it once, to see whether that fails.
	Exercise func(*draw.Case)
}

// Calling returns the check of a claim that calls code.
func Calling(c Check, code Code) Check {
	c.code = &code
	return c
}

// CodeOf returns the zero Code for a check that calls none.
func CodeOf(c Check) Code {
	if c.code == nil {
		return Code{}
	}
	return *c.code
}

// A Guard is a judge that can take the left side for code under test.
type Guard interface {
	// Guarding states an accuracy too, unless that is 0.
	Guarding(within float64) (Judge, Code)
}

// UnderTest says that the left side of an exact check is code under test. Rounding is then measured on the right side
// alone, so that the code cannot widen its own allowance, and an identity reports how many digits the code keeps.
func (c Check) UnderTest() Check { return c.guarding(0) }

// Within is [Check.UnderTest] with a relative accuracy, such as 1e-6, in place of the measured rounding.
func (c Check) Within(accuracy float64) Check {
	if !(0 < accuracy && accuracy < 1) {
		c.misuse = fmt.Errorf("the accuracy %g is not between 0 and 1", accuracy)
		return c
	}
	return c.guarding(accuracy)
}

func (c Check) guarding(within float64) Check {
	guard, isExact := c.judge.(Guard)
	if !isExact || len(CodeOf(c).Functions) > 0 {
		c.misuse = errors.New("UnderTest and Within are for exact checks that are written in Go")
		return c
	}
	judge, code := guard.Guarding(within)
	c.judge = judge
	return Calling(c, code)
}

// Ready fails if the claim cannot be run as it was declared, or calls a function that is not bound.
func Ready(claim Subject) error {
	switch check := claim.Check; {
	case check.judge == nil:
		return fmt.Errorf("claim %q has no check", claim.ID)
	case check.misuse != nil:
		return fmt.Errorf("claim %q: %w", claim.ID, check.misuse)
	}
	code := CodeOf(claim.Check)
	for _, name := range code.Functions {
		if err := code.Bound.Require(name); err != nil {
			return fmt.Errorf("%s calls %w", claim.ID, err)
		}
	}
	return nil
}
