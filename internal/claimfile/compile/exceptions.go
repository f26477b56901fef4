package compile

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A formula that rounds or compares the size can misbehave on a thin set of sizes, which no rung would meet by chance:
// one residue in a thousand, the squares, the powers of two.

const (
	// longestPeriod bounds the residues that are all tried.
	longestPeriod = 5000
	// Exceptions are looked for above leastExceptional, where a neighbour is as good as the size itself, and only
	// while an evaluation takes less than cheapEvaluation.
	leastExceptional, cheapEvaluation = 10_000, 200 * time.Microsecond
)

// withExceptions has a third of the rungs take the highest value at the special sizes near them, and a third the lowest.
func (q *sequence) withExceptions(at func(size int) float64) func(size int) float64 {
	special := q.specialSizes(at)
	if special == nil {
		return at
	}
	return func(size int) float64 {
		y, direction := at(size), float64(size/7%3-1)
		if direction == 0 || size < leastExceptional || q.Cost(size) > cheapEvaluation {
			return y
		}
		for _, other := range special(size) {
			if leastExceptional <= other && other <= q.To {
				_ = arith.Try(func() { y = direction * max(direction*y, direction*at(other)) }) // an isolated size may have no value
			}
		}
		return y
	}
}

// specialSizes returns what lists those near a size, or nil for a formula with no jumps.
func (q *sequence) specialSizes(at func(size int) float64) func(size int) []int {
	var jumps, roots, logs bool
	q.walk(q.Left, func(e, _ *tree.Expr) {
		if e.Needs&tree.Size != 0 {
			jumps = jumps || e.Op == tree.Compare || builtin.FunctionOf(e).Jumps
			roots, logs = roots || e.Applies(tree.Sqrt, tree.Power), logs || builtin.FunctionOf(e).Logarithm
		}
	})
	if !jumps || q.To < 4*leastExceptional || q.Cost(2*leastExceptional) > cheapEvaluation {
		return nil
	}
	period, moduli := 1, q.wholeConstants()
	for _, m := range moduli {
		if multiple := period / gcd(period, m) * m; m <= longestPeriod && multiple <= longestPeriod {
			period = multiple
		}
	}
	residues := extremeResidues(period, at)
	return func(size int) (sizes []int) {
		for _, r := range residues {
			sizes = append(sizes, size-size%period+r-period)
		}
		x, beside := float64(size), func(n float64) { sizes = append(sizes, int(n)-1, int(n), int(n)+1) }
		for _, m := range moduli {
			if period%m != 0 {
				beside(float64(size - size%m))
			}
		}
		for k := 2.0; k <= 3 && roots; k++ {
			beside(math.Pow(math.Floor(math.Pow(x, 1/k)), k))
		}
		for _, base := range []float64{2, 3, 10} {
			if logs {
				beside(math.Pow(base, math.Floor(math.Log(x)/math.Log(base))))
			}
		}
		return sizes
	}
}

// wholeConstants returns the first few integers above 1 in the formula.
func (q *sequence) wholeConstants() (whole []int) {
	const most = 6
	for _, x := range q.constants(q.Left) {
		if 2 <= x && x <= math.MaxInt32 && x == math.Trunc(x) && len(whole) < most {
			whole = append(whole, int(x))
		}
	}
	return whole
}

// extremeResidues returns those at which one period has its least and its greatest value.
func extremeResidues(period int, at func(size int) float64) (residues [2]int) {
	start, least, greatest := (leastExceptional/period+1)*period, math.Inf(1), math.Inf(-1)
	for r := range period {
		_ = arith.Try(func() { // an isolated size may have no value
			y := at(start + r)
			if y < least {
				least, residues[0] = y, r
			}
			if y > greatest {
				greatest, residues[1] = y, r
			}
		})
	}
	return residues
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
