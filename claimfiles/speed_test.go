package claimfiles_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func inverseUpdate(c *oracles.Case) (left, right mat.Matrix) {
	n := c.Int("n", 1, 8)
	a, u := generators.PositiveDefinite(c, "A", n), mat.NewVecDense(n, c.Vector("u", n))
	var updated, inverse, l, r mat.Dense
	var w mat.VecDense
	updated.RankOne(a, 1, u, u)
	c.Assume("invertible", l.Inverse(&updated) == nil && inverse.Inverse(a) == nil)
	w.MulVec(&inverse, u)
	r.RankOne(&inverse, -1/(1+mat.Dot(u, &w)), &w, &w)
	return &l, &r
}

func traceOfExponentials(c *oracles.Case) (left, right float64) {
	n := c.Int("n", 1, 5)
	a, b := generators.Symmetric(c, "A", n), generators.Symmetric(c, "B", n)
	var sum, expSum, expA, expB mat.Dense
	sum.Add(a, b)
	expSum.Exp(&sum)
	expA.Exp(a)
	expB.Exp(b)
	return mat.Trace(&expSum), numerics.TraceProduct(&expA, &expB)
}

func youngsInequality(c *oracles.Case) (left, right float64) {
	a, b, p := c.LogReal("a", 1e-4, 1e4), c.LogReal("b", 1e-4, 1e4), c.Real("p", 1.1, 8)
	q := p / (p - 1)
	return a * b, math.Pow(a, p)/p + math.Pow(b, q)/q
}

// bound climbs for as long as these claim files do.
func bound(sides func(*oracles.Case) (left, right float64)) oracles.Check {
	return run.NewCheck(evidence.KindInequality, evidence.Exact, &exact.Comparison{Relation: oracles.AtMost, Climb: 3, Sides: func(c *draw.Case) (_, _ oracles.Value) {
		left, right := sides((*oracles.Case)(c))
		return oracles.Number(left), oracles.Number(right)
	}})
}

func edgeOfSpectrum(*oracles.Case) oracles.Sequence {
	cost := func(n int) time.Duration { return time.Duration(price.Eigenvalues(n) * 1e9) }
	return oracles.Sequence{Ladder: oracles.Ladder{Size: "n", From: 4, Cost: cost}, Limit: 2, Trial: func(n int, rng *rand.Rand) float64 {
		x := mat.NewDense(n, n, nil)
		x.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, x)
		return numerics.OperatorNorm(x) / math.Sqrt(float64(n))
	}}
}

// BenchmarkAgainstGo gives a claim file and its Go twin the same budget. A file's cases differ in their nominal cost,
// so the figure to compare is the time for each case, or for each sample where there are any.
func BenchmarkAgainstGo(b *testing.B) {
	for _, twin := range []struct {
		name, lines string
		inGo        oracles.Check
	}{
		{"matrix-identity", `for n in 1..8
			for A in pd(n)
			for u in vector(n)
			let B = inv(A)
			check inv(A + u*u') == B - B*u*u'*B / (1 + u'*B*u)`, oracles.MatrixIdentity(inverseUpdate)},
		{"matrix-inequality", `for n in 1..5
			for A, B in symmetric(n)
			check tr(expm(A + B)) <= tr(expm(A) * expm(B))`, bound(traceOfExponentials)},
		{"scalar-inequality", `for a, b in positive
			for p in real(1.1, 8)
			let q = p / (p - 1)
			check a*b <= a^p/p + b^q/q`, bound(youngsInequality)},
		{"random-matrix-limit", `grow n
			random X[n, n] ~ normal(0, 1)
			check opnorm(X) / sqrt(n) -> 2`, oracles.Limit(edgeOfSpectrum)},
	} {
		fromFile := parse(b, "claim twin\n"+twin.lines)[0].Check
		for i, check := range []oracles.Check{twin.inGo, fromFile} {
			b.Run(twin.name+"/"+[]string{"go", "file"}[i], func(b *testing.B) {
				claim, work := oracles.Claim{ID: "twin", Check: check.Weighing(2).Costing(25 * time.Microsecond)}, 0
				for b.Loop() {
					result, err := oracles.Judge(claim, oracles.Settings{Seed: 1})
					if err != nil || result.Verdict != oracles.Holds {
						b.Fatal(result, err)
					}
					work += max(result.Cases, result.Samples)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(work), "ns/case")
			})
		}
	}
}
