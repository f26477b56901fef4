package oracles

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
)

// A Sequence is a quantity that is claimed to converge as the size of its Ladder grows.
// It has either an Exact value or a random Trial at each size.
type Sequence struct {
	Ladder
	Exact func(size int) float64
	Trial func(size int, rng *rand.Rand) float64

	// Limit, Scale, InMean, Bridge and Order are those of a [Part].
	Limit  float64
	Scale  float64
	InMean bool
	Bridge func(size int) float64
	Order  float64
}

// A Part is one of several quantities that come from the same trials.
type Part struct {
	Name string
	// Limit may be infinite.
	Limit float64
	// Scale is the typical size against which a limit of zero is resolved. The default is 1.
	Scale float64
	// InMean claims that the expectation converges. Otherwise the claim is convergence in probability,
	// and the trials must also be seen to concentrate.
	InMean bool
	// Bridge is a deterministic equivalent of the trials at finite size that makes no use of Limit.
	// It is evaluated on the ladder, and then at sizes up to 10⁷.
	Bridge func(size int) float64
	// Order, where theory gives it, says that the finite-size corrections run in powers of size^−Order.
	Order float64
}

// Sequences are several quantities from the same trials. Any of them can refute the claim, and the first sets its resolution.
type Sequences struct {
	Ladder
	Exact func(size int) []float64
	Trial func(size int, rng *rand.Rand) []float64
	Parts []Part
}

// A Spectrum is a random set of points whose empirical distribution is claimed to converge to a law.
type Spectrum struct {
	Ladder
	// Sample returns the points of one trial. Their number must grow with the size.
	Sample func(size int, rng *rand.Rand) []float64
	// CDF is the distribution function of the claimed law. If it is nil, only the transforms are compared.
	CDF func(x float64) float64
	// Transforms are compared besides the Kolmogorov distance, and are much sharper. The first sets the resolution.
	Transforms []Transform
}

// A Transform is the mean of a bounded continuous function F, which is claimed to tend to Limit.
type Transform struct {
	Part
	F func(x float64) float64
}

// Limit checks a [Sequence]. Its function only draws inputs: the work belongs in Exact or Trial.
func Limit(sequence func(c *Case) Sequence) Check {
	return run.NewCheck(evidence.KindLimit, evidence.Extrapolated, stat.Limits(func(c *draw.Case) (stat.Quantity, []stat.Part) {
		s := sequence((*Case)(c))
		return s.ofOne(s.Exact, s.Trial), []stat.Part{{Limit: s.Limit, Scale: s.Scale, InMean: s.InMean, Bridge: s.Bridge, Order: s.Order}}
	}))
}

// Limits checks [Sequences].
func Limits(sequences func(c *Case) Sequences) Check {
	return run.NewCheck(evidence.KindLimit, evidence.Extrapolated, stat.Limits(func(c *draw.Case) (_ stat.Quantity, parts []stat.Part) {
		s := sequences((*Case)(c))
		for _, part := range s.Parts {
			parts = append(parts, stat.Part(part))
		}
		return s.of(s.Exact, s.Trial), parts
	}))
}

// LimitInLaw checks a [Spectrum] by transform and by distance.
func LimitInLaw(spectrum func(c *Case) Spectrum) Check {
	return run.NewCheck(evidence.KindLimit, evidence.Extrapolated, stat.Limits(func(c *draw.Case) (_ stat.Quantity, parts []stat.Part) {
		s := spectrum((*Case)(c))
		if s.Formula.Expansion != nil {
			return s.of(nil, nil), []stat.Part{{Name: "distance from the claimed law", Scale: 1}}
		}
		for _, transform := range s.Transforms {
			parts = append(parts, stat.Part(transform.Part))
		}
		if s.CDF != nil {
			parts = append(parts, stat.Part{Name: "Kolmogorov distance"})
		}
		q := s.of(nil, func(size int, rng *rand.Rand) []float64 { return s.values(s.Sample(size, rng)) })
		q.Cloud = &stat.Cloud{Sample: s.Sample, Values: s.values, CDF: s.CDF}
		return q, parts
	}))
}

// values returns the mean of each transform over one sample, and then its distance from the law.
func (s Spectrum) values(points []float64) []float64 {
	values := make([]float64, len(s.Transforms))
	for k, transform := range s.Transforms {
		for _, x := range points {
			values[k] += transform.F(x) / float64(len(points))
		}
	}
	if s.CDF != nil {
		values = append(values, stat.Kolmogorov(points, s.CDF))
	}
	return values
}
