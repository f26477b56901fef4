package stat

import (
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// An interval is where a mean, a probability, a limit or an exponent lies. It never depends on the claimed value.
// A claim outside it is refuted, so it allows for every slow drift.
type interval struct {
	value, low, high float64
	method           string
	// undecided marks data from which no interval follows.
	undecided bool
	// narrow, if not nil, is where the best model of the data puts the value. A claim holds only inside that.
	narrow *interval
	// blind is an error that the narrow interval would follow no further than to the claim, and so bounds the resolution.
	blind float64
}

func around(value, halfWidth float64, method string) interval {
	return interval{value: value, low: value - halfWidth, high: value + halfWidth, method: method}
}

func (i interval) contains(x float64) bool { return i.low <= x && x <= i.high }

func (i interval) halfWidth() float64 { return (i.high - i.low) / 2 }

func (i interval) widened(by float64) interval {
	if i.low, i.high = i.low-by, i.high+by; i.narrow != nil {
		i.narrow = new(i.narrow.widened(by))
	}
	return i
}

// narrowedTo gives an interval its narrow one.
func (i interval) narrowedTo(narrow interval) interval {
	if narrow.low <= i.high && i.low <= narrow.high {
		i.narrow = &interval{value: narrow.value, low: max(narrow.low, i.low), high: min(narrow.high, i.high), blind: narrow.blind}
	}
	return i
}

func (i interval) narrowest() interval {
	if i.narrow != nil {
		return *i.narrow
	}
	return i
}

// beside returns by how much a claimed value lies outside on a side that the relation forbids, and how far it would
// have to move to do so.
func (i interval) beside(relation evidence.Relation, claimed float64) (excess, reach float64) {
	above, below := i.low-claimed, claimed-i.high
	switch relation.Direction() {
	case 1:
		return above, -above
	case -1:
		return below, -below
	}
	return max(above, below), max(-above, -below)
}

// isTooCoarse reports whether an interval that contains the claim could as well hide a gross error.
func (i interval) isTooCoarse(relation evidence.Relation, claimed, scale float64, unit evidence.ResolutionUnit) bool {
	hidden := max(i.high-claimed, claimed-i.low)
	if direction := relation.Direction(); direction != 0 {
		hidden = max(direction*(i.high-claimed), direction*(i.low-claimed)) * oneSided
	}
	if unit == evidence.Exponent && relation == evidence.Equal {
		scale = max(scale, math.Abs(claimed))
	}
	return !(hidden < coarsest*scale)
}

// leansAgainst reports whether a coarse interval admits the claim only in its outer part, far from the best guess.
func (i interval) leansAgainst(relation evidence.Relation, claimed, scale float64) bool {
	narrow := i.narrowest()
	far := max(materialLean*scale, narrow.halfWidth()/2)
	above := min(narrow.value, i.value)-claimed > far
	below := max(narrow.value, i.value)-claimed < -far
	return above && relation.Direction() >= 0 || below && relation.Direction() <= 0
}

// against sets the interval beside a claimed value. The resolution is the least change of that value after which it
// would not hold, as a fraction of scale.
func (i interval) against(relation evidence.Relation, claimed, scale float64, unit evidence.ResolutionUnit) finding {
	f := finding{relation: relation, Estimate: evidence.Estimate{
		Value: i.value, Low: i.low, High: i.high, Claimed: claimed, Method: i.method, Verdict: evidence.Holds, ResolutionUnit: unit,
	}}
	if unit == evidence.Absolute {
		f.Scale = scale
	}
	// The interval may be lopsided, so severity is measured on the side that faces the claim.
	facing := i.value - i.low
	if claimed > i.value {
		facing = i.high - i.value
	}
	excess, _ := i.beside(relation, claimed)
	f.severity = 1 + excess/min(max(facing, float.Epsilon*scale, math.SmallestNonzeroFloat64), math.MaxFloat64)
	narrow := i.narrowest()
	doubt, reach := narrow.beside(relation, claimed)
	if relation == evidence.Equal {
		reach = narrow.halfWidth() + math.Abs(claimed-(narrow.low+narrow.high)/2)
	}
	switch {
	case i.undecided:
		f.Verdict, f.severity = evidence.Inconclusive, math.Inf(-1)
	case excess > 0:
		f.Verdict = evidence.Refuted
	case doubt > 0:
		f.disputed = true
		f.leaveUndecided(fmt.Sprintf("the data point to %.4g, and not yet beyond doubt", min(max(narrow.value, narrow.low), narrow.high)))
	case narrow.contains(claimed) && narrow.isTooCoarse(relation, claimed, scale, unit):
		f.leaveUndecided("too coarse")
	case i.leansAgainst(relation, claimed, scale):
		f.disputed = true
		f.leaveUndecided(fmt.Sprintf("the data lean to %.4g", narrow.value))
	default:
		// An interval that only just admits the claim is no sharper for that.
		f.Resolution = min(max(reach, narrow.halfWidth(), narrow.blind, float.RoundingFloor(scale))/scale, math.MaxFloat64)
		if f.hidden = f.Resolution; relation.Direction() != 0 {
			f.hidden = max(relation.Direction()*(narrow.high-claimed), relation.Direction()*(narrow.low-claimed), 0) / scale
		}
	}
	return f
}

func (f *finding) leaveUndecided(why string) {
	f.Verdict, f.Resolution, f.Method = evidence.Inconclusive, 0, f.Method+": "+why
}

// againstInfinity is against for a limit that is infinite, or is claimed to be.
func (i interval) againstInfinity(claimed float64) finding {
	f := finding{relation: evidence.Equal, severity: 2, Estimate: evidence.Estimate{
		Value: i.value, Low: i.low, High: i.high, Claimed: claimed, Method: i.method, Verdict: evidence.Refuted, ResolutionUnit: evidence.Relative,
	}}
	switch {
	case i.undecided || i.low < i.high && i.contains(claimed):
		f.Verdict, f.severity = evidence.Inconclusive, math.Inf(-1)
	case i.contains(claimed):
		f.Verdict, f.severity = evidence.Holds, 0
	}
	return f
}

// againstValue is against with the natural unit: relative, or absolute where the claimed value is lost in the interval.
func (i interval) againstValue(relation evidence.Relation, claimed, naturalScale float64, m run.Mutation) finding {
	scale, unit := math.Abs(claimed), evidence.Relative
	if relation != evidence.Equal {
		scale = max(scale, math.Abs(i.value))
	}
	if scale == 0 || (naturalScale > 0 && scale < naturalScale && i.narrowest().halfWidth() > lostInInterval*scale) {
		scale, unit = naturalScale, evidence.Absolute
	}
	if scale == 0 {
		scale = 1
	}
	if m.Unit == unit {
		claimed = m.Move(relation, claimed, scale)
	}
	return i.against(relation, claimed, scale, unit)
}
