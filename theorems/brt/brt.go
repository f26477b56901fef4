// Package brt holds the claims of the notes on Belkin, Rakhlin and Tsybakov: a kernel smoother with a singular
// kernel interpolates its data and still attains the minimax rate.
package brt

import "github.com/lemmacheck/lemmacheck/oracles"

// Claims returns the claims in the order of the notes.
func Claims() []oracles.Claim {
	return []oracles.Claim{
		emptyBall, emptyBallUniformly, ballMass, riskSplit, exchangeability,
		denominatorCount, countTail, countTailUniformly, kernelSecondMoment, kernelIntegral, varianceRate, constantDiverges, trueConstant,
		weightsConvex, biasHolder, biasOfAnyTarget, oddCancellation, pairBound, pairWeights, biasSmooth, biasOnBoundary, diagonalTerms, diagonalTermsCorrected,
		riskBound, riskBoundUniformly, riskBoundAttained, riskBoundSimulated, bandwidthBalance, minimaxRate, minimaxRateSimulated, lowerBound, leCamDivergence, bumpIsSmooth,
		interpolates, noInteraction, spikeMeasure, oneNearestNeighbour, plugIn,
		largeA, criticalA, rateLost, retuned, inconsistent,
	}
}
