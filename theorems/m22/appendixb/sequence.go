package appendixb

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// largestHypercube is about the last dimension whose binomial coefficients are all finite.
const largestHypercube = 1000

// A proofSequence is a sequence of kernels and targets in d that meets Assumptions 1 to 3, and goes to
// their edges: the eigenvalue of degree ℓ−1 is of order d^(−ℓ+δ), and with a heavy top those of the
// hypercube's degrees d−ℓ to d are of order d^(−ℓ−δ).
type proofSequence struct {
	models.Regime
	delta, lambda           float64
	muLow, muLevel, muHigh  float64 // about μ_{d,k} for k < ℓ; μ_ℓ; μ_{>ℓ}
	energyLevel, energyHigh float64 // F_ℓ², F_{>ℓ}²
	noise                   float64
	// withoutGap drops Assumption 1(a): the eigenvalue of degree ℓ−1 is then of order 1/n.
	withoutGap, heavyTop bool
}

// leastForNorms is the dimension from which the equivalents of operator norms are good to a few percent.
const leastForNorms = 13

// levelThreeEffort is the effort from which the ladders can decide ℓ = 3, where the least useful design has about a thousand points.
const levelThreeEffort = 10

func drawLevel(c *oracles.Case) int { return c.EachAffordable("ell", levelThreeEffort, 1, 2, 3) }

// drawLateLevel is drawLevel for the claims whose ladders at ℓ = 3 are still too coarse at that effort.
func drawLateLevel(c *oracles.Case) int { return c.EachAffordable("ell", 10*levelThreeEffort, 1, 2, 3) }

// drawSpectra is drawProofSequence for a statement that needs no design, and so can afford every level.
func drawSpectra(c *oracles.Case) proofSequence {
	return drawProofSequenceOn(c, generators.Domain(c), c.Each("ell", 1, 2, 3), drawDelta(c))
}

func drawDelta(c *oracles.Case) float64 { return c.Real("delta", 0.5, 0.95) }

// drawProofSequence draws a sequence without weight on the hypercube's top degrees.
func drawProofSequence(c *oracles.Case) proofSequence {
	return drawProofSequenceOn(c, generators.Domain(c), drawLevel(c), drawDelta(c))
}

// drawHeavySequence draws a sequence that has a heavy top on the hypercube.
func drawHeavySequence(c *oracles.Case) proofSequence { return drawHeavySequenceAt(c, drawLevel) }

func drawHeavySequenceAt(c *oracles.Case, level func(*oracles.Case) int) proofSequence {
	q := drawProofSequenceOn(c, generators.Domain(c), level(c), drawDelta(c))
	q.heavyTop = q.Domain == numerics.Hypercube
	return q
}

// drawVeryHeavySequence draws a sequence on the hypercube with δ < 1/2, where the top degrees dominate M_{>ℓ}.
func drawVeryHeavySequence(c *oracles.Case) proofSequence {
	q := drawProofSequenceOn(c, numerics.Hypercube, 1, c.Real("delta", 0.1, 0.25))
	q.heavyTop = true
	return q
}

func drawProofSequenceOn(c *oracles.Case, domain numerics.Domain, ell int, delta float64) proofSequence {
	return proofSequence{
		Regime: drawDesigns(c, domain, ell).Regime, delta: delta, lambda: c.LogReal("lambda", 0.1, 2),
		muLow: c.LogReal("mu_low", 4, 16), muLevel: c.LogReal("mu_ell", 0.25, 1), muHigh: c.LogReal("mu_high", 0.25, 1),
		energyLevel: c.LogReal("F2_ell", 0.25, 2), energyHigh: c.LogReal("F2_high", 0.25, 2), noise: c.LogReal("sigma2", 0.25, 2),
		withoutGap: c.Dropped(models.Assumption1a),
	}
}

// drawDesigns draws a sequence for statements about the design alone.
func drawDesigns(c *oracles.Case, domain numerics.Domain, ell int) proofSequence {
	return proofSequence{Regime: models.Regime{Domain: domain, Ell: ell, Psi: c.LogReal("psi", 0.5, 2)}}
}

// spectrum returns the setting in dimension d, without a design.
func (q proofSequence) spectrum(d int) *proofSetting { return q.spectrumEndingAt(d, d) }

// spectrumEndingAt is spectrum with a heavy top's degree d−k stored at the index last−k.
func (q proofSequence) spectrumEndingAt(d, last int) *proofSetting {
	s := &proofSetting{domain: q.Domain, ell: q.Ell, d: d, n: int(q.Samples(d)), lambda: q.lambda, noise: q.noise}
	for range q.Ell {
		s.mu, s.energy = append(s.mu, q.muLow), append(s.energy, 0)
	}
	slack := math.Pow(float64(d), q.delta)
	s.mu[q.Ell-1] *= s.dim(q.Ell-1) / s.dim(q.Ell)
	if !q.withoutGap {
		s.mu[q.Ell-1] *= slack
	}
	s.mu = append(s.mu, q.muLevel, q.muHigh/2, q.muHigh/2)
	s.energy = append(s.energy, q.energyLevel, q.energyHigh/2, q.energyHigh/2)
	if q.heavyTop {
		s.moveToTheTop(slack, last)
	}
	return s
}

// moveToTheTop moves weight from degree ℓ+2 to the degrees d−ℓ to d: a share of order 1/slack of the
// kernel's, and all of the target's, whose squared RKHS norm there is then of order slack.
func (s *proofSetting) moveToTheTop(slack float64, last int) {
	from, padding := s.ell+2, make([]float64, last+1-len(s.mu))
	mu, energy, total := s.mu[from]/slack, s.energy[from], s.domain.DimUpTo(s.d, s.ell)
	s.mu, s.energy = append(s.mu, padding...), append(s.energy, padding...)
	s.mu[from], s.energy[from] = s.mu[from]-mu, 0
	for k := range s.ell + 1 {
		s.mu[last-k], s.energy[last-k] = mu*s.dim(k)/total, energy*s.dim(k)/total
	}
}

// at draws a design. The fixed part of the target is the first plus the last of the low-degree harmonics.
func (q proofSequence) at(d int, rng *rand.Rand) *proofSetting {
	s := q.spectrum(d)
	s.x = q.Design(rng, d)
	s.beta = mat.NewVecDense(s.lowRank(), nil)
	s.beta.SetVec(0, 1)
	s.beta.SetVec(s.lowRank()-1, 1)
	return s
}

// A proofBridge reads a quantity off the finite-d equivalent of the regression.
type proofBridge func(s *proofSetting, e numerics.RidgeEquivalent) float64

// compactSpectrum returns the setting with its eigenvalues. A heavy top comes right after degree ℓ+2, without the empty
// degrees between, so that it can be followed to any d.
func (q proofSequence) compactSpectrum(d int) (s *proofSetting, xi []float64) {
	last := 2*q.Ell + 3
	s = q.spectrumEndingAt(d, last)
	xi = s.eigenvalues()
	for k := q.Ell + 3; k < len(xi); k++ {
		xi[k] = s.mu[k] / s.dim(last-k)
	}
	return s, xi
}

// equivalent evaluates a bridge.
func (q proofSequence) equivalent(bridge proofBridge) func(d int) float64 {
	return func(d int) float64 {
		s, xi := q.compactSpectrum(d)
		s.energy[0], s.energy[q.Ell-1] = 1, 1
		model := numerics.RidgeModel{Energy: s.energy, Noise: s.noise, Lambda: s.lambda}
		return bridge(s, model.EquivalentOn(q.Samples(d), s.mu, xi))
	}
}

// equivalentError is the bridge of the error on a subspace.
func equivalentError(on func(*proofSetting) numerics.Degrees) proofBridge {
	return func(s *proofSetting, e numerics.RidgeEquivalent) float64 {
		return on(s).Sum(e.Bias) + on(s).Sum(e.Variance)
	}
}

// equivalentShrinkage is the share of a coefficient of degree ℓ−1 that the ridge takes away.
func equivalentShrinkage(s *proofSetting, e numerics.RidgeEquivalent) float64 {
	return e.Kappa / (e.Kappa + s.eigenvalues()[s.ell-1])
}

// A trialPrice is the nominal seconds of a trial on n points, beyond its design.
type trialPrice func(n int) float64

// products is the price of an inverse and that many products of two n×n matrices.
func products(count float64) trialPrice {
	return func(n int) float64 { return price.Inverse(n) + count*(price.Product(n)+price.Gram(n)) }
}

// norms is the price of that many operator norms of series of Gegenbauer matrices.
func norms(count float64) trialPrice {
	return func(n int) float64 { return count * (price.Lanczos(n) + price.Gram(n)) }
}

func (q proofSequence) ladder(work trialPrice) oracles.Ladder {
	ladder := q.Ladder(func(n int) float64 { return 3e-5 + work(n) })
	// Degrees ℓ+2 and d−ℓ must be well apart.
	ladder.From, ladder.To = max(ladder.From, []int{16, 9, 11}[q.Ell-1]), largestHypercube
	ladder.Bytes = func(d int) int64 { return 3 * price.TrialBytes(q.N(d)) }
	return ladder
}

// A proofQuantity is a number that depends on the design alone.
type proofQuantity struct {
	work trialPrice
	of   func(s *proofSetting) float64
}

func (q proofSequence) trial(quantity proofQuantity) func(int, *rand.Rand) float64 {
	return func(d int, rng *rand.Rand) float64 { return quantity.of(q.at(d, rng)) }
}

// tendsTo states a limit in probability over the design.
func (q proofSequence) tendsTo(limit float64, quantity proofQuantity) oracles.Sequence {
	return oracles.Sequence{Ladder: q.ladder(quantity.work), Trial: q.trial(quantity), Limit: limit}
}

// vanishes states that a quantity is o_P(1).
func (q proofSequence) vanishes(quantity proofQuantity) oracles.Sequence {
	return q.tendsTo(0, quantity)
}

// vanishesInMean states that the expectation of a quantity over the design is o(1).
func (q proofSequence) vanishesInMean(quantity proofQuantity) oracles.Sequence {
	sequence := q.vanishes(quantity)
	sequence.InMean, sequence.Ladder = true, q.favouringLevelTwo(sequence.Ladder)
	if q.Ell == 2 {
		// Below this the quantities fall much faster than in the end, and a constant could hide beneath the fall.
		sequence.From = max(sequence.From, 16)
	}
	return sequence
}

// isBigO states that a quantity is O_P(d^exponent).
func (q proofSequence) isBigO(exponent float64, quantity proofQuantity) oracles.Growth {
	return oracles.Growth{Ladder: q.ladder(quantity.work), Trial: q.trial(quantity), Order: oracles.BigO, Exponent: exponent}
}

// isBigOInMean states that the expectation of a quantity over the design is O(d^exponent).
func (q proofSequence) isBigOInMean(exponent float64, quantity proofQuantity) oracles.Growth {
	growth := q.isBigO(exponent, quantity)
	growth.InMean = true
	return growth
}

// straightened divides the quantity of a rate by a factor that tends to a positive constant. That leaves the statement
// as it is, and takes out of the ladder a transient that would pass for a power.
func (q proofSequence) straightened(growth oracles.Growth, factor func(d int) float64) oracles.Growth {
	growth.Times, growth.Ladder = factor, q.favouringLevelTwo(growth.Ladder)
	return growth
}

// staysBounded states that the expectation of a quantity is O(1), beside an equivalent that tends to a positive constant.
func (q proofSequence) staysBounded(quantity proofQuantity, equivalent func(d int) float64) oracles.Growth {
	growth := q.straightened(q.isBigOInMean(0, quantity), equivalent)
	// Level 3 has no rungs to spare on the sphere. On the hypercube its designs have many equal points at first.
	switch {
	case q.Ell <= 2:
		growth.From = max(growth.From, leastForNorms)
	case q.Domain == numerics.Hypercube:
		growth.From = max(growth.From, leastForNorms+2)
	}
	return growth
}

// favouringLevelTwo moves budget from level 1, whose ladder is ten times as long, to level 2.
func (q proofSequence) favouringLevelTwo(ladder oracles.Ladder) oracles.Ladder {
	return models.WithShare(ladder, []float64{1: 0.25, 2: 1.75, 3: 1}[q.Ell])
}

// spectrumIsBigO states that a quantity that needs no design is O(d^exponent).
func (q proofSequence) spectrumIsBigO(exponent float64, of func(s *proofSetting) float64) oracles.Growth {
	return oracles.Growth{
		Ladder: oracles.Ladder{Size: "d", From: 16}, Order: oracles.BigO, Exponent: exponent,
		Exact: func(d int) float64 { return of(q.spectrum(d)) },
	}
}

// vanishesLikeRoot is vanishes for the norm of a random matrix, whose corrections run in powers of d^(−1/2).
func (q proofSequence) vanishesLikeRoot(quantity proofQuantity) oracles.Sequence {
	sequence := q.vanishes(quantity)
	sequence.Order = 0.5
	return sequence
}

// vanishingInProbability checks that a quantity is o_P(1), with a heavy top on the hypercube.
func vanishingInProbability(work trialPrice, of func(s *proofSetting) float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		return drawHeavySequence(c).vanishes(proofQuantity{work, of})
	}
}

// vanishingLike is vanishingInProbability with a bridge.
func vanishingLike(bridge proofBridge, work trialPrice, of func(s *proofSetting) float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		q := drawHeavySequence(c)
		sequence := q.vanishes(proofQuantity{work, of})
		sequence.Bridge = q.equivalent(bridge)
		return sequence
	}
}

// vanishingInMean checks that the expectation of a quantity is o(1), with a heavy top on the hypercube.
func vanishingInMean(work trialPrice, of func(s *proofSetting) float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		return drawHeavySequence(c).vanishesInMean(proofQuantity{work, of})
	}
}
