package appendixc

import (
	"math"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func hypercontractivityClaims() []oracles.Claim {
	return []oracles.Claim{lemma12, lemma12Attained, lemma13, lemma13Mirror, lemma14}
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
		return normAndBound(d, ell, q, coefficients, values)
	}
}

func normAndBound(d, ell int, q float64, coefficients, values []float64) (norm, bound float64) {
	return squaredLq(cubeVertices(d), values, q), math.Pow(q-1, float64(ell)) * floats.Dot(coefficients, coefficients)
}
