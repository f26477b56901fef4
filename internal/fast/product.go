package fast

import "github.com/lemmacheck/lemmacheck/internal/cores"

const (
	// maxDepth keeps a strip of a in the first-level cache while packed b streams past it.
	maxDepth = 256
	// maxWidth leaves even a shallow product several blocks to share among cores.
	maxWidth = 480
	// sharedVolume is the count of multiplications from which a second core repays waking it.
	sharedVolume = 1 << 23
)

// A product is c = alpha·a·b + beta·c. Triangular operands and results cost only their share of the
// work. If a and b are triangles of one shape, c must have it too. c overlaps neither operand.
type product struct {
	alpha, beta float64
	a, b, c     view
	// polynomial, if any, is applied to each entry of c while that is still in the cache. It needs
	// full operands.
	polynomial []float64

	depth, width int  // of a block of b
	narrow       bool // b is already laid out as a packed panel
}

func multiply(alpha float64, a, b view, beta float64, c view) {
	if c.colStep != 1 {
		a, b, c = b.t(), a.t(), c.t()
	}
	p := product{alpha: alpha, beta: beta, a: a, b: b, c: c}
	p.run()
}

func (p *product) run() {
	k, n := p.b.rows, p.b.columns
	p.narrow = p.b.shape == full && p.b.colStep == 1 && n == band && p.b.rowStep == band
	p.depth = evenPart(k, maxDepth, kernels.lanes)
	panel := kernels.panel()
	p.width = evenPart(n, min(kernels.cache/p.depth, maxWidth)/panel*panel, panel)
	if n <= p.width || p.c.rows*n*k < sharedVolume {
		for j := 0; j < n; j += p.width {
			p.columns(j)
		}
		return
	}
	shared, blocks := *p, (n+p.width-1)/p.width
	// The last blocks of an upper triangle are the largest, so they go first.
	cores.Share(blocks, func(block int) { shared.columns((blocks - 1 - block) * shared.width) })
}

// A block is the part of b in rows k0 to k1 and columns j0 to j1, with the memory to multiply by it.
type block struct {
	k0, k1, j0, j1      int
	panels, strip, edge []float64
}

// columns computes the block of columns of c that starts at j0.
func (p *product) columns(j0 int) {
	lanes, panel := kernels.lanes, kernels.panel()
	w := reserve(p.depth*(p.width+lanes) + lanes*panel)
	defer w.Release()
	b := block{j0: j0, j1: min(j0+p.width, p.c.columns)}
	b.panels, b.strip, b.edge = w.floats(p.depth*p.width), w.floats(p.depth*lanes), w.floats(lanes*panel)

	first, last := p.b.rowsOf(b.j0, b.j1)
	for b.k0 = first; b.k0 < last; b.k0 += p.depth {
		b.k1 = min(b.k0+p.depth, last)
		for j := b.j0; j < b.j1 && !p.narrow; j += panel {
			lo, hi := p.b.rowsOf(j, j+panel)
			if lo, hi = max(lo, b.k0), min(hi, b.k1); lo < hi {
				p.b.pack(b.panels[(j-j0)*p.depth+(lo-b.k0)*panel:], panel, lo, hi, j, min(j+panel, b.j1))
			}
		}
		cLo, cHi := p.c.rowsOf(b.j0, b.j1)
		aLo, aHi := p.a.rowsOf(b.k0, b.k1)
		for i := max(cLo, aLo); i < min(cHi, aHi); i += lanes {
			p.strip(&b, i)
			if p.polynomial != nil && b.k1 == last {
				p.applyPolynomial(&b, i)
			}
		}
	}
}

// strip adds the contribution of b to the row of tiles that starts at row i.
func (p *product) strip(b *block, i int) {
	lanes, panel := kernels.lanes, kernels.panel()
	i1 := min(i+lanes, p.c.rows)
	aFirst, aLast := p.a.columnsOf(i, i1)
	k0, k1 := max(aFirst, b.k0), min(aLast, b.k1)
	a := p.stripOfA(b, i, i1, k0, k1)

	// Outside the columns from whole0 to whole1, a tile would overhang c.
	whole0, whole1 := 0, p.c.columns&^(lanes-1)
	switch {
	case i1-i < lanes:
		whole1 = 0
	case p.c.shape == upper:
		whole0 = i1
	case p.c.shape == lower:
		whole1 = i
	}
	j0, j1 := p.c.columnsOf(i, i1)
	j0, j1 = max(j0, b.j0), min(j1, b.j1)
	next := min(i1, p.c.rows-1)
	for start := j0 - (j0-b.j0)%panel; start < j1; start += panel {
		for end := max(start, j0); end < min(start+panel, j1); {
			j := end
			end = min(start+panel, j1)
			if j < whole0 {
				end = min(end, whole0)
			} else if j < whole1 {
				end = min(end, whole1)
			}
			bFirst, bLast := p.b.rowsOf(j, end)
			lo, hi := max(k0, bFirst), min(k1, bLast)
			if lo >= hi {
				continue
			}
			beta := 1.0
			if lo == max(aFirst, bFirst) {
				beta = p.beta
			}
			bAt, bRow := p.b.at(lo, j), band
			if !p.narrow {
				bAt, bRow = &b.panels[(start-b.j0)*p.depth+(lo-b.k0)*panel+j-start], panel
			}
			// Between them, the tiles prefetch the next strip of a.
			ahead := p.a.at(min(next+lanes-1, p.c.rows-1), lo)
			if p.a.colStep == 1 {
				ahead = p.a.at(next, lo)
				next = min(next+1, i1+lanes-1, p.c.rows-1)
			}
			tile := kernels.tile[vectorsIn(end-j)-1]
			if j >= whole0 && j < whole1 {
				tile(hi-lo, a.at(0, lo-k0), a.rowStep, a.colStep, bAt, bRow, p.c.at(i, j), p.c.rowStep, p.alpha, beta, ahead, p.a.colStep)
			} else {
				tile(hi-lo, a.at(0, lo-k0), a.rowStep, a.colStep, bAt, bRow, &b.edge[0], panel, p.alpha, 0, ahead, p.a.colStep)
				p.addEdge(b.edge, beta, i, i1, j, end)
			}
		}
	}
}

func vectorsIn(columns int) int {
	switch {
	case columns > 2*kernels.lanes:
		return 3
	case columns > kernels.lanes:
		return 2
	}
	return 1
}

// stripOfA returns a strip that the kernels may read as lanes full rows: a itself where that is safe
// and kind to the cache, or else a copy.
func (p *product) stripOfA(b *block, i0, i1, k0, k1 int) view {
	lanes := kernels.lanes
	offDiagonal := p.a.shape == full || k1 <= i0 || k0 >= i1
	switch {
	case offDiagonal && i1-i0 == lanes && (p.a.colStep == 1 || p.narrow):
		return p.a.block(i0, i1, k0, k1)
	case p.a.colStep == 1:
		p.a.pack(b.strip, p.depth, i0, i1, k0, k1)
		return view{data: b.strip, rowStep: p.depth, colStep: 1}
	}
	transposed := p.a.t()
	transposed.pack(b.strip, lanes, k0, k1, i0, i1)
	return view{data: b.strip, rowStep: 1, colStep: lanes}
}

// addEdge adds those entries of an overhanging tile that belong to c.
func (p *product) addEdge(tile []float64, beta float64, i0, i1, j0, j1 int) {
	for i := i0; i < i1; i++ {
		lo, hi := p.c.columnsOf(i, i+1)
		if lo, hi = max(lo, j0), min(hi, j1); lo >= hi {
			continue
		}
		row := p.c.row(i, lo, hi)
		terms := tile[(i-i0)*kernels.panel()+lo-j0:][:len(row)]
		if beta == 0 {
			copy(row, terms)
			continue
		}
		for j, term := range terms {
			row[j] = beta*row[j] + term
		}
	}
}

func (p *product) applyPolynomial(b *block, i0 int) {
	for i := i0; i < min(i0+kernels.lanes, p.c.rows); i++ {
		lo, hi := p.c.columnsOf(i, i+1)
		if lo, hi = max(lo, b.j0), min(hi, b.j1); lo < hi {
			row := p.c.row(i, lo, hi)
			Evaluate(row, row, p.polynomial)
		}
	}
}
