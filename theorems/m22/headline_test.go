package m22

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/maintext"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// judgeCase runs one case of a headline check with the budget that it has among the six of a whole run.
func judgeCase(t *testing.T, check oracles.Check, settings oracles.Settings) oracles.Result {
	t.Helper()
	if testing.Short() {
		t.Skip("a ladder takes seconds")
	}
	settings.Seed, settings.Effort = 1, 1.0/6
	result, err := oracles.Judge(oracles.Claim{ID: "headline", Check: check}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// The smallest ζ and the largest ψ that the claim draws, with no noise to blur the bias, are among its hardest cases.
func TestTheorem3HasItsPromisedResolution(t *testing.T) {
	for _, test := range []struct {
		domain     numerics.Domain
		ell        int
		low, f2    string
		resolution float64
	}{
		{numerics.Sphere, 1, "[0.5,2]", "[2,2,0.1]", 0.0025},
		{numerics.Hypercube, 2, "[0.5,0.5,2]", "[2,2,2,0.1]", 0.0025},
		{numerics.Hypercube, 3, "[0.5,0.5,0.5,2]", "[2,2,2,2,0.1]", 0.01},
	} {
		t.Run(fmt.Sprint(test.domain, test.ell), func(t *testing.T) {
			settings := oracles.Settings{Set: map[string]string{
				"domain": test.domain.String(), "ell": strconv.Itoa(test.ell), "psi": "3", "kernel": "gegenbauer",
				"low": test.low, "high": "[0.05,0.05]", "F2": test.f2, "sigma2": "0", "lambda": "0.03",
				"tail": "flat", "m": "7", "F2_tail": "0.1",
			}}
			result := judgeCase(t, maintext.Theorem3Test.Check, settings)
			if result.Verdict != oracles.Holds || result.ResolutionUnit != evidence.Relative || result.Resolution > test.resolution {
				t.Fatalf("want it to hold to %g:\n%v", test.resolution, result)
			}
			settings.Mutation = run.Mutation{By: 2 * result.Resolution, Unit: evidence.Relative}
			if wrong := judgeCase(t, maintext.Theorem3Test.Check, settings); wrong.Verdict != oracles.Refuted {
				t.Errorf("the formula is off by twice %g, and not refuted:\n%v", result.Resolution, wrong)
			}
		})
	}
}

func TestTheorem3IsRefutedWithOnlyTheNextDegreeAboveTheLevel(t *testing.T) {
	check := oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawSetting(c, 1)
		short := s
		short.Energy = s.Energy[:s.Ell+2]
		return s.Sharp(models.TestRisk, s.Ladder(price.TestError), maintext.TestErrorLimit(short))
	})
	if result := judgeCase(t, check.Weighing(3), oracles.Settings{}); result.Verdict != oracles.Refuted {
		t.Errorf("F²_{ℓ+1} passes for F²_{>ℓ}:\n%v", result)
	}
}

func TestTheorem2IsRefutedWithPsiThreePercentOff(t *testing.T) {
	for _, test := range []struct {
		domain, ell string
		factor      float64
	}{
		{"sphere", "1", 0.97}, {"hypercube", "1", 1.03}, {"sphere", "2", 1.03}, {"hypercube", "2", 0.97}, {"sphere", "3", 0.97}, {"hypercube", "3", 1.03},
	} {
		check := oracles.LimitInLaw(func(c *oracles.Case) oracles.Spectrum {
			r := models.DrawRegime(c, 1, 2, 3)
			return r.TendsTo(numerics.MarchenkoPastur{Psi: test.factor * r.Psi})
		})
		pins := map[string]string{"domain": test.domain, "ell": test.ell, "psi": "1.5"}
		// A sixteenth of the claim's budget is enough.
		if result := judgeCase(t, check.Weighing(0.5), oracles.Settings{Set: pins}); result.Verdict != oracles.Refuted {
			t.Errorf("%+v is not refuted:\n%v", test, result)
		}
	}
}

func TestASolverOfTheWrongShapeIsAnError(t *testing.T) {
	claim := RidgeSolverClaim("short", func(_, _ *mat.Dense, _ func(float64) float64, _ float64) *mat.Dense { return numerics.Eye(1) })
	result, err := oracles.Judge(claim, oracles.Settings{Effort: run.MinEffort})
	if err != nil || result.Verdict != oracles.Error || !strings.Contains(result.Reason, "returned 1×1 coefficients") {
		t.Errorf("got %v, %v", result, err)
	}
}

func solverWith(lambdaFactor float64) RidgeSolver {
	return func(x, y *mat.Dense, h func(float64) float64, lambda float64) *mat.Dense {
		n, d := x.Dims()
		k := numerics.Product(x, x.T())
		k.Apply(func(_, _ int, t float64) float64 { return h(t / float64(d)) }, k)
		return numerics.SolvePD(numerics.ShiftDiagonal(mat.NewSymDense(n, k.RawMatrix().Data), lambdaFactor*lambda), y)
	}
}

func TestOnlyTheRightSolverHolds(t *testing.T) {
	if testing.Short() {
		t.Skip("a ladder takes seconds")
	}
	for _, factor := range []float64{1, 2, 0.5, 1e-6} {
		t.Run(fmt.Sprint(factor), func(t *testing.T) {
			t.Parallel()
			result, err := oracles.Judge(RidgeSolverClaim("solver", solverWith(factor)), oracles.Settings{Seed: 1, Effort: 1})
			if err != nil || result.Verdict == oracles.Error || (result.Verdict == oracles.Holds) != (factor == 1) {
				t.Errorf("with λ times %g: %v, %v", factor, result, err)
			}
		})
	}
}
