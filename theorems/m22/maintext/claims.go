// Package maintext holds the claims of Sections 1 to 4.
package maintext

import (
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return []oracles.Claim{
		// Sections 1 and 2
		linearisation, polynomialApproximation, spikeEigenvalues, spikeRank, gegenbauerRank, gegenbauerRankCorrected,
		staircase, biasMonotone, variancePeak, variancePeakCorrected, variancePeakHeight, doubleDescent,
		linearTarget, featureMap, gaussianConstant, gaussianConstantCorrected, dualRidge, theorem1, theorem1BetweenLevels, shrinkage,
		// Section 3
		dimensionOrder, gegenbauerAddition, gegenbauerOrthogonality, eigendecomposition, operatorEigenvalues,
		xiOnSphere, xiOnHypercube, xiOnHypercubeCorrected, stackedFeatures, stackedFeaturesCorrected,
		muLimit, muLimitCorrected, genericAssumption1a, denseAssumption1a, denseAssumption1aCorrected,
		smoothAssumption1c, smoothAssumption1cCorrected, smoothAssumption1cAttained, topEigenvalueOrder, vacuousOnHypercube,
		lowFeaturesIsometry, selfInducedRidge, spikesAndRidge, spikesDiverge, marchenkoPasturLaw, theorem2, mirrorImage, highFrequenciesLearned,
		proposition1, proposition1Diagonal, formsAreCentred, formVarianceRate, formVarianceAttained,
		independentEntries, independentEntriesCorrected, independentEntriesAttained,
		cubeVariance, cubeVarianceBound, cubeRowSum, cubeRowSumOrder, cubeRowSumAttained,
		// Section 4
		testErrorFormula, trainingErrorFormula, rkhsNormFormula, rkhsNormFormulaCorrected, rkhsTailNorm, rkhsTailNormCorrected,
		Theorem3Test, theorem3Train, theorem3Norm, theorem3FixedLow, theorem3SingleDraw, tableLow, tableLevel, tableHigh, biasVarianceSplit, spikyComponent,
		pointwiseError, pointwiseErrorCorrected, isotropicLaw, unitTargets,
	}
}
