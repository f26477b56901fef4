package fast

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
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

// The generator behind a rand.Rand costs a call for each number. So in a long array it only seeds SplitMix64
// (Steele, Lea and Flood, 2014).
const long, splitMixStep = 8, 0x9e3779b97f4a7c15

func splitMix(state uint64) uint64 {
	bits := (state ^ state>>30) * 0xbf58476d1ce4e5b9
	bits = (bits ^ bits>>27) * 0x94d049bb133111eb
	return bits ^ bits>>31
}

// FillUniform draws numbers from low to high. Between 0 and 1 they are never at an end.
func FillUniform(rng *rand.Rand, low, high float64, out []float64) {
	state := rng.Uint64()
	for i := range out {
		state += splitMixStep
		out[i] = low + (high-low)*(float64(int64(splitMix(state)>>11|1))*0x1p-53)
	}
}

// FillTwoValues draws the second value with probability p.
func FillTwoValues(rng *rand.Rand, values [2]float64, p float64, out []float64) {
	state, below := rng.Uint64(), uint64(math.Ceil(p*0x1p53))
	for i := range out {
		state += splitMixStep
		out[i] = values[(splitMix(state)>>11-below)>>63]
	}
}

// FillExponential draws exponential numbers.
func FillExponential(rng *rand.Rand, rate float64, out []float64) {
	if len(out) < long {
		for i := range out {
			out[i] = rng.ExpFloat64() / rate
		}
		return
	}
	var memory [stretch]float64
	for part := range slices.Chunk(out, stretch) {
		uniform := memory[:len(part)]
		FillUniform(rng, 0, 1, uniform)
		Entrywise(Log, part, uniform, uniform, 0)
		floats.Scale(-1/rate, part)
	}
}

// stretch is the length of the work space of a draw.
const stretch = 256

// FillGamma draws gamma numbers. In a long array it makes the first try of Marsaglia and Tsang (2000) for all at once,
// and leaves the few that are rejected to gonum.
func FillGamma(rng *rand.Rand, shape, rate float64, out []float64) {
	one := distuv.Gamma{Alpha: shape, Beta: rate, Src: rng}
	if len(out) < long || shape < 1 {
		for i := range out {
			out[i] = one.Rand()
		}
		return
	}
	var uniform [stretch]float64
	d := shape - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for part := range slices.Chunk(out, stretch) {
		FillNormal(rng, 0, 1, part)
		FillUniform(rng, 0, 1, uniform[:len(part)])
		for i, z := range part {
			root, square := 1+c*z, z*z
			v := root * root * root
			if part[i] = d / rate * v; v <= 0 || uniform[i] >= 1-0.0331*square*square && math.Log(uniform[i]) >= square/2+d*(1-v+math.Log(v)) {
				part[i] = one.Rand()
			}
		}
	}
}

// FillStudent draws numbers of Student's law.
func FillStudent(rng *rand.Rand, freedom float64, out []float64) {
	if len(out) < long {
		for i := range out {
			out[i] = distuv.StudentsT{Sigma: 1, Nu: freedom, Src: rng}.Rand()
		}
		return
	}
	var variances, deviations [stretch]float64
	for part := range slices.Chunk(out, stretch) {
		n := len(part)
		FillGamma(rng, freedom/2, freedom/2, variances[:n])
		Entrywise(Sqrt, deviations[:n], variances[:], variances[:], 0)
		FillNormal(rng, 0, 1, variances[:n])
		Entrywise(Divide, part, variances[:], deviations[:], 0)
	}
}

// FillNormal draws normal numbers. In a long array rng settles the one draw in seventy that falls near the edge.
func FillNormal(rng *rand.Rand, mean, sd float64, out []float64) {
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
		s += splitMixStep
		bits := splitMix(s)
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
