// Package compile turns the text of a claim file into claims for the judges of the catalogue.
package compile

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// File returns the claims of a file, or a [*syntax.Report] of all its mistakes.
func File(name string, text []byte) ([]oracles.Claim, error) {
	lines, report := syntax.Parse(name, text)
	checked := checker.Check(lines, report)
	if err := report.Err(); err != nil {
		return nil, err
	}
	var claims []oracles.Claim
	for _, source := range checked {
		for i, id := range source.IDs() {
			s := statement{source, source.Conclusions[i]}
			claim := oracles.Claim{
				ID: id, Title: source.Title, Statement: s.Text, Code: source.Code, Hypotheses: source.Hypotheses,
				File: name, Line: source.Line, Check: s.check(),
			}
			if source.ExpectRefuted {
				claim.Expect = oracles.Refuted
			}
			claims = append(claims, claim)
		}
	}
	return claims, nil
}

// A statement is one conclusion of a claim.
type statement struct {
	claim *checker.Claim
	*checker.Conclusion
}

func (s statement) check() oracles.Check {
	switch {
	case s.Form == checker.Limit:
		return s.limit()
	case s.Form == checker.LimitInLaw:
		return s.limitInLaw()
	case s.Form == checker.Rate:
		return s.rate()
	case s.Needs()&checker.Mean != 0:
		return s.sampled()
	}
	return s.exact()
}

var relations = map[string]oracles.Relation{
	"==": oracles.Equal, "<=": oracles.AtMost, "<": oracles.Below, ">=": oracles.AtLeast, ">": oracles.Above, "⪯": oracles.LoewnerAtMost,
	"O": oracles.BigO, "Omega": oracles.Omega, "Theta": oracles.Theta,
}

func (s statement) inDouble() *eval.Program[float64] {
	return eval.Compile(arith.Double{}, eval.Numerics{}, s.claim, s.Conclusion)
}

// inPrecise compiles for one evaluation, since that is how long a precise arithmetic lasts.
func (s statement) inPrecise(ar *precise.Arithmetic) *eval.Program[precise.Number] {
	return eval.Compile(ar, eval.Textbook[precise.Number]{Algebra: arith.Over(ar)}, s.claim, s.Conclusion)
}

// discardUndefined, when deferred, discards a case in which an expression has no value.
func discardUndefined(c *oracles.Case) {
	switch raised := recover().(type) {
	case nil:
	case arith.Undefined:
		c.Discard("undefined: " + raised.Reason)
	default:
		panic(raised)
	}
}

func finite(x float64) float64 {
	arith.Require(math.Abs(x) <= math.MaxFloat64, arith.Overflow)
	return x
}

func nanoseconds(count float64) time.Duration { return time.Duration(min(count, float64(time.Hour))) }
