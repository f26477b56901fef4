package numerics

// SpectrumTestError returns the deterministic equivalent of ridge regression's test error at n samples, for
// uncorrelated features with the given variances, on each of which the target has the given squared norm.
// It is [RidgeModel.Equivalent] for a spectrum without multiplicities.
func SpectrumTestError(n, lambda, noise float64, variances, energies []float64) float64 {
	kappa := effectiveRidge(n, lambda, variances, variances)
	var upsilon, unlearned float64
	for j, variance := range variances {
		learned := variance / (variance + kappa)
		upsilon += learned * learned / n
		unlearned += energies[j] * (1 - learned) * (1 - learned)
	}
	return (unlearned + noise*upsilon) / (1 - upsilon)
}
