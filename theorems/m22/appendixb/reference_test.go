package appendixb

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func TestErrataOfAppendixBAgreeWithExactArithmetic(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/reference/appendix_b.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Cases []struct {
			ID     string
			Inputs oracles.Inputs
			Sides  []float64
		}
	}
	if err := json.Unmarshal(text, &reference); err != nil || len(reference.Cases) == 0 {
		t.Fatalf("no reference cases: %v", err)
	}
	claims := Claims()
	for _, want := range reference.Cases {
		claim := claims[slices.IndexFunc(claims, func(c oracles.Claim) bool { return c.ID == want.ID })]
		result, err := engine.Replay(claim, want.Inputs, oracles.Settings{})
		if err != nil || result.Counterexample == nil {
			t.Errorf("not refuted on the reference case: %v %v", result, err)
			continue
		}
		got := slices.Concat(result.Counterexample.Left.Data, result.Counterexample.Right.Data)
		if diff := cmp.Diff(want.Sides, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
			t.Errorf("%s (-sympy +got):\n%s", want.ID, diff)
		}
	}
}

// gaussianMoments returns the mean and the variance of a quadratic function of the target and the noise,
// from its values at a few points.
func gaussianMoments(s *proofSetting, quadratic func(r regressions) float64) (mean, variance float64) {
	sources := s.sourcesOfRandomness()
	at := func(i int, a float64, j int, b float64) float64 {
		draws := mat.NewDense(sources, 1, nil)
		draws.Set(i, 0, a)
		draws.Set(j, 0, draws.At(j, 0)+b)
		return quadratic(s.regress(draws))
	}
	mean = at(0, 0, 0, 0)
	for i := range sources {
		slope := (at(i, 1, i, 0) - at(i, -1, i, 0)) / 2
		variance += slope * slope
		for j := range sources {
			curvature := (at(i, 1, j, 1) - at(i, 1, j, 0) - at(i, 0, j, 1) + at(i, 0, j, 0)) / 2
			variance += 2 * curvature * curvature
			if i == j {
				mean += curvature
			}
		}
	}
	return mean, variance
}

func TestTracesGiveTheMomentsOfExplicitRegressions(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, domain := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		s := &proofSetting{
			domain: domain, ell: 2, d: 3, n: 4, x: domain.Design(rng, 4, 3), lambda: 0.3, noise: 0.7,
			mu: []float64{2, 1.5, 1, 0.6}, energy: []float64{0, 0, 1.2, 0.8}, beta: mat.NewVecDense(4, []float64{1, -0.5, 0.2, 0.9}),
		}
		f := func(r regressions) *mat.Dense { return numerics.Product(r.features, r.target) }
		noise := func(r regressions) *mat.Dense { return numerics.Minus(r.labels, f(r)) }
		v := func(r regressions) *mat.Dense {
			return numerics.Product(r.features, s.perFeature(s.eigenvalues()), r.target)
		}
		for name, term := range map[string]struct {
			variance float64
			value    func(r regressions) float64
		}{
			"T2":   {s.varianceOfT2(), func(r regressions) float64 { return bilinear(f(r), s.Xi(), v(r)) }},
			"T3":   {s.varianceOfT3(), func(r regressions) float64 { return bilinear(noise(r), s.Xi(), v(r)) }},
			"T41":  {s.varianceOfT41(), func(r regressions) float64 { return bilinear(s.fLow(), s.XiMXi(), f(r)) }},
			"T4":   {s.varianceOfT4(), func(r regressions) float64 { return bilinear(f(r), s.XiMXi(), f(r)) }},
			"T5":   {s.varianceOfT5(), func(r regressions) float64 { return bilinear(noise(r), s.XiMXi(), f(r)) }},
			"T6":   {s.varianceOfT6(), func(r regressions) float64 { return bilinear(noise(r), s.XiMXi(), noise(r)) }},
			"fit":  {s.varianceOfFit(), func(r regressions) float64 { return bilinear(r.labels, s.Xi(), r.labels) }},
			"risk": {s.varianceOfRisk(), func(r regressions) float64 { return r.testErrors()[0] }},
		} {
			if _, want := gaussianMoments(s, term.value); !cmp.Equal(want, term.variance, cmpopts.EquateApprox(1e-10, 0)) {
				t.Errorf("%v: the variance of %s is %v, and the traces give %v", domain, name, want, term.variance)
			}
		}
		for _, on := range []numerics.Degrees{s.below(), s.level(), s.above(), s.all()} {
			want, _ := gaussianMoments(s, func(r regressions) float64 { return r.meanError(on) })
			if got := s.meanError(on); !cmp.Equal(want, got, cmpopts.EquateApprox(1e-10, 0)) {
				t.Errorf("%v: the mean error on %v is %v, and the traces give %v", domain, on, want, got)
			}
		}
	}
}

// The bridge stores a heavy top out of place, and must agree with the model that has every degree.
func TestBridgeKeepsAHeavyTop(t *testing.T) {
	for ell := 1; ell <= 2; ell++ {
		const d = 20
		q := proofSequence{
			Regime: models.Regime{Domain: numerics.Hypercube, Ell: ell, Psi: 1.5}, delta: 0.25, lambda: 0.3,
			muLow: 4, muLevel: 0.5, muHigh: 1, energyLevel: 1, energyHigh: 2, noise: 0.5, heavyTop: true,
		}
		s := q.spectrum(d)
		s.energy[0], s.energy[ell-1] = 1, 1
		model := numerics.RidgeModel{Domain: q.Domain, D: d, Kernel: numerics.GegenbauerKernel(s.mu...), Energy: s.energy, Noise: s.noise, Lambda: s.lambda}
		got, want := q.equivalent(equivalentError((*proofSetting).all))(d), model.Equivalent(q.Samples(d)).Test
		if math.Abs(got-want) > 1e-12*want {
			t.Errorf("ℓ = %d: the bridge gives %v, and the model %v", ell, got, want)
		}
	}
}
