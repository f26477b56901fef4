package constant

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

func (j *Judge) needed() string {
	if j.Reciprocal {
		return "1/" + j.Name
	}
	return j.Name
}

// sizeName names what the sizes of a way measure.
func (w *way) sizeName() string {
	if w.ray == nil {
		return "1/distance"
	}
	moving := movers(w.ray, w.top().Case)
	if len(moving) == 0 {
		return "the stage"
	}
	d, course := moving[0], w.ray.Course(moving[0].Name)
	name, aim := d.Name, course.Aim(&d.Domain)
	switch {
	case d.Shape != draw.ScalarShape && course.Heading == draw.ToUpper:
		return "scale"
	case d.Shape != draw.ScalarShape:
		return "1/scale"
	case d.IsEndless() || math.IsInf(aim, 1):
		return name
	case math.IsInf(aim, -1):
		return "|" + name + "|"
	case aim == 0:
		return "1/" + name
	}
	return fmt.Sprintf("1/|%s − %s|", name, evidence.FormatNumber(aim))
}

// inWords says where a way goes.
func (w *way) inWords() string {
	if w.ray == nil {
		return "toward " + draw.InputsOf(w.point.Drawn()).Brief()
	}
	moving := movers(w.ray, w.top().Case)
	var parts []string
	for i, d := range moving {
		course := w.ray.Course(d.Name)
		part := movement(d, course)
		switch pace := course.Power / w.ray.Course(moving[0].Name).Power; {
		case course.Slow:
			part += " logarithmically"
		case i > 0 && pace == 1:
			part += " at the same pace"
		case i > 0:
			part += fmt.Sprintf(" at the power %.2g of that pace", pace)
		}
		parts = append(parts, part)
	}
	return "as " + english.WordSeries(parts, "and")
}

func movement(d draw.Input, course draw.Course) string {
	if d.Shape == draw.ScalarShape {
		aim := course.Aim(&d.Domain)
		if d.IsEndless() {
			aim = math.Inf(1)
		}
		return d.Name + " → " + cmp.Or(map[float64]string{math.Inf(1): "∞", math.Inf(-1): "−∞"}[aim], evidence.FormatNumber(aim))
	}
	unit := "column"
	if d.Cols == 1 {
		unit = "entry"
	}
	part := map[draw.Part]string{draw.First: "the first " + unit + " of ", draw.AllButFirst: "all but the first " + unit + " of ", draw.Last: "the last " + unit + " of "}[course.Part]
	if len(d.Data) == 1 {
		part = ""
	}
	return part + d.Name + map[draw.Heading]string{draw.ToLower: " is scaled down", draw.ToUpper: " is scaled up"}[course.Heading]
}

func (s *search) growth(w *way) string {
	size := w.sizeName()
	if strings.Contains(size, "/") {
		size = "(" + size + ")"
	}
	switch {
	case w.accelerates:
		return "faster than any power of " + size
	case w.outlook == likeALogarithm && w.order < 4:
		return fmt.Sprintf("like log(%s)^%.2f", w.sizeName(), w.order)
	}
	return fmt.Sprintf("like %s^%.2f", size, w.exponent)
}

func (s *search) doubt(w *way, e evidence.Estimate) string {
	advice := "more effort would go further"
	switch {
	case w.outlook >= likeALogarithm && s.Landmark > plainNumber:
		advice = fmt.Sprintf("the statement has a number like %.3g, and may level off beyond that", s.Landmark)
	case len(w.rungs) > 0 && w.top().size > farthest/100:
		advice = "no size would tell, since it grows so slowly"
	case w.outlook == rising && !w.steady:
		advice = "it is seen to slow, and " + advice
	}
	if len(e.Ladder) == 0 {
		return fmt.Sprintf("the least %s rises %s; %s", s.needed(), e.Method, advice)
	}
	top := e.Ladder[len(e.Ladder)-1]
	return fmt.Sprintf("the least %s still rises %s, with the exponent %.2f, to %.3g at %s = %.3g; %s", s.needed(), e.Method, e.Value, top.Value, e.Size, float64(top.Size), advice)
}
