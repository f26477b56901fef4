package stat

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Scored is as in package oracles.
type Scored struct {
	Dimension int
	Margin    func(event int, scores []float64) (margin float64, occurs bool)
}

const (
	// Splitting keeps the best quarter of its particles at each level, and moves each copy of them a few times.
	particles, survivors, moves = 64, 16, 3
	// leastRuns is the number of independent runs from which their spread can be guessed.
	leastRuns, mostRuns = 4, 256
)

type particle struct {
	scores []float64
	margin float64
	occurs bool
}

// split estimates a small probability, or its complement, by adaptive multilevel splitting. It makes as many independent
// runs as that many evaluations allow. Each gives a lower and an upper estimate, which differ if it stopped short of the event.
func (s *Scored) split(event int, complement bool, floor float64, evaluations int, rng *rand.Rand) (runs [][2]float64) {
	at := func(scores []float64) particle {
		evaluations--
		margin, occurs := s.Margin(event, scores)
		if complement {
			margin = -margin
		}
		return particle{scores, margin, occurs != complement}
	}
	// More runs cannot sharpen an estimate that lies below the floor.
	reached := func(run [2]float64) bool { return run[1] > floor }
	for len(runs) < leastRuns || evaluations > 0 && len(runs) < mostRuns && slices.ContainsFunc(runs, reached) {
		runs = append(runs, s.descend(at, floor, rng))
	}
	return runs
}

func (s *Scored) descend(at func([]float64) particle, floor float64, rng *rand.Rand) [2]float64 {
	// moved is a Crank–Nicolson step, which keeps the normal law in any dimension.
	moved := func(from []float64, step float64) particle {
		scores, kept := make([]float64, s.Dimension), math.Sqrt(1-step*step)
		for i := range scores {
			scores[i] = kept*from[i] + step*rng.NormFloat64()
		}
		return at(scores)
	}
	cloud := make([]particle, particles)
	for i := range cloud {
		cloud[i] = moved(make([]float64, s.Dimension), 1)
	}
	for mass, step, stalls := 1.0, 0.6, 0; ; {
		hits := 0
		for _, p := range cloud {
			if p.occurs {
				hits++
			}
		}
		reached := mass * float64(hits) / particles
		slices.SortStableFunc(cloud, func(a, b particle) int { return cmp.Compare(b.margin, a.margin) })
		// The level is the margin of the first particle left out. Where many tie, it is the first below them.
		kept := slices.IndexFunc(cloud, func(p particle) bool { return p.margin == cloud[survivors].margin })
		if kept == 0 {
			kept = slices.IndexFunc(cloud, func(p particle) bool { return p.margin < cloud[0].margin })
		}
		switch {
		case hits > 0 && (hits >= kept || mass < floor):
			return [2]float64{reached, reached}
		case kept < 0 && stalls == mostStalls && (mass < 1 || s.Dimension <= fewScores) && staysShort(cloud[0], at, rng):
			return [2]float64{0, min(mass, floor) / missedByAll}
		case mass < floor, kept < 0 && stalls == mostStalls:
			return [2]float64{0, mass / missedByAll}
		}
		level := math.Nextafter(cloud[0].margin, math.Inf(-1))
		if kept < 0 {
			kept, stalls = particles, stalls+1
		} else {
			level, stalls = cloud[kept].margin, 0
		}
		mass *= float64(kept) / particles
		parents, first, accepted := slices.Clone(cloud[:kept]), rng.IntN(kept), 0
		for i := range cloud {
			p := parents[(first+i)%kept]
			for range moves {
				if next := moved(p.scores, step); next.margin > level {
					p, accepted = next, accepted+1
				}
			}
			cloud[i] = p
		}
		const goodRate = 0.4
		step = min(step*math.Exp(2*(float64(accepted)/(particles*moves)-goodRate)), 1)
	}
}

// staysShort reports whether an event is still missed when the scores leap far into their tails: all at once, and one
// by one for as long as that gains. Particles that all tie are then at the end of a discrete variable's range, and the event cannot occur.
func staysShort(best particle, at func([]float64) particle, rng *rand.Rand) bool {
	const far, patterns, sweeps = 7, 128, 4
	gains := func(scores []float64) bool {
		p := at(scores)
		better := p.occurs || p.margin > best.margin
		if better && !best.occurs {
			best = p
		}
		return better
	}
	for k := range patterns {
		scores := make([]float64, len(best.scores))
		for i := range scores {
			scores[i] = math.Copysign(far, rng.NormFloat64()+[]float64{far, -far, 0}[min(k, 2)])
		}
		gains(scores)
	}
	for range sweeps {
		gained := false
		for k := range 2 * len(best.scores) {
			scores := slices.Clone(best.scores)
			scores[k/2] = far * float64(1-k%2*2)
			gained = gains(scores) || gained
		}
		if best.occurs || !gained {
			return !best.occurs
		}
	}
	return false
}

// splitInterval combines the runs. Their errors are relative, so the interval is laid out in the logarithm.
// A run that reached the event has shown that its probability is not zero.
func splitInterval(lows, highs []float64, level float64) interval {
	runs := float64(len(lows))
	t := studentQuantile(level, 2*runs)
	factor := func(estimates []float64) float64 {
		mean, deviation := stat.MeanStdDev(estimates, nil)
		// Few runs understate their spread, which is at least that of independent particles at each level.
		levels := max(math.Log(mean)/math.Log(float64(survivors)/particles), 1)
		least := math.Sqrt(levels * (particles - survivors) / (particles * survivors))
		return splittingBias * math.Exp(t*max(deviation/mean, least)/math.Sqrt(runs))
	}
	i := interval{value: stat.Mean(lows, nil), high: stat.Mean(highs, nil) * factor(highs), method: "multilevel splitting"}
	if i.value > 0 {
		i.low = i.value / factor(lows)
	}
	return i
}
