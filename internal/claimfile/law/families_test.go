package law

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// These walk the table, so a new law is held to its own samples with no test of its own.

const draws = 40_000

var inDouble = arith.Over(arith.Double{})

// eachFamily calls test with the first of a few pairs of parameters that the family allows.
func eachFamily(t *testing.T, test func(t *testing.T, f Family[float64], a, b float64)) {
	t.Helper()
	for _, f := range families(inDouble) {
		t.Run(f.Name, func(t *testing.T) {
			candidates := [][2]float64{{7, 0.3}, {0.3, 7}}
			at := slices.IndexFunc(candidates, func(p [2]float64) bool { return f.Valid(p[0], p[1]) })
			if at < 0 {
				t.Fatal("none of the test's parameters is valid")
			}
			test(t, f, candidates[at][0], candidates[at][1])
		})
	}
}

// sample draws by the family's own sampler, or by its scores if it has none.
func sample(f Family[float64], a, b float64, count int) []float64 {
	rng, xs := rand.New(rand.NewPCG(1, 2)), make([]float64, count)
	if !f.OnlyAsLimit {
		f.Fill(rng, a, b, xs)
		return xs
	}
	d := f.At(a, b)
	for i := range xs {
		xs[i] = d.AtScore(rng.NormFloat64())
	}
	return xs
}

// wantLaw compares samples with a distribution at a few quantiles. By the DKW inequality a true law fails once in 10⁶.
func wantLaw(t *testing.T, xs []float64, d Distribution) {
	t.Helper()
	slices.Sort(xs)
	for z := -2.0; z <= 2; z += 0.25 {
		x := d.AtScore(z)
		if got, want := stat.CDF(x, stat.Empirical, xs, nil), d.Tails(x).Below; math.Abs(got-want) > 2.7/math.Sqrt(float64(len(xs))) {
			t.Errorf("%.4f of the samples are at most %g, and the law says %.4f", got, x, want)
		}
	}
}

func TestEachLawIsDescribedInFull(t *testing.T) {
	eachFamily(t, func(t *testing.T, f Family[float64], a, b float64) {
		d := f.At(a, b)
		for what, sound := range map[string]bool{
			"a name in lower case":                 f.Name != "" && f.Name == strings.ToLower(f.Name),
			"a sampler, unless it is only a limit": (f.Fill == nil) == f.OnlyAsLimit,
			"atoms just if it lies on a lattice":   (f.Atoms != nil) == (d.Step > 0),
			"a ratio just if they are finite":      (f.Ratio != nil) == (d.Step > 0 && !math.IsInf(d.High, 0)),
			"its two values, if it has no more":    (d.Step > 0 && d.High-d.Low == d.Step) == slices.Equal(f.TwoValues, []int{int(d.Low), int(d.High)}),
		} {
			if !sound {
				t.Error("it needs", what)
			}
		}
	})
}

func TestEachLawMatchesItsSamples(t *testing.T) {
	eachFamily(t, func(t *testing.T, f Family[float64], a, b float64) {
		xs, d := sample(f, a, b, draws), f.At(a, b)
		if wantLaw(t, xs, d); xs[0] < d.Low || xs[len(xs)-1] > d.High {
			t.Errorf("samples from %g to %g leave the support", xs[0], xs[len(xs)-1])
		}
		p := f.Profile(a, b)
		moments := []float64{0, 1, p.Skewness, p.Kurtosis}
		if f.HeavyTails {
			moments = moments[:1]
		} else if f.OnlyAsLimit {
			moments = moments[:2]
		}
		for k, want := range moments {
			powers := make([]float64, len(xs))
			for i, x := range xs {
				powers[i] = math.Pow((x-p.Mean)/p.SD, float64(k+1))
			}
			if got, deviation := stat.MeanStdDev(powers, nil); math.Abs(got-want) > 5*deviation/math.Sqrt(draws)+1e-9 {
				t.Errorf("standardised moment %d is %g in the samples, and %g in the profile", k+1, got, want)
			}
		}
	})
}

func TestEachSumHasItsLaw(t *testing.T) {
	const terms = 5
	eachFamily(t, func(t *testing.T, f Family[float64], a, b float64) {
		if f.Sum == nil {
			t.Skip("none is known")
		}
		value := func(m Monomial) float64 {
			for i, marked := range []bool{m.N, m.A, m.B} {
				if marked {
					m.Factor *= []float64{terms, a, b}[i]
				}
			}
			return m.Factor
		}
		var sums []float64
		for group := range slices.Chunk(sample(f, a, b, terms*draws), terms) {
			sum := floats.Sum(group)
			if f.TwoValues != nil {
				sum = (sum - float64(terms*f.TwoValues[0])) / float64(f.TwoValues[1]-f.TwoValues[0])
			} else if f.Sum.Over != nil {
				sum *= value(*f.Sum.Over)
			}
			sums = append(sums, sum)
		}
		var parameters [2]float64
		for i, m := range f.Sum.Parameters {
			parameters[i] = value(m)
		}
		wantLaw(t, sums, Of(inDouble, f.Sum.Law).At(parameters[0], parameters[1]))
	})
}

func TestEachFormulaAgreesWithItsDistribution(t *testing.T) {
	eachFamily(t, func(t *testing.T, f Family[float64], a, b float64) {
		d := f.At(a, b)
		if f.Affine != nil {
			standard, origin, unit := f.Affine(a, b)
			if got, want := origin+unit*standard.AtScore(0.7), d.AtScore(0.7); math.Abs(got-want) > 1e-9*math.Abs(want) {
				t.Errorf("shifted and scaled, the standard law gives %g for %g", got, want)
			}
		}
		for _, sign := range []int{-1, 1} {
			const score, multiple = 12, 20
			if f.Extreme == nil {
				break
			}
			got, within := f.Extreme(a, b, TailsOf(score).Above, sign)
			if want := d.AtScore(score * float64(sign)); math.Abs(got-want) > multiple*math.Abs(within)+1e-9*max(math.Abs(want), 1) {
				t.Errorf("the extreme of sign %d is %g ± %g, want %g", sign, got, within, want)
			}
		}
	})
}
