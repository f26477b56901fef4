package chart

import (
	"encoding/csv"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"

	"github.com/lemmacheck/lemmacheck/internal/report/formula"
)

// Write draws the figure as "svg", "pdf" or "png".
func (f Figure) Write(w io.Writer, format string) error {
	const dotsPerInch = 200
	var canvas vg.CanvasWriterTo
	switch width, height := f.size(); format {
	case "svg":
		canvas = &svgCanvas{width: width, height: height, description: formula.Plain(f.Title)}
	case "pdf":
		canvas = outlining{vgpdf.New(width, height)}
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	default:
		return fmt.Errorf("unknown format %q: use svg, pdf or png", format)
	}
	f.draw(canvas)
	_, err := canvas.WriteTo(w)
	return err
}

// Inline draws the panel with its own legend, as an element of a page.
func (p Panel) Inline() (template.HTML, error) { return p.InlineAs(p.Y.Label) }

// InlineAs is [Panel.Inline] for a page that names the quantity of the vertical axis itself.
func (p Panel) InlineAs(quantity string) (template.HTML, error) {
	var out strings.Builder
	err := Figure{Title: quantity + " against " + formula.Literal(p.X.Label), Columns: 1, Panels: []Panel{p}}.Write(&out, "svg")
	return template.HTML(out.String()), err
}

// WriteCSV writes every point of the figure, one to a row.
func (f Figure) WriteCSV(w io.Writer) error {
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', 8, 64) }
	rows := [][]string{{"panel", "series", "x_name", "y_name", "x", "y", "low", "high"}}
	for _, p := range f.Panels {
		for _, s := range p.Series {
			for _, point := range s.Points {
				low, high := "", ""
				if point.hasInterval() {
					low, high = number(point.Low), number(point.High)
				}
				rows = append(rows, []string{p.Title, s.Name, p.X.Label, p.Y.Label, number(point.X), number(point.Y), low, high})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
