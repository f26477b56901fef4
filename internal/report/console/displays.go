package console

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/report"
)

// Displays writes each displayed formula of some manuscripts with what it still needs, and then counts them.
func (c *Console) Displays(displays []report.Display) {
	c.gap()
	var relations, marked, readable int
	for _, d := range displays {
		place := fmt.Sprintf("%s:%d", d.File, d.Line)
		if len(d.Labels) > 0 {
			place += " (" + strings.Join(d.Labels, ", ") + ")"
		}
		text := []rune(d.Text)
		if room := max(c.width-len(place)-3, narrowest/2); len(text) > room {
			text = append(text[:room], '…')
		}
		c.line(span{bold, place + "  "}, span{faint, string(text)})
		steps := fmt.Sprintf("%d steps", d.Steps)
		if d.Steps == 1 {
			steps = "1 step"
		}
		switch {
		case d.Marked:
			marked++
			c.field("Marked", "in "+cmp.Or(d.Claim, "a setting"))
		case d.Unreadable != "":
			c.field("Unreadable", d.Unreadable)
		case d.Steps == 0:
			c.field("Nothing", "it states no relation")
			continue
		case len(d.Declare) > 0:
			readable++
			c.field("Declare", strings.Join(d.Declare, ", ")+" ("+steps+")")
		default:
			readable++
			c.field("Ready", steps)
		}
		relations++
	}
	c.gap()
	c.Say("Displays: %d. With a relation: %d, of which %d marked, %d readable once their symbols are declared, and %d not.",
		len(displays), relations, marked, readable, relations-marked-readable)
}
