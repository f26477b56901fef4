package builtin_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// precisely hands the sides of a claim with no inputs to a test, at the first precision at which they have a value.
func precisely(claim *tree.Claim, test func(ar *precise.Arithmetic, left, right []precise.Number)) *arith.Undefined {
	return arith.Try(func() {
		precise.Refine(&precise.Budget{Limit: time.Minute}, func(ar *precise.Arithmetic) bool {
			f := eval.Compile(ar, machine.Textbook[precise.Number]{Algebra: arith.Over(ar)}, claim, claim.Conclusions[0]).NewFrame(&domain.Inputs{Confirmable: true}).Start()
			left, right := f.Side(0).Data, f.Side(1).Data
			ar.Truncated(left[0], precise.Number{}) // so that no tie calls for a second round
			test(ar, left, right)
			return true
		})
	})
}

// The reference must lie within the error that a value carries, and that error must be small.
func TestValuesAndTheirErrorsMatchMpmath(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/reference/calculus.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Values []struct {
			Expression, Value string
			Numerical         bool
		}
	}
	if err := json.Unmarshal(text, &reference); err != nil || len(reference.Values) == 0 {
		t.Fatal(len(reference.Values), err)
	}
	for _, row := range reference.Values {
		claim, err := checked("check (" + row.Expression + ") + 0 == 0")
		want, ok := new(big.Rat).SetString(row.Value)
		if err != nil || !ok {
			t.Fatal(row.Expression, err)
		}
		rounded, _ := want.Float64()
		inDouble, atHighPrecision := 1e-11, 1e-30
		if row.Numerical {
			inDouble, atHighPrecision = 1e-7, 1e-6
		}
		if got := valueIn(arith.Double{}, machine.Numerics{}, claim)[0]; !(math.Abs(got-rounded) <= inDouble*math.Abs(rounded)) {
			t.Errorf("%s is %v in float64, want %v", row.Expression, got, rounded)
		}
		if undefined := precisely(claim, func(ar *precise.Arithmetic, got, _ []precise.Number) {
			miss := math.Abs(ar.Float64(ar.Sub(ar.Midpoint(got[0]), ar.Midpoint(ar.Rational(want)))))
			if bound := ar.Error(got[0]); miss > bound+1e-68*math.Abs(rounded) || bound > atHighPrecision*math.Abs(rounded) {
				t.Errorf("%s is off by %.2g, and carries the error %.2g", row.Expression, miss, bound)
			}
		}); undefined != nil {
			t.Errorf("%s: %s", row.Expression, undefined.Reason)
		}
	}
}

// Every argument that can move is moved along a line, and the first two derivatives are held against central differences at 256 bits.
func TestEachDerivativeMatchesHighPrecisionDifferences(t *testing.T) {
	moving := map[builtin.Kind][]string{
		builtin.Number: {"0.7 + t", "-1.3 - t/3"}, builtin.NumberOrInf: {"3 + t"}, builtin.Vector: {"[2.5 + t; 0.4 - 2*t; 1.1]"},
		builtin.Square: {"[2 + t, 0.5 - t; 0.5 - t, 3 + t^2]", "[2 + t, 0.5 + 3*t; 0.5, 3]", "[2 + t, t; t, 2]", "[2, 1 + t; 0.2, 4 - t]"},
		builtin.Matrix: {"[0.4 + t; 0.9 - 2*t]", "[2 + t, 0.5; 0.3 - t, 3 + t^2; t, 1]"},
	}
	for kind, fixed := range examples {
		if moving[kind] == nil {
			moving[kind] = fixed[:1]
		}
	}
	calls := map[string][]string{"operators": {"(2 + t)^(1.5 - t)", "(1 + t)/(3 - t)^2", "[2 + t, t; t, 3]^(0.3 + t)", "[2 + t, 1; t, 3] \\ [1; t]"}}
	for name, function := range builtin.Functions {
		for _, args := range argumentLists(moving, function.Parameters) {
			calls[name] = append(calls[name], name+"("+strings.Join(args, ", ")+")")
		}
	}
	for name, list := range calls {
		compared := 0
		for _, call := range list {
			for _, formula := range []string{"diff(f, 0) == (f(h) - f(-h))/(2*h)", "diff(f, 0, 2) == (f(h) - 2*f(0) + f(-h))/h^2"} {
				claim, err := checked(fmt.Sprintf("let h = 1e-14\nlet f(t) = %s\ncheck %s", call, formula))
				if err != nil {
					continue
				}
				precisely(claim, func(ar *precise.Arithmetic, automatic, differences []precise.Number) {
					compared++
					if !slices.EqualFunc(automatic, differences, func(a, b precise.Number) bool {
						return math.Abs(ar.Float64(ar.Sub(ar.Midpoint(a), ar.Midpoint(b)))) < 1e-22*(1+math.Abs(ar.Float64(a)))
					}) {
						t.Errorf("%s: %s is false", call, formula)
					}
				})
			}
		}
		if compared == 0 {
			t.Errorf("%s has no derivative at any of the examples", name)
		}
	}
}
