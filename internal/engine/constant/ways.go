package constant

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// A way is a ray, or the approach to a point, with what was measured along it.
type way struct {
	ray *draw.Ray
	// point is approached if there is no ray.
	point *draw.Case
	rungs []*measurement
	trend
}

// farthest is the last stage. Integers stay exact up to there.
const farthest = 1e15

func approach(point *draw.Case) *way { return &way{point: point} }

func (w *way) at(stage float64) draw.Origin {
	if w.ray != nil {
		return draw.Origin{Source: draw.Source{Ray: w.ray, Stage: stage}}
	}
	return draw.Origin{Given: w.point.Beside(1 / stage), Source: draw.Source{Stage: stage}}
}

func (w *way) top() *measurement { return w.rungs[len(w.rungs)-1] }

// movers lists the inputs of a case that move along the ray, with the one that measures it first.
func movers(ray *draw.Ray, c *draw.Case) []draw.Input {
	moving := slices.DeleteFunc(slices.Clone(c.Drawn()), func(d draw.Input) bool {
		return !slices.Contains(d.Headings(), ray.Course(d.Name).Heading) || c.Pinned(d.Name)
	})
	pace := func(d draw.Input) float64 {
		switch course := ray.Course(d.Name); {
		case course.Slow:
			return 0
		case d.IsEndless():
			return course.Power * 1.01
		case d.Shape == draw.ScalarShape:
			return course.Power * 1.001
		default:
			return course.Power
		}
	}
	slices.SortStableFunc(moving, func(a, b draw.Input) int { return cmp.Compare(pace(b), pace(a)) })
	return moving
}

// sizeOf is the value of the leading mover if that is an integer, and otherwise the factor by which it has moved.
func (w *way) sizeOf(c *draw.Case, stage float64) float64 {
	if w.ray == nil {
		return stage
	}
	moving := movers(w.ray, c)
	if len(moving) == 0 || w.ray.Course(moving[0].Name).Slow {
		return stage
	} else if moving[0].IsEndless() {
		return max(moving[0].Data[0], 1)
	}
	return math.Pow(stage, w.ray.Course(moving[0].Name).Power)
}

// climb measures along a way for as long as a rung can be afforded and resolved.
func (s *search) climb(w *way, next func(stage float64) float64, budget time.Duration, care Care) {
	const mostMisses = 8
	w.rungs = nil
	last := farthest
	if w.ray == nil {
		last = nearestToAPoint
	}
	for stage, misses := 1.0, 0; stage <= last && misses < mostMisses; stage = next(stage) {
		m, met := s.measure(w.at(stage), budget, care, s.rng.Uint64())
		m.size = w.sizeOf(m.Case, stage)
		if stage == 1 && m.IsUndefined() {
			s.NoteRegion(s.r.Dealer, m.Case, s.DrawInputs)
		}
		mutated := math.Pow(m.size, s.r.Mutation.By)
		m.Value, m.Low, m.High = m.Value*mutated, m.Low*mutated, m.High*mutated
		switch {
		case m.IsOutOfRange() && (len(w.rungs) > 0 || w.ray == nil || strings.HasSuffix(m.WhyLeft(), draw.TooCostly)):
			return
		case !met:
			misses++
		case len(w.rungs) > 0 && m.size <= w.top().size:
		case m.isSharp() || m.High == 0:
			w.rungs = append(w.rungs, m)
		case len(w.rungs) > 0 && fallen*m.High < w.top().Value:
			m.Need = Exactly(0)
			w.rungs = append(w.rungs, m)
		case len(w.rungs) > 0:
			return
		default:
			misses += 2
		}
		if stage == 1 && w.ray != nil && len(movers(w.ray, m.Case)) == 0 {
			return
		}
	}
}

// follow measures a whole ladder, and says where it tends.
func (s *search) follow(w *way, budget time.Duration) {
	const perDecade, sparseFrom = 3, 1e7
	s.climb(w, func(stage float64) float64 {
		if stage >= sparseFrom {
			return stage * 10
		}
		return math.Round(stage*math.Pow(10, 1.0/perDecade) + 0.01)
	}, budget, Careful)
	w.trend = trendOf(w.rungs)
}
