package compile

// Every number by which the compiler steers a verdict is here. The judges' own are in the thresholds.go of exact and stat.
// After a change, run TestAwkwardKinds and TestGeneratedClaims in claimfiles.

// leastCases is the number below which the search for a violation of a bound has seen too little for it to hold.
const leastCases = 100

// Where float64 is not to be trusted.
const (
	// A gap above suspectGap, relative to the sides, earns a case a long precise evaluation.
	suspectGap = 1e-13
	// Sides that an unnamed constant is to reconcile are equal up to suspectEquality.
	suspectEquality = 1e-9
	// A draw below tinyDraw may be all rounding. It is, if a higher precision moves it by more than movedByRounding of itself.
	tinyDraw, movedByRounding = 1e-9, 0.01
	// A closed form is followed in float64 where that agrees with a higher precision to doubleAccuracy.
	doubleAccuracy = 1e-12
	// The top of a ladder is checked at high precision where that takes at most checkedOperations.
	checkedOperations = 6e5
	// A ladder ends where a quadrature's error passes mostDoubt of the value, or of scaleOfZero for a limit of zero.
	mostDoubt, scaleOfZero = 1e-3, 0.01
)

// vastSpike is how many times larger than usual a draw from far in the tails must be for samples to decide nothing.
const vastSpike = 1e5

// How far a ladder must go.
const (
	// It passes every number of the formula by the factor pastLandmark.
	pastLandmark = 2
	// size^p looks like a logarithm up to exp(likeALogarithm/p).
	likeALogarithm = 1.5
)

// Parts of a formula that may change its course. They are probed at three sizes, probeStride apart.
const (
	probeStride = 4
	// A part moves if it changes by more than significantMove standard errors.
	significantMove = 4
	// A term catches up if the logarithm of its share gains leastGain in a step, and steadyGain times the step before.
	leastGain, steadyGain = 0.2, 0.6
	// Steps in a ratio below dyingOut are those of a falling power, and above fastestCreep of a growing one.
	// Between them lies a logarithm.
	dyingOut, fastestCreep = 0.65, 1.3
	// A logarithm gains logarithmsReach more steps by the size 10²⁴, and a falling power at most powersReach.
	logarithmsReach, powersReach = 40, 2
)

// Expansions of random statements.
const (
	// A statement in probability must hold for almost every draw, so wideDraws are tried, half of them wideSpread times as spread.
	wideDraws, wideSpread = 32, 2.5
	// A limiting probability is the mean over independent scramblings of a lattice. Its error is within latticeErrors
	// standard errors but for one time in 10⁸.
	scramblings, latticePoints, latticeErrors = 12, 256, 16
	// An event that was drawn has at least the probability leastSeen.
	leastSeen = 1e-9
)
