// Package lr holds the claims of the notes on Liang and Rakhlin: in high dimension, interpolation with a curved
// kernel behaves like ridge regression.
package lr

import "github.com/lemmacheck/lemmacheck/oracles"

// Claims returns the claims in the order of the notes.
func Claims() []oracles.Claim {
	return []oracles.Claim{
		errorSplit, riskDecomposition, riskUnderEqualNoise, varianceWeights,
		innerProducts, innerProductsAttained, largestInnerProduct, normConcentration, normOfAnyLaw, diagonalGap,
		alphaBlock, alphaBlockCorrected, alphaBlockSize, fourthMomentTrace, fourthMomentTraceCorrected, linearisationBound, linearisationBoundCorrected,
		klinFloor, weylInverse, etaThreshold, etaThresholdCorrected, linearKernel,
		testVectorExpansion, testVectorExpansionAttained, testVectorError, testVectorErrorAttained, testVectorErrorValue,
		testVectorEntry, thetaThreshold, testVectorSurrogate, testVectorSurrogateCorrected,
		varianceBound, varianceSplit, varianceSplitAttained, varianceWithoutFactor, covarianceBound, middleMatrix, traceBound, traceBoundAttained, traceSpectrum,
		ridgeVariance, ridgePredictionVariance, ridgePredictionVarianceCorrected,
		biasCauchySchwarz, spanContainsPCA, sampleResidual, pythagoras, rademacher,
		uniformGap, complexityOfGap, deviationOfGap, uniformGapRate, uniformGapValue,
		mainTheorem, mainTheoremSlack, mainTheoremVariance, mainTheoremTarget, mainTheoremBias,
		weylSpectrum, weylExplicit, weylExplicitCorrected, topEigenvalue, tailAverage, biasRPlusTau, biasRPlusTauAttained, biasAtSmallTau,
		varianceWide, varianceTall, varianceTallCorrected, inverseTrace, baiYin,
		fastDecay, fastDecayVariance, uShape, noiselessShape, experimentKernel,
		isotropicBiasTerm, isotropicVariance, isotropicLimit, isotropicBelowNoise, errorExponent, nonlinearNotLearned,
	}
}
