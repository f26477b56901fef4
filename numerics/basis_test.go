package numerics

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
)

var basisRounding = cmpopts.EquateApprox(1e-11, 1e-12)

func TestOrthogonalPolynomialsMatchMpmath(t *testing.T) {
	var reference struct {
		Harmonics []struct {
			Alpha HarmonicIndex
			X     []float64
			Value float64
		}
		Moments []struct {
			Indices []HarmonicIndex
			Value   float64
		}
		Hermite []struct {
			K        int
			X, Value float64
		}
		Gegenbauer []struct {
			D, K     int
			T, Value float64
		}
	}
	text, err := os.ReadFile("../fixtures/reference/harmonics.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &reference); err != nil {
		t.Fatal(err)
	}
	if min(len(reference.Harmonics), len(reference.Moments), len(reference.Hermite), len(reference.Gegenbauer)) == 0 {
		t.Fatal("a section of the reference file is empty")
	}
	compare := func(row any, want, got float64) {
		t.Helper()
		if diff := cmp.Diff(want, got, basisRounding); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", row, diff)
		}
	}
	for _, row := range reference.Harmonics {
		k := row.Alpha.Tail(1)
		position := slices.IndexFunc(HarmonicIndices(len(row.X), k), func(alpha HarmonicIndex) bool { return slices.Equal(alpha, row.Alpha) })
		compare(row, row.Value, Sphere.Features(k, row.X)[position])
	}
	for _, row := range reference.Moments {
		compare(row, row.Value, HarmonicMoment(row.Indices...))
	}
	for _, row := range reference.Hermite {
		compare(row, row.Value, Hermite(row.K, row.X))
		compare(row, row.Value, Horner(HermiteCoefficients(row.K), row.X))
		compare(row, row.Value, math.Sqrt(Factorial(row.K))*UnitHermite().At(row.K, row.X))
	}
	for _, row := range reference.Gegenbauer {
		compare(row, row.Value, UnitGegenbauer(row.D).At(row.K, row.T))
	}
}

func TestFeaturesAreOrthonormal(t *testing.T) {
	const k = 3
	for _, domain := range []Domain{Sphere, Hypercube} {
		for d := 2; d <= 5; d++ {
			cubature := domain.Cubature(d, 2*k)
			y := domain.StackedFeatures(k, cubature.Points)
			size := int(domain.DimUpTo(d, k))
			identity := mat.NewDiagDense(size, slices.Repeat([]float64{1}, size))
			if !mat.EqualApprox(cubature.Moments(y, y), identity, 1e-12) {
				t.Errorf("%v, d=%d: the features up to degree %d are not orthonormal", domain, d, k)
			}
		}
	}
}

func TestFeatureMatrixFactorsTheGegenbauerMatrix(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, domain := range []Domain{Sphere, Hypercube} {
		for k := range 5 {
			const n, d = 6, 17
			x := domain.Design(rng, n, d)
			var gram mat.SymDense
			gram.SymOuterK(1/domain.Dim(d, k), domain.FeatureMatrix(k, x))
			if !mat.EqualApprox(&gram, domain.GegenbauerMatrix(x, k), 1e-12) {
				t.Errorf("%v, k=%d: Y·Yᵀ/B differs from Q_k", domain, k)
			}
		}
	}
}

func TestParitiesFollowSubsets(t *testing.T) {
	primes := []float64{2, 3, 5, 7, 11, 13}
	var want []float64
	for _, set := range Subsets(len(primes), 3) {
		want = append(want, primes[set[0]]*primes[set[1]]*primes[set[2]])
	}
	if diff := cmp.Diff(want, Hypercube.Features(3, primes)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestHarmonicMomentMatchesCubature(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range []struct{ d, k int }{{2, 3}, {3, 4}, {4, 3}, {5, 2}} {
		cubature := Sphere.Cubature(size.d, 4*size.k)
		y, indices := Sphere.FeatureMatrix(size.k, cubature.Points), HarmonicIndices(size.d, size.k)
		for range 1500 {
			a, b, c, e := rng.IntN(len(indices)), rng.IntN(len(indices)), rng.IntN(len(indices)), rng.IntN(len(indices))
			want := 0.0
			for i, weight := range cubature.Weights {
				want += weight * y.At(i, a) * y.At(i, b) * y.At(i, c) * y.At(i, e)
			}
			if got := HarmonicMoment(indices[a], indices[b], indices[c], indices[e]); math.Abs(got-want) > 1e-12 {
				t.Fatalf("moment of %v %v %v %v = %g, cubature gives %g", indices[a], indices[b], indices[c], indices[e], got, want)
			}
		}
	}
}

func TestGaussRulesHaveTheClosedFormMoments(t *testing.T) {
	for _, d := range []int{2, 3, 10, 1000000} {
		for _, degree := range []int{0, 1, 12, 61} {
			sphere, gaussian := 1.0, 1.0
			for power := 0; power <= degree; power += 2 {
				monomial := func(t float64) float64 { return math.Pow(t, float64(power)) }
				got := []float64{CoordinateRule(d, degree).Mean(monomial) / sphere, GaussianRule(degree).Mean(monomial) / gaussian}
				if diff := cmp.Diff([]float64{1, 1}, got, basisRounding); diff != "" {
					t.Errorf("d=%d, degree %d, power %d: ratios to the closed forms (-want +got):\n%s", d, degree, power, diff)
				}
				gaussian *= float64(power + 1)
				sphere *= float64(power+1) / float64(d+power)
			}
		}
	}
}

func TestAngleIntegralReachesItsStatedDegree(t *testing.T) {
	for k := 1.0; k*math.Pi <= 180; k++ {
		want := (1 - math.Cos(k*math.Pi)) / k
		if got := AngleIntegral(math.Pi, func(theta float64) float64 { return math.Sin(k*theta) + math.Cos(k*theta) }); math.Abs(got-want) > 1e-13 {
			t.Errorf("frequency %g: got %g, the closed form is %g", k, got, want)
		}
	}
}

func TestCosineRuleMatchesCubature(t *testing.T) {
	for _, domain := range []Domain{Sphere, Hypercube} {
		const d, degree = 5, 6
		f := func(t float64) float64 { return math.Pow(t+0.5, degree) }
		want := domain.Cubature(d, degree).Mean(func(x []float64) float64 { return f((x[0] + x[1] + x[2] + x[3] + x[4]) / d) })
		if diff := cmp.Diff(want, domain.CosineRule(d, degree).Mean(f), basisRounding); diff != "" {
			t.Errorf("%v (-want +got):\n%s", domain, diff)
		}
	}
}

func TestMonomialsExpandAPowerOfASum(t *testing.T) {
	x, sum := []float64{2, -1, 4}, 0.0
	for _, m := range Monomials(len(x), 4) {
		sum += Factorial(4) / (Factorial(m[0]) * Factorial(m[1]) * Factorial(m[2])) * m.At(x)
	}
	if sum != 625 {
		t.Errorf("the multinomial expansion of (2−1+4)^4 gives %g", sum)
	}
}

func TestPseudoInverseOfARankOneMatrix(t *testing.T) {
	a := mat.NewDense(3, 2, []float64{1, 2, 2, 4, 2, 4})
	if got := PseudoInverse(a, 1); !mat.EqualApprox(got, Scaled(1.0/45, a.T()), 1e-14) {
		t.Errorf("got %v, want the transpose over the squared Frobenius norm", mat.Formatted(got))
	}
}

func TestOversizedCubatureIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a cubature of 2^40 points was accepted")
		}
	}()
	Hypercube.Cubature(40, 1)
}
