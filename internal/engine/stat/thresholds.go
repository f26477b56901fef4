package stat

// Every number that decides a statistical or extrapolated verdict is here. Those that only share out the work are in
// budgets.go. After a change, run TestCalibration in oracles, and TestAwkwardKinds and TestGeneratedClaims in claimfiles.
//
// Along a ladder x is log(size), a drift is dy/dx, and its decay is −d log|drift|/dx: size^−p has the decay p, and
// 1/log(size) has 2/x.

// Levels.
const (
	// screeningLevel is that of a cheap case before it is confirmed.
	screeningLevel = 1e-3
	// narrowLevel is how often a true value may fall outside a narrow interval. The case is then tried again.
	narrowLevel = 1e-4
	// firmSeverity keeps a violation, while it shrinks, far enough outside its interval to survive the confirmation.
	firmSeverity = 1.5
)

// When an interval that contains the claim is still no reason to say that it holds.
const (
	// coarsest is the half-width, as a fraction of the scale, past which it says nothing.
	coarsest = 0.5
	// oneSided counts the width for less under a bound, since only one side can hide an error.
	oneSided = 2.0 / 3
	// materialLean is how far from the claim, as a fraction of the scale, both estimates must lie for it to be disputed.
	materialLean = 0.12
	// lostInInterval is the half-width, as a fraction of the claimed value, from which that is resolved like a zero.
	lostInInterval = 0.25
	// casesForQuantile is the number of cases from which the sharper ones, and not the median, give the resolution.
	casesForQuantile = 8
)

// Means.
const (
	// heavyTail is the extreme-value index past which a sample's variance cannot be trusted. It is infinite from 1/2.
	heavyTail = 0.4
	// The index is known to a fifth of itself, so past hopelessTail the mean may be infinite, as it is from 1.
	hopelessTail = 0.5
	// dominantShare is the part of the variance from which one sample is the trace of an event too rare to be measured.
	dominantShare = 0.25
)

// Probabilities.
const (
	// leastProbability is where sampling ends.
	leastProbability = 1e-9
	// An event is rare if it, or its complement, was drawn fewer than fewHits times.
	fewHits = 48
	// A probability is resolved if the ends of its interval, or those of its complement, are within resolvedRatio,
	// or if its complement is below negligibleComplement of it.
	resolvedRatio, negligibleComplement = 3, 0.01
	// Splitting goes on to this many times below the floor, or below the bound, so that the interval clears it.
	belowFloor, belowBound = 50, 30
	// splittingBias allows for the adaptive choice of levels, and for a part of the event that few runs find.
	splittingBias = 1.2
	// A run that stops short with all its particles missing the event bounds it by its mass over missedByAll.
	missedByAll = 8
	// Particles that all tie mostStalls times have met a plateau. In up to fewScores dimensions that can be an end of the range.
	mostStalls, fewScores = 3, 5
)

// The rungs of random trials.
const (
	// trimmedShare is cut from each end for convergence in probability, where the mean need not exist.
	trimmedShare = 8
	// Rungs zigzag if they turn twice by more than beyondNoise standard errors. Their error is then at least
	// the extent of the upper half over zigzagShare.
	beyondNoise, zigzagShare = 6, 4
	// borrowedFreedom is how many times its own trials the top rung counts, through the smoothing of the deviations.
	borrowedFreedom = 3
	// clearOfZero is the number of standard errors from which a rung's logarithm is taken, and leastLogRungs how many it takes.
	clearOfZero, leastLogRungs = 2, 4
	// A quantity diverges in probability if the last of laggingShare parts of its trials does. The error of that part
	// is between these multiples of the one that its own spread gives.
	laggingShare, leastLaggingError, mostLaggingError = 4, 2, 8
)

// The wide interval of a random limit.
const (
	// No drift is taken to decay more slowly than 1/(logLogRoom·x): that of 1/log(size), with room for a log log.
	logLogRoom = 1.5
	// trustedDecay is the part of a measured decay that is counted on, less logarithmsDecay/(2x), which a logarithm explains.
	trustedDecay, logarithmsDecay = 0.9, 3
	// hiddenTurn is the number of standard errors by which the halves' drifts may differ without a turn being feared.
	hiddenTurn = 2
	// A quantity that still falls as fast as size^−reachesZero may well reach zero, whatever its transient said.
	reachesZero = 0.25
	// A cubic in the inverse size bounds what a parabola omits by cubicRoom times their distance, as they can agree by chance.
	cubicRoom = 2
	// largestHump is the largest gap to a bridge, as a fraction of the quantity, that may still be growing at the
	// top rung and yet vanish later.
	largestHump = 0.05
)

// The narrow interval of a random limit.
const (
	// leastFitted is the fewest rungs on which a fit with three parameters can be checked.
	leastFitted = 4
	// A fit is rejected if its χ² is more than misfitDeviations standard deviations above its mean.
	misfitDeviations = 2
	// higherOrders is the part of the distance from the top rung to the fitted limit that the next correction may add or take.
	higherOrders = 0.3
	// In a regular formula whose trials concentrate like size^−leastConcentration, a correction slower than
	// size^−usualOrder is allowed for only if it lowers the χ² by slowerFit.
	usualOrder, leastConcentration, slowerFit = 0.5, 0.4, 1
	// A rung is described by the curve to no better than illDescribed of its distance from the top one.
	illDescribed = 0.1
	// Growth is that of a power, and no hump, if its exponent keeps steadyPower of its size from the lower rungs to
	// the upper, and would stay above leastPower if it fell as far furtherFalls times more.
	leastPower, steadyPower, furtherFalls = 0.15, 0.7, 2
)

// Controls.
const (
	// A rung is regressed on its controls if it has trialsPerControl for each.
	// The first mostRegressed are enough.
	trialsPerControl, mostRegressed = 6, 1024
	// In each of robustSteps, residuals are pulled in to outlying times their median size.
	robustSteps, outlying = 3, 5
	// A control is dropped if, by clearSlope standard errors, it explains over fadedEffect of what it did two rungs below.
	clearSlope, fadedEffect = 3, 0.75
	// They lessen a standard error at most mostControlGain times, since what they leave may lie in draws too rare to be seen.
	mostControlGain = 10
)

// correctionOrders are the powers of 1/size that are tried as the leading correction.
var correctionOrders = []float64{0.25, 1.0 / 3, 0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 3}

// Divergence.
const (
	// nearlySteady is the decay below which the drift of a closed form counts as lasting.
	nearlySteady = 0.02
	// A drift that decays faster than logarithmicDecay/x is not that of a power of the logarithm: log log(size) has 1/x.
	logarithmicDecay = 4
	// A drift below |y|/(spentDrift·x²) is a tenth of that of 1/log(size), and has ended.
	spentDrift = 10
	// An oscillation diverges if its least value grows by the factor outgrowing from one third of the rungs to the next,
	// and does not if it gains less than stagnant of itself.
	outgrowing, stagnant = 2, 0.01
)

// Closed forms.
const (
	// recentSteps is how many of the last steps show the course.
	recentSteps = 5
	// The drift that remains is taken to be at most wideTail times its geometric tail, and at best guess narrowTail times.
	wideTail, narrowTail = 4, 1.5
	// The tail is extrapolated with a decay of at most fastestDecay, in case a slower term is hiding beneath.
	fastestDecay = 2
	// A drift that decays mayReverse times as fast as the slowest may still turn, where a slower term of the other sign takes over.
	mayReverse = 2
	// The steps are uneven if their decays spread by more than unevenDecay and half the largest.
	unevenDecay = 0.1
	// A ragged step below cancellation, relative to the value, is the rounding of a formula that cancels.
	cancellation = 1e-6
	// A drift below settled, relative to the value, no longer counts as moving.
	settled = 1e-3
	// A fit in 1/log(size) is trusted to within the distance that it extrapolates over inverseLogsGain.
	inverseLogsGain = 20
)

// Oscillations.
const (
	// lastingSwing is the ratio of a swing to that of the rungs below, from which on it is not dying out. That of
	// sin(n)/log log n, over sizes up to 10¹⁶, is 0.8.
	lastingSwing = 0.85
	// A swing also lasts if the halves of the upper third agree to within unchangedSwing. It takes leastTurns turns to be one.
	unchangedSwing, leastTurns = 0.01, 3
	// A range levels off if it lately shrinks by a ratio above fastShrinking, and slowing times that before.
	slowing, fastShrinking = 3, 0.1
	// An envelope is fitted to the extremes of envelopeBlocks blocks. Its slope is known to scatterRoom times their scatter.
	envelopeBlocks, scatterRoom = 6, 4
	// raggedSlope is the change in a local exponent that counts as a turn.
	raggedSlope = 1e-3
)

// Exponents. A factor log(size)^k adds k/x to the slope, so room is given as such a k.
const (
	// Two slow transients can make a slope look straight, so it always has the room of a logarithm's fourth root.
	roomOfStraightSlope = 0.25
	// Slow corrections of both signs put a hump in the slope, on whose crest it looks settled. It gets humpRoom times
	// its recent extent, up to the room of a logarithm's square root.
	humpRoom, roomOfHump = 16, 0.5
	// A factor whose slope still moves by diedOut of its earlier extent may be bounded, and gets roomOfChange.
	diedOut, roomOfChange = 0.02, 0.1
	// A slope whose last step is more than leap, and not dying out, is that of no power.
	leap = 0.1
	// The curvature that is seen dies out as size^−slowestSettling at worst, and at best guess as size^−usualSettling.
	// What that leaves is multiplied by curvatureRoom.
	slowestSettling, usualSettling, curvatureRoom = 0.25, 0.5, 1.5
	// A slope has slopeAccuracy times the relative error of its values, and the exponent exponentAccuracy times.
	slopeAccuracy, exponentAccuracy = 100, 10
	// trustedLogs is the power of the logarithm in an order up to which it cannot pass for a power of the size.
	trustedLogs = 2
	// A power of the logarithm is recognised if logSteps steps, over a ratio of sizes of leastLogSpan, agree on it to
	// within logAgreement, and it lies between leastLogPower and mostLogPower. It is then known to logPowerRoom of itself.
	logSteps, leastLogSpan, logAgreement, leastLogPower, mostLogPower = 5, 20, 0.02, 0.2, 10
	logPowerRoom                                                      = 4 * logAgreement
	// A rise counts as ending only if it dies out faster than size^−endingRise, since a transient at small sizes adds to its decay.
	endingRise = 1.0 / 3
)
