package generators

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Symmetric draws an n×n symmetric matrix, from the upper triangle of a factor.
func Symmetric(c *oracles.Case, name string, n int) *mat.SymDense {
	return shownAsSymmetric(c, name, domain.InFloat64(c, name, n, n).Symmetric())
}

// PositiveSemidefinite draws GGᵀ for an n×n factor G, which is often singular or nearly so.
func PositiveSemidefinite(c *oracles.Case, name string, n int) *mat.SymDense {
	return shownAsSymmetric(c, name, domain.InFloat64(c, name, n, n).Semidefinite())
}

// PositiveDefinite draws GGᵀ + sI, with s from 1/100 to 4.
func PositiveDefinite(c *oracles.Case, name string, n int) *mat.SymDense {
	const leastShift = 0.01
	return shownAsSymmetric(c, name, domain.InFloat64(c, name, n, n).Definite(leastShift))
}

func shownAsSymmetric(c *oracles.Case, name string, member arith.Matrix[float64]) *mat.SymDense {
	a := mat.NewSymDense(member.Rows, member.Data)
	c.ShowMatrix(name, a)
	return a
}

// Projector draws an n×n orthogonal projector of a rank.
func Projector(c *oracles.Case, name string, n, rank int) *mat.SymDense {
	return shownAsSymmetric(c, name, domain.InFloat64(c, name, n, n).Projector(rank))
}

// Stochastic draws an n×n matrix whose rows are probability vectors.
func Stochastic(c *oracles.Case, name string, n int) *mat.Dense {
	a := arith.Dense(domain.InFloat64(c, name, n, n).Stochastic())
	c.ShowMatrix(name, a)
	return a
}

// LowRank draws a rows×cols matrix of rank at most rank, as a product of two factors.
func LowRank(c *oracles.Case, name string, rows, cols, rank int) *mat.Dense {
	var a mat.Dense
	a.Mul(c.Matrix(name+".left", rows, rank), c.Matrix(name+".right", rank, cols))
	c.ShowMatrix(name, &a)
	return &a
}

// Orthogonal draws an n×n orthogonal matrix, as the Q of a factor's QR decomposition. It shrinks to the identity.
// A claim file builds its own from reflections, which are rational. Stored counterexamples name the factors of each.
func Orthogonal(c *oracles.Case, name string, n int) *mat.Dense {
	var (
		qr mat.QR
		q  mat.Dense
	)
	qr.Factorize(c.Matrix(name+".factor", n, n))
	qr.QTo(&q)
	c.ShowMatrix(name, &q)
	return &q
}

// FullRank draws a rows×cols matrix of full column rank: orthonormal columns times a triangle whose diagonal is clear of zero.
func FullRank(c *oracles.Case, name string, rows, cols int) *mat.Dense {
	triangle := c.Matrix(name+".triangle", cols, cols)
	for i := range cols {
		pivot := triangle.At(i, i)
		triangle.Set(i, i, pivot+math.Copysign(1, pivot))
	}
	var a mat.Dense
	a.Mul(Orthogonal(c, name+".basis", rows).Slice(0, rows, 0, cols), mat.NewTriDense(cols, mat.Upper, triangle.RawMatrix().Data))
	c.ShowMatrix(name, &a)
	return &a
}

// IllConditioned draws a positive definite matrix with a condition number of up to condition:
// a geometric, clustered or one-outlier spectrum, rotated.
func IllConditioned(c *oracles.Case, name string, n int, condition float64) *mat.SymDense {
	condition = c.LogReal(name+".condition", 1, condition)
	spectrum := c.Choice(name+".spectrum", "geometric", "clustered", "one outlier")
	root := Orthogonal(c, name+".basis", n)
	root.Apply(func(_, j int, x float64) float64 {
		position := float64(j) / float64(max(n-1, 1))
		switch spectrum {
		case "clustered":
			position = math.Round(position)
		case "one outlier":
			position = math.Floor(position)
		}
		return x * math.Pow(condition, -position/2)
	}, root)
	a := mat.NewSymDense(n, nil)
	a.SymOuterK(1, root)
	c.ShowMatrix(name, a)
	return a
}
