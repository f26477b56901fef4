package m22

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	uniformCovariates = `The $x_i$ are independent and uniform on the sphere $S^{d−1}(\sqrt{d})$ or on the hypercube.`
	levelRatio        = `$n/B(d,ℓ) → ψ > 0$.`
	betweenLevels     = `$n$ is of order $d^κ$, and $κ$ is not an integer; $ℓ = ⌊κ⌋$.`
	assumption1a      = `Assumption 1(a): $\min_{k<ℓ} ξ_{d,k} = Ω(d^{−ℓ+δ})$ for some $δ > 0$.`
	assumption1b      = `Assumption 1(b): $μ_{d,ℓ} → μ_ℓ > 0$ and $μ_{d,>ℓ} → μ_{>ℓ} > 0$.`
	assumption1c      = `Assumption 1(c), repaired: on the hypercube, $\max_{k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−δ})$ for some $δ > 0$.`
	assumptions2And3  = `Assumptions 2 and 3: from degree $ℓ$ on, the target's coefficients are independent and centred, with variance $F_k^2/B(d,k)$ and a tail that decays.`
	ridgeAndNoise     = `$λ > 0$, and the noise is independent and centred, with variance $σ^2$ and a finite fourth moment.`

	repairedAssumption1c = `As printed, Assumption 1(c) contradicts (a) and (b) (see m22/assumption-1c), so on the hypercube the claim is checked under the condition that Corollary 1 needs.`
)

// theorem3Hypotheses are met by every setting.
var theorem3Hypotheses = []string{uniformCovariates, levelRatio, assumption1a, assumption1b, assumption1c, assumptions2And3, ridgeAndNoise}

// A regime ties the sample size to the dimension: n = ψ·B(d,ℓ)·d^excess, of order d^κ with κ = ℓ + excess.
type regime struct {
	domain numerics.Domain
	ell    int
	psi    float64
	excess float64
}

// drawRegime draws n/B(d,ℓ) → ψ, on both domains and at each of the levels.
func drawRegime(c *oracles.Case, levels ...int) regime {
	return regime{domain: generators.Domain(c), ell: c.Each("ell", levels...), psi: c.LogReal("psi", 0.25, 3)}
}

// raised draws an exponent κ above the level by least to most.
func (r regime) raised(c *oracles.Case, least, most float64) regime {
	level := float64(r.ell)
	r.excess = c.Real("kappa", level+least, level+most) - level
	return r
}

// samples is n(d) as a float, since a bridge goes far beyond the integers.
func (r regime) samples(d int) float64 {
	return max(1, math.Round(r.psi*r.domain.Dim(d, r.ell)*math.Pow(float64(d), r.excess)))
}

func (r regime) n(d int) int { return int(min(r.samples(d), math.MaxInt32)) }

func (r regime) design(rng *rand.Rand, d int) *mat.Dense { return r.domain.Design(rng, r.n(d), d) }

func (r regime) law() numerics.MarchenkoPastur { return numerics.MarchenkoPastur{Psi: r.psi} }

// ladder grows d, for trials that take seconds(n) on top of drawing a design and its inner products.
// It starts where there are a few samples, and where few of them coincide on the hypercube.
func (r regime) ladder(seconds func(n int) float64) oracles.Ladder {
	from := 2*r.ell + 2
	for r.samples(from) < 8 || r.crowded(from) {
		from++
	}
	return oracles.Ladder{
		Size: "d", From: from,
		Cost: func(d int) time.Duration {
			n := r.samples(d)
			return nominal(seconds(r.n(d)) + n*float64(d)*(1e-8+2e-11*n))
		},
		Bytes: func(d int) int64 { return numerics.TrialBytes(min(r.n(d), 1<<26)) + 8*int64(r.n(d))*int64(d) },
	}
}

// kernelLadder is ladder for trials that also expand the kernel h and evaluate it on the design.
func (r regime) kernelLadder(h numerics.Kernel, seconds func(n int) float64) oracles.Ladder {
	terms := float64(len(h.MuLimit()))
	return r.ladder(func(n int) float64 { return seconds(n) + 1e-5 + terms*(1e-9*terms+2e-11*float64(n)*float64(n)) })
}

// balanced reprices a ladder over the levels 1, 2, 3 of both domains, which would otherwise get equal
// shares of a budget. The worst case sets the resolution: level 1 is a hundred times sharper than level 3
// on the hypercube, where coinciding corners stay common up to d ≈ 18. The six shares average to 1.
func (r regime) balanced(ladder oracles.Ladder) oracles.Ladder {
	share := []float64{1: 0.075, 2: 0.75, 3: 0.95}[r.ell]
	if r.ell == 3 && r.domain == numerics.Hypercube {
		share = 3.4
	}
	cost := ladder.Cost
	ladder.Cost = func(d int) time.Duration { return nominal(cost(d).Seconds() / share) }
	return ladder
}

// crowded reports whether corners of the hypercube often coincide: any two of a small sample, or a
// good part of a large one.
func (r regime) crowded(d int) bool {
	n, corners := r.samples(d), math.Exp2(float64(d))
	return r.domain == numerics.Hypercube && (4*n > corners || (n < 100 && n*n > corners))
}

// nominal turns a cost in seconds into a duration that cannot overflow.
func nominal(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e6) * float64(time.Second))
}

// A setting is an instance of Theorem 3: a regime with a kernel, a target and noise under Assumptions 1–3.
type setting struct {
	regime
	kernel numerics.Kernel
	energy []float64 // F_k², up to degree ℓ+1
	sigma2 float64
	lambda float64
}

// drawSetting draws an instance of Theorem 3 with any family of kernels, at each of the levels.
func drawSetting(c *oracles.Case, levels ...int) setting {
	return drawRegime(c, levels...).with(c, generators.Kernel)
}

// with completes the regime to a setting, whose kernel comes from one of the generators.
func (r regime) with(c *oracles.Case, kernel func(c *oracles.Case, level int) numerics.Kernel) setting {
	s := setting{r, kernel(c, r.ell), generators.Target(c, r.ell+1), c.Real("sigma2", 0, 1), c.LogReal("lambda", 0.03, 1)}
	if c.Dropped(assumption1a) {
		s.kernel = numerics.GegenbauerKernel(append(numerics.OnlyDegree(r.ell, s.mu()), s.muAbove())...)
	}
	return s
}

func (s setting) ladder(seconds func(n int) float64) oracles.Ladder {
	return s.kernelLadder(s.kernel, seconds)
}

// model is the setting at dimension d.
func (s setting) model(d int) numerics.RidgeModel {
	return numerics.RidgeModel{Domain: s.domain, D: d, Kernel: s.kernel, Energy: s.energy, Noise: s.sigma2, Lambda: s.lambda}
}

// equivalent is the bridge between a simulation at dimension d and the limit.
func (s setting) equivalent(d int) numerics.RidgeEquivalent {
	return s.model(d).Equivalent(s.samples(d))
}

// mu is μ_ℓ, and muAbove is μ_{>ℓ}.
func (s setting) mu() float64      { return s.kernel.MuLimit()[s.ell] }
func (s setting) muAbove() float64 { return numerics.AboveDegree(s.kernel.MuLimit(), s.ell) }

// zeta is the effective regularisation ζ_* = (λ + μ_{>ℓ})/μ_ℓ.
func (s setting) zeta() float64 { return (s.lambda + s.muAbove()) / s.mu() }

// f2 is F_ℓ², and f2Above is F_{>ℓ}².
func (s setting) f2() float64      { return s.energy[s.ell] }
func (s setting) f2Above() float64 { return numerics.AboveDegree(s.energy, s.ell) }

// stieltjes returns r_ψ(−ζ_*) and r_ψ′(−ζ_*).
func (s setting) stieltjes() (r, rPrime float64) {
	return s.law().Stieltjes(-s.zeta()), s.law().StieltjesDerivative(-s.zeta())
}

// biasAndVariance returns B(ψ,ζ_*) and V(ψ,ζ_*) as Theorem 3 prints them.
func (s setting) biasAndVariance() (b, v float64) {
	r, rPrime := s.stieltjes()
	zeta := s.zeta()
	return 1 - s.psi + s.psi*zeta*zeta*rPrime, s.psi * (r - zeta*rPrime)
}
