package fast

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// The references here are stock gonum's, since no test installs the kernels.

var (
	everyRoute = append(supported(), nil)
	orders     = []int{1, 2, 7, 9, 17, 24, 25, 26, 47, 49, 50, 77, 130, 331}
)

func symmetric(rng *rand.Rand, n int, entry func(i, j int) float64) blas64.Symmetric {
	data, stride := strided(rng, n, n)
	for i := range n {
		for j := i; j < n; j++ {
			data[i*stride+j] = entry(i, j)
		}
	}
	poisonOtherHalf(blas.Upper, data, n, stride)
	return blas64.Symmetric{N: n, Stride: stride, Data: data, Uplo: blas.Upper}
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func positiveDefinite(rng *rand.Rand, n int) blas64.Symmetric {
	return symmetric(rng, n, func(i, j int) float64 { return rng.NormFloat64()/math.Sqrt(float64(n)) + 4*indicator(i == j) })
}

func clone(a blas64.Symmetric) blas64.Symmetric {
	a.Data = slices.Clone(a.Data)
	return a
}

func wrap(a blas64.Symmetric) *mat.SymDense {
	var s mat.SymDense
	s.SetRawSymmetric(a)
	return &s
}

func dense(a blas64.Symmetric) *mat.Dense { return mat.DenseCopyOf(wrap(a)) }

func TestGramIsThePolynomialOfInnerProducts(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			d := oddSize(rng)
			data, stride := strided(rng, n, d)
			p := []float64{0.5, -1, 2, 0, 3}[:rng.IntN(6)]
			want := symmetric(rng, n, func(i, j int) (sum float64) {
				cosine := floats.Dot(data[i*stride:][:d], data[j*stride:][:d]) / float64(d)
				for k, c := range p {
					sum += c * math.Pow(cosine, float64(k))
				}
				return sum
			})
			got := symmetric(rng, n, func(int, int) float64 { return math.NaN() })
			Gram(got, 1/float64(d), blas64.General{Rows: n, Cols: d, Stride: stride, Data: data}, p)
			if !mat.EqualApprox(wrap(got), wrap(want), 1e-13) {
				t.Errorf("n=%d d=%d p=%v: wrong entries", n, d, p)
			}
		}
	})
}

func TestWhitenerAgreesWithTheLUInverse(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			h, a, b := positiveDefinite(rng, n), positiveDefinite(rng, n), positiveDefinite(rng, n)
			var inverse, ha, hb mat.Dense
			if err := inverse.Inverse(dense(h)); err != nil {
				t.Fatal(err)
			}
			ha.Mul(&inverse, dense(a))
			hb.Mul(&inverse, dense(b))
			hb.MulElem(&ha, mat.DenseCopyOf(hb.T()))

			w, ok := Whiten(h)
			if !ok {
				t.Fatalf("n=%d: not positive definite", n)
			}
			work := clone(a)
			if w.Inverse(work); !mat.EqualApprox(wrap(work), &inverse, 1e-13) {
				t.Errorf("n=%d: wrong inverse", n)
			}
			got := []float64{w.Trace(clone(a), work), 0}
			w.Congruence(a, work)
			w.Congruence(b, work)
			got[1] = TraceProduct(a, b)
			if want := []float64{mat.Trace(&ha), mat.Sum(&hb)}; !(largestGap(got, want) < 1e-12*float64(n)) {
				t.Errorf("n=%d: tr(H⁻¹A), tr(H⁻¹AH⁻¹B) = %v, want %v", n, got, want)
			}
		}
	})
}

func TestBadMatricesAreReported(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			for _, bad := range []float64{math.NaN(), math.Inf(1), -100} {
				a, j := positiveDefinite(rng, n), rng.IntN(n)
				a.Data[oneOf(rng, j, rng.IntN(j+1))*a.Stride+j] = bad
				if _, ok := Whiten(clone(a)); ok {
					t.Errorf("n=%d: a matrix with an entry %g was factorised", n, bad)
				}
				_, hasSpectrum := Eigenvalues(a)
				_, hasNorm := Extreme(a, Farthest, 1e-6, n)
				if bad != -100 && (hasSpectrum || hasNorm) {
					t.Errorf("n=%d, an entry %g: spectrum %t, norm %t", n, bad, hasSpectrum, hasNorm)
				}
			}
		}
	})
}

func awkwardMatrices(rng *rand.Rand, n int) map[string]blas64.Symmetric {
	matrices := map[string]blas64.Symmetric{}
	for _, family := range []struct {
		name  string
		entry func(i, j int) float64
	}{
		{"Wigner", func(int, int) float64 { return rng.NormFloat64() }},
		{"huge", func(int, int) float64 { return 1e200 * rng.NormFloat64() }},
		{"tiny", func(int, int) float64 { return 1e-200 * rng.NormFloat64() }},
		{"zero", func(int, int) float64 { return 0 }},
		{"rank one", func(int, int) float64 { return -1 }},
		{"identity", func(i, j int) float64 { return indicator(i == j) }},
		{"repeated diagonal", func(i, j int) float64 { return indicator(i == j) * float64(i%5-2) }},
		{"path", func(i, j int) float64 { return indicator(j == i+1) }},
		{"Hilbert", func(i, j int) float64 { return 1 / float64(i+j+1) }},
		{"graded", func(i, j int) float64 { return rng.NormFloat64() * math.Pow(0.3, float64(i+j)) }},
		{"sparse", func(int, int) float64 { return indicator(rng.IntN(n) == 0) }},
		{"Wilkinson", func(i, j int) float64 { return indicator(j == i+1) + indicator(i == j)*math.Abs(float64(i-n/2)) }},
	} {
		matrices[family.name] = symmetric(rng, n, family.entry)
	}
	return matrices
}

func TestSpectraAgreeWithGonum(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			for name, a := range awkwardMatrices(rng, n) {
				if n > 200 && name != "Wigner" {
					continue
				}
				var reference mat.EigenSym
				if !reference.Factorize(wrap(a), true) {
					t.Fatalf("%s, n=%d: no reference", name, n)
				}
				want := reference.Values(nil)
				norm := max(-want[0], want[n-1])
				got, ok := Eigenvalues(a)
				if !ok || !slices.IsSorted(got) || !(largestGap(got, want) <= 3e-14*norm) {
					t.Errorf("%s, n=%d: ok=%t, eigenvalues off by %g of the norm", name, n, ok, largestGap(got, want)/norm)
				}
				// A path's extreme eigenvalues are so crowded that n steps barely separate them.
				estimate, ok := Extreme(a, Farthest, 1e-6, n)
				if ok && !(math.Abs(estimate-norm) <= 1e-6*norm) || !ok && n > 100 && name != "path" {
					t.Errorf("%s, n=%d: Lanczos gives %g, %t, want %g", name, n, estimate, ok, norm)
				}
			}
		}
	})
}

// The matrix min(i, j) has the eigenvalues 1/(4 sin²((2k − 1)π/(4n + 2))). This order is split into partial sums.
func TestLargeSpectrumAgreesWithItsClosedForm(t *testing.T) {
	const n = 1201
	want := make([]float64, n)
	for k := range want {
		want[n-1-k] = math.Pow(2*math.Sin(float64(2*k+1)*math.Pi/(4*n+2)), -2)
	}
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		got, ok := Eigenvalues(symmetric(rng, n, func(i, _ int) float64 { return float64(i + 1) }))
		if !ok || !(largestGap(got, want) <= 1e-14*want[n-1]) {
			t.Errorf("ok=%t, eigenvalues off by %g of the norm", ok, largestGap(got, want)/want[n-1])
		}
	})
}

func TestEigenvectorsAreOrthonormalAndRebuildTheMatrix(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders[1 : len(orders)-1] {
			for name, a := range awkwardMatrices(rng, n) {
				if name == "huge" || name == "tiny" {
					continue
				}
				z := mat.NewDense(n, n, nil)
				values, ok := Eigenvectors(clone(a), z.RawMatrix())
				if !ok {
					if name == "Wigner" || name == "rank one" || name == "path" {
						t.Errorf("%s, n=%d: no eigenvectors", name, n)
					}
					continue
				}
				var gram, rebuilt mat.Dense
				gram.Mul(z.T(), z)
				rebuilt.Product(z, mat.NewDiagDense(n, values), z.T())
				identity := mat.NewDiagDense(n, slices.Repeat([]float64{1}, n))
				if !mat.EqualApprox(&gram, identity, 1e-11) || !mat.EqualApprox(&rebuilt, dense(a), 1e-11*max(-values[0], values[n-1])) {
					t.Errorf("%s, n=%d: wrong eigenvectors", name, n)
				}
			}
		}
	})
}

func TestEachEndAgreesWithTheWholeSpectrum(t *testing.T) {
	withKernels(t, everyRoute, func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			for name, a := range awkwardMatrices(rng, n) {
				values, _ := Eigenvalues(a)
				for end, want := range []float64{Least: values[0], Greatest: values[n-1]} {
					got, ok := Extreme(a, End(end), 3e-8, n+40)
					if ok && !(math.Abs(got-want) <= 1e-12*max(-values[0], values[n-1])) || !ok && name == "Wigner" {
						t.Errorf("%s, n=%d: end %d is %g, %t, want %g", name, n, end, got, ok, want)
					}
				}
			}
		}
	})
}

// From roundedFrom on, the norm is found on a copy in single precision.
func TestALargeNormAgreesWithTheWholeSpectrum(t *testing.T) {
	if testing.Short() {
		t.Skip("the matrices are large")
	}
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		n := roundedFrom + 1 + rng.IntN(7)
		for name, a := range awkwardMatrices(rng, n) {
			values, _ := Eigenvalues(a)
			want := max(-values[0], values[n-1])
			if got, ok := Extreme(a, Farthest, 1e-6, n); ok && !(math.Abs(got-want) <= 1e-7*want) || !ok && name != "path" {
				t.Errorf("%s, n=%d: the norm is %g, %t, want %g", name, n, got, ok, want)
			}
		}
		shifted := symmetric(rng, n, func(i, j int) float64 { return indicator(i == j)*1e4/3 + rng.NormFloat64()/30 })
		values, _ := Eigenvalues(shifted)
		if got, _ := Extreme(shifted, Farthest, 1e-6, n); !(math.Abs(got-values[n-1]) <= 1e-7*(values[n-1]-values[0])) {
			t.Errorf("n=%d: a multiple of the identity cost digits: the norm is %v, want %v", n, got, values[n-1])
		}
		shifted.Data[shifted.Stride*(n/2)+n-1] = math.NaN()
		if got, ok := Extreme(shifted, Farthest, 1e-6, n); ok {
			t.Errorf("n=%d: a matrix with a NaN has the norm %g", n, got)
		}
	})
}

// Gram–Schmidt leaves the one orthogonal Q for which A·Qᵀ is lower triangular with a positive diagonal.
func TestOrthonormaliseRowsIsGramSchmidt(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			a := mat.NewDense(n, n, nil)
			FillNormal(rng, 0, 1, a.RawMatrix().Data)
			q := mat.DenseCopyOf(a)
			if !OrthonormaliseRows(q.RawMatrix()) {
				t.Fatalf("n=%d: declined", n)
			}
			var gram, lower mat.Dense
			gram.Mul(q, q.T())
			lower.Mul(a, q.T())
			for i := range n {
				for j := i; j < n; j++ {
					if math.Abs(gram.At(i, j)-indicator(i == j)) > 1e-13 || i == j && lower.At(i, j) <= 0 || i < j && math.Abs(lower.At(i, j)) > 1e-10 {
						t.Fatalf("n=%d: at %d, %d, Q·Qᵀ has %g and A·Qᵀ has %g", n, i, j, gram.At(i, j), lower.At(i, j))
					}
				}
			}
		}
	})
}

func TestLUAgreesWithGonum(t *testing.T) {
	withKernels(t, supported(), func(t *testing.T, rng *rand.Rand) {
		for _, n := range orders {
			data, stride := strided(rng, n, n)
			got, want := blas64.General{Rows: n, Cols: n, Stride: stride, Data: data}, blas64.General{Rows: n, Cols: n, Stride: stride, Data: slices.Clone(data)}
			pivots, wanted := make([]int, n), make([]int, n)
			if !LU(got, pivots) || !lapack64.Getrf(want, wanted) || !slices.Equal(pivots, wanted) || !(largestGap(got.Data, want.Data) < 1e-10) {
				t.Errorf("n=%d: the factors differ", n)
			}
		}
	})
}
