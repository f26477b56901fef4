package draw

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// ranges are what the cases so far have drawn for each input.
type ranges []evidence.Range

// note adds the inputs of a case. Seeds and empty arrays have no range.
func (all *ranges) note(drawn []Input) {
	for i := range drawn {
		d := &drawn[i]
		if d.opaque || len(d.Data) == 0 {
			continue
		}
		one := evidence.Range{Name: d.Name, Array: d.Shape != ScalarShape}
		switch {
		case d.labels != nil:
			one.Values = d.labels[int(d.Data[0]):][:1]
		case d.values != nil:
			value := d.values[int(d.Data[0])]
			one.Low, one.High, one.Values = float64(value), float64(value), []string{strconv.Itoa(value)}
		default:
			one.Low, one.High = slices.Min(d.Data), slices.Max(d.Data)
		}
		if d.costly != nil {
			one.LeftOut, one.LeftOutBelow = []string{strconv.Itoa(d.costly.value)}, d.costly.effort
		}
		all.widen(one)
	}
}

func (all *ranges) widen(other evidence.Range) {
	i := slices.IndexFunc(*all, func(r evidence.Range) bool { return r.Name == other.Name })
	if i < 0 {
		other.Values = slices.Clone(other.Values)
		*all = append(*all, other)
		return
	}
	one := &(*all)[i]
	one.Low, one.High = min(one.Low, other.Low), max(one.High, other.High)
	if other.LeftOut != nil {
		one.LeftOut, one.LeftOutBelow = other.LeftOut, other.LeftOutBelow
	}
	for _, value := range other.Values {
		if at, found := slices.BinarySearchFunc(one.Values, value, shorterFirst); !found {
			one.Values = slices.Insert(one.Values, at, value)
		}
	}
}

// shorterFirst puts whole numbers in their order.
func shorterFirst(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// A costlyValue is an option of a choice that is drawn only from some effort on.
type costlyValue struct {
	value  int
	effort float64
}

// Affordable is the exhaustive choice among the values. Below that effort it leaves out the last, unless that is asked for.
func (c *Case) Affordable(name string, effort float64, values []int) Domain {
	last := len(values) - 1
	given, _ := c.origin.Given.Get(name)
	asked := c.Pinned(name) || slices.Equal(given.Data, []float64{float64(values[last])})
	d := ChoiceAmong(nil, values)
	if 0 < c.origin.Effort && c.origin.Effort < effort && !asked {
		d = ChoiceAmong(nil, values[:last])
		d.costly = &costlyValue{values[last], effort}
	}
	d.Exhaustive = true
	return d
}
