package appendixc

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func hypercubeBackgroundClaims() []oracles.Claim {
	return []oracles.Claim{
		cubeInnerProduct, cubeInnerProduct.Corrected(`$⟨f,g⟩ = 2^{−d} ∑_x f(x) g(x)$, and $L^2$ has dimension $2^d$.`,
			oracles.MatrixIdentity(vertexAverage(func(_ *oracles.Case, d int) int { return d }))),
		cubeFourierBasis,
		cubeMarginal, cubeMarginal.Corrected(`$⟨1,x⟩$ is distributed as $2 \mathrm{Bin}(d,1/2) − d$.`, oracles.Integral(vertexSumDistribution(1))),
		cubeReproducing, cubeCoefficients, eq101,
	}
}

func cubeVertices(d int) numerics.Cubature { return numerics.Hypercube.Cubature(d, d) }

var cubeInnerProduct = oracles.Claim{
	ID:        "m22/cube-inner-product",
	Title:     "The inner product on the hypercube",
	Where:     "Appendix C.2.1",
	Statement: `On $\{−1,1\}^d$, $⟨f,g⟩ = 2^{−n} ∑_x f(x) g(x)$, and $L^2$ has dimension $2^n$.`,
	Note:      `$n$ is the number of samples, as everywhere else in the paper. The inputs $f$ and $g$ are Fourier coefficients, and each side lists the inner product, then the dimension.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The hypercube has $2^d$ vertices; the number of samples plays no part.`,
		Confirmation: `Closed form: for $d = 1$, $n = 2$ and $f = g = 1$ the inner product is $1$ and the formula gives $1/2$.`,
		Repair:       `Write $2^d$ in both places.`,
		Consequence:  `None.`,
	},
	Check: oracles.MatrixIdentity(vertexAverage(func(c *oracles.Case, _ int) int { return c.Int("n", 1, 8) })),
}

// vertexAverage compares the inner product of two Fourier series and their number of terms with the formulas in 2^n.
func vertexAverage(exponent func(c *oracles.Case, d int) int) func(*oracles.Case) (left, right mat.Matrix) {
	return func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 1, 4)
		count := math.Ldexp(1, exponent(c, d))
		parities := numerics.Hypercube.StackedFeatures(d, cubeVertices(d).Points)
		_, dimension := parities.Dims()
		f, g := c.Matrix("f", dimension, 1), c.Matrix("g", dimension, 1)
		sum := numerics.Product(numerics.Product(parities, f).T(), numerics.Product(parities, g)).At(0, 0)
		return mat.NewVecDense(2, []float64{numerics.Product(f.T(), g).At(0, 0), float64(dimension)}),
			mat.NewVecDense(2, []float64{sum / count, count})
	}
}

var cubeFourierBasis = oracles.Claim{
	ID:        "m22/cube-fourier-basis",
	Title:     "The parities are an orthonormal basis",
	Where:     "Appendix C.2.1",
	Statement: `$E[x^S x^{S'}] = δ_{SS'}$, and there are $\binom{d}{ℓ}$ parities of degree $ℓ$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 1, 7)
		ell, count := c.Int("ell", 0, d), 0.0
		for k := range ell + 1 {
			count += numerics.Binomial(d, k)
		}
		vertices := cubeVertices(d)
		parities := numerics.Hypercube.StackedFeatures(ell, vertices.Points)
		return vertices.Moments(parities, parities), numerics.Eye(int(count))
	}).Costing(100 * time.Microsecond),
}

var cubeMarginal = oracles.Claim{
	ID:        "m22/cube-marginal",
	Title:     "The law of the sum of the coordinates",
	Where:     "Appendix C.2.2",
	Statement: `For $x$ uniform on the hypercube, $⟨1,x⟩$ is distributed as $2 \mathrm{Bin}(d,1/2) − d/2$.`,
	Note:      `The two distribution functions are compared by enumeration.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The printed variable has mean $d/2$, and the sum is centred.`,
		Confirmation: `Closed form: for $d = 1$ the sum is $−1$ or $1$, and the printed variable is $−1/2$ or $3/2$.`,
		Repair:       `Write $2 \mathrm{Bin}(d,1/2) − d$.`,
		Consequence:  `None.`,
	},
	Check: oracles.Integral(vertexSumDistribution(0.5)),
}

// vertexSumDistribution compares P(⟨1,x⟩ ≤ s) with P(2·Bin(d,1/2) − shift·d ≤ s).
func vertexSumDistribution(shift float64) func(*oracles.Case) (mean, formula float64) {
	return func(c *oracles.Case) (mean, formula float64) {
		d := c.Int("d", 1, 10)
		s := float64(c.Int("s", -d, d))
		for heads := 0; float64(2*heads)-shift*float64(d) <= s; heads++ {
			formula += math.Ldexp(numerics.Binomial(d, heads), -d)
		}
		return cubeVertices(d).Mean(func(x []float64) float64 {
			if floats.Sum(x) <= s {
				return 1
			}
			return 0
		}), formula
	}
}

var cubeReproducing = oracles.Claim{
	ID:        "m22/cube-reproducing",
	Title:     "Gegenbauer polynomials reproduce themselves on the hypercube",
	Where:     "Appendix C.2.2, the counterpart of eq 91",
	Statement: `$E_z[Q_ℓ(⟨x,z⟩) Q_k(⟨y,z⟩)] = δ_{ℓk} Q_k(⟨x,y⟩)/\binom{d}{k}$ for all vertices $x$ and $y$.`,
	Uses:      []string{"m22/cube-fourier-basis"},
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d := c.Int("d", 1, 9)
		x, y, vertices := c.Signs("x", 1, d).RawRowView(0), c.Signs("y", 1, d).RawRowView(0), cubeVertices(d)
		around := func(centre []float64) *mat.Dense {
			return models.Tabulated(vertices, func(z []float64) []float64 {
				return numerics.Hypercube.GegenbauerUpTo(d, d, models.PointCosine(centre, z))
			})
		}
		return vertices.Moments(around(x), around(y)), diagonalUpTo(d, func(k int) float64 {
			return numerics.Hypercube.Gegenbauer(d, k, models.PointCosine(x, y)) / numerics.Binomial(d, k)
		})
	}).Costing(100 * time.Microsecond),
}

var cubeCoefficients = oracles.Claim{
	ID:    "m22/cube-coefficients",
	Title: "Gegenbauer coefficients on the hypercube are Fourier coefficients",
	Where: "Appendix C.2.2",
	Statement: `$ξ_{d,k}(σ) = ∫ σ(s/\sqrt{d}) Q_k(s) \tilde{τ}^1_d(ds)$ is the coefficient of $σ(⟨1,x⟩/\sqrt{d})$ ` +
		`on each parity of degree $k$.`,
	Uses: []string{"m22/cube-marginal", "m22/cube-fourier-basis"},
	Note: `The paper gives the integral as a definition; the claim is that it yields the coefficients. $σ$ is any list of $d+1$ values.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d := c.Int("d", 1, 7)
		k, values := c.Int("k", 0, d), c.Vector("sigma", d+1)
		sigma := func(sum float64) float64 { return values[int(math.Round(sum+float64(d)))/2] }
		vertices := cubeVertices(d)
		fourier := basisCoefficients(vertices, numerics.Hypercube.FeatureMatrix(k, vertices.Points), func(x []float64) float64 { return sigma(floats.Sum(x)) })
		xi := numerics.Hypercube.CosineRule(d, d).Mean(func(t float64) float64 { return sigma(float64(d)*t) * numerics.Hypercube.Gegenbauer(d, k, t) })
		return mat.NewVecDense(len(fourier), fourier), mat.NewVecDense(len(fourier), slices.Repeat([]float64{xi}, len(fourier)))
	}).Costing(40 * time.Microsecond),
}

var eq101 = oracles.Claim{
	ID:        "m22/eq-101",
	Title:     "Gegenbauer polynomials of the hypercube tend to Hermite polynomials",
	Where:     "Appendix C.2.2, eq 101",
	Statement: `For fixed $k$, the coefficients of $\sqrt{\binom{d}{k}} Q_k(\sqrt{d} x)$ tend to those of $\mathrm{He}_k(x)/\sqrt{k!}$.`,
	Uses:      []string{"m22/eq-97", "m22/cube-reproducing"},
	Quantity:  "the coefficient",
	Check:     oracles.Limits(hermiteLimit(numerics.Hypercube)),
}
