package draw

import (
	"math"
)

// An Odometer goes through the cases of a claim whose inputs are all integers, with later ranges that may depend on
// earlier values. Each digit counts outward from the simplest value of its entry.
type Odometer struct {
	Digits, radices []int
	// at is the digit that the next entry reads.
	at int
	// Stride is the step of the first digit, by which units share the work. most, if not 0, bounds every radix.
	Stride, Most int
	// Escaped says that a case drew something other than an integer.
	Escaped bool
}

func (d *Domain) IsCountable() bool { return d.Integer && !d.opaque && !math.IsInf(d.Hi-d.Lo, 0) }

func (d *Domain) Members() float64 { return (d.Hi-d.Lo)/d.stride() + 1 }

// fill gives the present values of an input's entries.
func (o *Odometer) fill(d *Domain, data []float64) {
	for i := range data {
		if o.at == len(o.Digits) {
			o.Digits = append(o.Digits, 0)
		}
		radix := int(d.Members())
		if o.Most > 0 {
			radix = min(radix, o.Most)
		}
		o.radices = append(o.radices[:o.at], radix)
		data[i] = d.nth(min(o.Digits[o.at], radix-1))
		o.at++
	}
}

// nth returns the members of a range of integers in the order of their distance from the simplest.
func (d *Domain) nth(index int) float64 {
	if d.Signs {
		return float64(1 - 2*index)
	}
	centre, k := d.simplest(), float64(index)
	below, above := centre-d.Lo, d.Hi-centre
	switch {
	case k > 2*below:
		return d.Lo + k
	case k > 2*above:
		return d.Hi - k
	case index%2 == 1:
		return centre + (k+1)/2
	}
	return centre - k/2
}

// Valid reports whether the case just drawn belongs to this unit. A first range may be shorter than the stride.
func (o *Odometer) Valid(first int) bool {
	return o.at == 0 && first == 0 || o.at > 0 && o.Digits[0] < o.radices[0]
}

// Advance moves to the next case, and reports whether there is one.
func (o *Odometer) Advance() bool {
	for o.Digits = o.Digits[:o.at]; len(o.Digits) > 0; o.Digits = o.Digits[:len(o.Digits)-1] {
		last, step := len(o.Digits)-1, 1
		if last == 0 {
			step = o.Stride
		}
		if o.Digits[last] += step; o.Digits[last] < o.radices[last] {
			o.at = 0
			return true
		}
	}
	return false
}
