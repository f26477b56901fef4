package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Drawn lists the range or the families that the cases of a run had for each input. The range of a factor that
// builds one, such as A.upper, would tell a reader nothing, so such an input is only named.
func Drawn(ranges []evidence.Range) string {
	var parts, built []string
	for _, r := range ranges {
		whole, factor, isFactor := strings.Cut(r.Name, ".")
		switch {
		case !isFactor:
			parts = append(parts, drawn(r))
		case factor == "choice":
			parts = append(parts, whole+" from its set")
		case r.Values != nil:
			r.Name = factor + " of " + whole
			parts = append(parts, drawn(r))
		case !slices.Contains(built, whole) && !slices.ContainsFunc(ranges, func(other evidence.Range) bool { return other.Name == whole }):
			built = append(built, whole)
		}
	}
	if built != nil {
		parts = append(parts, strings.Join(built, ", ")+" at random")
	}
	return strings.Join(parts, "; ")
}

func drawn(r evidence.Range) string {
	text := r.Name
	if r.Array {
		text = "entries of " + text
	}
	switch low, high := rounded(r.Low, 3), rounded(r.High, 3); {
	case r.Values != nil:
		text += " = " + strings.Join(r.Values, ", ")
	case low == high:
		text += " = " + low
	default:
		text += " from " + low + " to " + high
	}
	if len(r.LeftOut) > 0 {
		text += fmt.Sprintf(" (%s left out below effort %g)", strings.Join(r.LeftOut, ", "), r.LeftOutBelow)
	}
	return text
}
