package constant

// Every number that decides whether a constant exists is here. After a change, run TestUnnamedConstants in oracles, and
// TestQuantifiers in claimfiles.

// Growth like a power. The top of a ladder is cut into three stretches, and each has a slope in logarithms.
const (
	// The stretches span leastSpan together, or steepSpan where the need rises by steepRise along them.
	leastSpan, steepSpan, steepRise = 60, 6, 1e20
	// Each slope is above leastExponent by clearErrors standard errors, and the last is known to sharpSlope of itself.
	leastExponent, clearErrors, sharpSlope = 0.05, 3, 0.08
	// The last may lie mostFall below the first, and lastFall below the second. A logarithm falls by twice as much.
	mostFall, lastFall = 0.3, 0.15
	// Or it is above landedExponent, and the falls that are still to come add up to less than toCome of it. Those of a logarithm add up to a quarter.
	landedExponent, toCome = 0.2, 0.1
	// The need at the top is record times any that was seen to be the most along its way. Below that, it may only be catching up.
	record = 1.25
	// The ladder passes the numbers of the statement by pastLandmark. Those up to plainNumber set nothing late.
	pastLandmark, plainNumber = 4, 16
)

// Slower courses. A need like (log size)ᵏ gains like (log size)ᵏ⁻¹ in each step, and it is bounded if k is negative.
const (
	// A closed form that is followed to logarithmicReach diverges if k is above leastOrder and falls by no more than orderFall.
	logarithmicReach, leastOrder, orderFall = 1e5, 0.2, 0.15
	// It converges if k is below boundedOrder, or if its gains die out at a rate that keeps steadyRate of itself.
	boundedOrder, steadyRate = -0.25, 0.95
	// A need that was sampled is flat if its slope is at most that of (log size)^flatOrder, and known to flatError in that measure.
	flatOrder, flatError = 0.25, 0.2
	// A closed form is flat if it gains less than stillGain of itself, or on a short ladder, has a slope below stillSlope.
	stillGain, stillSlope = 1e-7, 1e-3
	// A need that still rises is passed over while it stays below one that has stopped, or below slack times the best constant,
	// unless it rises like size^steadyExponent.
	slack, steadyExponent = 0.97, 0.15
)

// Measurements.
const (
	// A rung counts if its interval spans no more than widest. One that spans more counts as a fall if it lies fallen times below the last.
	widest, fallen = 2, 2
	// With fewer than manySamples, its relative error must be below errorOfFew.
	manySamples, errorOfFew = 100, 0.06
	// Sampling stops at a relative error of aimedError, or of glancingError where rays are only compared.
	aimedError, glancingError = 0.004, 0.05
	// Noisy rungs are left out at the top, down to leastRungs.
	leastRungs = 6
	// A claim holds only if each size with no end grew by leastReach.
	leastReach = 8
	// A higher precision must agree with float64 to agreement, or the ladder ends there.
	agreement = 0.05
	// A climb has run away if it gains runaway times, and has not stalled if it gained stillClimbing times in its last third.
	runaway, stillClimbing = 100, 2
)
