package stat

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Moments is as in package oracles.
type Moments struct {
	Count    int
	Sample   func(rng *rand.Rand, values []float64)
	Sides    func(means []float64) (left, right []float64)
	Relation evidence.Relation
	Scale    float64
	Cost     time.Duration
	Rare     bool
	Spiked   bool
}

// Expectations is the judge of moments.
func Expectations(moments func(*draw.Case) Moments) run.Judge {
	return sampling(func(c *draw.Case, budget time.Duration, mutation run.Mutation) experiment {
		m := moments(c)
		return &meanExperiment{m, newSampler(budget, m.Cost, m.Relation, batches), mutation}
	})
}

const (
	// batches is the number of groups into which the samples of a case fall.
	batches = 64
)

type meanExperiment struct {
	Moments
	sampler
	mutation run.Mutation
}

// perform returns, for each batch and value, its mean, its least and its greatest.
func (e *meanExperiment) perform(_ int, rng *rand.Rand) []float64 {
	data, values, size := make([]float64, 0, 3*batches*e.Count), make([]float64, e.Count), e.perTask/batches
	for range batches {
		start := len(data)
		for range e.Count {
			data = append(data, 0, math.Inf(1), math.Inf(-1))
		}
		batch := data[start:]
		for range size {
			e.Sample(rng, values)
			for k, x := range values {
				batch[3*k] += x / float64(size)
				batch[3*k+1], batch[3*k+2] = min(batch[3*k+1], x), max(batch[3*k+2], x)
			}
		}
	}
	return data
}

func (e *meanExperiment) glimpse(rng *rand.Rand, draws int) float64 {
	means, values := make([]float64, e.Count), make([]float64, e.Count)
	for range draws {
		e.Sample(rng, values)
		floats.AddScaled(means, 1/float64(draws), values)
	}
	left, right := e.Sides(means)
	pressure := -1.0
	for k := range left {
		// Sides of the size of rounding would look as far apart as any.
		pressure = max(pressure, e.relation.Direction()*(left[k]-right[k])/(math.Abs(left[k])+math.Abs(right[k])+math.Sqrt(float.Epsilon)))
	}
	return pressure
}

func (e *meanExperiment) assess(data [][]float64, level float64) finding {
	means, overall := make([][]float64, batches), make([]float64, e.Count)
	for b := range means {
		means[b] = make([]float64, e.Count)
		for k := range e.Count {
			for _, task := range data {
				means[b][k] += task[3*(b*e.Count+k)] / float64(len(data))
			}
		}
		floats.AddScaled(overall, 1.0/batches, means[b])
	}
	left, right := e.Sides(overall)
	gaps := e.jackknife(overall, means, floats.SubTo(make([]float64, len(left)), left, right))
	unseen, heavy := e.unseenTails(data, means, overall)
	constant := e.someNeverVary(data)
	var worst, sharpest finding
	for k := range left {
		gap, spread := stat.MeanStdDev(gaps[k], nil)
		scale := max(math.Abs(left[k]), math.Abs(right[k]))
		still := spread <= batches*float.RoundingFloor(scale)
		at := func(level float64) interval {
			t := studentQuantile(level/float64(len(left)), batches-1)
			i := around(right[k]+gap, skewed(t, gaps[k])*spread/math.Sqrt(batches)+float.RoundingFloor(scale), "jackknife over batches")
			for _, shift := range unseen {
				i = i.drifting(-math.Log(level) * shift[k])
			}
			return i
		}
		i := at(level).narrowedTo(at(max(level, narrowLevel)))
		if still {
			// Samples that never vary may still hide an event too rare to have been seen.
			i = i.widened(-math.Log(level) * max(scale, 1) / float64(e.samples()))
		}
		if heavy {
			i.undecided, i.method = true, "the samples' tails are too heavy for a mean"
		}
		f := i.againstValue(e.relation, right[k], cmp.Or(e.Scale, 1), e.mutation)
		if constant && (e.Rare || f.refutes() && still) {
			f.leaveUndecided("the samples never vary, and an event that was not drawn may carry the mean")
		}
		if e.Spiked {
			f.leaveUndecided("an event too rare to be drawn may carry the mean")
			f.final = true
		}
		if k == 0 || rank[f.Verdict] > rank[worst.Verdict] || f.Verdict == worst.Verdict && f.severity > worst.severity {
			worst = f
		}
		if k == 0 || math.Abs(f.Claimed) > math.Abs(sharpest.Claimed) {
			sharpest = f
		}
	}
	if worst.Verdict == evidence.Holds {
		worst = sharpest
	}
	if worst.relation == evidence.AtMost && worst.Claimed > 0 && !heavy {
		worst.constant = new(worst.Value / worst.Claimed)
	}
	worst.samples = e.samples()
	return worst
}

// rank orders the verdicts of a case's parts. The highest is that of the case.
var rank = map[evidence.Verdict]int{evidence.Holds: 0, evidence.Inconclusive: 1, evidence.Refuted: 2}

// someNeverVary reports whether one of the values was the same in every draw.
func (e *meanExperiment) someNeverVary(data [][]float64) bool {
	for k := range e.Count {
		least, greatest := math.Inf(1), math.Inf(-1)
		for _, task := range data {
			for at := 3 * k; at < len(task); at += 3 * e.Count {
				least, greatest = min(least, task[at+1]), max(greatest, task[at+2])
			}
		}
		if least == greatest {
			return true
		}
	}
	return false
}

// jackknife returns, for each entry, one pseudo-value of left − right for each batch.
func (e *meanExperiment) jackknife(overall []float64, means [][]float64, gap []float64) [][]float64 {
	pseudo := make([][]float64, len(gap))
	without := make([]float64, e.Count)
	for _, batch := range means {
		for k := range without {
			without[k] = overall[k] + (overall[k]-batch[k])/(batches-1)
		}
		left, right := e.Sides(without)
		for k := range gap {
			pseudo[k] = append(pseudo[k], gap[k]+(batches-1)*(gap[k]-(left[k]-right[k])))
		}
	}
	return pseudo
}

// unseenTails returns, for each value with a heavy tail, by how much one more draw from beyond its extreme would move
// the gap between the sides. It reports whether a tail is too heavy even for that.
func (e *meanExperiment) unseenTails(data, means [][]float64, overall []float64) (shifts [][]float64, hopeless bool) {
	gap := func(means []float64) []float64 {
		left, right := e.Sides(means)
		return floats.SubTo(make([]float64, len(left)), left, right)
	}
	for k, mean := range overall {
		logs, squares, below, above := make([]float64, batches), 0.0, 0.0, 0.0
		for b := range logs {
			squares += float.Square((means[b][k] - mean) * float64(e.samples()) / batches)
			var extreme float64
			for _, task := range data {
				at := 3 * (b*e.Count + k)
				extreme, below, above = max(extreme, mean-task[at+1], task[at+2]-mean), max(below, mean-task[at+1]), max(above, task[at+2]-mean)
			}
			logs[b] = math.Log(extreme + float.RoundingFloor(math.Abs(mean)) + math.SmallestNonzeroFloat64)
		}
		index, extreme := tailIndex(logs), max(below, above)
		if index > hopelessTail {
			return nil, true
		}
		allRounding := extreme <= batches*float.RoundingFloor(math.Abs(mean)+float.Epsilon)
		if dominant := extreme*extreme > dominantShare*squares; index <= heavyTail && (allRounding || !dominant) {
			continue
		}
		for _, reach := range []float64{-below, above} {
			moved := slices.Clone(overall)
			moved[k] += reach / (1 - max(index, heavyTail)) / float64(e.samples())
			shift := gap(moved)
			if floats.Sub(shift, gap(overall)); !float.AllFinite(shift) {
				return nil, true
			}
			shifts = append(shifts, shift)
		}
	}
	return shifts, false
}

// tailIndex estimates the extreme-value index from the logarithms of batch maxima, which follow a Gumbel law of that scale.
func tailIndex(logs []float64) float64 {
	// Batches of a few samples have no extremes to speak of: only those above the median are taken.
	floor := float.Median(logs)
	var above []float64
	for _, x := range logs {
		if x >= floor {
			above = append(above, x-floor)
		}
	}
	// For a Gumbel law, the mean excess over the median is 1.178 times the scale.
	return stat.Mean(above, nil) / 1.178
}
