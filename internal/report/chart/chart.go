// Package chart draws declared data with gonum/plot, in one style that needs no colour vision.
package chart

import "image/color"

// A Figure is a set of panels that share a legend and a caption.
type Figure struct {
	// Name is that of its files.
	Name string
	// Title and Caption are prose with mathematics between dollar signs.
	Title, Caption string
	Columns        int
	Panels         []Panel
}

// A Panel is one pair of axes.
type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
}

// An Axis covers the data, and the values in Include.
type Axis struct {
	Label   string
	Log     bool
	Include []float64
	// Counts allows ticks at whole numbers only.
	Counts bool
	// Infinity, if not zero, is the place of a last tick that reads ∞.
	Infinity float64
}

// A Series is a set of points drawn alike. One with a Name is in the legend.
type Series struct {
	Name   string
	Mark   Mark
	Ink    Ink
	Points []Point
	// Guide keeps the series from widening the axes: it is cut off at their ends.
	Guide bool
}

// A Point has an interval around Y unless Low equals High.
type Point struct{ X, Y, Low, High float64 }

// A Mark is a way to draw a series.
type Mark int

const (
	// Line joins the points.
	Line Mark = iota
	// Dots shows each point with its interval.
	Dots
	// Steps fills the area under a histogram. Each point is the left edge of a bin, and the last only ends one.
	Steps
	// Band fills the area between the points' Low and High.
	Band
)

// An Ink is a colour together with a dash pattern and a shape of dot.
type Ink int

// The colours are those of Okabe and Ito's palette.
const (
	Blue Ink = iota
	Vermilion
	Green
	Black
)

func (i Ink) colour() color.NRGBA {
	return [...]color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 140, 100, 255}, {20, 20, 20, 255}}[i]
}

// tint is opaque, so that it is the same in every format.
func (i Ink) tint() color.NRGBA {
	c := i.colour()
	pale := func(channel uint8) uint8 { return 255 - (255-channel)/4 }
	return color.NRGBA{pale(c.R), pale(c.G), pale(c.B), 255}
}

// Curve returns the graph of f over xs.
func Curve(xs []float64, f func(x float64) float64) []Point {
	points := make([]Point, len(xs))
	for i, x := range xs {
		points[i] = Point{X: x, Y: f(x)}
	}
	return points
}

// Measured returns a point with an interval of two standard errors on either side.
func Measured(x, y, standardError float64) Point {
	return Point{x, y, y - 2*standardError, y + 2*standardError}
}

func (p Point) hasInterval() bool { return p.Low != p.High }
