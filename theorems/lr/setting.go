package lr

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	assumption1 = `A1: $n/d$ stays between two positive constants, and $‖Σ‖ ≤ 1$; $τ = \mathrm{Tr}(Σ)/d$.`
	assumption2 = `A2: $Σ^{−1/2}x$ has independent standardised entries, bounded by $C d^{2/(8+m)}$; $θ = 1/2 − 2/(8+m)$, and $θ = 1/2$ for sub-Gaussian entries.`
	assumption3 = `A3: the noise is independent across points, centred, and of variance at most $σ^2$.`
	assumption4 = `A4: $K(x,y) = h(⟨x,y⟩/d)$ for a smooth nonlinear $h$, and $K(x,x) ≤ M$.`
	surrogates  = `$K^{\mathrm{lin}} = γI + α11^T + βXX^T/d$, with $α = h(0) + h″(0) \mathrm{Tr}(Σ^2)/d^2$, $β = h′(0)$, $γ = h(τ) − h(0) − h′(0)τ$ and $r = γ/β$.`

	exponentialKernel = `$h(t) = \mathrm{exp}(2t)$.`
	isotropic         = `$Σ = I$.`

	// testPoints is the size of the fresh sample that stands for an expectation over x. Its terms concentrate.
	testPoints = 32
)

var highDimension = []string{assumption1, assumption2, assumption4, surrogates}

var (
	everyLaw = []string{generators.Rademacher, generators.Gaussian, generators.Bounded, generators.Heavy, generators.Sparse}
	// Sparse covariates coincide now and then at these sizes, and K(X,X) is taken to be invertible.
	distinctLaws    = everyLaw[:4]
	subGaussianLaws = everyLaw[:3]
)

// A regime is a model for every dimension d, with n = ψ·d.
type regime struct {
	kernel   numerics.Kernel
	spectrum func(d int) []float64
	entries  numerics.EntryLaw
	psi      float64
	// angle turns the eigenvectors of Σ away from the axes.
	angle float64
}

// drawRegime draws an instance of A1, A2 and A4, with n on either side of d.
func drawRegime(c *oracles.Case, laws ...string) regime {
	return regime{kernel: generators.CurvedKernel(c), spectrum: generators.CovarianceSpectrum(c), entries: generators.Entries(c, laws...), psi: drawRatio(c)}
}

// turned returns the regime with a covariance that is not diagonal.
func (r regime) turned(c *oracles.Case) regime {
	r.angle = c.Real("angle", 0, math.Pi/4)
	return r
}

// drawIsotropic is drawRegime for Σ = I.
func drawIsotropic(c *oracles.Case, kernel numerics.Kernel, laws ...string) regime {
	return regime{kernel: kernel, entries: generators.Entries(c, laws...), psi: drawRatio(c)}.withFlatSpectrum(1)
}

// withFlatSpectrum returns the regime with Σ = τI.
func (r regime) withFlatSpectrum(tau float64) regime {
	r.spectrum = func(d int) []float64 { return numerics.FlatSpectrum(d, tau) }
	return r
}

func drawRatio(c *oracles.Case) float64 { return c.LogReal("n_over_d", 0.5, 2) }

func exponential() numerics.Kernel { return numerics.ExponentialKernel(2) }

func (r regime) theta() float64 { return theta(r.entries.M) }

func theta(m float64) float64 { return 0.5 - 2/(8+m) }

func (r regime) n(d int) int { return max(1, int(math.Round(r.psi*float64(d)))) }

// cost is the nominal time of a design and its kernel matrix, and then of work that takes seconds(n).
func (r regime) cost(d int, seconds func(n int) float64) time.Duration {
	n := float64(r.n(d))
	return time.Duration(1e9 * (seconds(r.n(d)) + (n+testPoints)*(float64(d)*(1.2e-8+2e-11*n)+1e-8*n)))
}

// laterLadder starts where covariates of random signs no longer coincide, and one large entry no longer rules the spectrum.
func (r regime) laterLadder(seconds func(n int) float64) oracles.Ladder {
	ladder := r.ladder(seconds)
	ladder.From = 40
	return ladder
}

// ladder grows d, for trials that take seconds(n) on top of a design and its kernel matrix.
func (r regime) ladder(seconds func(n int) float64) oracles.Ladder {
	return oracles.Ladder{
		Size: "d", From: 20, To: 20000,
		Cost:  func(d int) time.Duration { return r.cost(d, seconds) },
		Bytes: func(d int) int64 { return 2 * price.TrialBytes(max(d, r.n(d))) },
	}
}

// fewPoints is a ladder for trials that draw that many covariates, however large d is.
func fewPoints(points int) oracles.Ladder {
	return oracles.Ladder{Size: "d", From: 40, Cost: func(d int) time.Duration { return time.Duration(d * (40 + 15*points)) }}
}

// A model is a regime at one dimension, with the constants of its linearisation.
type model struct {
	numerics.Covariates
	constants
	h numerics.InnerProductKernel
	n int
	// h0 is h(0), h2 is h″(0)/2, and meanSquare is E(⟨x,y⟩/d)² = Tr(Σ²)/d².
	h0, h2, meanSquare float64
}

func (r regime) at(d int) model {
	mu, taylor := numerics.Covariates{Spectrum: r.spectrum(d), Entries: r.entries, Angle: r.angle}, r.kernel.MuLimit()
	m := model{
		Covariates: mu, h: r.kernel.InnerProduct(), n: r.n(d),
		h0: taylor[0], h2: numerics.AtDegree(taylor, 2), meanSquare: floats.Dot(mu.Spectrum, mu.Spectrum) / float64(d) / float64(d),
	}
	m.constants = constants{alpha: m.h0 + 2*m.h2*m.meanSquare, beta: taylor[1], gamma: m.h(mu.Tau()) - m.h0 - taylor[1]*mu.Tau()}
	return m
}

// trial turns a quantity of a model and its design into a trial on the ladder.
func (r regime) trial(quantity func(m model, x *mat.Dense, rng *rand.Rand) float64) func(int, *rand.Rand) float64 {
	return func(d int, rng *rand.Rand) float64 {
		m := r.at(d)
		return quantity(m, m.Draw(m.n, rng), rng)
	}
}

// interpolant is the least-norm interpolant on the design x, at the test points.
func (m model) interpolant(x, tests *mat.Dense) numerics.Interpolant {
	return numerics.Interpolate(m.h.Gram(x), m.h.Cross(x, tests))
}

// variance is V/σ² for the design x.
func (m model) variance(x *mat.Dense, rng *rand.Rand) float64 {
	return m.interpolant(x, m.Draw(4*testPoints, rng)).Variance()
}

// residual is E‖P⊥φ(x)‖², which bounds B for every target of norm 1.
func (m model) residual(x *mat.Dense, rng *rand.Rand) float64 {
	return m.residualAt(x, m.Draw(4*testPoints, rng))
}

// residualAt is the mean of ‖P⊥φ(x)‖² over the test points.
func (m model) residualAt(x, tests *mat.Dense) float64 {
	cross := m.h.Cross(x, tests)
	explained := numerics.TraceProduct(cross.T(), numerics.SolvePD(m.h.Gram(x), cross))
	return (floats.Sum(m.h.Diagonal(tests)) - explained) / float64(rows(tests))
}

// constants define the linear surrogate of a kernel.
type constants struct{ alpha, beta, gamma float64 }

// r is the implicit ridge γ/β.
func (k constants) r() float64 { return k.gamma / k.beta }

// klin is A = γI + α11ᵀ + βXXᵀ/d.
func (k constants) klin(x *mat.Dense) *mat.SymDense {
	return numerics.ShiftDiagonal(numerics.PolynomialGram(x, []float64{k.alpha, k.beta}), k.gamma)
}

// spectralSum is Σ λ/(r + λ)² over the eigenvalues of XXᵀ/d + (α/β)11ᵀ.
func (k constants) spectralSum(x *mat.Dense) (sum float64) {
	for _, lambda := range numerics.Eigenvalues(numerics.PolynomialGram(x, []float64{k.alpha / k.beta, 1})) {
		sum += lambda / ((k.r() + lambda) * (k.r() + lambda))
	}
	return sum
}

// largestTerm is the most that one eigenvalue adds to the spectral sum.
func (k constants) largestTerm() float64 { return 1 / (4 * k.r()) }

// surrogateVariance is the mean of ‖A⁻¹βXx/d‖² over the test points.
func (k constants) surrogateVariance(x, tests *mat.Dense) float64 {
	return numerics.Interpolate(k.klin(x), numerics.Scaled(k.beta, numerics.CrossCosines(x, tests))).Variance()
}

const anySurrogate = `$A = K^{\mathrm{lin}} = γI + α11^T + βXX^T/d$ for any $X$, $α ≥ 0$ and $β, γ > 0$; $r = γ/β$, and the $λ_j$ are the eigenvalues of $XX^T/d + (α/β)11^T$.`

// drawSurrogate draws any design of that shape, with constants for its surrogate.
func drawSurrogate(c *oracles.Case, n, d int) (*mat.Dense, constants) {
	return drawPoints(c, "X", n, d), constants{c.Real("alpha", 0, 4), c.LogReal("beta", 0.1, 4), c.LogReal("gamma", 0.01, 4)}
}

// drawSmallSurrogate is drawSurrogate with n on either side of d.
func drawSmallSurrogate(c *oracles.Case) (*mat.Dense, constants) {
	return drawSurrogate(c, c.Int("n", 1, 5), c.Int("d", 1, 5))
}

// drawPoints draws n points from a compact set.
func drawPoints(c *oracles.Case, name string, n, d int) *mat.Dense {
	x := mat.NewDense(n, d, c.Reals(name+".entries", n*d, -3, 3))
	c.ShowMatrix(name, x)
	return x
}

func rows(a mat.Matrix) int {
	n, _ := a.Dims()
	return n
}

func columns(a mat.Matrix) int {
	_, d := a.Dims()
	return d
}

func squaredFrobenius(a mat.Matrix) float64 { return math.Pow(mat.Norm(a, 2), 2) }

func vector(entries ...float64) *mat.VecDense { return mat.NewVecDense(len(entries), entries) }

// difference is a − b.
func difference(a, b *mat.SymDense) *mat.SymDense {
	negated := numerics.Entrywise(b, func(t float64) float64 { return -t })
	negated.AddSym(a, negated)
	return negated
}
