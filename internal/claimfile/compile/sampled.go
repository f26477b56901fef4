package compile

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// samplingWeight is how much more a claim file samples than the catalogue does.
const samplingWeight = 3

// sampled checks a statement about expectations. No sample can tell a strict inequality from a weak one.
func (s statement) sampled() oracles.Check {
	relation := relations[s.Relation]
	if s.Relation == "<" || s.Relation == ">" {
		relation = relations[s.Relation+"="]
	}
	isProbability := func(e *checker.Expr) bool { return e.Op == checker.Moment && e.Name == "P" }
	switch {
	case relation == oracles.LoewnerAtMost:
	case isProbability(s.Left) && s.Right.Needs == 0:
		return s.probability(relation, 1)
	case isProbability(s.Right) && s.Left.Needs == 0:
		mirrored := map[oracles.Relation]oracles.Relation{oracles.Equal: oracles.Equal, oracles.AtMost: oracles.AtLeast, oracles.AtLeast: oracles.AtMost}
		return s.probability(mirrored[relation], 0)
	}
	return s.expectations(relation)
}

func (s statement) drawCost(f *eval.Frame[float64]) time.Duration {
	return nanoseconds(20 + s.claim.ScenarioOf(f.Numbers, 0).Work(s.Conclusion).PerDraw)
}

// probability checks P[…] against the side with the given index.
func (s statement) probability(relation oracles.Relation, bound int) oracles.Check {
	program := s.inDouble()
	return oracles.Probability(func(c *oracles.Case) oracles.Event {
		defer discardUndefined(c)
		f, indicator := program.NewFrame(&eval.Inputs{Case: c}).Start(), make([]float64, 0, 1)
		return oracles.Event{Relation: relation, Bound: finite(f.Side(bound).Data[0]), Cost: s.drawCost(f), Occurs: func(rng *rand.Rand) bool {
			defer discardUndefined(c)
			f.Draw(rng)
			return f.Moments(indicator)[0] != 0
		}}
	}).Weighing(samplingWeight)
}

// maxMoments bounds the expectations of one statement, each of which the judge follows in every batch.
const maxMoments = 10_000

// rehearsal is a stream for draws that prepare an experiment and are no part of it.
func rehearsal() *rand.Rand { return rand.New(rand.NewPCG(0, 0)) }

func (s statement) expectations(relation oracles.Relation) oracles.Check {
	program := s.inDouble()
	return oracles.Expectations(func(c *oracles.Case) oracles.Moments {
		defer discardUndefined(c)
		f := program.NewFrame(&eval.Inputs{Case: c}).Start()
		f.Draw(rehearsal())
		count := len(f.Moments(nil))
		if count > maxMoments {
			panic(eval.LimitError{What: "expectations in one statement", Limit: maxMoments})
		}
		m := oracles.Moments{Count: count, Relation: relation, Cost: s.drawCost(f) + time.Duration(4*count)}
		m.Sample = func(rng *rand.Rand, values []float64) {
			defer discardUndefined(c)
			f.Draw(rng)
			f.Moments(values[:0])
		}
		m.Sides = func(means []float64) (left, right []float64) {
			defer discardUndefined(c)
			f.Expect(means)
			return slices.Clone(f.Side(0).Data), slices.Clone(f.Side(1).Data)
		}
		if relation == oracles.LoewnerAtMost {
			return alongWorstDirections(m)
		}
		return m
	}).Weighing(samplingWeight)
}

// alongWorstDirections turns A ⪯ B into vᵀAv ≤ vᵀBv for the eigenvectors v of B − A in a rehearsal. The least
// eigenvalue of the judge's own estimate would not do: it is biased below the true one, most of all where A = B.
func alongWorstDirections(m oracles.Moments) oracles.Moments {
	const rehearsed = 500 * time.Microsecond
	draws := max(64, int(rehearsed/m.Cost))
	rng, values, means := rehearsal(), make([]float64, m.Count), make([]float64, m.Count)
	for range draws {
		m.Sample(rng, values)
		floats.AddScaled(means, 1/float64(draws), values)
	}
	al, sides := arith.Over(arith.Double{}), m.Sides
	left, right := sides(means)
	n := int(math.Round(math.Sqrt(float64(len(left)))))
	square := func(entries []float64) arith.Matrix[float64] {
		return arith.Matrix[float64]{Rows: n, Cols: n, Data: entries}
	}
	_, vectors := al.SymmetricEigen(al.SymmetricPart(arith.Zip(square(right), square(left), al.Sub)), true)
	directions := vectors.Transpose()
	forms := func(entries []float64) []float64 {
		images, values := al.Times(directions, square(entries)), make([]float64, n)
		for i := range values {
			values[i] = al.Dot(images.Row(i), directions.Row(i))
		}
		return values
	}
	m.Relation = oracles.AtMost
	m.Sides = func(means []float64) ([]float64, []float64) {
		left, right := sides(means)
		return forms(left), forms(right)
	}
	return m
}
