package class

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Each of these describes a member, from its table in float64, as a person would use it.

// plain writes a simple fraction as one, unless its decimal is shorter.
func plain(x float64) string {
	const mostParts = 12
	decimal := evidence.FormatNumber(x + 0)
	for parts := 2.0; parts <= mostParts && x != math.Round(x); parts++ {
		fraction := fmt.Sprintf("%.0f/%.0f", x*parts, parts)
		if math.Abs(x*parts-math.Round(x*parts)) < 1e-12*math.Abs(x) && len(fraction) <= len(decimal) {
			return fraction
		}
	}
	return decimal
}

func each(xs []float64) (texts []string) {
	for _, x := range xs {
		texts = append(texts, plain(x))
	}
	return texts
}

func point(xs []float64) string {
	const most = 12
	if len(xs) == 1 {
		return plain(xs[0])
	} else if len(xs) > most {
		return "(" + strings.Join(each(xs[:most]), ", ") + ", …)"
	}
	return "(" + strings.Join(each(xs), ", ") + ")"
}

func isZero(xs ...float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return x != 0 })
}

// term is a multiple of something, and empty if that is zero.
func term(factor []float64, of string) string {
	switch text := point(factor); {
	case isZero(factor...):
		return ""
	case of == "":
		return text
	case text == "1" || text == "-1":
		return strings.TrimSuffix(text, "1") + of
	default:
		return text + "·" + of
	}
}

func multiple(factor float64, of string) string { return term([]float64{factor}, of) }

func sum(terms ...string) string {
	if terms = slices.DeleteFunc(terms, func(t string) bool { return t == "" }); len(terms) == 0 {
		return "0"
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "− ")
}

func norm(of string, dimension int) string {
	if dimension == 1 {
		return "|" + of + "|"
	}
	return "‖" + of + "‖"
}

// FunctionInWords describes a [Function].
func FunctionInWords(table []float64) string {
	f, z := ReadFunction(arith.Float64, table), "x"
	if !isZero(f.centre...) {
		z = "z"
	}
	square := z + "²"
	if f.Dimension() > 1 {
		square = norm(z, 2) + "²"
	}
	core, where := coreInWords(&f, z)
	if f.sign < 0 && core != "" {
		core = "-(" + core + ")"
	}
	text := "x ↦ " + sum(core, multiple(f.sign*f.ridge/2, square), term(f.tilt, z), multiple(f.offset, ""))
	if z != "x" {
		where = append(where, "z = "+sum("x", term(times(arith.Float64, -1, f.centre), "")))
	}
	if where != nil {
		text += ", where " + strings.Join(where, ", and ")
	}
	return text
}

func coreInWords(f *Function[float64], z string) (core string, where []string) {
	n := f.Dimension()
	var parts []string
	//exhaustive:enforce
	switch f.form {
	case quadratic:
		if n == 1 {
			return multiple(f.body.Data[0]/2, z+"²"), nil
		} else if isZero(f.direction...) {
			return z + "ᵀA" + z + "/2", []string{"A = diag" + point(f.body.Data)}
		}
		return z + "ᵀRAR" + z + "/2", []string{"A = diag" + point(f.body.Data), "R reflects along " + point(f.direction)}
	case radial:
		if f.softness > 0 {
			return "h(" + z + ")", []string{fmt.Sprintf("h is the Huber function with slope %s and curvature %s", plain(f.slope), plain(1/f.softness))}
		}
		return multiple(f.slope, norm(z, n)), nil
	case maxNorm:
		if n == 1 {
			return multiple(f.slope, norm(z, n)), nil
		}
		return multiple(f.slope, "max|"+z+"ᵢ|"), nil
	case profile:
		return "p(" + term(f.direction, z) + ")", []string{"p(u) is " + profileInWords(f)}
	case pieces:
		for row := range slices.Chunk(f.body.Data, n+1) {
			parts = append(parts, sum(term(row[:n], z), term(row[n:], "")))
		}
		if core = "max(" + strings.Join(parts, ", ") + ")"; f.softness > 0 {
			return "h(" + z + ")", []string{fmt.Sprintf("h is the Moreau envelope, with curvature %s, of %s", plain(1/f.softness), core)}
		}
	case teeth:
		distance := "d" + strings.TrimSuffix("^("+plain(f.power)+")", "^(1)")
		return multiple(f.slope, distance), []string{"d is the distance from " + term(f.direction, z) + " to the nearest multiple of " + plain(f.body.Data[0])}
	case cones:
		for row := range slices.Chunk(f.body.Data, n+1) {
			distance := norm(sum(z, term(times(arith.Float64, -1, row[:n]), "")), n) + strings.TrimSuffix("^("+plain(f.power)+")", "^(1)")
			parts = append(parts, sum(multiple(f.slope, distance), term(row[n:], "")))
		}
		if core = parts[0]; len(parts) > 1 {
			core = "min(" + strings.Join(parts, ", ") + ")"
		}
	case flat:
	}
	return core, nil
}

// profileInWords lists the polynomials from left to right, each with where it ends.
func profileInWords(f *Function[float64]) string {
	var formulas, ends []string
	rows := f.body.Rows / 2
	for place := range f.body.Rows {
		row, end := place-rows, ""
		if place < rows {
			row = f.body.Rows - 1 - place
		}
		s, side := f.segment(row), float64(f.sideOf(row))
		switch last := (row+1)%rows == 0; {
		case !last && f.segment(row+1).start == s.start:
			continue
		case side < 0 && s.start > 0:
			end = " for u ≤ " + plain(-s.start)
		case side < 0:
			end = " for u < 0"
		case !last:
			end = " for u < " + plain(f.segment(row+1).start)
		}
		s = s.after(f.Algebra, -s.start)
		formula := sum(multiple(s.curvature/2, "u²"), multiple(side*s.slope, "u"), multiple(s.value, ""))
		if count := len(formulas); count > 0 && formulas[count-1] == formula {
			formulas, ends = formulas[:count-1], ends[:count-1]
		}
		formulas, ends = append(formulas, formula), append(ends, end)
	}
	for i := range formulas {
		formulas[i] += ends[i]
	}
	return strings.Join(formulas, ", then ")
}

// KernelInWords describes a [Kernel].
func KernelInWords(table []float64) string {
	k := ReadKernel(arith.Float64, table)
	var text string
	switch k.shape {
	case whiteShape:
		text = plain(k.height) + " if x = y, and otherwise " + plain(k.height*k.parameter)
	case gaussianShape:
		text = multiple(k.height, "exp("+multiple(-0.5/(k.parameter*k.parameter), "‖x − y‖²")+")")
	case laplaceShape:
		text = multiple(k.height, "exp("+multiple(-1/k.parameter, "‖x − y‖")+")")
	default:
		var features []string
		for row := range slices.Chunk(k.body.Data, k.body.Cols) {
			feature := sum(term(row[:len(row)-1], "x"), term(row[len(row)-1:], ""))
			if k.shape == wavesShape {
				feature = "sin(" + feature + ")"
			}
			features = append(features, feature)
		}
		text = multiple(k.height, "φ(x)·φ(y)") + ", where φ(x) is the point of the unit ball nearest to (" + strings.Join(features, ", ") + ")"
	}
	return "(x, y) ↦ " + text
}

// LawInWords describes a [Law].
func LawInWords(table []float64) string {
	switch l := ReadLaw(arith.Float64, table); {
	case l.Shape == Normal:
		return fmt.Sprintf("normal(%s, %s)", plain(l.Mean), plain(l.Deviation))
	case l.Shape == Uniform:
		return fmt.Sprintf("uniform(%s, %s)", plain(l.Mean-math.Sqrt(3)*l.Deviation), plain(l.Mean+math.Sqrt(3)*l.Deviation))
	case l.Shape == Exponential:
		return sum("exponential("+plain(1/l.Deviation)+")", multiple(l.Mean-l.Deviation, ""))
	case len(l.Points) == 1:
		return "always " + plain(l.Points[0])
	default:
		return english.WordSeries(each(l.Points), "or") + ", with weights " + english.WordSeries(each(l.Masses), "and")
	}
}

// SpectrumInWords describes a [Spectrum].
func SpectrumInWords(table []float64) string {
	s := ReadSpectrum(arith.Float64, table)
	var text string
	switch s.shape {
	case evenShape:
		text = fmt.Sprintf("eigenvalues that fall evenly from %s to %s", plain(s.high), plain(s.low))
	case spikeShape:
		text = fmt.Sprintf("one eigenvalue at %s and the rest at %s", plain(s.high), plain(s.low))
	default:
		text = fmt.Sprintf("a share %s of the eigenvalues at %s and the rest at %s", plain(s.share), plain(s.high), plain(s.low))
	}
	if s.spread {
		return text + ", in the cosine basis"
	}
	return text + ", on the diagonal"
}
