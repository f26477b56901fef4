package numerics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func TestEntryLawsAreStandardised(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	laws := []EntryLaw{GaussianEntries(), RademacherEntries(), UniformEntries(), HeavyEntries(0.5), HeavyEntries(8), SparseEntries(1)}
	for _, law := range laws {
		for _, d := range []int{1, 50} {
			z := Covariates{Spectrum: FlatSpectrum(d, 1), Entries: law}.Draw(200000/d, rng).RawMatrix().Data
			if mean, variance := stat.MeanVariance(z, nil); !(math.Abs(mean) < 0.012 && math.Abs(variance-1) < 0.04) {
				t.Errorf("%v in dimension %d: mean %v, variance %v", law, d, mean, variance)
			}
		}
	}
}

func TestKappaSpectrumHasTheBetaIntegralAsItsMean(t *testing.T) {
	for _, kappa := range []float64{0.5, 1, 2, 7} {
		want := math.Pow(math.Gamma(1+1/kappa), 2) / math.Gamma(1+2/kappa)
		if got := (Covariates{Spectrum: KappaSpectrum(10000, kappa)}).Tau(); !(math.Abs(got-want) < 1e-4) {
			t.Errorf("κ = %v: τ = %v, want %v", kappa, got, want)
		}
	}
}

// With the kernel (1 + xy)² on three points of the line, the interpolant is Lagrange's parabola.
func TestInterpolantIsLagrangeInterpolation(t *testing.T) {
	h := InnerProductKernel(func(t float64) float64 { return (1 + t) * (1 + t) })
	x := mat.NewDense(3, 1, []float64{-1, 0, 1})
	f := Interpolate(h.Gram(x), h.Cross(x, mat.NewDense(2, 1, []float64{2, 1})))
	got := append(f.Predict([]float64{1, 0, 1}), f.Variance(), f.Loss([]float64{-1, 0, 1}, []float64{8, 1}))
	// The Lagrange weights at 2 are (1, −3, 3), and the interpolant of x³ is x.
	want := []float64{4, 1, (19 + 1) / 2, 36 / 2}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestRadialCrossMatchesDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	mu := Covariates{Spectrum: TwoLevelSpectrum(5, 0.1), Entries: GaussianEntries()}
	x, y := mu.Draw(3, rng), mu.Draw(4, rng)
	want := mat.NewDense(3, 4, nil)
	want.Apply(func(i, j int, _ float64) float64 {
		return math.Exp(-math.Pow(floats.Distance(x.RawRowView(i), y.RawRowView(j), 2), 2) / 5)
	}, want)
	if got := RadialCross(x, y); !mat.EqualApprox(got, want, 1e-13) {
		t.Errorf("got\n%v\nwant\n%v", mat.Formatted(got), mat.Formatted(want))
	}
}

func TestFeatureResidualsInClosedForm(t *testing.T) {
	features := mat.NewDense(2, 3, []float64{3, 4, 0, 0, 0, 2})
	got := []float64{
		MeanResidual(PrincipalBasis(features, 0), features),
		MeanResidual(PrincipalBasis(features, 1), features),
		MeanResidual(SpanBasis(features), mat.NewDense(1, 3, []float64{5, 0, 7})),
		TopEigenvalueSum(Eigenvalues(FeatureCovariance(features, []float64{-1, 1})), 2),
	}
	if diff := cmp.Diff([]float64{14.5, 2, 16, 4}, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
}

// (1 + x)² − (1 − x)² = 4x, and the feature of degree one is √2·x, so the squared norm is 8.
func TestSectionSumInClosedForm(t *testing.T) {
	f := SectionSum{PolynomialKernel(1, 2).InnerProduct(), mat.NewDense(2, 1, []float64{1, -1}), []float64{1, -1}}
	got := append(f.Values(mat.NewDense(2, 1, []float64{3, -2})), f.SquaredNorm())
	if diff := cmp.Diff([]float64{12, -8, 8}, got, cmpopts.EquateApprox(1e-14, 0)); diff != "" {
		t.Error(diff)
	}
}

// For Σ = U·diag(1, 1/4)·Uᵀ with U a turn by 45°, Σ₁₂ = ±3/8, so random signs give zᵀΣz = 5/4 ± 3/4.
func TestTurnedCovariatesHaveACovarianceThatIsNotDiagonal(t *testing.T) {
	x := Covariates{Spectrum: []float64{1, 0.25}, Entries: RademacherEntries(), Angle: math.Pi / 4}.Draw(20, rand.New(rand.NewPCG(1, 2)))
	for i := range 20 {
		if squared := floats.Dot(x.RawRowView(i), x.RawRowView(i)); math.Abs(math.Abs(squared-1.25)-0.75) > 1e-14 {
			t.Errorf("‖x‖² = %v, want 1/2 or 2", squared)
		}
	}
}
