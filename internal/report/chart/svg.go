package chart

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// An svgCanvas writes a fifth of the bytes of gonum's own, which matters in a page of several hundred plots:
// it rounds to a tenth of a point, states the font once, and joins consecutive paths of one style.
type svgCanvas struct {
	width, height vg.Length
	description   string
	body          bytes.Buffer
	// openPath is the style of the path element that is still being written.
	openPath string
	pen
	saved []pen
}

type pen struct {
	colour    string
	lineWidth vg.Length
	dashes    []vg.Length
	// groups counts the transforms since the last Push.
	groups int
}

func tenths(x vg.Length) string {
	return strconv.FormatFloat(math.Round(10*x.Points())/10, 'f', -1, 64)
}

// point turns the plot's upward y into SVG's downward one.
func point(p vg.Point) string { return tenths(p.X) + " " + tenths(-p.Y) }

func (c *svgCanvas) Size() (width, height vg.Length) { return c.width, c.height }

func (c *svgCanvas) SetLineWidth(width vg.Length) { c.lineWidth = width }

func (c *svgCanvas) SetLineDash(pattern []vg.Length, _ vg.Length) { c.dashes = pattern }

func (c *svgCanvas) SetColor(colour color.Color) {
	r, g, b, _ := colour.RGBA()
	c.colour = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func (c *svgCanvas) Rotate(radians float64) {
	c.transform(fmt.Sprintf("rotate(%g)", -radians*180/math.Pi))
}

func (c *svgCanvas) Translate(by vg.Point) { c.transform("translate(" + point(by) + ")") }

func (c *svgCanvas) Scale(x, y float64) { c.transform(fmt.Sprintf("scale(%g %g)", x, y)) }

func (c *svgCanvas) transform(by string) {
	c.write(`<g transform="` + by + `">`)
	c.groups++
}

func (c *svgCanvas) Push() { c.saved, c.groups = append(c.saved, c.pen), 0 }

func (c *svgCanvas) Pop() {
	c.write(strings.Repeat("</g>", c.groups))
	c.pen, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1]
}

func (c *svgCanvas) write(markup string) {
	if c.openPath != "" {
		c.body.WriteString(`"/>`)
	}
	c.openPath = ""
	c.body.WriteString(markup)
}

func (c *svgCanvas) Stroke(path vg.Path) {
	style := `fill="none" stroke="` + c.colour + `" stroke-width="` + tenths(c.lineWidth) + `"`
	if len(c.dashes) > 0 {
		style += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(c.dashes), "[]") + `"`
	}
	c.trace(style, path)
}

func (c *svgCanvas) Fill(path vg.Path) { c.trace(`fill="`+c.colour+`"`, path) }

// trace knows the shapes of a chart: straight lines and whole circles.
func (c *svgCanvas) trace(style string, path vg.Path) {
	if c.openPath != style {
		c.write("<path " + style + ` d="`)
		c.openPath = style
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.body.WriteString("M" + point(part.Pos))
		case vg.LineComp:
			c.body.WriteString("L" + point(part.Pos))
		case vg.ArcComp:
			fmt.Fprintf(&c.body, "a1 1 0 0 0-%[1]s 0a1 1 0 0 0 %[1]s 0", tenths(2*part.Radius))
		case vg.CloseComp:
			c.body.WriteString("z")
		}
	}
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, s string) {
	// A long text is held to its width, or a wider fallback font would run into its neighbour.
	const long = 8
	fitted := ""
	if len(s) > long {
		fitted = ` textLength="` + tenths(face.Width(s)) + `" lengthAdjust="spacingAndGlyphs"`
	}
	c.write(fmt.Sprintf(`<text x="%s" y="%s" font-size="%s"%s>%s</text>`, tenths(at.X), tenths(-at.Y), tenths(face.Font.Size), fitted, html.EscapeString(s)))
}

func (c *svgCanvas) DrawImage(vg.Rectangle, image.Image) { panic("chart: a chart has no images") }

// WriteTo names fonts with the metrics of the one that the plot was laid out in.
func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	c.write("")
	n, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="%[2]spt" height="%[3]spt" viewBox="0 -%[3]s %[2]s %[3]s" font-family="Liberation Sans,Arial,Helvetica,sans-serif">%s</svg>`+"\n",
		html.EscapeString(c.description), tenths(c.width), tenths(c.height), c.body.Bytes())
	return int64(n), err
}
