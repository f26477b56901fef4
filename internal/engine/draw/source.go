package draw

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"
)

// A Source invents the inputs that nothing else supplies. The zero source gives the simplest values.
type Source struct {
	// Rapid draws small, awkward values that it can shrink.
	Rapid *rapid.T
	// InProperty says that rapid is the user's own, and the only source.
	InProperty bool
	// Odometer goes through every case of a finite domain.
	Odometer *Odometer
	// Ray gives the case at its Stage.
	Ray   *Ray
	Stage float64
	// Random draws everything else, since rapid leans too hard toward edge values to cover a range.
	Random *rand.Rand
	// Even keeps random away from the edges of a range, and ends keeps it at them.
	Even, Ends bool
	// Corner numbers the cases at the ends: the first has every range at its lower end, and the second at its upper one.
	Corner int
	// Decades, if not 0, is how many powers of ten an unbounded number may lie from 1, and any number from an end.
	Decades   float64
	Landmarks []float64
}

func (s Source) fill(d *Domain, data []float64) {
	if s.Odometer != nil && d.IsCountable() {
		s.Odometer.fill(d, data)
		return
	} else if s.Odometer != nil {
		s.Odometer.Escaped = true
	}
	switch {
	case s.Rapid != nil:
		fillFromRapid(s.Rapid, d, data)
	case s.Random == nil:
		for i := range data {
			data[i] = d.simplest()
		}
	case d.fill != nil && s.Random.IntN(2) == 0:
		d.fill(s.Random, data)
	case d.IsFreeArray():
		s.fillArray(d, data)
	default:
		for i := range data {
			data[i] = d.Fit(s.number(d))
		}
		if len(data) > 1 && !s.Even && s.Random.IntN(8) == 0 {
			// Many statements are tight where all entries but a few agree.
			for i, few := range data {
				if data[i] = data[0]; s.Random.IntN(len(data)) == 0 {
					data[i] = few
				}
			}
		}
	}
}

// number draws one entry: mostly evenly, sometimes at or near an end of the range, sometimes a round value.
func (s Source) number(d *Domain) float64 {
	rng, width := s.Random, d.Hi-d.Lo
	style := rng.IntN(16)
	switch {
	case s.Even || d.isChoice() || d.opaque:
		style = 15
	case s.Ends && s.Corner < 2:
		style = s.Corner
	case s.Ends && style < 12:
		style %= 2
	case s.Decades > 0 && !d.Integer && style >= 4:
		return s.farNumber(d)
	case style == 14 && len(s.Landmarks) > 0:
		if x := math.Copysign(s.Landmarks[rng.IntN(len(s.Landmarks))], max(d.Lo, min(rng.NormFloat64(), d.Hi))); d.Fit(x) == x {
			return x
		}
	}
	switch {
	case d.endless:
		return d.Lo + float64(rng.IntN(8))
	case d.Signs:
		return rng.NormFloat64()
	case d.usual != [2]float64{}:
		return usualPositive(rng, d.usual, style)
	case math.IsInf(width, 0):
		return unboundedNumber(rng, d, style)
	case style == 0:
		return d.Lo
	case style == 1:
		return d.Hi
	case d.Logarithmic:
		return d.Lo * math.Pow(d.Hi/d.Lo, rng.Float64())
	case d.Integer && style < 8 && width > 16:
		return d.Lo - 1 + math.Floor(math.Pow(width+2, rng.Float64()))
	case d.Integer:
		return d.Lo + math.Floor((width+1)*rng.Float64())
	case style == 2:
		return math.Round(d.Lo + width*rng.Float64())
	case style == 3:
		return d.Hi - width*math.Pow(1e-3, rng.Float64())
	case style < 7:
		return d.Lo + width*math.Pow(1e-3, rng.Float64())
	}
	return d.Lo + width*rng.Float64()
}

// usualPositive draws from a range evenly over its orders of magnitude, or from its middle third.
func usualPositive(rng *rand.Rand, usual [2]float64, style int) float64 {
	position := rng.Float64()
	switch {
	case style < 2:
		position = float64(style)
	case style >= 9:
		position = (1 + position) / 3
	}
	return usual[0] * math.Pow(usual[1]/usual[0], position)
}

// farScale is a power of ten within the source's decades.
func (s Source) farScale() float64 { return math.Pow(10, s.Decades*(2*s.Random.Float64()-1)) }

// farNumber draws far out in an unbounded range, or very near an end of any range.
func (s Source) farNumber(d *Domain) float64 {
	distance, sign := s.farScale(), math.Copysign(1, s.Random.NormFloat64())
	switch {
	case d.isUnbounded() && d.Logarithmic:
		return distance
	case d.Lo < 0 && d.Hi > 0 && d.Fit(sign*distance) == sign*distance:
		return sign * distance
	case !d.isUnbounded():
		distance = min(distance, 1/distance) * (d.Hi - d.Lo)
	}
	if math.IsInf(d.Hi, 0) || sign < 0 && !math.IsInf(d.Lo, 0) {
		return d.Lo + distance
	}
	return d.Hi - distance
}

func unboundedNumber(rng *rand.Rand, d *Domain, style int) float64 {
	x := 2 * rng.NormFloat64()
	switch {
	case style == 0:
		x = 0
	case style < 3:
		x = math.Round(x)
	case style < 8:
		x *= wideScale(rng)
	}
	switch {
	case !math.IsInf(d.Lo, 0):
		return d.Lo + math.Abs(x)
	case !math.IsInf(d.Hi, 0):
		return d.Hi - math.Abs(x)
	}
	return x
}

// wideScale spans four orders of magnitude.
func wideScale(rng *rand.Rand) float64 { return math.Exp(math.Ln10 * (4*rng.Float64() - 2)) }
