package compile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

const randomMatrices = `claim drawn
let n = %d
let p = n + 3
random A[n, n], B[n, n], X[p, n], x[n], y[p] ~ normal(0, 1)
let S = X'*X/n + I
let L = A[:, 1..1]*x'
let D = diag([i for i in 1..n])
let R = inv(S)
let h(t) = ifelse(t > 0, exp(t), 1 + t)
check E[%s] == 0
`

// oneByOne is the arithmetic of draws without its kernels.
type oneByOne struct{ arith.Arithmetic[float64] }

func mustCheck(t testing.TB, text string) statement {
	lines, report := syntax.Parse("test", []byte(text))
	claims := check.File(lines, report)
	if err := report.Err(); err != nil {
		t.Fatal(err)
	}
	return newStatement(claims[0], claims[0].Conclusions[0])
}

// compareWithTyped draws a formula as it was typed and with shortcuts, and fails the test if they differ.
func compareWithTyped(t *testing.T, formula string, n int, tolerance float64) (tookShortcut bool) {
	t.Helper()
	// The last term keeps the mean from being computed, and the variables in use.
	s := mustCheck(t, fmt.Sprintf(randomMatrices, n, "("+formula+") .+ 0*floor(A[1,1] + B[1,1] + X[1,1] + x[1] + y[1])"))
	quick := s.quick()
	var values [2][]float64
	var undefined [2]*arith.Undefined
	for i, program := range []*eval.Program[float64]{
		eval.Compile(oneByOne{arith.Forgiving{}}, machine.Numerics{}, s.claim, s.Conclusion), quick.forDraws(),
	} {
		undefined[i] = arith.Try(func() {
			f, rng := program.NewFrame(&domain.Inputs{}).Start(), rand.New(rand.NewPCG(uint64(n), 1))
			for range 2 { // the second reuses memory
				f.Draw(rng)
				values[i] = f.Moments(nil)
			}
		})
	}
	if (undefined[0] == nil) != (undefined[1] == nil) || len(values[0]) != len(values[1]) {
		t.Errorf("n = %d, %s: typed it gives %d values (%v), and with shortcuts %d (%v)", n, formula, len(values[0]), undefined[0], len(values[1]), undefined[1])
	} else if size := floats.Norm(values[0], math.Inf(1)); size < 1e100 {
		if gap := floats.Distance(values[0], values[1], math.Inf(1)); !(gap <= tolerance*max(size, 1)) {
			t.Errorf("n = %d, %s: shortcuts move a value of %g by %g", n, formula, size, gap)
		}
	}
	return quick.contains(func(e *tree.Expr) bool { return e.Op == tree.Shortcut || e.Op == tree.Either })
}

var formulasWithShortcuts = strings.Split(`inv(A)
inv(S)
inv(L)
inv(A + A')
tr(inv(L'*L))
tr(R)
tr(S*R*R)
tr(A^2) + tr(A^3) + tr((A'*B)^2) + tr(A*A')
A \ x
L \ x
x'*inv(A')*B
X \ y
X' \ x
(X*L) \ y
pinv(X)
pinv(X')*X'*y
pinv(L)*x
pinv(X*X')*y
pinv(L'*L - x*x')
pinv(X*A[:, 1..2]*B[1..2, :])
pinv(B[:, 1..2]*X[:, 1..2]')
y'*pinv(X')
logdet(S) + logdet(A*A)
logdet(-S*S)
det(A/sqrt(n))
det(L)
diag(X*R*X')
diag(X*A)
(A*B*inv(S))[2, 3]
(A*B)[1, p + 0*round(x[1])]
D*A*D*x
A'*diag(x)*B
eigmax(A + A') + eigmin(A + A')
eigmin(X'*X)
eigmax(-S)
1e5*(eigmax(I + (A + A')/1e8) - 1) + 1e5*(opnorm(I + A/1e8) - 1)
eigmax(L'*L)
eigmax(A)
eigvals(S)
(A ⪯ 3*sqrt(n)*I) + 2*(B ⪯ S) + 4*ispsd(L'*L) + 8*ispd(L'*L)
sort(x)
sort([exp(A[i, 1]^5)*round(x[i]) for i in 1..n])
opnorm(X) + opnorm(X') + opnorm(A + A') + opnorm(L) + opnorm(0*A)
opnorm(1e-200*A)*1e200
svdvals(X)
svdvals(L)
svdvals(A)[1] + nuclear(A + A')
sqrtm(S)
sqrtm(X*X')
sqrtm(L'*L + I)
sqrtm(A + A')[1, 1]
sqrtm(S)*x
sqrtm(S)[1, 2] + logm(S)[2, 2] + (S^(-1/2))[1, 1]
expm((A + A')/n)*x
expm(A/n)
tr(sqrtm(S)) + tr(expm(A/n)) + tr(S^1.5)
gegenbauer(3, 5, A*A'/n) + gegenbauer(7, 5, A/9)
kernel(h, X)
kernel(exp, X, A)
[exp(-norm(X[i, :] - X[j, :])^2/n) for i in 1..p for j in 1..p]
[norm(A[:, j] - X[i, :]') for i in 2..p for j in 1..n]
[A[j, i]*x[i] + j for i in 1..n for j in 2..n]
[X[i, :]*R*X[j, :]' for i in 1..p for j in 1..p]
[A[i, i] + A[1, i] + A[i, 2] + sum(A[i, :]) + x'*A[:, i] for i in 1..n]
sum(x[i]*x[j] for i in 1..n for j in i+1..n)
sum(A[i, j]^2 for i in 1..n for j in 1..n if i != j)
sum(x[i + 1]*x[i] for i in 1..n)
sum(x[i + 1]*x[i] for i in 1..n-1)
sum(log(x[i]) for i in 1..n)
mean(abs(x[i]) > 1 or x[i] <= A[i, i] and not (B[i, i] >= 0) for i in 1..n)
max(dot(A[i, :], B[j, :]) for i in 1..n for j in 1..n) + min(x[i]/i for i in 1..n)
sum(X[i, :]'*X[i, :] for i in 1..p)
mean(y[i]*X[i, :] for i in 1..p)
sum(tanh(A).^2) + sum(abs(A).^1.5 + abs(A).^0.3 + A.^5 + sign(A) + max(A, B) + log(abs(B)) + A./B)
sum(sin(9*A) + cos(B) + atan(A.^3) + asin(tanh(30*A)) + acos(tanh(30*B)))
sum(acos(A))
softmax(x) + softmax(300*x)
logsumexp(x) + logsumexp(300*x)
chol(S)
chol(L'*L - I)
chol(A)
eigvecs(A + A')
eigvecs(L'*L)[:, n]
eigvecs(D + 0*S)
rank(A) + 100*rank(L) + 1e4*rank(X) + 1e6*rank(X*L)
max(-abs(A[i, j]) for i in 1..n for j in 1..n if i != j) + min(x[i] for i in 1..n if x[i] > min(x))
max(x[i] for i in 1..n if x[i] > 100)
sum(exp(-1e4*A.^2)) + max(sqrt(abs(A))) + min(A) + fro(A)`, "\n")

func TestShortcutsChangeNoValue(t *testing.T) {
	for _, formula := range formulasWithShortcuts {
		for _, n := range []int{3, 9, 29} {
			compareWithTyped(t, formula, n, 1e-9)
		}
		if !compareWithTyped(t, formula, 70, 1e-9) && formula != "diag(X*A)" {
			t.Errorf("%s takes no shortcut", formula)
		}
	}
}

func TestWhatALoopSkipsIsNotEvaluated(t *testing.T) {
	for _, formula := range []string{
		"sum(1/(x[i] - x[j])^2 for i in 1..n for j in 1..n if i != j)",
		"sum(x[i + 1] for i in 1..n if i < n)",
		"sum(ifelse(x[i] > 0, log(x[i]), 0) for i in 1..n)",
		"sum(x[i] > 0 and sqrt(x[i]) > 1 for i in 1..n)",
		"sum(x[i]/(n - n) for i in n..1)",
		"sum(ifelse(x[i] > 100, exp(1e4*x[i]), 1) for i in 1..n)",
	} {
		compareWithTyped(t, formula, 20, 1e-12)
	}
}

func TestAnEquationBetweenDrawsIsLeftAsTyped(t *testing.T) {
	if compareWithTyped(t, "tr(A*B) == tr(B*A)", 20, 0) {
		t.Error("a side of the equation was rewritten")
	}
}

func TestRandomProductsKeepTheirValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	oneOf := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	var square func(depth int) string
	square = func(depth int) string {
		if depth == 0 {
			return oneOf("A", "B'", "S", "R", "D", "diag(x)", "inv(A)", "sqrtm(S)", "X'*X", "pinv(X)*X", "x*x'", "(x'*x)*B", "S^-1")
		}
		a, b := square(rng.IntN(depth)), square(depth-1)
		return "(" + oneOf(a+"*"+b, a+"*"+b, "("+a+")'*"+a, "("+b+")'", "2*"+b+"/n", a+" + "+b, "("+b+")^2", "S \\ ("+b+")") + ")"
	}
	for range 300 {
		formula := fmt.Sprintf(oneOf("%s", "tr(%s)", "diag(%s)", "(%s)[2, 1]", "%s*x", "x'*%s", "x'*%s*x", "(%s*x)[2]"), square(1+rng.IntN(4)))
		compareWithTyped(t, formula, 6, 1e-7)
	}
}

func BenchmarkDraws(b *testing.B) {
	for _, formula := range formulasWithShortcuts {
		s := mustCheck(b, fmt.Sprintf(randomMatrices, 150, "sum(abs("+formula+"))")).quick()
		b.Run(formula, func(b *testing.B) {
			f, rng := s.forDraws().NewFrame(&domain.Inputs{}).Start(), probeStream()
			if arith.Try(func() { f.Draw(rng); f.Moments(nil) }) != nil {
				b.Skip("it has no value")
			}
			for b.Loop() {
				f.Draw(rng)
				f.Moments(nil)
			}
			nominal := cost.At(s.claim, f.Numbers, 0).Work(s.Conclusion).PerDraw
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/nominal, "real/nominal")
		})
	}
}

// In about one draw in a hundred, no pivot of this singular matrix is small, and the system always has solutions.
func TestThePseudoInverseGivesTheShortestSolution(t *testing.T) {
	s := mustCheck(t, "claim c\nrandom X[40, 41], y[40] ~ normal(0, 1)\ncheck E[norm(pinv(X'*X)*X'*y - pinv(X)*y)/norm(pinv(X)*y)] == 0").quick()
	f, rng := s.forDraws().NewFrame(&domain.Inputs{}).Start(), probeStream()
	for range 1500 {
		if f.Draw(rng); f.Moments(nil)[0] > 1e-6 {
			t.Fatal("the two routes differ by", f.Moments(nil)[0])
		}
	}
}

func TestALoopOverLongVectorsStaysWithinTheLimits(t *testing.T) {
	s := mustCheck(t, "claim c\nrandom x[5000] ~ rademacher\ncheck E[sum(norm(i*x) for i in 1..4000)] == 0").quick()
	f := s.forDraws().NewFrame(&domain.Inputs{}).Start()
	f.Draw(probeStream())
	if got, want := f.Moments(nil)[0], math.Sqrt(5000)*4000*4001/2; math.Abs(got/want-1) > 1e-12 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestLongSamplesAreSorted(t *testing.T) {
	for _, sample := range []string{"x", "round(x)", "1 ./ x.^9", "0*x", "exp(300*x)"} {
		s := mustCheck(t, "claim c\nrandom x[30000] ~ normal(0, 1)\ncheck E[[sort("+sample+"), "+sample+"]] == 0").quick()
		f := s.forDraws().NewFrame(&domain.Inputs{}).Start()
		f.Draw(probeStream())
		var got, want []float64
		for row := range slices.Chunk(f.Moments(nil), 2) {
			got, want = append(got, row[0]), append(want, row[1])
		}
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("sort(%s) is out of order", sample)
		}
	}
}
