package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
)

type size struct{ n, d int }

// A workload is the function of the same name in peer.py, made of the calls that claims make.
type workload struct {
	name  string
	trial func(rng *rand.Rand, n, d int) float64
	sizes []size
	// heavy workloads take any number of points, and make up the geometric mean.
	heavy bool
}

var (
	heavySizes = []size{sizeFor(200), sizeFor(1000), sizeFor(3000)}
	workloads  = []workload{
		{"risk", risk, heavySizes, true},
		{"spectrum", spectrum, heavySizes, true},
		{"opnorm", opnorm, heavySizes, true},
		{"smoother", singularVariance, []size{{1e4, 2}, {1e7, 2}}, false},
		{"woodbury", woodbury, []size{{1000, 8}}, false},
		{"shrink", shrink, []size{{1, 8}}, false},
	}
)

// sizeFor picks the dimension in which there are about 1.5 points for each harmonic of degree 2.
func sizeFor(n int) size { return size{n, int(math.Sqrt(float64(n) * 4 / 3))} }

func risk(rng *rand.Rand, n, d int) float64 {
	model := numerics.RidgeModel{
		Domain: numerics.Sphere, D: d, Kernel: numerics.GegenbauerKernel(1, 1, 1, 0.3, 0.1),
		Energy: []float64{0.5, 0.5, 1, 0.3, 0}, Noise: 0.25, Lambda: 0.1,
	}
	return model.Regression().TestError(numerics.Sphere.Design(rng, n, d))
}

func spectrum(rng *rand.Rand, n, d int) float64 {
	return numerics.Eigenvalues(numerics.Sphere.GegenbauerMatrix(numerics.Sphere.Design(rng, n, d), 2))[3*n/4]
}

func opnorm(rng *rand.Rand, n, d int) float64 {
	q := numerics.Sphere.GegenbauerMatrix(numerics.Sphere.Design(rng, n, d), 3)
	return numerics.LanczosNorm(numerics.ShiftDiagonal(q, -1))
}

func singularVariance(_ *rand.Rand, n, d int) float64 {
	const singularity = 0.4
	dimension := float64(d)
	bandwidth := math.Pow(float64(n), -1/(2+dimension))
	mass := math.Pow(math.Pi, dimension/2) / math.Gamma(dimension/2+1) * math.Pow(bandwidth/2, dimension)
	return smoother.SingularVariance(float64(n), mass, singularity/dimension)
}

// woodbury returns the number of cases on which the judge checked the identity.
func woodbury(rng *rand.Rand, cases, largest int) float64 {
	const casesAtEffortOne = 1600
	check := oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		n := c.Int("n", 1, largest)
		eye := numerics.Eye(n)
		a, u := numerics.ShiftDiagonal(generators.PositiveSemidefinite(c, "G", n), 1), c.Matrix("U", n, n)
		b := numerics.InversePD(a)
		bu := numerics.Product(b, u)
		correction := numerics.SolvePD(numerics.Symmetrised(numerics.Plus(eye, numerics.Product(u.T(), bu))), bu.T())
		return numerics.InversePD(numerics.Symmetrised(numerics.Plus(a, numerics.Product(u, u.T())))),
			numerics.Minus(b, numerics.Product(bu, correction))
	})
	return float64(judge(rng, check, float64(cases)/casesAtEffortOne, oracles.Holds).Cases)
}

// shrink returns the order of the minimal counterexample to "A ⪰ B ⪰ 0 implies A² ⪰ B²".
func shrink(rng *rand.Rand, _, largest int) float64 {
	check := oracles.Loewner(func(c *oracles.Case) (left, right mat.Matrix) {
		n := c.Int("n", 1, largest)
		b := mat.DenseCopyOf(generators.PositiveSemidefinite(c, "B", n))
		a := numerics.Plus(b, generators.PositiveSemidefinite(c, "A-B", n))
		return numerics.Product(b, b), numerics.Product(a, a)
	})
	return float64(judge(rng, check, 1, oracles.Refuted).Counterexample.Left.Rows)
}

func judge(rng *rand.Rand, check oracles.Check, effort float64, want oracles.Verdict) oracles.Result {
	seed := rng.Uint64()
	result, err := engine.JudgeOnOneCore(oracles.Claim{ID: "bench", Check: check}, oracles.Settings{Seed: seed, Effort: effort})
	if err != nil {
		panic(err)
	}
	if result.Verdict != want {
		panic(fmt.Sprintf("with seed %d the verdict should be %s:\n%s", seed, want, result))
	}
	return result
}
