package precise

import (
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A Budget counts the nominal time of evaluations. One that passes Limit ends as beyond reach, for the reason [arith.TooCostly].
type Budget struct{ Limit, Spent time.Duration }

// rationalCost is how many rounded operations one on rationals of that length takes, for its greatest common divisor.
const rationalCost = 4

// operationCost is the nominal nanoseconds of one operation of that many bits.
func operationCost(bits uint) float64 {
	words := float64(bits) / 64
	return 200 + 10*words + words*words/2
}

func (b *Budget) spend(nanoseconds float64) {
	b.Spent += time.Duration(min(nanoseconds, float64(time.Hour)))
	arith.Reach(b.Spent <= b.Limit, arith.TooCostly)
}

func (ar *Arithmetic) spend(operations float64) { ar.budget.spend(operations * operationCost(ar.bits)) }

// Spend counts work that was done outside the arithmetic.
func (ar *Arithmetic) Spend(nominal time.Duration) { ar.budget.spend(float64(nominal)) }
