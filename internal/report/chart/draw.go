package chart

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	panelWidth  vg.Length = 300
	panelHeight vg.Length = 200
	legendLine  vg.Length = 14
	border      vg.Length = 6
)

// size returns the extent of the figure with its legend.
func (f Figure) size() (width, height vg.Length) {
	_, lines := f.legend()
	rows := (len(f.Panels) + f.Columns - 1) / f.Columns
	return vg.Length(f.Columns) * panelWidth, vg.Length(rows)*panelHeight + vg.Length(lines)*legendLine + border
}

// A key is an entry of the legend. The legend lies below the panels, where it can hide nothing.
type key struct {
	Series
	x    vg.Length
	line int
}

const thumbnailWidth vg.Length = 20

func (f Figure) legend() (keys []key, lines int) {
	x := border
	for _, p := range f.Panels {
		for _, s := range p.Series {
			if s.Name == "" || len(s.Points) == 0 || slices.ContainsFunc(keys, func(k key) bool { return k.Name == s.Name }) {
				continue
			}
			width := thumbnailWidth + 4 + lettering(9).Width(s.Name)
			if lines == 0 || x+width > vg.Length(f.Columns)*panelWidth-border {
				x, lines = border, lines+1
			}
			// The gap grows with the text, for viewers that substitute a wider font.
			keys, x = append(keys, key{s, x, lines}), x+1.12*width+4
		}
	}
	return keys, lines
}

func (f Figure) draw(target vg.Canvas) {
	width, height := f.size()
	whole := draw.NewCanvas(raising{target}, width, height)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	for i, p := range f.Panels {
		corner := vg.Point{X: vg.Length(i%f.Columns) * panelWidth, Y: height - vg.Length(i/f.Columns+1)*panelHeight}
		tile := draw.Canvas{Canvas: whole.Canvas, Rectangle: vg.Rectangle{Max: vg.Point{X: panelWidth, Y: panelHeight}}.Add(corner)}
		p.plot().Draw(draw.Crop(tile, border, -2*border, border/2, -border))
	}
	keys, lines := f.legend()
	style := lettering(9)
	for _, k := range keys {
		y := border/2 + vg.Length(lines-k.line)*legendLine + legendLine/2
		k.thumbnail(whole, vg.Point{X: k.x, Y: y})
		whole.FillText(style, vg.Point{X: k.x + thumbnailWidth + 4, Y: y - 5}, k.Name)
	}
}

func (p Panel) plot() *plot.Plot {
	var xs, ys []float64
	for _, s := range p.Series {
		for _, point := range s.Points {
			if s.Guide {
				break
			}
			if xs, ys = append(xs, point.X), append(ys, point.Y); point.hasInterval() {
				ys = append(ys, point.Low, point.High)
			}
		}
	}
	drawn := plot.New()
	drawn.BackgroundColor = nil
	drawn.Title.Text, drawn.Title.TextStyle.Font, drawn.Title.Padding = p.Title, lettering(10).Font, 4
	for axis, s := range map[*plot.Axis]scale{&drawn.X: p.X.covering(xs), &drawn.Y: p.Y.covering(ys)} {
		axis.Min, axis.Max, axis.Padding = s.low, s.high, 0
		axis.Label.Text, axis.Label.TextStyle.Font, axis.Label.Padding = s.Label, lettering(9.5).Font, 3
		axis.Tick.Marker, axis.Tick.Label.Font, axis.Tick.Length = s, lettering(8.5).Font, 3
	}
	// An exponent needs room between its label and the axis.
	drawn.X.Tick.Label.YAlign -= 0.3
	drawn.X.Label.Padding += 3
	drawn.Add(marks(p))
	return drawn
}

// marks plots the series of a panel: areas first, then lines, then dots.
type marks Panel

func (m marks) Plot(c draw.Canvas, drawn *plot.Plot) {
	toX, toY := drawn.Transforms(&c)
	// Far points are pulled in to a distance at which clipping is still accurate.
	place := func(x, y float64) vg.Point {
		return vg.Point{X: min(max(toX(m.X.at(x)), -1e7), 1e7), Y: min(max(toY(m.Y.at(y)), -1e7), 1e7)}
	}
	layer := map[Mark]int{Line: 1, Dots: 2}
	for _, s := range slices.SortedStableFunc(slices.Values(m.Series), func(a, b Series) int { return cmp.Compare(layer[a.Mark], layer[b.Mark]) }) {
		var centres, lows, highs []vg.Point
		for _, p := range s.Points {
			centres, lows, highs = append(centres, place(p.X, p.Y)), append(lows, place(p.X, p.Low)), append(highs, place(p.X, p.High))
		}
		switch s.Mark {
		case Line:
			c.StrokeLines(s.Ink.line(), c.ClipLinesXY(centres)...)
		case Band:
			slices.Reverse(highs)
			c.FillPolygon(s.Ink.tint(), c.ClipPolygonXY(append(lows, highs...)))
		case Steps:
			s.Ink.area(c, staircase(centres, c.Min.Y))
		case Dots:
			for i, p := range s.Points {
				if p.hasInterval() {
					c.StrokeLines(s.Ink.hairline(), c.ClipLinesXY([]vg.Point{lows[i], highs[i]})...)
				}
			}
			for _, centre := range centres {
				c.DrawGlyph(s.Ink.glyph(), centre)
			}
		}
	}
}

func staircase(edges []vg.Point, floor vg.Length) []vg.Point {
	var outline []vg.Point
	level := floor
	for i, edge := range edges {
		if i == len(edges)-1 {
			edge.Y = floor
		}
		outline, level = append(outline, vg.Point{X: edge.X, Y: level}, edge), edge.Y
	}
	return outline
}

func (i Ink) area(c draw.Canvas, outline []vg.Point) {
	c.FillPolygon(i.tint(), c.ClipPolygonXY(outline))
	c.StrokeLines(i.hairline(), c.ClipLinesXY(outline)...)
}

func (i Ink) hairline() draw.LineStyle { return draw.LineStyle{Color: i.colour(), Width: 0.8} }

func (i Ink) line() draw.LineStyle {
	dashes := [...][]vg.Length{nil, {6, 1.5, 1.5, 1.5}, {1.5, 1.5}, {4, 2.5}}
	return draw.LineStyle{Color: i.colour(), Width: 1.2, Dashes: dashes[i]}
}

func (i Ink) glyph() draw.GlyphStyle {
	shapes := [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}}
	return draw.GlyphStyle{Color: i.colour(), Radius: [...]vg.Length{2.1, 2.4, 3, 3}[i], Shape: shapes[i]}
}

// thumbnail draws a sample of the series to the right of a point.
func (s Series) thumbnail(c draw.Canvas, left vg.Point) {
	x, y := left.X, left.Y
	box := []vg.Point{{X: x, Y: y - 4}, {X: x, Y: y + 4}, {X: x + thumbnailWidth, Y: y + 4}, {X: x + thumbnailWidth, Y: y - 4}}
	switch s.Mark {
	case Line:
		c.StrokeLine2(s.Ink.line(), x, y, x+thumbnailWidth, y)
	case Dots:
		c.DrawGlyph(s.Ink.glyph(), vg.Point{X: x + thumbnailWidth*3/4, Y: y})
	case Band:
		c.FillPolygon(s.Ink.tint(), box)
	case Steps:
		s.Ink.area(c, box)
	}
}
