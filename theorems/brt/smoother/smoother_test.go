package smoother

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestSingularVarianceMatchesMpmath(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/reference/singular_variance.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Cases []struct{ N, Mass, Ratio, Variance float64 }
	}
	if err := json.Unmarshal(text, &reference); err != nil || len(reference.Cases) == 0 {
		t.Fatalf("no reference cases: %v", err)
	}
	for _, c := range reference.Cases {
		if diff := cmp.Diff(c.Variance, SingularVariance(c.N, c.Mass, c.Ratio), cmpopts.EquateApprox(1e-11, 0)); diff != "" {
			t.Errorf("%+v: %s", c, diff)
		}
	}
}

func TestSmootherWeightsAtEdgeCases(t *testing.T) {
	for _, c := range []struct {
		why             string
		distances, want []float64
	}{
		{"no design", nil, []float64{}},
		{"an empty ball", []float64{2, 3}, []float64{0, 0}},
		{"the ball is closed", []float64{1, 0.5, 1.1}, []float64{0.2, 0.8, 0}},
		{"a design point takes all the weight", []float64{0.5, 0}, []float64{0, 1}},
		{"the kernel would overflow", []float64{1e-200, 2e-200}, []float64{0.8, 0.2}},
	} {
		if diff := cmp.Diff(c.want, Estimator{A: 2, H: 1}.Weights(c.distances), cmpopts.EquateApprox(1e-15, 0)); diff != "" {
			t.Errorf("%s: %s", c.why, diff)
		}
	}
}

func randomLocalModel(rng *rand.Rand) (Estimator, Design, HolderTarget) {
	d := 1 + rng.IntN(4)
	return Estimator{A: 1.5 * float64(d) * rng.Float64(), H: min(1, 0.3+rng.Float64())},
		Design{D: d, Faces: rng.IntN(d + 1), Tilt: 1.8*rng.Float64() - 0.9, Smoothness: 1 - rng.Float64()},
		HolderTarget{Beta: 2 - 2*rng.Float64(), Level: rng.NormFloat64(), Slope: rng.NormFloat64(), Cusp: rng.NormFloat64()}
}

func TestMomentsAccountForAllTheWeight(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []float64{1, 2, 3, 10, 1e3, 1e6, 1e12} {
		for range 20 {
			s, p, f := randomLocalModel(rng)
			m := s.Moments(n, p, f)
			if total := m.Empty + m.Variance + m.PairWeights; !(math.Abs(total-1) < 1e-11) {
				t.Errorf("n=%g %+v %+v: the weights' moments total %v", n, s, p, total)
			}
		}
	}
}

func TestSmootherRiskMatchesSimulation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		s, p, f := randomLocalModel(rng)
		p.Radial, f.Lean, f.Width = rng.IntN(2) == 0, rng.Float64(), s.H*float64(rng.IntN(2))
		n := 1 + rng.IntN(12)
		losses := make([]float64, 10000)
		for i := range losses {
			points := p.DrawBall(n, s.H, rng)
			weights := s.Weights(Radii(points))
			miss := floats.Dot(weights, f.Values(points)) - f.Level
			losses[i] = miss*miss + 0.1*floats.Dot(weights, weights)
		}
		mean, spread := stat.MeanStdDev(losses, nil)
		if want := s.Risk(float64(n), p, f, 0.1); !(math.Abs(mean-want) < 5*spread/100) {
			t.Errorf("n=%d %+v %+v %+v: simulated %v, quadrature %v", n, s, p, f, mean, want)
		}
	}
}

func TestHolderConstantsHoldOnTheFirstAxis(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	onAxis := func(x float64) Point { return Point{math.Abs(x), math.Copysign(1, x)} }
	for range 5000 {
		_, p, f := randomLocalModel(rng)
		x, y := 2*rng.Float64()-1, 2*rng.Float64()-1
		increment := f.At(onAxis(x)) - f.At(onAxis(y))
		if f.Beta > 1 {
			increment -= (f.Slope + f.Cusp*f.Beta*math.Copysign(math.Pow(math.Abs(y), f.Beta-1), y)) * (x - y)
		}
		if math.Abs(increment) > f.HolderConstant()*math.Pow(math.Abs(x-y), f.Beta)+1e-12 {
			t.Fatalf("%+v leaves its class between %v and %v", f, x, y)
		}
		if math.Abs(p.Density(onAxis(x))-p.Density(onAxis(y))) > p.HolderConstant()*math.Pow(math.Abs(x-y), p.Smoothness)+1e-12 {
			t.Fatalf("%+v leaves its class between %v and %v", p, x, y)
		}
	}
}

func TestKernelSquareInClosedForm(t *testing.T) {
	// On [0, 1] the density is (1 + x/2)/(5/4).
	p := Design{D: 1, Faces: 1, Tilt: 0.5, Smoothness: 1}
	got := []float64{Estimator{0.25, 1}.KernelSquare(p, 0), Estimator{1, 1}.KernelSquare(p, 0.01), Estimator{0.5, 1}.KernelSquare(p, 0)}
	want := []float64{(2 + 1.0/3) / 1.25, (99 + math.Log(10)) / 1.25, math.Inf(1)}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-13, 0)); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkSingularVariance(b *testing.B) {
	for name, n := range map[string]float64{"1e4": 1e4, "1e7": 1e7} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				SingularVariance(n, math.Pi/4/math.Sqrt(n), 0.2)
			}
		})
	}
}

// With N points in the ball and a < d/2, N·σ_X² tends to (1 − a/d)²/(1 − 2a/d).
func TestVarianceDoesNotUnderflowAtVastSizes(t *testing.T) {
	const n, mass, ratio = 1e180, 1e-20, 0.25
	if got, want := n*mass*SingularVariance(n, mass, ratio), 0.75*0.75/0.5; !(math.Abs(got/want-1) < 1e-6) {
		t.Errorf("N·σ_X² = %v, want %v", got, want)
	}
}
