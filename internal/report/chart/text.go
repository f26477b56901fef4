package chart

import (
	"image/color"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

func lettering(size vg.Length) text.Style {
	return text.Style{
		Color: color.Black, Handler: plot.DefaultTextHandler,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
	}
}

// raised starts the exponent of a label. It has no width, and stands in for the raised digits that the font lacks.
const raised = "\u200d"

// raising is a canvas that sets the exponent of a label as a superscript.
type raising struct{ vg.Canvas }

func (c raising) FillString(face font.Face, at vg.Point, s string) {
	base, exponent, isPower := strings.Cut(s, raised)
	c.Canvas.FillString(face, at, base)
	if isPower {
		at = at.Add(vg.Point{X: face.Width(base), Y: 0.4 * face.Font.Size})
		face.Font.Size *= 0.8
		c.Canvas.FillString(face, at, exponent)
	}
}

// outlining is a canvas that draws letters as shapes. The PDF canvas can encode no Greek.
type outlining struct{ vg.CanvasWriterTo }

func (c outlining) FillString(face font.Face, at vg.Point, s string) {
	const em = 1024
	var buffer sfnt.Buffer
	place := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: vg.Length(-p.Y)}.Scale(face.Font.Size / (64 * em)))
	}
	for _, r := range s {
		// The font is built in, and gives a box for a character that it lacks.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		var path vg.Path
		var pen vg.Point
		for _, segment := range segments {
			first := place(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				pen = first
				path.Move(pen)
			case sfnt.SegmentOpLineTo:
				pen = first
				path.Line(pen)
			default:
				// TrueType curves are quadratic, and those of PDF cubic.
				end := place(segment.Args[1])
				path.CubeTo(pen.Add(first.Scale(2)).Scale(1.0/3), end.Add(first.Scale(2)).Scale(1.0/3), end)
				pen = end
			}
		}
		if len(path) > 0 {
			c.Fill(path)
		}
		at.X += face.Width(string(r))
	}
}
