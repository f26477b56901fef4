package class

import "github.com/lemmacheck/lemmacheck/internal/arith"

// A profile has two arms that lead away from 0, each in as many segments. The body lists the right arm and then the left.

// A segment starts at a distance from 0. Its slope is taken away from 0.
type segment[T any] struct{ start, value, slope, curvature T }

const segmentColumns = 4

func (f *Function[T]) segment(row int) segment[T] {
	entries := f.body.Row(row)
	return segment[T]{entries[0], entries[1], entries[2], entries[3]}
}

func (f *Function[T]) sideOf(row int) int { return 1 - 2*(2*row/f.body.Rows) }

// after returns the segment that goes on smoothly from some way into this one.
func (s segment[T]) after(al *arith.Algebra[T], way T) segment[T] {
	rise := al.Mul(s.curvature, way)
	return segment[T]{al.Add(s.start, way), al.Add(s.value, al.Mul(way, al.Add(s.slope, al.Mul(al.Half, rise)))), al.Add(s.slope, rise), s.curvature}
}

func (f *Function[T]) along(u T) (value, slope T) {
	row, side, rows := 0, f.One, f.body.Rows/2
	if sign(f.Algebra, u) < 0 {
		row, side, u = rows, f.Neg(side), f.Neg(u)
	}
	for end := row + rows; row+1 < end && !exceeds(f.Algebra, f.segment(row+1).start, u); {
		row++
	}
	s := f.segment(row)
	s = s.after(f.Algebra, f.Sub(u, s.start))
	return s.value, f.Mul(side, s.slope)
}

// layOut makes f a profile with so many segments in each arm. bend changes the start of each, and returns its length.
func (f *Function[T]) layOut(segments int, bend func(index int, s *segment[T]) (length T)) {
	f.form, f.body = profile, arith.NewMatrix[T](2*segments, segmentColumns)
	var s segment[T]
	for row := range f.body.Rows {
		if row == segments {
			s = segment[T]{}
		}
		way := bend(row, &s)
		copy(f.body.Row(row), []T{s.start, s.value, s.slope, s.curvature})
		s = s.after(f.Algebra, way)
	}
}

// findLowest sets where a smooth profile is least. Both arms must end by curving up.
func (f *Function[T]) findLowest() {
	least := f.Zero
	for row := range f.body.Rows {
		s := f.segment(row)
		places := []T{s.start}
		if f.Sign(s.curvature) > 0 {
			places = append(places, f.Sub(s.start, f.Quo(s.slope, s.curvature)))
		}
		for _, place := range places {
			u := f.Mul(f.Int(f.sideOf(row)), place)
			if value, _ := f.along(u); exceeds(f.Algebra, least, value) {
				least, f.lowest = value, u
			}
		}
	}
}
