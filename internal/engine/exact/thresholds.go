package exact

import "github.com/lemmacheck/lemmacheck/internal/engine/float"

// Every number that decides an exact verdict is here, with [float.RoundingRatio]: a gap counts once it is that many times
// the rounding error of its case. After a change, run the tests of oracles, and TestAwkwardKinds in claimfiles.

// Measuring the rounding of a case.
const (
	// jitter is the relative size of the perturbation that stands for one rounding of every input.
	jitter = 4 * float.Epsilon
	// directions is how many jitters are tried, since one can be orthogonal to the sensitive direction.
	directions = 3
	// A stride is a relative perturbation that changes every intermediate rounding. It is stridesPerGap times the
	// relative gap, at least shortestStride, and of no use past a gap of largestRoughGap.
	shortestStride, stridesPerGap, largestRoughGap = 0x1p-20, 256, 0.25
	// A residual, such as a squared error, takes only a few values, which a jitter often leaves as they are. So there
	// are residualProbes more, residualJitter times as large, and its allowance is residualRoom times what they move.
	residualProbes, residualJitter, residualRoom = 24, 16, 8
)

// Code under test.
const (
	// It may be ownErrorRatio times as far from the truth as the formula itself is in float64.
	ownErrorRatio = 64
	// A stated accuracy is not asked of a case whose condition number is past illConditioned, beyond what the rounding of its inputs allows.
	illConditioned = 64
	// Arithmetic is taken to be exact on multiples of 1/plainNumbers up to plainNumbers.
	plainNumbers = 256
	// A computed argument may be off by argumentRatio roundings. What that does is measured over argumentStride, so noise in
	// the code adds 2⁻¹² of itself at most.
	argumentRatio, argumentStride = 1024, 0x1p-30
	// Under a stated accuracy it may be off by statedArgumentRatio.
	statedArgumentRatio = 16
	// Where no formula sets the scale, it may be off by termsRatio roundings of its slope. At a minimum the slope over the
	// longest stride is only 2⁻⁸ of the terms, which leaves 256 roundings of those.
	termsRatio = 1 << 16
)

// Violations.
const (
	// NearRoot is how close a guided condition must come to failing for a higher precision to look for the root.
	NearRoot = 1e-6
	// A climb among kinks keeps away from sides below flatScale.
	flatScale = 1e-9
	// plainViolation is the relative size of one that no further climbing would make more convincing.
	plainViolation = 1e-3
	// A counterexample that a person is to check keeps a tenth of its margin as it shrinks, or visibleMargin.
	visibleMargin = 1e-4
)
