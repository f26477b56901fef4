package compile

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// Each right side is a closed form. S has the eigenvalues 1 and 3, T the eigenvalues 1 and 4, and R the singular values 15 and 5.
const definitions = `claim values
let S = [2, 1; 1, 2]
let T = [2, 1; 2, 3]
let R = [9, 12, 0; -4, 3, 0]
let v = [3; -4]
let h(t) = t^2 + 1
`

var identities = strings.Split(`2^3^2 - -2^2 + 2^-1 == 516.5
12/2/3 - 1 - 1 + 3! == 6
(1 < 2 <= 2) + (not 1 > 2 and 1 != 1) + (1 > 2 or 2 > 1) == 2
S .* T ./ 2 .+ 1 == [3, 1.5; 2, 4]
T^-2 * T^2 + T.^2 + T^0 == [6, 1; 4, 11]
T \ [3; 5] - 1 + v == v
v·v + dot(v, v) + length(v) == 52
[R[2, :]; R[1..1, 1..3]]' * v == [-48; -39; 0]
[S v; v' 7] == [2, 1, 3; 1, 2, -4; 3, -4, 7]
[10*i + j for i in 1..2 for j in 0..2] == [10, 11, 12; 20, 21, 22]
2*I - S + I(2) + zeros(2, 2) == [1, -1; -1, 1]
inv(T) == [3, -1; -2, 2]/4
pinv([1, 2; 2, 4]) == [1, 2; 2, 4]/25
pinv(R') == [9, 12, 0; -36, 27, 0]/225
[tr(T), det(T), det([0, 1; 1, 0]), rank(ones(3, 2)), logdet(S)] == [5, 4, -1, 1, log(3)]
kron([1, 2], v) + [1, 2] ⊗ v == [6, 12; -8, -16]
diag(diag(T)) == [2, 0; 0, 3]
[eigvals(S), eigvals(T), svdvals(R), sort(v)] == [1, 1, 15, -4; 3, 4, 5, 3]
eigvals([0, 1, 0; 0, 0, 1; 6, -11, 6]) == [1; 2; 3]
[eigmin(T), eigmax(-S), opnorm(R), opnorm(-S), nuclear(R), fro(R)^2] == [1, -1, 15, 3, 20, 250]
[norm(v), norm(v, 1), norm(v, inf), norm(v)^4] == [5, 7, 4, 625]
expm([0, -1; 1, 0]) == [cos(1), -sin(1); sin(1), cos(1)]
expm(S) == exp(2) * [cosh(1), sinh(1); sinh(1), cosh(1)]
logm(S) == log(3)/2 * ones(2, 2)
logm(T) == log(4)/3 * (T - I)
sqrtm(T) + T^0.5 == 2*(T + 2*I)/3
sqrtm(ones(2, 2)) + S^1.5 == (1/sqrt(2) + (sqrt(27) - 1)/2) * ones(2, 2) + I
[ispsd(ones(2, 2)), ispd(ones(2, 2)), S ⪰ I, S ≻ I, ispsd(-S)] == [1, 0, 1, 0, 0]
[sum(T), mean(T), prod(T), min(T), max(T), max(1, 5, 2), sum(max(v, 0))] == [8, 2, 12, 1, 3, 5, 3]
[floor(-1.5), ceil(1.2), round(-2.5), floor(0.1*30), sign(-3), abs(-3), mod(-1, 3)] == [-2, 2, -3, 3, -1, 3, 2]
[log2(8), log10(0.01), tan(pi/4), 4*atan(1), tanh(log(2)), 8^(1/3)] == [3, -2, 1, pi, 0.6, 2]
[erf(1) + erfc(1), normcdf(0), normcdf(sqrt(2)) - erf(1)/2] == [1, 0.5, 0.5]
[factorial(5), gamma(1/2)^2, lgamma(4), binomial(6, 2), binomial(1/2, 2), binomial(2, 3)] == [120, pi, log(6), 15, -1/8, 0]
sum(i*j for i in 1..3 for j in i..3 if i != j) + sum(1 for i in 1..0) + prod(k for k in {2, 5}) == 21
prod([1, k; 0, k] for k in 1..3) + prod(S for k in 1..0) == [2, 15; 0, 7]
[mean(p[1]*p[2] for p in permutations(3)), max(-k for k in 2..4), ifelse(1 > 2, 1/0, 7)] == [11/3, -2, 7]
kernel(h, S) + kernel(abs, S, -I(2)) == [8.25, 5.5; 5.5, 8.25]
gegenbauer(2, 3, v) == (3*v.^2 - 1)/2
[gegenbauer(5, 2, cos(1)), harmonics(4, 3), harmonics(0, 2), harmonics(2, 5)] == [cos(5), 9, 1, 14]
[stieltjes(1, -1/2), dstieltjes(1, -1/2)] == [1, 4/3]
asin(1/2) + acos(-1/2) == 5*pi/6
normpdf(1) == exp(-1/2)/sqrt(2*pi)
norminv(normcdf(-3)) == -3
beta(1/2, 3/2) == pi/2
digamma(2) - digamma(1/2) == 1 + log(4)
trigamma(1/2) == pi^2/2
zeta([4; -1]) == [pi^4/90; -1/12]
lambertw(2*exp(2)) == 2
besseli(1/2, 3) == sqrt(2/(3*pi))*sinh(3)
besselj(1/2, 9) == sqrt(2/(9*pi))*sin(9)
besselk(1/2, 3) == sqrt(pi/6)*exp(-3)
xlogy([0; 2], [0; 3]) == [0; log(9)]
clamp(v, -1, 2) == [2; -1]
hermite(3, v) == [18; -52]
cumsum(v) == [3; -1]
median([5; 1; 2; 9]) == 7/2
quantile([5; 1; 2; 9], 0.9) == 7.8
softmax(log([1; 3]) + 1000) == [1/4; 3/4]
logsumexp(log([1; 3])) == log(4)
vec(T) == [2; 2; 1; 3]
chol([4, 2; 2, 10]) == [2, 0; 1, 3]
eigvecs(S) == [1, 1; -1, 1]/sqrt(2)
argmax([1; 7; 7]) + 10*argmin(v) == 22
any(v > 0) + 2*all(v > 0) + 4*any(v > 0 and v < 0) + 8*all(v != 0) == 9
all(k > 0 for k in 1..0) + 2*any(k > 2 for k in 1..3) == 3
R[[2; 2], [2; 1]] == [3, -4; 3, -4]
sum(det(T[U, U]) for U in subsets(2, 1)) == 5
argmax(-(k - 2.4)^2 for k in 1..9) == 2
sum(det(T[U, U]) for k in 0..2 for U in subsets(2, k)) == det(I + T)
diff(h, 3) + diff(h, 3, 2) == 8
grad(det, T) == [3, -2; -1, 2]
jacobian(cumsum, v) == [1, 0; 1, 1]
hessian(prod, v) == [0, 1; 1, 0]`, "\n")

// TestValues looks at each arithmetic on its own, since in a verdict high precision covers for any fault in float64.
func TestValues(t *testing.T) {
	for _, identity := range identities {
		lines, report := syntax.Parse("values", []byte(definitions+"check "+identity))
		claims := check.File(lines, report)
		if err := report.Err(); err != nil {
			t.Error(err)
			continue
		}
		q, r := newStatement(claims[0], claims[0].Conclusions[0]).comparison(), &rough{}
		undefined := arith.Try(func() {
			left, right := evaluate(q, q.double.NewFrame(&r.inputs), &domain.Inputs{})
			if gap := excess(q.double.Algebra, q.relation, left, right); !(math.Abs(gap) < 1e-12) {
				t.Errorf("%s in float64: %v", identity, left.Data)
			}
			if d := precise.Decide(&precise.Budget{Limit: time.Minute}, q.precisely(r, nil), false, math.NaN()); d.Excess != 0 {
				t.Errorf("%s at high precision: %v, off by %g", identity, d.Left.Data, d.Excess)
			}
		})
		if undefined != nil {
			t.Errorf("%s: %s", identity, undefined.Reason)
		}
	}
	for name := range builtin.Functions {
		if !slices.ContainsFunc(identities, func(identity string) bool { return strings.Contains(identity, name+"(") }) {
			t.Errorf("no identity uses %s", name)
		}
	}
}
