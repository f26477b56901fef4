package precise

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

func TestFunctionsMatchMpmath(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/reference/elementary.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Values []struct {
			Function, Value string
			At              float64
		}
	}
	if err := json.Unmarshal(text, &reference); err != nil || len(reference.Values) == 0 {
		t.Fatal(len(reference.Values), err)
	}
	for _, row := range reference.Values {
		want, _, err := big.ParseFloat(row.Value, 10, 400, big.ToNearestEven)
		if err != nil {
			t.Fatal(err)
		}
		for bits, correct := range map[uint]int{256: 250, 1024: 325} { // the reference has 332
			ar := &Arithmetic{bits: bits, budget: &Budget{Limit: time.Minute}}
			got := ar.float(ar.Function(elementaryNamed[row.Function])(ar.Float(row.At)))
			if miss := new(big.Float).Sub(want, got); miss.Sign() != 0 && miss.MantExp(nil) > want.MantExp(nil)-correct {
				t.Errorf("%s(%g) at %d bits is off by %.3g", row.Function, row.At, bits, miss)
			}
		}
	}
}

func TestDecide(t *testing.T) {
	type algebra = *arith.Algebra[Number]
	tiny := func(al algebra, exponent int) Number { return al.Exp(al.Int(exponent)) }
	for _, test := range []struct {
		reason     string
		sides      func(al algebra) (left, right Number)
		arithmetic string // empty if left ≤ right must not be refuted
	}{
		{"rational sides are compared exactly", func(al algebra) (_, _ Number) {
			return al.Quo(al.One, al.Int(3)), al.Float(1.0 / 3)
		}, "exact rational"},
		{"an error of 1e-44 is real", func(al algebra) (_, _ Number) {
			return al.Add(al.Pi(), tiny(al, -100)), al.Pi()
		}, "256-bit"},
		{"noise against zero shrinks with the precision", func(al algebra) (_, _ Number) {
			return al.Abs(al.Sin(al.Pi())), al.Zero
		}, ""},
		{"a term that every precision absorbs is not lost", func(al algebra) (_, _ Number) {
			return al.Mul(al.Half, tiny(al, -5000)), al.Log(al.Add(al.One, tiny(al, -5000)))
		}, ""},
		{"a branch taken on noise is not trusted", func(al algebra) (_, _ Number) {
			return al.Abs(al.Int(al.Compare(al.Sin(al.Pi()), al.Zero))), al.Zero
		}, ""},
	} {
		var d Decision
		_ = arith.Try(func() { // too close to call is no refutation either
			d = Decide(&Budget{Limit: time.Minute}, func(ar *Arithmetic) Sides {
				left, right := test.sides(arith.Over(ar))
				return Sides{arith.Column([]Number{left}), arith.Column([]Number{right}), ar.Sub(left, right)}
			}, false, math.NaN())
		})
		if refuted := d.Excess > d.Error; refuted != (test.arithmetic != "") || refuted && d.Arithmetic != test.arithmetic {
			t.Errorf("%s: got %+v", test.reason, d)
		}
	}
}

// Bounds that lost a part of a bit at each step would take a long product for zero.
func TestALongProductKeepsItsDigits(t *testing.T) {
	mantissa, exponent, _ := Measure(&Budget{Limit: time.Minute}, func(ar *Arithmetic) Number {
		product := ar.Float(1)
		for range 5000 {
			product = ar.Quo(ar.Mul(product, ar.Pi()), ar.Float(4.125))
		}
		return product
	})
	if got, want := math.Log2(mantissa)+float64(exponent), 5000*math.Log2(math.Pi/4.125); math.Abs(got-want) > 1e-9 {
		t.Errorf("its binary logarithm is %v, want %v", got, want)
	}
}

// The reference is the same calculation with eight times the digits.
func TestTheErrorOfANumberCoversTheTruth(t *testing.T) {
	for seed := range uint64(300) {
		calculate := func(bits uint) (ar *Arithmetic, x Number) {
			ar, rng := &Arithmetic{bits: bits, budget: &Budget{Limit: time.Minute}}, rand.New(rand.NewPCG(seed, 0))
			numbers := []Number{ar.Pi(), ar.Float(rng.NormFloat64()), ar.Float(1e-9)}
			for range 24 {
				a, b := numbers[len(numbers)-1-rng.IntN(2)], numbers[rng.IntN(len(numbers))]
				x = []func(a, b Number) Number{ar.Add, ar.Sub, ar.Mul, func(a, b Number) Number { return ar.Quo(a, ar.Add(ar.Abs(b), ar.Float(0.01))) },
					func(a, _ Number) Number {
						return ar.Function([]arith.Elementary{arith.Sin, arith.Atan, arith.Tanh}[rng.IntN(3)])(a)
					}}[rng.IntN(5)](a, b)
				numbers = append(numbers, x)
			}
			return ar, x
		}
		coarse, x := calculate(128)
		fine, truth := calculate(1024)
		if miss := new(big.Float).Sub(coarse.float(x), fine.float(truth)); magnitude(miss)-2 > x.radius() && magnitude(miss) > truth.radius()+1 {
			t.Errorf("seed %d: off by %.3g, with an error of 2^%.1f", seed, miss, x.radius())
		}
	}
}

// elementaryNamed reads the names in the table of reference values.
var elementaryNamed = map[string]arith.Elementary{
	"exp": arith.Exp, "log": arith.Log, "sin": arith.Sin, "cos": arith.Cos, "atan": arith.Atan, "tanh": arith.Tanh,
	"erfc": arith.Erfc, "gamma": arith.Gamma, "lgamma": arith.LogGamma,
}
