package models

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Ladder grows d, for trials that take seconds(n) on top of drawing a design and its inner products.
// It starts where there are a few samples, and where few of them coincide on the hypercube.
func (r Regime) Ladder(seconds func(n int) float64) oracles.Ladder {
	from := 2*r.Ell + 2
	for r.Samples(from) < 8 || r.crowded(from) {
		from++
	}
	return oracles.Ladder{
		Size: "d", From: from,
		Cost: func(d int) time.Duration {
			n := r.Samples(d)
			return InSeconds(seconds(r.N(d)) + n*float64(d)*(1e-8+2e-11*n))
		},
		Bytes: func(d int) int64 { return price.TrialBytes(min(r.N(d), 1<<26)) + 8*int64(r.N(d))*int64(d) },
	}
}

// kernelLadder is ladder for trials that also expand the kernel h and evaluate it on the design.
func (r Regime) kernelLadder(h numerics.Kernel, seconds func(n int) float64) oracles.Ladder {
	terms := float64(len(h.MuLimit()))
	return r.Ladder(func(n int) float64 { return seconds(n) + 1e-5 + terms*(1e-9*terms+2e-11*float64(n)*float64(n)) })
}

// Balanced reprices a ladder over the levels 1, 2, 3 of both domains, which would otherwise get equal
// shares of a budget. The worst case sets the resolution: level 1 is a hundred times sharper than level 3
// on the hypercube, where coinciding corners stay common up to d ≈ 18. The six shares average to 1.
func (r Regime) Balanced(ladder oracles.Ladder) oracles.Ladder {
	share := []float64{1: 0.075, 2: 0.75, 3: 0.95}[r.Ell]
	if r.Ell == 3 && r.Domain == numerics.Hypercube {
		share = 3.4
	}
	return WithShare(ladder, share)
}

// WithShare reprices a ladder so that it gets that multiple of its budget.
func WithShare(ladder oracles.Ladder, share float64) oracles.Ladder {
	cost := ladder.Cost
	ladder.Cost = func(d int) time.Duration { return InSeconds(cost(d).Seconds() / share) }
	return ladder
}

// crowded reports whether corners of the hypercube often coincide: any two of a small sample, or a
// good part of a large one.
func (r Regime) crowded(d int) bool {
	n, corners := r.Samples(d), math.Exp2(float64(d))
	return r.Domain == numerics.Hypercube && (4*n > corners || (n < 100 && n*n > corners))
}

// InSeconds turns a nominal cost into a duration that cannot overflow.
func InSeconds(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e6) * float64(time.Second))
}

func (s Setting) Ladder(seconds func(n int) float64) oracles.Ladder {
	return s.kernelLadder(s.Kernel, seconds)
}

// OperatorNormLadder starts where no two corners of the hypercube coincide: one such pair sets a norm.
// Below d = 12 the norms still rise.
func (r Regime) OperatorNormLadder(h numerics.Kernel) oracles.Ladder {
	ladder := r.kernelLadder(h, price.Lanczos)
	ladder.From = max(ladder.From, 12)
	for r.Domain == numerics.Hypercube && math.Pow(r.Samples(ladder.From), 2) > math.Exp2(float64(ladder.From)) {
		ladder.From++
	}
	return ladder
}

// FeatureLadder is for trials on the n×B_{≤degree} matrix of features. It starts where that is clearly tall.
func (r Regime) FeatureLadder(degree int) oracles.Ladder {
	from := 2*r.Ell + 2
	for r.Samples(from) < 1.5*r.Domain.DimUpTo(from, degree) {
		from++
	}
	entries := func(d int) float64 { return r.Samples(d) * (float64(d) + 2*r.Domain.DimUpTo(d, degree)) }
	return oracles.Ladder{
		Size: "d", From: from,
		Cost: func(d int) time.Duration {
			b := r.Domain.DimUpTo(d, degree)
			return InSeconds(5e-5 + entries(d)*(6e-9+6e-12*b) + price.Eigenvalues(int(min(b, 1e9))))
		},
		Bytes: func(d int) int64 { return int64(min(16*entries(d), 1e18)) },
	}
}

func (s Setting) RiskLadder() oracles.Ladder { return s.Balanced(s.Ladder(price.TestError)) }

// SharpRiskLadder is the ladder of [Setting.Sharp]. On distinct points level 3 is as hard on either domain, and the six
// shares average to 1.
func (s Setting) SharpRiskLadder() oracles.Ladder {
	return WithShare(s.Ladder(price.TestError), []float64{1: 0.05, 2: 0.35, 3: 2.6}[s.Ell])
}

// SingleFitLadder ends early: one fit scatters like 1/√n, so many small trials resolve more than a few large ones.
func (s Setting) SingleFitLadder() oracles.Ladder {
	ladder := s.Ladder(price.Inverse)
	ladder.Cost = func(d int) time.Duration {
		n, features := s.N(d), s.Domain.DimUpTo(d, s.Ell+1)
		return InSeconds(5e-5 + price.Inverse(n) + 8*price.Gram(n) + features*(3e-8+4e-9*float64(n)))
	}
	ladder.To = ladder.From + 8
	for s.N(ladder.To) < 60*s.Ell {
		ladder.To++
	}
	return ladder
}
