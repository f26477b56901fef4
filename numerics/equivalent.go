package numerics

// RidgeModel describes kernel ridge regression on A_d by its spectrum, without a design.
type RidgeModel struct {
	Domain Domain
	D      int
	Kernel Kernel
	Energy []float64 // F_k², the target's squared norm on each degree
	Noise  float64   // σ², the variance of the label noise
	Lambda float64   // λ, the ridge added to the kernel matrix
}

// RidgeEquivalent is the deterministic equivalent of kernel ridge regression at finite n and d. It
// uses neither a level ℓ nor the Marchenko–Pastur law, so it can stand between a simulation and a limit.
type RidgeEquivalent struct {
	Kappa    float64   // κ, which solves n − λ/κ = Σ B_k·ξ_k/(ξ_k+κ); Tr (H+λI)⁻¹ is about 1/κ
	Upsilon  float64   // Υ = Σ B_k·ξ_k²/(ξ_k+κ)²/n
	Test     float64   // the test error: the sum of Bias and Variance
	Bias     []float64 // the squared bias on each degree
	Variance []float64 // the variance due to label noise on each degree
	Fitted   []float64 // the squared L² norm of the solution on each degree
	Train    float64   // the mean squared residual
	Norm     float64   // the squared RKHS norm aᵀHa of the solution, not divided by n
}

// Equivalent returns the deterministic equivalent at n samples, a float because n ≍ d^ℓ outgrows
// the integers. It needs λ > 0, or a kernel whose rank exceeds n.
func (m RidgeModel) Equivalent(n float64) RidgeEquivalent {
	mu := m.Kernel.Mu(m.Domain, m.D)
	return m.EquivalentOn(n, mu, m.Domain.Xi(m.D, mu))
}

// EquivalentOn is [RidgeModel.Equivalent] with the kernel given as eigenspaces, which need not be consecutive
// degrees: the k-th has the eigenvalue xi[k], the trace mu[k] and the target's squared norm Energy[k].
func (m RidgeModel) EquivalentOn(n float64, mu, xi []float64) RidgeEquivalent {
	degrees := max(len(mu), len(m.Energy))
	kappa := effectiveRidge(n, m.Lambda, mu, xi)
	e := RidgeEquivalent{Kappa: kappa, Bias: make([]float64, degrees), Variance: make([]float64, degrees)}
	e.Fitted = make([]float64, degrees)
	shares := make([]float64, degrees)
	unlearned, fit := 0.0, m.Noise/kappa
	for k := range degrees {
		x, energy := AtDegree(xi, k), AtDegree(m.Energy, k)
		shares[k] = AtDegree(mu, k) / (x + kappa) * x / (x + kappa) / n
		e.Upsilon += shares[k]
		missed, kept := kappa/(x+kappa), x/(x+kappa)
		e.Bias[k] = energy * missed * missed
		e.Fitted[k] = energy * kept * kept
		unlearned += e.Bias[k]
		fit += energy / (x + kappa)
	}
	for k, share := range shares {
		e.Bias[k] += unlearned * share / (1 - e.Upsilon)
		e.Variance[k] = m.Noise * share / (1 - e.Upsilon)
		e.Fitted[k] += (unlearned + m.Noise) * share / (1 - e.Upsilon)
		e.Test += e.Bias[k] + e.Variance[k]
	}
	// With R = (H+λI)⁻¹, fit stands for yᵀRy and squares for yᵀR²y.
	squares := (e.Test + m.Noise) / (n * kappa) / kappa
	e.Train = m.Lambda * m.Lambda * squares / n
	e.Norm = fit - m.Lambda*squares
	return e
}

// effectiveRidge solves n·κ = λ + Σ μ_k·κ/(ξ_k+κ). The right side is concave in κ, so Newton's
// method descends monotonically from the upper bound (λ + Σ μ_k)/n.
func effectiveRidge(n, lambda float64, mu, xi []float64) float64 {
	kappa := (lambda + AboveDegree(mu, -1)) / n
	for {
		intercept, slope := lambda, 0.0
		for k, weight := range mu {
			kept := kappa / (xi[k] + kappa)
			intercept += weight * kept * kept
			slope += weight / (xi[k] + kappa) * xi[k] / (xi[k] + kappa)
		}
		next := intercept / (n - slope)
		if !(next < kappa) {
			return kappa
		}
		kappa = next
	}
}
