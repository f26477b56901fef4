package constant

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

const (
	// A search glances along up to so many new rays, and then so many variants of the most promising.
	mostRays, mostVariants = 90, 60
	// It follows the finalists to the end. A ladder costs about costlyRungs times the budget of one.
	finalists, costlyRungs = 4, 8
)

// chooseAbove fixes the inputs on which the constant may depend. The first searches take the ends of their ranges.
func (s *search) chooseAbove(unit int) {
	const tries = 64
	for try := 0; try < tries && s.depends; try++ {
		ray := draw.NewRay(s.rng.Uint64())
		m, met := s.measure(draw.Origin{Source: draw.Source{Ray: ray, Stage: 1}}, s.glance, Glancing, 0)
		if unit < 2 && try < tries/4 {
			for _, d := range m.AboveConstant() {
				course := ray.Course(d.Name)
				course.Start = float64(unit)
				ray = ray.With(d.Name, course)
			}
			m, met = s.measure(draw.Origin{Source: draw.Source{Ray: ray, Stage: 1}}, s.glance, Glancing, 0)
		}
		if met || try == tries-1 {
			s.keepAbove(ray, m.Case)
			return
		}
	}
}

func (s *search) keepAbove(ray *draw.Ray, c *draw.Case) {
	for _, d := range c.AboveConstant() {
		s.above[d.Name] = ray.Course(d.Name)
	}
}

func (s *search) explore() run.Outcome {
	var ways []*way
	for i := 0; i < mostRays && s.hopeless == nil && (s.spent < s.each/4 || len(ways) < finalists && s.spent < s.each); i++ {
		ways = s.glanceAlong(s.newRay(i), ways)
	}
	for i, end := 0, s.spent+s.each/6; i < mostVariants && s.spent < end && s.hopeless == nil && len(ways) > 0; i++ {
		ways = s.glanceAlong(s.variant(ways[int(float64(min(len(ways), 2*finalists))*math.Pow(s.rng.Float64(), 2))]), ways)
	}
	var followed []*way
	for i, w := range s.finalists(ways) {
		if i >= finalists/2 && s.spent > 2*s.each {
			break
		}
		followed = append(followed, w)
		s.follow(w, max(s.each/(2*finalists*costlyRungs), 2*s.glance))
		s.learn(w)
	}
	if w := s.climbFromTheBest(); w != nil {
		followed = append(followed, w)
	}
	return s.outcome(followed)
}

// newRay moves one input in every other ray, all sizes in some, and a few inputs in the rest.
func (s *search) newRay(index int) *draw.Ray {
	ray := draw.NewRay(s.rng.Uint64())
	for name, course := range s.above {
		ray = ray.With(name, course)
	}
	m, _ := s.measure(draw.Origin{Source: draw.Source{Ray: ray, Stage: 1}}, 0, Glancing, 0)
	free := slices.DeleteFunc(s.below(m.Case), func(d draw.Input) bool { return d.Headings() == nil })
	s.rng.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	// A size is what a constant is likeliest to hide.
	if index%4 < 2 {
		slices.SortStableFunc(free, func(a, b draw.Input) int { return cmp.Compare(rank(a), rank(b)) })
	}
	moving := 1
	if index%2 == 1 {
		moving = 2 + s.rng.IntN(max(len(free)/2, 1))
	}
	for i, d := range free[:min(moving, len(free))] {
		ray = ray.With(d.Name, s.setMoving(d, ray.Course(d.Name), i == 0))
	}
	return ray
}

func rank(d draw.Input) int {
	if d.IsEndless() {
		return 0
	}
	return 1
}

// below lists the inputs on which the constant may not depend.
func (s *search) below(c *draw.Case) []draw.Input {
	return slices.DeleteFunc(slices.Clone(c.Drawn()[len(c.AboveConstant()):]), func(d draw.Input) bool { return c.Pinned(d.Name) })
}

var powers = []float64{1, 1, 1, 1, 0.5, 0.5, 2, 2, 1.0 / 3, 0.25, 2.0 / 3, 1.5}

func (s *search) setMoving(d draw.Input, course draw.Course, leads bool) draw.Course {
	headings := d.Headings()
	course.Heading, course.Part, course.Power, course.Slow = headings[s.rng.IntN(len(headings))], draw.RandomPart(s.rng), 1, false
	if !leads {
		course.Power, course.Slow = powers[s.rng.IntN(len(powers))], s.rng.IntN(8) == 0
	}
	return course
}

// variant changes where one input starts, or whether and how it moves.
func (s *search) variant(w *way) *draw.Ray {
	inputs := s.below(w.top().Case)
	if len(inputs) == 0 {
		return w.ray
	}
	d := inputs[s.rng.IntN(len(inputs))]
	course, fresh := w.ray.Course(d.Name), draw.RandomCourse(s.rng)
	switch choice := s.rng.IntN(4); {
	case choice < 2 || d.Headings() == nil:
		course.Start, course.Style = fresh.Start, fresh.Style
	case choice == 2 && course.Heading != draw.Staying && len(movers(w.ray, w.top().Case)) > 1:
		course.Heading = draw.Staying
	default:
		course = s.setMoving(d, course, false)
	}
	return w.ray.With(d.Name, course)
}

// evenPaced rescales the powers so that the fastest is 1.
func evenPaced(ray *draw.Ray, c *draw.Case) *draw.Ray {
	moving := movers(ray, c)
	if len(moving) == 0 {
		return ray
	}
	lead := ray.Course(moving[0].Name)
	for _, d := range moving {
		if course := ray.Course(d.Name); !course.Slow || lead.Slow {
			course.Power, course.Slow = min(course.Power/lead.Power, 1), false
			ray = ray.With(d.Name, course)
		}
	}
	return ray
}

// glanceAlong measures a few stages, and adds the ray to those that are kept in order of promise.
func (s *search) glanceAlong(ray *draw.Ray, ways []*way) []*way {
	m, _ := s.measure(draw.Origin{Source: draw.Source{Ray: ray, Stage: 1}}, 0, Glancing, 0)
	w := &way{ray: evenPaced(ray, m.Case)}
	s.climb(w, func(stage float64) float64 { return max(5*stage, math.Round(math.Pow(stage, 1.6))) }, s.glance, Glancing)
	if len(w.rungs) == 0 {
		return ways
	}
	w.trend = trendOf(w.rungs[max(len(w.rungs)-2, 0):])
	if first := w.rungs[0]; first.Origin().Source.Stage == 1 {
		s.starts = append(s.starts, first)
	}
	if len(w.rungs) > 1 && w.top().isReliable() && (w.exponent+2*w.exponentError)*math.Log(w.top().size) < flatOrder/2 {
		s.noteRivals(w.rungs)
	} else if w.rungs[0].Origin().Source.Stage == 1 {
		s.noteRivals(w.rungs[:1])
	}
	if len(w.rungs) < 2 {
		return ways
	}
	at, _ := slices.BinarySearchFunc(ways, w, func(a, b *way) int { return cmp.Compare(b.promise(), a.promise()) })
	return slices.Insert(ways, at, w)
}

func (s *search) noteRivals(rungs []*measurement) {
	for _, m := range rungs {
		if m.isReliable() {
			s.rival = max(s.rival, m.assured())
		}
	}
}

// promise is the logarithm of the need, two decades past the top.
func (w *way) promise() float64 {
	return math.Log(w.top().assured()) + math.Log(100)*min(max(w.exponent-w.exponentError, -0.1), 10)
}

// finalists are the most promising ways, the steepest, and the best along which one size alone grows. No two move the same inputs.
func (s *search) finalists(ways []*way) (chosen []*way) {
	take := func(w *way) {
		if !slices.ContainsFunc(chosen, func(other *way) bool { return other.inWords() == w.inWords() }) {
			chosen = append(chosen, w)
		}
	}
	if len(ways) == 0 || s.hopeless != nil {
		return nil
	}
	take(ways[0])
	take(slices.MaxFunc(ways, func(a, b *way) int { return cmp.Compare(a.exponent-2*a.exponentError, b.exponent-2*b.exponentError) }))
	for _, ofOneSize := range []bool{true, false} {
		for _, w := range ways {
			moving := movers(w.ray, w.top().Case)
			if len(chosen) < finalists && (!ofOneSize || len(moving) == 1 && moving[0].IsEndless()) {
				take(w)
			}
		}
	}
	return chosen
}

// learn takes note of the needs along a way that has been followed.
func (s *search) learn(w *way) {
	for _, m := range w.rungs {
		s.note(m)
	}
	if w.outlook == settled && len(w.rungs) > 3 {
		s.noteRivals(w.rungs)
	}
}
