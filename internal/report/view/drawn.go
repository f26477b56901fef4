package view

import (
	"fmt"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Drawn lists the range or the families that the cases of a run had for each input.
func Drawn(ranges []evidence.Range) string {
	parts := make([]string, len(ranges))
	for i, r := range ranges {
		name := r.Name
		if r.Array {
			name = "entries of " + name
		}
		switch low, high := rounded(r.Low, 3), rounded(r.High, 3); {
		case r.Values != nil:
			parts[i] = name + " = " + strings.Join(r.Values, ", ")
		case low == high:
			parts[i] = name + " = " + low
		default:
			parts[i] = name + " from " + low + " to " + high
		}
		if len(r.LeftOut) > 0 {
			parts[i] += fmt.Sprintf(" (%s left out below effort %g)", strings.Join(r.LeftOut, ", "), r.LeftOutBelow)
		}
	}
	return strings.Join(parts, "; ")
}
