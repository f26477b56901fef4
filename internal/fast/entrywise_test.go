package fast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestEntrywiseAgreesWithPackageMath(t *testing.T) {
	unary := func(f func(float64) float64) func(a, b float64) float64 {
		return func(a, _ float64) float64 { return f(a) }
	}
	references := [operations]func(a, b float64) float64{
		Add: func(a, b float64) float64 { return a + b }, Subtract: func(a, b float64) float64 { return a - b },
		Multiply: func(a, b float64) float64 { return a * b }, Divide: func(a, b float64) float64 { return a / b },
		Lesser: math.Min, Greater: math.Max, Abs: unary(math.Abs), Sqrt: unary(math.Sqrt), Exp: unary(math.Exp), Tanh: unary(math.Tanh), Log: unary(math.Log),
		Sin: unary(math.Sin), Cos: unary(math.Cos), Angle: math.Atan2,
	}
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for op := range operations {
			for range 300 {
				n := oddSize(rng)
				dst, a, b := make([]float64, n), make([]float64, n), make([]float64, n)
				for i := range a {
					a[i], b[i] = (2*rng.Float64()-1)*oneOf(rng, 1e-200, 1e-9, 0.3, 2, 30, ExpRange), rng.NormFloat64()
					if op == int(Sqrt) || op == int(Log) {
						a[i] = oneOf(rng, math.Abs(a[i]), math.Exp(a[i]))
					} else if op == int(Angle) {
						b[i] = math.Abs(b[i])
					} else if (op == int(Sin) || op == int(Cos)) && i%3 == 0 {
						a[i] *= WaveRange / ExpRange
					}
				}
				Entrywise(Operation(op), dst, a, b, 0)
				for i := 0; i < n; i += 1 + n/16 {
					if want := references[op](a[i], b[i]); !(math.Abs(dst[i]-want) <= 1e-15*math.Abs(want)) {
						t.Fatalf("operation %d of %g and %g is %g, want %g", op, a[i], b[i], dst[i], want)
					}
				}
			}
		}
	})
}

func TestASumLosesOnlyItsNoise(t *testing.T) {
	inf := math.Inf(1)
	a, b := []float64{1, 1, 0, inf, inf, 1, -1, 1e-300}, []float64{-1 + 0x1p-50, -1 + 0x1p-40, 3, 1, -inf, math.NaN(), 1 - 0x1p-50, 0}
	withKernels(t, everyRoute, func(t *testing.T, _ *rand.Rand) {
		got := make([]float64, len(a))
		if Entrywise(Add, got, a, b, 0x1p-48); !floats.Same(got, []float64{0, 0x1p-40, 3, inf, math.NaN(), math.NaN(), 0, 1e-300}) {
			t.Errorf("the sums are %v", got)
		}
	})
}

func TestReductionsAgreeWithGonum(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for range 300 {
			n := oddSize(rng) + 1
			x, _ := strided(rng, 1, n)
			y, _ := strided(rng, 1, n)
			x[1+rng.IntN(n-1)] = 0
			nearest := math.Inf(1)
			for _, entry := range slices.DeleteFunc(slices.Clone(x), func(entry float64) bool { return entry == 0 }) {
				nearest = min(nearest, math.Abs(entry))
			}
			if e := ExtentOf(x); !e.Finite || e.Least != floats.Min(x) || e.Most != floats.Max(x) || math.Abs(e.Nearest/nearest-1) > 1e-15 {
				t.Fatalf("the extent of %v is %v", x, e)
			}
			want := floats.AddScaledTo(make([]float64, n), y, 3, x)
			if AddScaled(y, 3, x); largestGap(y, want) > 1e-15 || math.Abs(Dot(x, y)-floats.Dot(x, y)) > 1e-12 {
				t.Fatalf("n=%d: a wrong sum or inner product", n)
			}
			if x[rng.IntN(n)] = oneOf(rng, math.NaN(), math.Inf(1), math.Inf(-1)); ExtentOf(x).Finite {
				t.Fatalf("%v is taken for finite", x)
			}
		}
	})
}

// The bins are narrower than the layers, and reach into the tail.
func TestFillNormalHasTheNormalLaw(t *testing.T) {
	const draws, perUnit, reach = 8 << 20, 100, 4.2
	rng, xs := rand.New(rand.NewPCG(1, 2)), make([]float64, 1<<10)
	counts, lagged := make([]float64, 2*reach*perUnit), 0.0
	for range draws / len(xs) {
		FillNormal(rng, 0, 1, xs)
		lagged += floats.Dot(xs[1:], xs[:len(xs)-1])
		for _, x := range xs {
			counts[min(max(int((x+reach)*perUnit), 0), len(counts)-1)]++
		}
	}
	misfit, below := 0.0, 0.0
	for bin, count := range counts {
		upTo := 1.0
		if bin < len(counts)-1 {
			upTo = distuv.UnitNormal.CDF(float64(bin+1)/perUnit - reach)
		}
		expected := draws * (upTo - below)
		misfit, below = misfit+(count-expected)*(count-expected)/expected, upTo
	}
	if p := (distuv.ChiSquared{K: float64(len(counts) - 1)}).Survival(misfit); p < 1e-4 || math.Abs(lagged) > 4*math.Sqrt(draws) {
		t.Errorf("χ² has the p-value %g, and neighbours have the correlation %g", p, lagged/draws)
	}
}
