package builtin_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/asymptotic"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

func checked(lines string) (*tree.Claim, error) {
	parsed, report := syntax.Parse("test", []byte("claim c\n"+lines))
	claims := check.File(parsed, report)
	return claims[0], report.Err()
}

// valueIn evaluates the left side of a claim with no inputs.
func valueIn[T any](ar arith.Arithmetic[T], vocabulary machine.Vocabulary[T], claim *tree.Claim) (entries []float64) {
	for _, x := range eval.Compile(ar, vocabulary, claim, claim.Conclusions[0]).NewFrame(&domain.Inputs{Confirmable: true}).Start().Side(0).Data {
		entries = append(entries, ar.Float64(x))
	}
	return entries
}

// examples are arguments of each kind.
var examples = map[builtin.Kind][]string{
	builtin.Number: {"0.7", "2", "-1.3"}, builtin.NumberOrInf: {"3", "inf"}, builtin.Whole: {"3"}, builtin.Size: {"4"},
	builtin.Matrix: {"[0.4; 2.5]", "[0.4; 0.9]", "[2, 0.5; 0.5, 3]"}, builtin.Square: {"[2, 0.5; 0.5, 3]"}, builtin.Vector: {"[2.5; 0.4]"},
	builtin.Condition: {"1 < 2", "2 < 1"}, builtin.Callable: {"exp"}, builtin.Tests: {"[1; 2] > 1.5", "[1; 2] != 3"},
}

func argumentLists(examples map[builtin.Kind][]string, parameters []builtin.Parameter) (lists [][]string) {
	if len(parameters) == 0 {
		return [][]string{nil}
	}
	for _, rest := range argumentLists(examples, parameters[1:]) {
		for _, first := range examples[parameters[0].Kind] {
			lists = append(lists, slices.Concat([]string{first}, rest))
		}
	}
	return lists
}

func TestEachFunctionAgreesAcrossTheArithmetics(t *testing.T) {
	for name, function := range builtin.Functions {
		compared := 0
		for _, args := range argumentLists(examples, function.Parameters) {
			call := name + "(" + strings.Join(args, ", ") + ")"
			claim, err := checked("check " + call + " == 0")
			var rough []float64
			if err != nil || arith.Try(func() { rough = valueIn(arith.Double{}, machine.Numerics{}, claim) }) != nil {
				continue
			}
			compared++
			others := map[string][]float64{"forgiving": valueIn(arith.Forgiving{}, machine.Numerics{}, claim)}
			precise.Refine(&precise.Budget{Limit: time.Minute}, func(ar *precise.Arithmetic) bool {
				others["precise"] = valueIn(ar, machine.Textbook[precise.Number]{Algebra: arith.Over(ar)}, claim)
				return true
			})
			// Expansions take no spectra, and say so.
			beyond := arith.Try(func() {
				asymptotic.Refine(&precise.Budget{Limit: time.Minute}, func(ar *asymptotic.Arithmetic) {
					others["asymptotic"] = valueIn(ar, machine.Textbook[*asymptotic.Function]{Algebra: arith.Over(ar)}, claim)
				})
			})
			if beyond != nil && beyond.Cause != arith.Beyond {
				t.Errorf("%s has no expansion: %s", call, beyond.Reason)
			}
			for arithmetic, values := range others {
				if !floats.EqualApprox(values, rough, 1e-12) {
					t.Errorf("%s is %v in float64, and %v in the %s arithmetic", call, rough, values, arithmetic)
				}
			}
		}
		if compared == 0 {
			t.Errorf("%s has no value at any of the examples", name)
		}
	}
}

func TestEveryEntryIsWhole(t *testing.T) {
	tables := builtin.For[float64]()
	for id, f := range tables.Functions[1:] {
		ways := 0
		for _, has := range []bool{f.OfNumber != nil, f.OfNumbers != nil, f.Reduce != nil, f.Transform != nil, f.Combine != nil, f.General != nil} {
			if has {
				ways++
			}
		}
		if f.ID != tree.Function(id+1) || ways > 1 || ways == 0 && f.Lower == nil || (f.Name == "") != (f.Topic == "") {
			t.Errorf("function %d, %q, is missing, has %d evaluations, or has no place in the manual", id+1, f.Name, ways)
		}
	}
	for id, d := range tables.Domains[1:] {
		if d.ID == tree.Onward || d.ID == tree.Spectra {
			continue // to the user they are a..b and covariance
		}
		loops := d.Each != nil || d.ID == tree.Range
		if d.ID != tree.Domain(id+1) || d.Manual == "" || (d.Draw == nil) != d.OnlyInLoops || loops != (d.Members != nil) {
			t.Errorf("domain %d, %q, is missing or incomplete", id+1, d.Name)
		}
	}
	for _, l := range tables.Laws[1:] {
		if ofVectors := l.Vector != nil; ofVectors == (l.Number.Name != "") || ofVectors != (l.Transform != nil) || ofVectors != (l.Confine != nil) || l.Like != nil && !l.Vector.TwoMoments {
			t.Errorf("the law %s is incomplete", l.Name)
		}
	}
}

// The compiler takes shortcuts on the word of a function's marks.
func TestMarksOfEachEntrysFunctionsAreTrue(t *testing.T) {
	const step, steps = 1.0 / 64, 64 * 3
	m := &machine.Machine[float64]{Algebra: arith.Float64}
	for _, f := range builtin.For[float64]().Functions {
		for k := -steps; k <= steps && f.OfNumber != nil; k++ {
			_ = arith.Try(func() { // outside its domain nothing is claimed
				const hair = 1e-6
				x := float64(k) * step
				below, at, above := f.OfNumber(m, x-hair), f.OfNumber(m, x), f.OfNumber(m, x+hair)
				kink := math.Abs(above-2*at+below) > hair*(1+math.Abs(at))/10
				if f.Increasing && f.OfNumber(m, x+step) < at || f.Smooth && kink || f.Rounds && at != math.Round(at) {
					t.Errorf("%s belies a mark at %v", f.Name, x)
				}
			})
		}
	}
}

func TestLinearFunctionsAndFoldsAre(t *testing.T) {
	const a, b = "[2, 1; 5, 3]", "[-1, 4; 0, 7]"
	forms := map[string]string{}
	for name, f := range builtin.Functions {
		if f.Linear && f.Parameters[0].Kind == builtin.Vector {
			forms[name] = name + "((%s)[:, 1])"
		} else if f.Linear {
			forms[name] = name + "(%s)"
		}
	}
	for name, f := range builtin.Folds {
		if f.Linear {
			forms["loop "+name] = name + "((%s)[k, 1] for k in 1..2)"
		}
	}
	for name, form := range forms {
		claim, err := checked(fmt.Sprintf("check "+form+" - "+form+" - 2*"+form+" == 0", a+" + 2*"+b, a, b))
		if err != nil {
			t.Fatal(err)
		}
		if gap := valueIn(arith.Double{}, machine.Numerics{}, claim); floats.Norm(gap, 2) > 1e-12 {
			t.Errorf("%s is not linear: %v", name, gap)
		}
	}
}
