package fast

import (
	"math"
	"math/rand/v2"
)

// The ziggurat of Marsaglia and Tsang (2000) covers half the normal density with layers of equal area. The lowest has the tail.
const (
	layers    = 256
	tailStart = 3.654152885361009
)

// A layer is as wide as width, and lies wholly under the density up to inner. It rises from floor.
type layer struct{ width, inner, floor float64 }

var ziggurat = func() (z [layers + 1]layer) {
	density := func(x float64) float64 { return math.Exp(-x * x / 2) }
	area := tailStart*density(tailStart) + math.Sqrt(math.Pi/2)*math.Erfc(tailStart/math.Sqrt2)
	z[0] = layer{width: area / density(tailStart), inner: tailStart}
	for i := 1; i < layers; i++ {
		z[i].width = z[i-1].inner
		z[i].floor = density(z[i].width)
		z[i].inner = math.Sqrt(max(-2*math.Log(z[i].floor+area/z[i].width), 0))
	}
	z[layers].floor = 1
	return z
}()

// FillNormal draws normal numbers. The generator behind rng costs a call for each, so in a long array it only seeds
// SplitMix64 (Steele, Lea and Flood, 2014), and settles the one draw in seventy that falls near the edge.
func FillNormal(rng *rand.Rand, mean, sd float64, out []float64) {
	const long = 8
	if len(out) < long {
		for i := range out {
			out[i] = mean + sd*rng.NormFloat64()
		}
		return
	}
	state := rng.Uint64()
	for len(out) > 0 {
		done, x, at := fillInner(&state, mean, sd, out)
		if out = out[done:]; len(out) == 0 {
			return
		}
		if x, accepted := nearTheEdge(rng, x, at); accepted {
			out[0], out = mean+sd*x, out[1:]
		}
	}
}

// fillInner stops at the first point that is not in the inner part of its layer, and returns it.
func fillInner(state *uint64, mean, sd float64, out []float64) (done int, x float64, at uint8) {
	s, z := *state, &ziggurat
	for i := range out {
		s += 0x9e3779b97f4a7c15
		bits := (s ^ s>>30) * 0xbf58476d1ce4e5b9
		bits = (bits ^ bits>>27) * 0x94d049bb133111eb
		bits ^= bits >> 31
		l := &z[uint8(bits)]
		x := float64(int64(bits)>>11) * (l.width * 0x1p-52)
		if x*x >= l.inner*l.inner {
			*state = s
			return i, x, uint8(bits)
		}
		out[i] = mean + sd*x
	}
	return len(out), 0, 0
}

func nearTheEdge(rng *rand.Rand, x float64, at uint8) (_ float64, accepted bool) {
	if at > 0 {
		low, high := ziggurat[at].floor, ziggurat[int(at)+1].floor
		return x, low+rng.Float64()*(high-low) < math.Exp(-x*x/2)
	}
	for {
		if beyond := rng.ExpFloat64() / tailStart; 2*rng.ExpFloat64() > beyond*beyond {
			return math.Copysign(tailStart+beyond, x), true
		}
	}
}
