package oracles

import (
	"math"
	"slices"
)

// An odometer goes through the cases of a claim whose inputs are all integers, with later ranges that may depend on
// earlier values. Each digit counts outward from the simplest value of its entry.
type odometer struct {
	digits, radices []int
	// at is the digit that the next entry reads.
	at int
	// stride is the step of the first digit, by which units share the work. most, if not 0, bounds every radix.
	stride, most int
	// escaped says that a case drew something other than an integer.
	escaped bool
}

func (d *domain) isCountable() bool { return d.integer && !d.opaque && !math.IsInf(d.hi-d.lo, 0) }

func (d *domain) members() float64 { return (d.hi-d.lo)/d.stride() + 1 }

// fill gives the present values of an input's entries.
func (o *odometer) fill(d *domain, data []float64) {
	for i := range data {
		if o.at == len(o.digits) {
			o.digits = append(o.digits, 0)
		}
		radix := int(d.members())
		if o.most > 0 {
			radix = min(radix, o.most)
		}
		o.radices = append(o.radices[:o.at], radix)
		data[i] = d.nth(min(o.digits[o.at], radix-1))
		o.at++
	}
}

// nth returns the members of a range of integers in the order of their distance from the simplest.
func (d *domain) nth(index int) float64 {
	if d.signs {
		return float64(1 - 2*index)
	}
	centre, k := d.simplest(), float64(index)
	below, above := centre-d.lo, d.hi-centre
	switch {
	case k > 2*below:
		return d.lo + k
	case k > 2*above:
		return d.hi - k
	case index%2 == 1:
		return centre + (k+1)/2
	}
	return centre - k/2
}

// valid reports whether the case just drawn belongs to this unit. A first range may be shorter than the stride.
func (o *odometer) valid(first int) bool {
	return o.at == 0 && first == 0 || o.at > 0 && o.digits[0] < o.radices[0]
}

// advance moves to the next case, and reports whether there is one.
func (o *odometer) advance() bool {
	for o.digits = o.digits[:o.at]; len(o.digits) > 0; o.digits = o.digits[:len(o.digits)-1] {
		last, step := len(o.digits)-1, 1
		if last == 0 {
			step = o.stride
		}
		if o.digits[last] += step; o.digits[last] < o.radices[last] {
			o.at = 0
			return true
		}
	}
	return false
}

// countCases estimates, from above, the number of cases of a claim and of entries in one. The first is infinite unless
// every input is an integer.
func (r *run) countCases() (cases float64, entries int) {
	const enough = 12
	met := 0
	r.rehearse(nil, func(c *Case, isMet bool) bool {
		product, length := 1.0, 0
		for _, d := range c.drawn {
			if !c.Pinned(d.name) {
				product, length = product*math.Pow(d.members(), float64(len(d.data))), length+len(d.data)
			}
		}
		if slices.ContainsFunc(c.drawn, func(d draw) bool { return !d.isCountable() && !c.Pinned(d.name) }) {
			cases, entries = math.Inf(1), 0
			return false
		}
		if cases, entries = max(cases, product), max(entries, length); isMet {
			met++
		}
		return met < enough && length > 0
	})
	return cases, entries
}
