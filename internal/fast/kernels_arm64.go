package fast

import (
	"math"
	"unsafe"

	"gonum.org/v1/gonum/floats"
)

// Every arm64 processor has NEON. Nearly all the work is in the tiles, and the other kernels are plain Go.

const neonLanes = 4

func supported() []*kernelSet {
	return []*kernelSet{{
		name: "neon", lanes: neonLanes, cache: 60 << 10,
		tile:       [...]tileKernel{tile1NEON, tile2NEON, tile3NEON},
		substitute: substituteInGo, copyRows: copyRowsInGo, transpose: transposeInGo,
		symmetricStrip: symmetricStripInGo, combine: combineInGo, reflect: reflectInGo, sturm: sturmInGo,
	}}
}

//go:noescape
func tile1NEON(k int, a *float64, aRow, aStep int, b *float64, bRow int, c *float64, cRow int, alpha, beta float64, ahead *float64, aheadStep int)

//go:noescape
func tile2NEON(k int, a *float64, aRow, aStep int, b *float64, bRow int, c *float64, cRow int, alpha, beta float64, ahead *float64, aheadStep int)

//go:noescape
func tile3NEON(k int, a *float64, aRow, aStep int, b *float64, bRow int, c *float64, cRow int, alpha, beta float64, ahead *float64, aheadStep int)

func moved(p *float64, by int) *float64 { return (*float64)(unsafe.Add(unsafe.Pointer(p), 8*by)) }

// span returns n float64s from an offset on.
func span(p *float64, offset, n int) []float64 { return unsafe.Slice(moved(p, offset), n) }

func substituteInGo(t *float64, tRow, tStep int, b *float64, bRow int) {
	const width = panelVectors * neonLanes
	for i := range neonLanes {
		row := span(b, i*bRow, width)
		for j := range i {
			coefficient := *moved(t, i*tRow+j*tStep)
			for c, solved := range span(b, j*bRow, width) {
				row[c] -= coefficient * solved
			}
		}
		inverse := *moved(t, i*tRow+i*tStep)
		for c := range row {
			row[c] *= inverse
		}
	}
}

func copyRowsInGo(dst *float64, dstRow int, src *float64, srcRow, rows, columns int) {
	for i := range rows {
		copy(span(dst, i*dstRow, columns), span(src, i*srcRow, columns))
	}
}

func transposeInGo(dst *float64, dstRow int, src *float64, srcRow, blocks int) {
	for j := range 4 * blocks {
		row := span(dst, j*dstRow, 4)
		row[0], row[1], row[2], row[3] = *moved(src, j), *moved(src, srcRow+j), *moved(src, 2*srcRow+j), *moved(src, 3*srcRow+j)
	}
}

func symmetricStripInGo(a *float64, aRow, vectors int, x, y *float64) {
	n := (1 + vectors) * neonLanes
	for i := range neonLanes {
		row, xs, ys := span(a, i*aRow+i, n-i), span(x, i, n-i), span(y, i, n-i)
		head := xs[0]
		sum := row[0] * head
		for j := 1; j < len(row); j++ {
			sum += row[j] * xs[j]
			ys[j] += row[j] * head
		}
		ys[0] += sum
	}
}

func combineInGo(a *float64, aRow, rows int, v *float64, vStep int, w *float64) {
	sums := span(w, 0, band)
	clear(sums)
	for i := range rows {
		weight := *moved(v, i*vStep)
		for c, entry := range span(a, i*aRow, band) {
			sums[c] += weight * entry
		}
	}
}

func reflectInGo(a *float64, aRow, rows int, v *float64, vStep int, w, u *float64) {
	for i := range rows {
		row, weight := span(a, i*aRow, band), *moved(v, i*vStep)
		for c, entry := range span(w, 0, band) {
			row[c] -= weight * entry
		}
		if u != nil {
			floats.AddScaled(row, -floats.Dot(row, span(u, 0, band)), span(u, 0, band))
		}
	}
}

// sturmInGo follows the recurrence that gen describes.
func sturmInGo(n int, diagonal, squares, x *float64, below *int, curvature *float64) {
	const batch = neonLanes * neonLanes / 2
	var inverse, slope, bend [batch]float64
	counts, totals := unsafe.Slice(below, batch), span(curvature, 0, batch)
	clear(counts)
	clear(totals)
	for i, entry := range span(diagonal, 0, n) {
		square := *moved(squares, i)
		for c, point := range span(x, 0, batch) {
			t := float64(square * inverse[c])
			pivot := entry - point - t
			inverse[c] = 1 / pivot
			counts[c] += int(math.Float64bits(pivot) >> 63)
			slope[c] = (t*slope[c] - 1) * inverse[c]
			bend[c] = t*bend[c]*inverse[c] + slope[c]*slope[c]
			totals[c] += bend[c]
			bend[c] += slope[c] * slope[c]
		}
	}
}
