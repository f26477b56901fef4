package m22

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func hypercontractivityClaims() []oracles.Claim {
	return []oracles.Claim{lemma12, lemma13, lemma13Mirror, lemma14}
}

const (
	degreeAtMostEll = `$f$ is a polynomial of degree at most $ℓ$`
	topDegreesOnly  = `$f$ is spanned by the parities of degree at least $d−ℓ$`
	integerExponent = `$q ≥ 2$ is an integer`
	reverseHolder   = `$‖f‖_q^2 ≤ (q−1)^ℓ ‖f‖_2^2$`
	cubeNormCost    = 30 * time.Microsecond
)

// squaredLq returns ‖f‖_q² from the values of f on the cubature.
func squaredLq(cubature numerics.Cubature, values []float64, q float64) float64 {
	scale, sum := floats.Norm(values, math.Inf(1)), 0.0
	if scale == 0 {
		return 0
	}
	for i, value := range values {
		sum += cubature.Weights[i] * math.Pow(math.Abs(value)/scale, q)
	}
	return scale * scale * math.Pow(sum, 2/q)
}

// drawParitySum draws the Fourier coefficients "f" on the degrees from lowest to highest, and returns
// them with the values of the sum at the vertices.
func drawParitySum(c *oracles.Case, d, lowest, highest int) (coefficients, values []float64) {
	parities := numerics.Hypercube.StackedFeatures(highest, cubeVertices(d).Points)
	vertices, end := parities.Dims()
	first := int(numerics.Hypercube.DimUpTo(d, lowest-1))
	coefficients = c.Vector("f", end-first)
	return coefficients, numerics.Product(parities.Slice(0, vertices, first, end), mat.NewVecDense(end-first, coefficients)).RawMatrix().Data
}

// cubeReverseHolder gives both sides for a function on the degrees that the hypothesis allows.
func cubeReverseHolder(hypothesis string, degrees func(d, ell int) (lowest, highest int)) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 1, 6)
		ell, q := c.Int("ell", 0, d), float64(c.Int("q", 2, 10))
		lowest, highest := degrees(d, ell)
		if c.Dropped(hypothesis) {
			lowest, highest = 0, d
		}
		coefficients, values := drawParitySum(c, d, lowest, highest)
		return squaredLq(cubeVertices(d), values, q), math.Pow(q-1, float64(ell)) * floats.Dot(coefficients, coefficients)
	}
}

var lemma12 = oracles.Claim{
	ID:         "m22/lemma-12",
	Title:      "Hypercontractivity on the hypercube",
	Where:      "Lemma 12",
	Statement:  `On the hypercube, ` + reverseHolder + `.`,
	Hypotheses: []string{degreeAtMostEll, integerExponent},
	Note:       `The sphere has its own claim, m22/lemma-14.`,
	Check:      oracles.Inequality(cubeReverseHolder(degreeAtMostEll, func(_, ell int) (lowest, highest int) { return 0, ell })).Costing(cubeNormCost),
}

var lemma13 = oracles.Claim{
	ID:         "m22/lemma-13",
	Title:      "Hypercontractivity for the top degrees of the hypercube",
	Where:      "Lemma 13",
	Statement:  `On the hypercube, ` + reverseHolder + `.`,
	Hypotheses: []string{topDegreesOnly, integerExponent},
	Uses:       []string{"m22/lemma-12", "m22/lemma-13/proof/mirror"},
	Check:      oracles.Inequality(cubeReverseHolder(topDegreesOnly, func(d, ell int) (lowest, highest int) { return d - ell, d })).Costing(cubeNormCost),
}

var lemma13Mirror = oracles.Claim{
	ID:        "m22/lemma-13/proof/mirror",
	Title:     "A parity is the full parity times that of the complement",
	Where:     "Lemma 13, proof",
	Statement: `$Y_S(x) = Y_{S^c}(x) ∏_i x_i$ for every set $S$ and vertex $x$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 1, 9)
		k, x := c.Int("k", 0, d), c.Signs("x", 1, d).RawRowView(0)
		parities, complements := numerics.Hypercube.Features(k, x), numerics.Hypercube.Features(d-k, x)
		// Taking complements reverses the order of the sets.
		slices.Reverse(complements)
		floats.Scale(floats.Prod(x), complements)
		return mat.NewVecDense(len(parities), parities), mat.NewVecDense(len(complements), complements)
	}),
}

var lemma14 = oracles.Claim{
	ID:         "m22/lemma-14",
	Title:      "Hypercontractivity on the sphere",
	Where:      "Lemma 14",
	Statement:  `On the sphere, ` + reverseHolder + `.`,
	Hypotheses: []string{degreeAtMostEll, `$q ≥ 2$`},
	Note:       `The cubature is exact for even $q$. For other $q$ it is the rule of the next even exponent, which approximates the norm.`,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 2, 4)
		ell, q := c.Int("ell", 0, 6-d), c.Real("q", 2, 6)
		degree := ell
		if c.Dropped(degreeAtMostEll) {
			degree++
		}
		f, tau := generators.Polynomial(c, "f", d, 0, degree), numerics.Sphere.Cubature(d, degree*2*int(math.Ceil(q/2)))
		values := make([]float64, len(tau.Weights))
		for i := range values {
			values[i] = f(tau.Points.RawRowView(i))
		}
		return squaredLq(tau, values, q), math.Pow(q-1, float64(ell)) * squaredLq(tau, values, 2)
	}).Costing(60 * time.Microsecond),
}
