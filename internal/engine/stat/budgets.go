package stat

import "time"

// These share out the work. They move a resolution, and thresholds.go what counts as a verdict.

// Following up.
const (
	// suspects is how many violations are followed up.
	suspects = 3
	// A cheap case that its screening refutes is decided with confirmationBoost times the samples.
	confirmationBoost = 16
	// An undecided case is tried again with retryBoost times its budget, until it is decided or has had the whole
	// claim's budget mostBoost times. All retries together take no more than allRetries times that budget.
	retryBoost, mostBoost, allRetries = 4, 4, 6
)

// Sharpening.
const (
	// Unasked, a claim file's random limit is worked at until it resolves usualAim, or has had aimingBudgets times its budget again.
	usualAim, aimingBudgets = 0.015, 2.5
	// A step multiplies the work of a case by what the aim seems to need, times spareBoost, but within these bounds.
	spareBoost, leastBoost, largestBoost = 1.5, 2.5, 8
	// A ladder that keeps its trials is extended by between leastExtension and largestExtension times its work so far.
	leastExtension, largestExtension = 0.25, 1.5
	// That is placed in portions. A new rung starts with newRungTrials, and none gets more than mostPlacedTrials.
	portions, newRungTrials, mostPlacedTrials = 12, 16, 1 << 15
	// It must bring the interval to worthARung of what the same work would without it.
	worthARung = 0.9
	// keptTrial is the nominal time of storing a trial, and of assessing it again and again.
	keptTrial = 4 * time.Microsecond
	// An error falls as the power bestGain of the work at best. On a ladder it is about ladderGain, since the sizes grow too.
	bestGain, ladderGain = 0.5, 0.3
	// A resolution is given up if even the best gain would need hopelessly times what is left.
	hopelessly = 4
)

// Sampling.
const (
	// samplingBudget is the nominal time of an expectation or a probability.
	samplingBudget = 300 * time.Millisecond
	cheapSample    = 100 * time.Nanosecond
	// screeningSamples is the number of samples that a case gets before there are more cases.
	screeningSamples = 4096
	minSampledCases  = 6
	// A bound often fails in a corner only. An equality seldom does, and is better served by larger samples.
	maxBoundCases, maxEqualityCases = 256, 32
	minSamples                      = 64
	nominalTask                     = 50 * time.Millisecond
	maxTasksOfOneStage              = 64
)

// Scouts.
const (
	// A glimpse takes about glimpseTime, and at least leastDraws. On common random numbers so few can rank cases.
	glimpseTime = 400 * time.Microsecond
	leastDraws  = 8
	leastScouts = 2
)

// Ladders.
const (
	// ladderBudget is the nominal time of a rate or a limit.
	ladderBudget   = 600 * time.Millisecond
	minLadderCases = 4
	// A closed form is cheap enough for more cases.
	closedFormCases = 24
	cheapRung       = 20 * time.Microsecond
	defaultTop      = 10_000_000
	// maxTrialBytes stops a ladder from growing with effort, at the same size on every machine.
	maxTrialBytes = 6 << 30

	randomRungs, exactRungs = 6, 12
	// A closed form that oscillates gets this many more rungs, as far as its budget goes.
	leastDenseRungs, mostDenseRungs = 36, 192
	// A spread estimated from fewer trials than minTrials is unreliable.
	minTrials, maxTrials = 8, 4096
	// Past this ratio of top to bottom, a longer ladder must also bring more trials.
	ampleSpan = 16
)

// expandedCases is the number of cases of a cheap expansion.
const expandedCases = 192
