package steer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// An Entry is one entry of one gap.
type Entry struct{ Gap, Index int }

// A Model is the linear approximation of some gaps.
type Model struct {
	// gradients is indexed by gap, entry and coordinate.
	gradients [][][]float64
	// slopes holds the length of each gap's longest gradient.
	slopes []float64
	// ratios marks the gaps between two numbers of one sign. They are modelled by the logarithm of their ratio, which
	// is linear for a product of powers. The others are modelled by their difference.
	ratios     []bool
	dimensions int
}

// Linearise finds the model at x by differences, which stay below high. It returns nil where the gaps are not finite.
func Linearise(gaps Gaps, x []float64, at []Gap, high []float64) *Model {
	if !sameShape(at, at) {
		return nil
	}
	m := &Model{slopes: make([]float64, len(at)), ratios: make([]bool, len(at)), dimensions: len(x)}
	for k, g := range at {
		m.ratios[k] = len(g.Left) == 1 && g.Left[0]/g.Right[0] > 0 && !math.IsInf(g.Left[0]/g.Right[0], 0)
		m.gradients = append(m.gradients, slices.Collect(slices.Chunk(make([]float64, len(g.Left)*len(x)), max(len(x), 1))))
	}
	moved := slices.Clone(x)
	for j := range x {
		h := 1e-7
		if x[j]+h > high[j] {
			h = -h
		}
		moved[j] = x[j] + h
		if there := gaps(moved); sameShape(there, at) {
			for k, g := range there {
				for i := range g.Left {
					m.gradients[k][i][j] = (m.residual(k, g, i) - m.residual(k, at[k], i)) / h
				}
			}
		}
		moved[j] = x[j]
	}
	for k, gradients := range m.gradients {
		for _, gradient := range gradients {
			m.slopes[k] = max(m.slopes[k], floats.Norm(gradient, 2))
		}
	}
	return m
}

func (m *Model) residual(k int, g Gap, i int) float64 {
	if ratio := g.Left[i] / g.Right[i]; m.ratios[k] && ratio > 0 {
		return math.Log(ratio) * math.Copysign(1, g.Right[i])
	}
	return (g.Left[i] - g.Right[i]) * m.Weight(k, g)
}

// Weight turns a small difference between the sides of a gap into its residual in the model.
func (m *Model) Weight(k int, g Gap) float64 {
	if m.ratios[k] {
		return 1 / math.Abs(g.Right[0])
	}
	return 1
}

func (m *Model) met(gaps []Gap) bool {
	for k, g := range gaps {
		for i := range g.Left {
			if g.Equal && !(math.Abs(m.residual(k, g, i)) <= solvedTo*max(m.slopes[k], math.Abs(g.Right[i])*m.Weight(k, g))) {
				return false
			}
		}
	}
	return InequalitiesMet(gaps)
}

// Stepper returns the function from the residuals of some entries to the shortest move that removes them.
func (m *Model) Stepper(entries []Entry, fixed []bool) func(residuals []float64) []float64 {
	// damping lies above the square of the error of a difference, so that entries which repeat one another do no harm.
	const damping = 1e-11
	n := len(entries)
	rows, units := make([][]float64, n), make([]float64, n)
	gram := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: max(n, 1), Data: make([]float64, n*n)}
	for a, e := range entries {
		rows[a] = make([]float64, m.dimensions)
		if slope := m.slopes[e.Gap]; slope > 0 {
			units[a] = 1 / slope
			floats.ScaleTo(rows[a], units[a], m.gradients[e.Gap][e.Index])
		}
		for j := range fixed {
			if fixed[j] {
				rows[a][j] = 0
			}
		}
		for b := range a + 1 {
			gram.Data[b*n+a] = floats.Dot(rows[a], rows[b])
		}
		gram.Data[a*n+a] += damping
	}
	factor, ok := lapack64.Potrf(gram)
	return func(residuals []float64) []float64 {
		move := make([]float64, m.dimensions)
		if !ok || n == 0 {
			return move
		}
		weights := floats.MulTo(make([]float64, n), residuals, units)
		lapack64.Potrs(factor, blas64.General{Rows: n, Cols: 1, Stride: 1, Data: weights})
		for a, row := range rows {
			floats.AddScaled(move, -weights[a], row)
		}
		return move
	}
}
