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
	// random draws everything else, since rapid leans too hard toward edge values to cover a range.
	random *rand.Rand
	// even keeps random away from the edges of a range, for claims that can afford few cases.
	even bool
}

func (s source) fill(d *domain, data []float64) {
	switch {
	case s.rapid != nil:
		fillFromRapid(s.rapid, d, data)
	case s.random == nil:
		for i := range data {
			data[i] = d.simplest()
		}
	case d.shape != scalar && math.IsInf(d.lo, -1) && math.IsInf(d.hi, 1):
		s.fillArray(d, data)
	default:
		for i := range data {
			data[i] = d.fit(s.number(d))
		}
	}
}

// number draws one entry: mostly evenly, sometimes at or near an end of the range, sometimes a round value.
func (s source) number(d *domain) float64 {
	rng, width := s.random, d.hi-d.lo
	style := rng.IntN(16)
	if s.even || d.isChoice() || d.opaque {
		style = 15
	}
	switch {
	case d.signs:
		return rng.NormFloat64()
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

func unboundedNumber(rng *rand.Rand, d *domain, style int) float64 {
	x := 2 * rng.NormFloat64()
	switch {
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

// fillArray draws in one of several styles, since many statements fail only for sparse, nearly singular
// or badly scaled arrays.
func (s source) fillArray(d *domain, data []float64) {
	rng := s.random
	for i := range data {
		data[i] = rng.NormFloat64()
	}
	if s.even {
		return
	}
	switch rng.IntN(12) {
	case 0:
		for i := range data {
			data[i] = math.Round(1.5*data[i]) + 0
		}
	case 1:
		for i := range data {
			if rng.IntN(2) == 0 {
				data[i] = 0
			}
		}
	case 2:
		for i := range d.rows {
			scale := math.Sqrt(wideScale(rng))
			for j := range d.cols {
				data[i*d.cols+j] *= scale
			}
		}
	case 3:
		scale := math.Sqrt(wideScale(rng))
		for i := range data {
			data[i] *= scale
		}
	case 4:
		nearRankOne(rng, d, data)
	}
}

func nearRankOne(rng *rand.Rand, d *domain, data []float64) {
	distance := math.Pow(1e-2, rng.Float64())
	for i := 1; i < d.rows; i++ {
		factor := rng.NormFloat64()
		for j := range d.cols {
			data[i*d.cols+j] = distance*data[i*d.cols+j] + factor*data[j]
		}
	}
}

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
