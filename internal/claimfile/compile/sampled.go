package compile

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// samplingWeight is how much more a claim file samples than the catalogue does.
const samplingWeight = 3

// sampled checks a statement about expectations. No sample can tell a strict inequality from a weak one.
func (s statement) sampled() oracles.Check {
	relation := s.Relation
	if weak, strict := map[evidence.Relation]evidence.Relation{evidence.Below: evidence.AtMost, evidence.Above: evidence.AtLeast}[relation]; strict {
		relation = weak
	}
	isProbability := func(e *tree.Expr) bool { return e.Op == tree.Moment && e.Probability }
	events := s.events()
	switch {
	case relation == evidence.LoewnerAtMost || events == nil:
		return s.expectations(relation)
	case isProbability(s.Left) && s.Right.Needs == 0:
		return s.probability(relation, 1)
	case isProbability(s.Right) && s.Left.Needs == 0:
		mirrored := map[evidence.Relation]evidence.Relation{evidence.Equal: evidence.Equal, evidence.AtMost: evidence.AtLeast, evidence.AtLeast: evidence.AtMost}
		return s.probability(mirrored[relation], 0)
	}
	return s.probabilities(events, relation)
}

// events lists the conditions of a statement between numbers whose expectations are a few probabilities, in the order
// in which it reads them. It is nil for any other.
func (s statement) events() (conditions []*tree.Expr) {
	const mostEvents = 5
	other := func(e *tree.Expr) bool {
		if e.Op == tree.Moment {
			conditions = append(conditions, e.Args[0])
		}
		return e.Op == tree.Moment && !e.Probability || e.Op == tree.Loop && e.Needs&tree.Mean != 0
	}
	if !s.Left.Shape.IsScalar() || s.Left.Contains(other) || s.Right.Contains(other) || len(conditions) > mostEvents {
		return nil
	}
	return conditions
}

func (s statement) probability(relation evidence.Relation, bound int) oracles.Check {
	start := s.drawers(true)
	return oracles.Probability(func(c *oracles.Case) oracles.Event {
		defer domain.LeaveUndefined(c)
		d, indicator := start(c), make([]float64, 1)
		return oracles.Event{Relation: relation, Bound: finite(d.frame.Side(bound).Data[0]), Cost: d.cost, Scored: d.scored, Occurs: func(rng *rand.Rand) bool {
			d.draw(rng, indicator)
			return indicator[0] != 0
		}}
	}).Weighing(samplingWeight)
}

func (s statement) probabilities(events []*tree.Expr, relation evidence.Relation) oracles.Check {
	start := s.drawers(true)
	return oracles.Probabilities(func(c *oracles.Case) oracles.Events {
		defer domain.LeaveUndefined(c)
		d, indicators := start(c), make([]float64, len(events))
		return oracles.Events{
			Count: len(events), Relation: relation, Cost: d.cost, Scored: d.scored,
			Occur: func(rng *rand.Rand, occurs []bool) {
				d.draw(rng, indicators)
				for k, x := range indicators {
					occurs[k] = x != 0
				}
			},
			Sides: func(p []float64) (float64, float64) {
				left, right := d.sides(p)
				return left[0], right[0]
			},
		}
	}).Weighing(samplingWeight)
}

// maxMoments bounds the expectations of one statement, each of which the judge follows in every batch.
const maxMoments = 10_000

// probeStream is a stream for draws that prepare an experiment and are no part of it.
func probeStream() *rand.Rand { return rand.New(rand.NewPCG(0, 0)) }

func (s statement) expectations(relation evidence.Relation) oracles.Check {
	start := s.drawers(false)
	return oracles.Expectations(func(c *oracles.Case) oracles.Moments {
		defer domain.LeaveUndefined(c)
		d := start(c)
		m := oracles.Moments{Count: d.count, Relation: relation, Cost: d.cost, Sample: d.draw, Sides: d.sides}
		m.Rare, m.Spiked = d.hidesAnEvent()
		if relation == evidence.LoewnerAtMost {
			return alongWorstDirections(m)
		}
		return m
	}).Weighing(samplingWeight)
}

// alongWorstDirections turns A ⪯ B into vᵀAv ≤ vᵀBv for the eigenvectors v of B − A in some first draws. The least
// eigenvalue of the judge's own estimate would not do: it is biased below the true one, most of all where A = B.
func alongWorstDirections(m oracles.Moments) oracles.Moments {
	const probing = 500 * time.Microsecond
	draws := max(64, int(probing/m.Cost))
	rng, values, means := probeStream(), make([]float64, m.Count), make([]float64, m.Count)
	for range draws {
		m.Sample(rng, values)
		floats.AddScaled(means, 1/float64(draws), values)
	}
	al, sides := arith.Float64, m.Sides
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
	m.Relation = evidence.AtMost
	m.Sides = func(means []float64) ([]float64, []float64) {
		left, right := sides(means)
		return forms(left), forms(right)
	}
	return m
}
