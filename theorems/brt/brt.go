// Package brt holds the claims of the notes on Belkin, Rakhlin and Tsybakov: a kernel smoother with a singular
// kernel interpolates its data and still attains the minimax rate.
package brt

import "github.com/lemmacheck/lemmacheck/oracles"

// Claims returns the claims in the order of the notes.
func Claims() []oracles.Claim {
	return []oracles.Claim{
		emptyBall, emptyBallUniformly, ballMass, ballMassAttained, riskSplit, exchangeability,
		denominatorCount, countTail, countTailUniformly, countTailValue,
		kernelSecondMoment, kernelSecondMomentAttained, kernelSecondMomentSimulated, kernelIntegral, varianceRate, constantDiverges, trueConstant,
		weightsConvex, biasHolder, biasHolderAttained, holderConstants, biasOfAnyTarget,
		oddCancellation, pairBound, pairWeights, biasSmooth, biasSmoothAttained, biasOnBoundary, diagonalTerms, diagonalTermsCorrected,
		riskBound, riskBoundUniformly, riskBoundAttained, riskBoundSimulated, bandwidthBalance, minimaxRate, minimaxRateSimulated,
		lowerBound, lowerBoundSimulated, leCamDivergence, leCamDivergenceValue, bumpIsSmooth, bumpIsSmoothAttained,
		interpolates, noInteraction, spikeMeasure, spikeMeasureSimulated, oneNearestNeighbour, plugIn, plugInAttained, plugInVotes,
		largeA, criticalA, rateLost, retuned, inconsistent,
	}
}
