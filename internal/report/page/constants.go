package page

import (
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// neededConstants draws the least constant that will do, along the first few directions in which it was followed.
func neededConstants(r oracles.Result) (pictures []picture) {
	const mostDirections = 3
	for _, e := range r.Estimates {
		needed := magnitudes(e)
		if len(needed.Points) < 2 || len(pictures) == mostDirections {
			continue
		}
		constant := formula.Literal(e.Part)
		p := picture{Quantity: "the least " + constant + " that will do", Case: brief(e.Inputs)}
		p.X, p.Y.Log, p.Series = sizeAxis(e), true, []chart.Series{needed}
		if r.Verdict == oracles.Holds && r.Constant != nil {
			p.Series = append(p.Series, level("enough for every case that was tried", needed.Points[0].X, needed.Points[len(needed.Points)-1].X, *r.Constant))
		}
		p.Caption = "Followed from one case " + formula.Literal(e.Method) + ". "
		switch e.Verdict {
		case oracles.Refuted:
			p.Caption += "It keeps rising, so no constant will do."
		case oracles.Holds:
			p.Caption += "It is not seen to rise without bound."
		default:
			p.Caption += "It is not clear whether it levels off."
		}
		pictures = append(pictures, p)
	}
	return pictures
}
