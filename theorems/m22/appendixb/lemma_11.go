package appendixb

import (
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func lemma11Claims() []oracles.Claim {
	return []oracles.Claim{lemma11, lemma11Expansion, lemma11Inverse, lemma11Projected}
}

var lemma11Hypotheses = []string{`$U$ is $n×B$ with $B < n$, and has full rank`, `$V$ is symmetric positive definite`}

const lemma11Cost = 60 * time.Microsecond

// compression holds the matrices of Lemma 11: U, V, S = V^(−1/2), U† and P = I − U†ᵀUᵀ.
type compression struct {
	n, b             int
	u, s, uDagger, p *mat.Dense
	v                *mat.SymDense
}

func drawCompression(c *oracles.Case) compression {
	n := c.Int("n", 2, 6)
	b := c.Int("B", 1, n-1)
	u, v := generators.FullRank(c, "U", n, b), generators.IllConditioned(c, "V", n, 1e4)
	uDagger := numerics.PseudoInverse(u, b)
	p := numerics.Minus(numerics.Eye(n), numerics.Product(uDagger.T(), u.T()))
	return compression{n: n, b: b, u: u, v: v, s: numerics.PowerPD(v, -0.5), uDagger: uDagger, p: p}
}

// plusIdentity returns a + λI.
func (m compression) plusIdentity(lambda float64, a mat.Matrix) *mat.Dense {
	return numerics.Plus(a, numerics.Scaled(lambda, numerics.Eye(m.n)))
}

// regularised returns Uᵀ(SS + λI)⁻¹U.
func (m compression) regularised(lambda float64) *mat.Dense {
	return numerics.Product(m.u.T(), fullRankInverse(m.plusIdentity(lambda, numerics.Product(m.s, m.s))), m.u)
}

func fullRankInverse(a mat.Matrix) *mat.Dense {
	n, _ := a.Dims()
	return numerics.PseudoInverse(a, n)
}

var lemma11 = oracles.Claim{
	ID:    "m22/lemma-11",
	Title: "The inverse of a compression, through a projector",
	Where: "Lemma 11",
	Statement: `$(U^T V U)^{−1} = U^† V^{−1/2} Π V^{−1/2} (U^†)^T$, where $Π = I − [V^{−1/2}P][V^{−1/2}P]^†$ ` +
		`and $P = I − (U^†)^T U^T$.`,
	Hypotheses: lemma11Hypotheses,
	Uses:       []string{"m22/lemma-11/proof/woodbury-1", "m22/lemma-11/proof/woodbury-2", "m22/lemma-11/proof/woodbury-3"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		m := drawCompression(c)
		sp := numerics.Product(m.s, m.p)
		pi := numerics.Minus(numerics.Eye(m.n), numerics.Product(sp, numerics.PseudoInverse(sp, m.n-m.b)))
		return fullRankInverse(numerics.Product(m.u.T(), m.v, m.u)), numerics.Product(m.uDagger, m.s, pi, m.s, m.uDagger.T())
	}).Costing(lemma11Cost),
}

var lemma11Expansion = oracles.Claim{
	ID:         "m22/lemma-11/proof/woodbury-1",
	Title:      "Woodbury's identity inside the compression",
	Where:      "Lemma 11, proof",
	Statement:  `With $S = V^{−1/2}$ and $λ > 0$, $U^T(SS+λI)^{−1}U = U^T U/λ − U^T S (I + SS/λ)^{−1} S U/λ^2$.`,
	Hypotheses: lemma11Hypotheses,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		m, lambda := drawCompression(c), c.LogReal("lambda", 0.01, 100)
		inner := fullRankInverse(m.plusIdentity(1, numerics.Scaled(1/lambda, numerics.Product(m.s, m.s))))
		return m.regularised(lambda), numerics.Minus(
			numerics.Scaled(1/lambda, numerics.Product(m.u.T(), m.u)),
			numerics.Scaled(1/(lambda*lambda), numerics.Product(m.u.T(), m.s, inner, m.s, m.u)))
	}).Costing(lemma11Cost),
}

var lemma11Inverse = oracles.Claim{
	ID:         "m22/lemma-11/proof/woodbury-2",
	Title:      "Woodbury's identity on the inverse of the compression",
	Where:      "Lemma 11, proof",
	Statement:  `$[U^T(SS+λI)^{−1}U]^{−1} = λ(U^T U)^{−1} − U^† S [−(I + SS/λ) + S U U^† S/λ]^{−1} S (U^†)^T$.`,
	Hypotheses: lemma11Hypotheses,
	Uses:       []string{"m22/lemma-11/proof/woodbury-1"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		m, lambda := drawCompression(c), c.LogReal("lambda", 0.01, 100)
		inner := fullRankInverse(numerics.Minus(
			numerics.Scaled(1/lambda, numerics.Product(m.s, m.u, m.uDagger, m.s)),
			m.plusIdentity(1, numerics.Scaled(1/lambda, numerics.Product(m.s, m.s)))))
		return fullRankInverse(m.regularised(lambda)), numerics.Minus(
			numerics.Scaled(lambda, fullRankInverse(numerics.Product(m.u.T(), m.u))),
			numerics.Product(m.uDagger, m.s, inner, m.s, m.uDagger.T()))
	}).Costing(lemma11Cost),
}

var lemma11Projected = oracles.Claim{
	ID:         "m22/lemma-11/proof/woodbury-3",
	Title:      "Woodbury's identity a third time, which exposes the projector",
	Where:      "Lemma 11, proof",
	Statement:  `$[U^T(SS+λI)^{−1}U]^{−1} = λ(U^T U)^{−1} + U^† S [I − SP(λI + PSSP)^{−1}PS] S (U^†)^T$.`,
	Hypotheses: lemma11Hypotheses,
	Uses:       []string{"m22/lemma-11/proof/woodbury-2"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		m, lambda := drawCompression(c), c.LogReal("lambda", 0.01, 100)
		inner := fullRankInverse(m.plusIdentity(lambda, numerics.Product(m.p, m.s, m.s, m.p)))
		nearProjector := numerics.Minus(numerics.Eye(m.n), numerics.Product(m.s, m.p, inner, m.p, m.s))
		return fullRankInverse(m.regularised(lambda)), numerics.Plus(
			numerics.Scaled(lambda, fullRankInverse(numerics.Product(m.u.T(), m.u))),
			numerics.Product(m.uDagger, m.s, nearProjector, m.s, m.uDagger.T()))
	}).Costing(lemma11Cost),
}
