package precise

import (
	"math"
	"math/big"
	"sync"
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

// lgamma is log|Γ(x)|: Stirling's series, after a shift that makes its remainder smaller than the last bit.
func (w width) lgamma(x *big.Float) *big.Float {
	one := w.of(1)
	if x.Sign() <= 0 {
		sine := w.sin(w.mul(widestPi(), x))
		return w.sub(w.log(w.quo(widestPi(), sine.Abs(sine))), w.lgamma(w.sub(one, x)))
	}
	product := one
	for enough := stirlingTerms / (math.Pi * math.E) * math.Exp2(float64(w)/(2*stirlingTerms)+1); approximate(x) < enough; {
		product, x = w.mul(product, x), w.add(x, one)
	}
	sum := w.sub(w.mul(w.sub(x, w.of(0.5)), w.log(x)), x)
	sum.Add(sum, w.log(w.quo(w.new().Sqrt(w.shift(widestPi(), 1)), product)))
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
