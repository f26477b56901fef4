package models

import (
	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Setting is an instance of Theorem 3: a regime with a kernel, a target and noise under Assumptions 1–3.
type Setting struct {
	Regime
	Kernel numerics.Kernel
	Energy []float64 // F_k²
	Sigma2 float64
	Lambda float64
}

// DrawSetting draws an instance of Theorem 3 with any family of kernels and tails, at each of the levels.
func DrawSetting(c *oracles.Case, levels ...int) Setting {
	return DrawRegime(c, levels...).With(c, generators.Kernel).WithTail(c)
}

// With completes the regime to a setting, whose kernel comes from one of the generators and whose target has degree ℓ+1.
func (r Regime) With(c *oracles.Case, kernel func(c *oracles.Case, level int) numerics.Kernel) Setting {
	s := Setting{r, kernel(c, r.Ell), generators.Target(c, r.Ell+1), c.Real("sigma2", 0, 1), c.LogReal("lambda", 0.03, 1)}
	if c.Dropped(Assumption1a) {
		s.Kernel = numerics.GegenbauerKernel(append(numerics.OnlyDegree(r.Ell, s.Mu()), s.MuAbove())...)
	}
	return s
}

// Model is the setting at dimension d.
func (s Setting) Model(d int) numerics.RidgeModel {
	return numerics.RidgeModel{Domain: s.Domain, D: d, Kernel: s.Kernel, Energy: s.energyAt(d), Noise: s.Sigma2, Lambda: s.Lambda}
}

// Equivalent is the bridge between a simulation at dimension d and the limit.
func (s Setting) Equivalent(d int) numerics.RidgeEquivalent {
	return s.Model(d).Equivalent(s.Samples(d))
}

// Mu is μ_ℓ, and MuAbove is μ_{>ℓ}.
func (s Setting) Mu() float64      { return s.Kernel.MuLimit()[s.Ell] }
func (s Setting) MuAbove() float64 { return numerics.AboveDegree(s.Kernel.MuLimit(), s.Ell) }

// Zeta is the effective regularisation ζ_* = (λ + μ_{>ℓ})/μ_ℓ.
func (s Setting) Zeta() float64 { return (s.Lambda + s.MuAbove()) / s.Mu() }

// F2 is F_ℓ², and f2Above is F_{>ℓ}².
func (s Setting) F2() float64      { return s.Energy[s.Ell] }
func (s Setting) F2Above() float64 { return numerics.AboveDegree(s.Energy, s.Ell) }

// Stieltjes returns r_ψ(−ζ_*) and r_ψ′(−ζ_*).
func (s Setting) Stieltjes() (r, rPrime float64) {
	return s.Law().Stieltjes(-s.Zeta()), s.Law().StieltjesDerivative(-s.Zeta())
}

// BiasAndVariance returns B(ψ,ζ_*) and V(ψ,ζ_*) as Theorem 3 prints them.
func (s Setting) BiasAndVariance() (b, v float64) {
	r, rPrime := s.Stieltjes()
	zeta := s.Zeta()
	return 1 - s.Psi + s.Psi*zeta*zeta*rPrime, s.Psi * (r - zeta*rPrime)
}
