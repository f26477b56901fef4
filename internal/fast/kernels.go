// Package fast is dense linear algebra on AVX2, AVX-512 and NEON: a few small kernels, one
// blocked matrix product above them, and the symmetric algorithms above that. On other processors
// each routine is gonum's. No result depends on the number of threads.
package fast

import (
	"fmt"
	"os"
	"strings"
)

//go:generate go run -C gen . -pkg fast -out ../vector_amd64.s -stubs ../vector_amd64.go

// A kernelSet holds the kernels of one instruction set. They check no bounds. Strides count entries.
type kernelSet struct {
	name  string
	lanes int // the float64s in a vector, and the rows of a tile
	cache int // the float64s of a packed operand that stay in the second-level cache

	// tile[v−1] is for tiles that are v vectors wide.
	tile [panelVectors]tileKernel
	// substitute overwrites a full tile b with t⁻¹b, for a lower triangle t whose diagonal is inverted.
	substitute func(t *float64, tRow, tStep int, b *float64, bRow int)
	// copyRows copies rows that are at least a vector long.
	copyRows func(dst *float64, dstRow int, src *float64, srcRow, rows, columns int)
	// transpose copies four rows of 4·blocks entries into columns.
	transpose func(dst *float64, dstRow int, src *float64, srcRow, blocks int)
	// symmetricStrip adds to y what lanes rows of an upper triangle, and their mirror image, contribute
	// to a·x. The rows start on the diagonal and go on for 1+vectors vectors.
	symmetricStrip func(a *float64, aRow, vectors int, x, y *float64)
	// combine sets w = vᵀa, for an a of band columns.
	combine func(a *float64, aRow, rows int, v *float64, vStep int, w *float64)
	// reflect sets a = (a − vwᵀ)(I − uuᵀ), for an a of band columns. A nil u counts as zero.
	reflect func(a *float64, aRow, rows int, v *float64, vStep int, w, u *float64)
	// sturm finds, at lanes²/2 points x, how many eigenvalues λ of a tridiagonal matrix lie below x,
	// and Σ(x − λ)⁻². squares[i] is the square of the entry to the left of diagonal[i].
	sturm func(n int, diagonal, squares, x *float64, below *int, curvature *float64)

	// The rest may be nil.

	// roundedStrip is symmetricStrip for a triangle that is stored in single precision.
	roundedStrip func(a *float32, aRow, vectors int, x, y *float64)
	// horner sets dst[i] = Σₖ p[k]·src[i]ᵏ.
	horner func(dst, src *float64, n int, p *float64, degree int)
	// entrywise and extent take at least a vector, and poison is zero if every entry is finite.
	entrywise [operations]entrywiseKernel
	extent    func(a *float64, n int) (least, most, nearest, poison float64)
	dot       func(x, y *float64, n int) float64
	addScaled func(y *float64, alpha float64, x *float64, n int)
}

// A tileKernel sets c = alpha·a·b + beta·c, and does not read c if beta is zero. At each of its k
// steps it prefetches ahead, which then moves on by aheadStep.
type tileKernel func(k int, a *float64, aRow, aStep int, b *float64, bRow int,
	c *float64, cRow int, alpha, beta float64, ahead *float64, aheadStep int)

type entrywiseKernel func(dst, a, b *float64, n int, noise float64)

const (
	panelVectors = 3
	gonumName    = "gonum"
	// KernelsVariable names the environment variable that overrides the choice of kernels.
	KernelsVariable = "LEMMACHECK_KERNELS"
)

// kernels is nil where gonum does the work.
var kernels, errChoice = choose(os.Getenv(KernelsVariable), supported())

// Kernels names the kernels in use: avx512, avx2, neon or gonum. The error says that KernelsVariable asks
// for something that this processor does not offer; the best on offer is then in use.
func Kernels() (string, error) {
	if kernels == nil {
		return gonumName, errChoice
	}
	return kernels.name, errChoice
}

func choose(wanted string, offered []*kernelSet) (*kernelSet, error) {
	if wanted == gonumName {
		return nil, nil
	}
	var best *kernelSet
	var names []string
	for _, set := range offered {
		if wanted == set.name || wanted == "" {
			return set, nil
		}
		best, names = offered[0], append(names, set.name)
	}
	if wanted == "" {
		return nil, nil
	}
	return best, fmt.Errorf("%s=%q: this processor offers %s", KernelsVariable, wanted, strings.Join(append(names, gonumName), ", "))
}

// panel is the width of a full tile.
func (k *kernelSet) panel() int { return panelVectors * k.lanes }
