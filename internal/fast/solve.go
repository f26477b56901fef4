package fast

// solveOrder is the order up to which a triangle is solved by substitution, in the first-level cache.
const solveOrder = 72

// solve overwrites b with t⁻¹b for a triangle t, whose diagonal counts as ones if unit is set.
func solve(t view, unit bool, b view) {
	n := t.rows
	if n <= solveOrder {
		substitute(t, unit, b)
		return
	}
	// Rows i0 to i1 of the solution do not depend on rows j0 to j1.
	h := half(n)
	i0, i1, j0, j1 := 0, h, h, n
	if t.shape == upper {
		i0, i1, j0, j1 = h, n, 0, h
	}
	known, rest := b.block(i0, i1, 0, b.columns), b.block(j0, j1, 0, b.columns)
	solve(t.corner(i0, i1), unit, known)
	multiply(-1, t.block(j0, j1, i0, i1), known, 1, rest)
	solve(t.corner(j0, j1), unit, rest)
}

func substitute(t view, unit bool, b view) {
	lanes, panel := kernels.lanes, kernels.panel()
	n := t.rows
	padded := roundUp(n, lanes)
	w := reserve(padded * (padded + panel))
	defer w.Release()
	packed, x := w.matrix(padded, padded, padded), w.matrix(padded, panel, panel)
	if n < padded {
		clear(packed.data)
	}
	if t.colStep != 1 {
		packed = packed.t()
	}
	copyView(packed.block(0, n, 0, n), t)
	for i := range n {
		if unit {
			*packed.at(i, i) = 1
		} else {
			*packed.at(i, i) = 1 / *t.at(i, i)
		}
	}

	for j := 0; j < b.columns; j += panel {
		part := b.block(0, n, j, min(j+panel, b.columns))
		solution, tile := x.block(0, n, 0, part.columns), kernels.tile[vectorsIn(part.columns)-1]
		clear(x.data[n*panel:])
		copyView(solution, part)
		for done := 0; done < padded; done += lanes {
			// An upper triangle is a lower one read backward.
			i, known, first, sign := done, 0, done, 1
			if t.shape == upper {
				i = padded - done - lanes
				known, first, sign = i+lanes, i+lanes-1, -1
			}
			if done > 0 {
				tile(done, packed.at(i, known), packed.rowStep, packed.colStep, x.at(known, 0), panel, x.at(i, 0), panel, -1, 1, &x.data[0], 0)
			}
			kernels.substitute(packed.at(first, first), sign*packed.rowStep, sign*packed.colStep, x.at(first, 0), sign*panel)
		}
		copyView(part, solution)
	}
}
