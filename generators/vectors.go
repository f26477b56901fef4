package generators

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func vector(c *oracles.Case, name string, n int, build func(domain.Member[float64]) arith.Matrix[float64]) []float64 {
	member := domain.InFloat64(c, name, n, 1)
	member.IsList = true
	entries := build(member).Data
	c.Show(name, oracles.List(entries))
	return entries
}

// Simplex draws a probability vector of n entries, some of which may be zero.
func Simplex(c *oracles.Case, name string, n int) []float64 {
	return vector(c, name, n, domain.Member[float64].Stochastic)
}

// Ball draws a vector of n entries and of length at most 1.
func Ball(c *oracles.Case, name string, n int) []float64 {
	return vector(c, name, n, domain.Member[float64].Ball)
}

// Subset draws k different indices below n, in ascending order.
func Subset(c *oracles.Case, name string, n, k int) []int {
	indices := make([]int, k)
	for i, index := range vector(c, name, k, func(m domain.Member[float64]) arith.Matrix[float64] {
		return arith.Map(m.Subset(n), func(index float64) float64 { return index - 1 })
	}) {
		indices[i] = int(index)
	}
	return indices
}
