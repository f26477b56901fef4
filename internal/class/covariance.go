package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// Covariance draws a symmetric matrix of the member's order, with its spectrum from low to high.
func Covariance[T any](member domain.Member[T], low, high T) arith.Matrix[T] {
	m, n := maker[T]{Member: member}, member.Rows
	m.requireMembers(m.Compare(low, high) <= 0, endsReversed)
	axes := m.Identity(n)
	if n > 1 && m.option(".axes", "coordinates", "turned") == "turned" {
		axes = m.Table("", n, n).Orthogonal()
	}
	stretched := axes.Clone()
	for i, level := range m.clamped(".levels", n, 0, 1) {
		copy(stretched.Row(i), times(m.Algebra, between(m.Algebra, low, high, level), axes.Row(i)))
	}
	return m.SymmetricPart(m.Times(axes.Transpose(), stretched))
}

const endsReversed = "its lower end is above its upper one"

func between[T any](al *arith.Algebra[T], low, high, share T) T {
	return al.Add(low, al.Mul(share, al.Sub(high, low)))
}

const endsShape, evenShape, spikeShape, levelsShape = "two ends", "even", "one spike", "two levels"

var spectrumShapes = []string{endsShape, evenShape, spikeShape, levelsShape}

// A Spectrum gives a covariance of every order. Its eigenvalues fall from high to low in one shape.
type Spectrum[T any] struct {
	*arith.Algebra[T]
	shape string
	// spread turns the eigenvectors into cosines, which weigh on all coordinates alike.
	spread bool
	// share is that of the eigenvalues at the high one of two levels.
	low, high, share T
}

// Spectra draws one within those ends.
func Spectra[T any](member domain.Member[T], low, high T) *Spectrum[T] {
	m := maker[T]{Member: member}
	m.requireMembers(m.Compare(low, high) <= 0, endsReversed)
	s := &Spectrum[T]{Algebra: m.Algebra, shape: m.Part(".shape").Option(true, spectrumShapes...), low: low, high: high}
	s.spread = m.option(".axes", "coordinates", "cosines") == "cosines"
	if s.shape == endsShape || s.shape == levelsShape {
		s.share = m.Number(".share").Between(0.2, 0.8).Data[0]
	}
	if s.shape == levelsShape {
		levels := m.List(".levels", 2).Between(0, 1).Data
		s.low, s.high = between(m.Algebra, low, high, m.Min(levels[0], levels[1])), between(m.Algebra, low, high, m.Max(levels[0], levels[1]))
	}
	return s
}

// Table is what [ReadSpectrum] reads.
func (s *Spectrum[T]) Table() []T {
	spread := s.Zero
	if s.spread {
		spread = s.One
	}
	return []T{s.Int(slices.Index(spectrumShapes, s.shape)), spread, s.low, s.high, s.share}
}

// ReadSpectrum undoes [Spectrum.Table].
func ReadSpectrum[T any](al *arith.Algebra[T], table []T) Spectrum[T] {
	r := reader[T]{al, table}
	return Spectrum[T]{al, spectrumShapes[r.whole()], r.whole() == 1, r.number(), r.number(), r.number()}
}

// eigenvalue is the mean of the shape over the i-th of n cells, so that the trace does not jump from one order to the next.
func (s *Spectrum[T]) eigenvalue(i, n int) T {
	level := s.Max(s.Zero, s.Min(s.Sub(s.Mul(s.share, s.Int(n)), s.Int(i)), s.One))
	switch s.shape {
	case evenShape:
		level = s.Quo(s.Int(2*(n-i)-1), s.Int(2*n))
	case spikeShape:
		level = s.Int(max(1-i, 0))
	}
	return between(s.Algebra, s.low, s.high, level)
}

// Fill sets a square matrix to the covariance of its order.
func (s *Spectrum[T]) Fill(a arith.Matrix[T]) {
	n := a.Rows
	if clear(a.Data); !s.spread {
		for i := range n {
			a.Set(i, i, s.eigenvalue(i, n))
		}
		return
	}
	// In the cosine basis an entry is c(i − j) + c(i + j + 1), where c is the cosine transform of the eigenvalues.
	cosines, c := make([]T, 2*n), make([]T, 2*n)
	for k := range cosines {
		cosines[k] = s.Cos(s.Quo(s.Mul(s.Pi(), s.Int(k)), s.Int(n)))
	}
	for k := range n {
		weight := s.Quo(s.eigenvalue(k, n), s.Int(n+n*max(1-k, 0)))
		for m := range c {
			c[m] = s.Add(c[m], s.Mul(weight, cosines[k*m%(2*n)]))
		}
	}
	for i := range n {
		for j := range n {
			a.Set(i, j, s.Add(c[max(i-j, j-i)], c[i+j+1]))
		}
	}
}
