package law

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// The reference is gonum's distribution function, where that has its digits.
func TestTailsAndScoresAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a, p := math.Exp(3*rng.Float64()), 0.01+0.98*rng.Float64()
		for name, test := range map[string]struct {
			a, b float64
			cdf  func(float64) float64
		}{
			"normal": {a, p, distuv.Normal{Mu: a, Sigma: p}.CDF}, "uniform": {0, a, distuv.Uniform{Max: a}.CDF},
			"exponential": {a, 0, distuv.Exponential{Rate: a}.CDF}, "chisq": {a, 0, distuv.ChiSquared{K: a}.CDF},
			"student": {a, 0, distuv.StudentsT{Sigma: 1, Nu: a}.CDF}, "poisson": {a, 0, distuv.Poisson{Lambda: a}.CDF},
			"binomial": {math.Ceil(a), p, distuv.Binomial{N: math.Ceil(a), P: p}.CDF},
		} {
			d, z := Of(arith.Over(arith.Double{}), name).At(test.a, test.b), 4*(2*rng.Float64()-1)
			x, below := d.AtScore(z), TailsOf(z).Below
			if got := d.Tails(x); math.Abs(got.Below-test.cdf(x)) > 1e-9 || math.Abs(got.Below+got.Above-1) > 1e-12 {
				t.Errorf("%s(%g, %g) at %g: the tails are %v, want %g below", name, test.a, test.b, x, got, test.cdf(x))
			}
			if test.cdf(x) < below-1e-9 || test.cdf(x-d.Step) > below+1e-9 {
				t.Errorf("%s(%g, %g): %g is not the point of the score %g", name, test.a, test.b, x, z)
			}
		}
	}
}

func TestVastCountsKeepTheirVariance(t *testing.T) {
	rng, draws := rand.New(rand.NewPCG(1, 2)), make([]float64, 20_000)
	for _, vast := range []struct {
		name           string
		a, b, variance float64
	}{{"poisson", 8e14, 0, 8e14}, {"binomial", 4e15, 0.5, 1e15}, {"binomial", 1e15, 1e-13, 100}, {"binomial", 1 << 50, 1 - 0x1p-44, 64}} {
		Of(arith.Float64, vast.name).Fill(rng, vast.a, vast.b, draws)
		floats.AddConst(-draws[0], draws)
		if got := stat.Variance(draws, nil); math.Abs(got/vast.variance-1) > 0.05 {
			t.Errorf("%+v: the variance is %g", vast, got)
		}
	}
}
