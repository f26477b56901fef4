package precise

import (
	"math"
	"math/big"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

const stirlingTerms = 100

// stirlingCoefficients are B₂ₖ/(2k(2k−1)), from the tangent numbers Tₖ: B₂ₖ = (−1)ᵏ⁻¹·2k·Tₖ/(4ᵏ(4ᵏ − 1)).
var stirlingCoefficients = sync.OnceValue(func() []*big.Rat {
	tangent := make([]*big.Int, stirlingTerms+1)
	for k := 1; k <= stirlingTerms; k++ {
		tangent[k] = new(big.Int).MulRange(1, int64(k-1))
	}
	for k := 2; k <= stirlingTerms; k++ {
		for j := k; j <= stirlingTerms; j++ {
			tangent[j].Mul(tangent[j], big.NewInt(int64(j-k+2)))
			tangent[j].Add(tangent[j], new(big.Int).Mul(tangent[j-1], big.NewInt(int64(j-k))))
		}
	}
	var coefficients []*big.Rat
	for k := 1; k <= stirlingTerms; k++ {
		power := new(big.Int).Lsh(big.NewInt(1), uint(2*k))
		denominator := new(big.Int).Mul(power, new(big.Int).Sub(power, big.NewInt(1)))
		denominator.Mul(denominator, big.NewInt(int64((2*k-1)*(2*(k%2)-1))))
		coefficients = append(coefficients, new(big.Rat).SetFrac(tangent[k], denominator))
	}
	return coefficients
})

// stirlingStart is the argument from which the remainder of Stirling's series is smaller than the last bit.
func (w width) stirlingStart(x *big.Float) float64 {
	const longestShift = 1 << 15
	start := stirlingTerms / (math.Pi * math.E) * math.Exp2(float64(w)/(2*stirlingTerms)+1)
	arith.Reach(start-approximate(x) < longestShift, arith.TooCostly)
	return start
}

// lgammaTerm is the kth derivative of log|Γ| over k!, from those of the same shift and series.
func (w width) lgammaTerm(x *big.Float, k int) *big.Float {
	inversePower := func(x *big.Float, k int) *big.Float {
		power := w.of(1)
		for range k {
			power.Quo(power, x)
		}
		return power
	}
	sum := w.new()
	for enough := w.stirlingStart(x) + float64(k); approximate(x) < enough; x = w.add(x, w.of(1)) {
		sum = w.add(sum, w.over(inversePower(x, k), k))
	}
	sum = w.add(sum, w.over(inversePower(x, k), 2*k))
	if k == 1 {
		sum = w.sub(sum, w.log(x))
	} else {
		sum = w.add(sum, w.over(inversePower(x, k-1), k*(k-1)))
	}
	power, square := inversePower(x, k+1), w.mul(x, x)
	for j, coefficient := range stirlingCoefficients() {
		choices := w.new().SetInt(new(big.Int).Binomial(int64(2*j+k), int64(k)))
		sum, power = w.add(sum, w.mul(w.mul(w.new().SetRat(coefficient), choices), power)), w.quo(power, square)
	}
	if k%2 == 1 {
		sum.Neg(sum)
	}
	return sum
}

// lgamma is log|Γ(x)|: Stirling's series, after a shift that makes its remainder smaller than the last bit.
func (w width) lgamma(x *big.Float) *big.Float {
	one := w.of(1)
	if x.Sign() <= 0 {
		sine := w.sin(w.mul(w.pi(), w.sub(x, w.new().SetInt(floor(w.add(x, w.of(0.5)))))))
		return w.sub(w.log(w.quo(w.pi(), sine.Abs(sine))), w.lgamma(w.sub(one, x)))
	}
	product := one
	for enough := w.stirlingStart(x); approximate(x) < enough; {
		product, x = w.mul(product, x), w.add(x, one)
	}
	sum := w.sub(w.mul(w.sub(x, w.of(0.5)), w.log(x)), x)
	sum.Add(sum, w.log(w.quo(w.new().Sqrt(w.shift(w.pi(), 1)), product)))
	power, square := x, w.mul(x, x)
	for _, coefficient := range stirlingCoefficients() {
		term := w.quo(w.new().SetRat(coefficient), power)
		if term.MantExp(nil) < -int(w) {
			break
		}
		sum, power = w.add(sum, term), w.mul(power, square)
	}
	return sum
}

func (w width) gamma(x *big.Float) *big.Float {
	value := w.exp(w.lgamma(x))
	if x.Sign() < 0 && floor(x).Bit(0) == 1 {
		value.Neg(value)
	}
	return value
}
