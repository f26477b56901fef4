package fast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/lemmacheck/lemmacheck/internal/cores"
)

// withKernels runs test on each of sets, with a fresh generator, on work space that is full of NaNs.
func withKernels(t *testing.T, sets []*kernelSet, test func(t *testing.T, rng *rand.Rand)) {
	defer func(chosen *kernelSet) { kernels = chosen }(kernels)
	for _, kernels = range sets {
		for _, w := range []*Workspace{reserve(smallWorkspace), reserve(smallWorkspace), reserve(smallWorkspace)} {
			for i := range w.memory {
				w.memory[i] = math.NaN()
			}
			w.Release()
		}
		name, _ := Kernels()
		t.Run(name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// oddSize is mostly around a tile, and now and then beyond a block.
func oddSize(rng *rand.Rand) int {
	return oneOf(rng, 1+rng.IntN(9), band, 1+rng.IntN(60), 1+rng.IntN(60), 1+rng.IntN(130), 241+rng.IntN(60))
}

// strided returns a random matrix with no memory to spare after its last entry.
func strided(rng *rand.Rand, rows, columns int) (data []float64, stride int) {
	stride = columns + oneOf(rng, 0, 0, 1, 5)
	data = make([]float64, (rows-1)*stride+columns)
	for i := range data {
		data[i] = 2*rng.Float64() - 1
	}
	return data, stride
}

// poisonOtherHalf fills with NaNs the half of a that a routine must not use.
func poisonOtherHalf(uplo blas.Uplo, a []float64, n, stride int) {
	for i := range n {
		for j := range n {
			if i != j && (i > j) == (uplo == blas.Upper) {
				a[i*stride+j] = math.NaN()
			}
		}
	}
}

func largestGap(got, want []float64) float64 {
	gap := 0.0
	for i := range want {
		gap = max(gap, math.Abs(got[i]-want[i]))
	}
	return gap
}

// Whole arrays are compared, so a write between rows or into the other triangle fails too.
func TestLevel3AgreesWithGonum(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		for range 250 {
			m, n, k := oddSize(rng), oddSize(rng), oddSize(rng)
			alpha, beta := oneOf(rng, 1, -1, 0.7, 0.7, 0), oneOf(rng, 0, 1, -0.3)
			opA, opB := oneOf(rng, blas.NoTrans, blas.Trans), oneOf(rng, blas.NoTrans, blas.Trans)
			side, uplo, diag := oneOf(rng, blas.Left, blas.Right), oneOf(rng, blas.Upper, blas.Lower), oneOf(rng, blas.Unit, blas.NonUnit)
			draw := func(op blas.Transpose, rows, columns int) ([]float64, int) {
				if op == blas.Trans {
					return strided(rng, columns, rows)
				}
				return strided(rng, rows, columns)
			}
			compare := func(name string, rows, columns int, call func(impl blas.Float64, c []float64, ldc int)) {
				want, ldc := strided(rng, rows, columns)
				got := slices.Clone(want)
				call(gonum.Implementation{}, want, ldc)
				call(level3{}, got, ldc)
				if gap := largestGap(got, want); !(gap < 1e-12) {
					t.Fatalf("%s differs by %g: m=%d n=%d k=%d alpha=%g beta=%g %c %c %c %c %c", name, gap, m, n, k, alpha, beta, opA, opB, side, uplo, diag)
				}
			}
			a, lda := draw(opA, m, k)
			a2, lda2 := draw(opA, m, k)
			b, ldb := draw(opB, k, n)
			x, ldx := strided(rng, m, n)
			s, lds := strided(rng, order(side, m, n), order(side, m, n))
			for i := range s {
				s[i] /= float64(lds)
			}
			for i := range order(side, m, n) {
				s[i*lds+i] += 2
			}
			poisonOtherHalf(uplo, s, order(side, m, n), lds)
			compare("Dgemm", m, n, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dgemm(opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
			})
			compare("Dsyrk", m, m, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dsyrk(uplo, opA, m, k, alpha, a, lda, beta, c, ldc)
			})
			compare("Dsyr2k", m, m, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dsyr2k(uplo, opA, m, k, alpha, a, lda, a2, lda2, beta, c, ldc)
			})
			compare("Dsymm", m, n, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dsymm(side, uplo, m, n, alpha, s, lds, x, ldx, beta, c, ldc)
			})
			compare("Dtrmm", m, n, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dtrmm(side, uplo, opA, diag, m, n, alpha, s, lds, c, ldc)
			})
			compare("Dtrsm", m, n, func(impl blas.Float64, c []float64, ldc int) {
				impl.Dtrsm(side, uplo, opA, diag, m, n, alpha, s, lds, c, ldc)
			})
		}
	})
}

func TestShortDataPanicsBeforeAnyKernelRuns(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, _ *rand.Rand) {
		defer func() {
			if recover() == nil {
				t.Error("Dgemm accepted a result that is one entry short")
			}
		}()
		a := make([]float64, 48*48)
		level3{}.Dgemm(blas.NoTrans, blas.NoTrans, 48, 48, 48, 1, a, 48, a, 48, 0, make([]float64, 48*48-1), 48)
	})
}

func TestBorrowedCoresChangeNoBit(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		h := positiveDefinite(rng, 901)
		compute := func() []float64 {
			values, _ := Eigenvalues(h)
			s := clone(h)
			w, _ := Whiten(clone(h))
			w.Congruence(s, clone(h))
			return append(values, dense(s).RawMatrix().Data...)
		}
		alone := compute()
		defer cores.Lend(3)()
		if !slices.Equal(compute(), alone) {
			t.Error("the results on four cores differ from those on one")
		}
	})
}

func TestChoiceOfKernels(t *testing.T) {
	wide, narrow := &kernelSet{name: "avx512"}, &kernelSet{name: "avx2"}
	for _, c := range []struct {
		wanted  string
		offered []*kernelSet
		want    *kernelSet
		refused bool
	}{
		{"", []*kernelSet{wide, narrow}, wide, false},
		{"", nil, nil, false},
		{"avx2", []*kernelSet{wide, narrow}, narrow, false},
		{"gonum", []*kernelSet{wide, narrow}, nil, false},
		{"avx512", []*kernelSet{narrow}, narrow, true},
		{"neon", nil, nil, true},
	} {
		if got, err := choose(c.wanted, c.offered); got != c.want || (err != nil) != c.refused {
			t.Errorf("choose(%q) among %d = %v, %v", c.wanted, len(c.offered), got, err)
		}
	}
}
