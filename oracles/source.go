package oracles

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"
)

// A source invents the inputs that nothing else supplies. The zero source gives the simplest values.
type source struct {
	// rapid draws small, awkward values that it can shrink.
	rapid *rapid.T
	// inProperty says that rapid is the user's own, and the only source.
	inProperty bool
	// odometer goes through every case of a finite domain.
	odometer *odometer
	// random draws everything else, since rapid leans too hard toward edge values to cover a range.
	random *rand.Rand
	// even keeps random away from the edges of a range, and ends keeps it at them.
	even, ends bool
	// corner numbers the cases at the ends: the first has every range at its lower end, and the second at its upper one.
	corner int
	// decades, if not 0, is how many powers of ten an unbounded number may lie from 1, and any number from an end.
	decades   float64
	landmarks []float64
}

func (s source) fill(d *domain, data []float64) {
	if s.odometer != nil && d.isCountable() {
		s.odometer.fill(d, data)
		return
	} else if s.odometer != nil {
		s.odometer.escaped = true
	}
	switch {
	case s.rapid != nil:
		fillFromRapid(s.rapid, d, data)
	case s.random == nil:
		for i := range data {
			data[i] = d.simplest()
		}
	case d.fill != nil && s.random.IntN(2) == 0:
		d.fill(s.random, data)
	case d.isFreeArray():
		s.fillArray(d, data)
	default:
		for i := range data {
			data[i] = d.fit(s.number(d))
		}
		if len(data) > 1 && !s.even && s.random.IntN(8) == 0 {
			// Many statements are tight where all entries but a few agree.
			for i, few := range data {
				if data[i] = data[0]; s.random.IntN(len(data)) == 0 {
					data[i] = few
				}
			}
		}
	}
}

// number draws one entry: mostly evenly, sometimes at or near an end of the range, sometimes a round value.
func (s source) number(d *domain) float64 {
	rng, width := s.random, d.hi-d.lo
	style := rng.IntN(16)
	switch {
	case s.even || d.isChoice() || d.opaque:
		style = 15
	case s.ends && s.corner < 2:
		style = s.corner
	case s.ends && style < 12:
		style %= 2
	case s.decades > 0 && !d.integer && style >= 4:
		return s.farNumber(d)
	case style == 14 && len(s.landmarks) > 0:
		if x := math.Copysign(s.landmarks[rng.IntN(len(s.landmarks))], max(d.lo, min(rng.NormFloat64(), d.hi))); d.fit(x) == x {
			return x
		}
	}
	switch {
	case d.signs:
		return rng.NormFloat64()
	case d.usual != [2]float64{}:
		return usualPositive(rng, d.usual, style)
	case math.IsInf(width, 0):
		return unboundedNumber(rng, d, style)
	case style == 0:
		return d.lo
	case style == 1:
		return d.hi
	case d.logarithmic:
		return d.lo * math.Pow(d.hi/d.lo, rng.Float64())
	case d.integer && style < 8 && width > 16:
		return d.lo - 1 + math.Floor(math.Pow(width+2, rng.Float64()))
	case d.integer:
		return d.lo + math.Floor((width+1)*rng.Float64())
	case style == 2:
		return math.Round(d.lo + width*rng.Float64())
	case style == 3:
		return d.hi - width*math.Pow(1e-3, rng.Float64())
	case style < 7:
		return d.lo + width*math.Pow(1e-3, rng.Float64())
	}
	return d.lo + width*rng.Float64()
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
func (s source) farScale() float64 { return math.Pow(10, s.decades*(2*s.random.Float64()-1)) }

// farNumber draws far out in an unbounded range, or very near an end of any range.
func (s source) farNumber(d *domain) float64 {
	distance, sign := s.farScale(), math.Copysign(1, s.random.NormFloat64())
	switch {
	case d.isUnbounded() && d.logarithmic:
		return distance
	case d.lo < 0 && d.hi > 0 && d.fit(sign*distance) == sign*distance:
		return sign * distance
	case !d.isUnbounded():
		distance = min(distance, 1/distance) * (d.hi - d.lo)
	}
	if math.IsInf(d.hi, 0) || sign < 0 && !math.IsInf(d.lo, 0) {
		return d.lo + distance
	}
	return d.hi - distance
}

func unboundedNumber(rng *rand.Rand, d *domain, style int) float64 {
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
	case !math.IsInf(d.lo, 0):
		return d.lo + math.Abs(x)
	case !math.IsInf(d.hi, 0):
		return d.hi - math.Abs(x)
	}
	return x
}

// wideScale spans four orders of magnitude.
func wideScale(rng *rand.Rand) float64 { return math.Exp(math.Ln10 * (4*rng.Float64() - 2)) }

// mix is the finaliser of SplitMix64, folded over the words.
func mix(words ...uint64) uint64 {
	var h uint64
	for _, word := range words {
		h += word + 0x9e3779b97f4a7c15
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>27) * 0x94d049bb133111eb
		h ^= h >> 31
	}
	return h
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, mix(seed))) }
