// Package compile turns the text of a claim file into claims for the judges of the catalogue.
package compile

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/shortcut"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// File returns the claims of a file, or a [*syntax.Report] of all its mistakes.
func File(name string, text []byte) ([]oracles.Claim, error) { return FileCalling(name, text, nil) }

// FileCalling is [File] with the code that external lines call, which may be nil.
func FileCalling(name string, text []byte, code *external.Code) ([]oracles.Claim, error) {
	lines, report, err := linesOf(name, text)
	if err != nil {
		return nil, err
	}
	markRandom(lines, code)
	paper, checked := check.Paper(lines, report)
	for i, sound := 0, report.Err() == nil; sound && i < len(checked); i++ {
		probe(checked[i].Claim, report)
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	var audited *oracles.Paper
	if paper.Title != "" || paper.Note != "" {
		audited = &oracles.Paper{Title: paper.Title, Note: paper.Note}
	}
	var claims []oracles.Claim
	for _, source := range checked {
		bind(source.Claim, code)
		typesetter := source.Typesetter()
		for i, id := range source.IDs() {
			s := newStatement(source.Claim, source.Conclusions[i])
			typeset := typesetter.Statement(s.Conclusion, source.Text(s.Conclusion))
			claim := oracles.Claim{
				ID: id, Title: source.Title, Statement: s.Text, Code: source.Code, Hypotheses: source.Hypotheses,
				Reading: &typeset.Reading, Quantity: typeset.Quantity, Paper: audited,
				Where: source.Part.Where, Note: source.Part.Note, Uses: source.Part.Uses, Corrects: source.Part.Corrects,
				File: cmp.Or(source.At.File, name), Line: source.At.Line, Check: s.calling(s.check(), code).Resolving(source.Resolve),
			}
			if s.Step {
				claim.File, claim.Line, claim.Column = cmp.Or(s.At.File, name), s.At.Line, s.At.Column
			}
			if source.ExpectRefuted {
				claim.Expect = oracles.Refuted
			}
			claims = append(claims, claim)
		}
	}
	markErrata(claims)
	return claims, nil
}

// A statement is one conclusion of a claim.
type statement struct {
	// claim has only the steps of whole that the conclusion needs.
	claim, whole *tree.Claim
	*tree.Conclusion
}

func newStatement(claim *tree.Claim, conclusion *tree.Conclusion) statement {
	return statement{claim.For(conclusion), claim, conclusion}
}

func (s statement) check() oracles.Check {
	if len(s.claim.ConstantsOf(s.Conclusion)) > 0 {
		return s.exists()
	}
	// The means were chosen before a range with no end was cut short, or for the judge of a constant.
	if s.Sampled != nil && s.Form == tree.Comparison && cost.Within(s.claim, 1, 0).Work(s.Conclusion).Computing > 16*check.MaxComputing {
		s = newStatement(s.whole, s.Sampled)
	}
	if s.hasMembers() {
		return s.overMembers()
	}
	return s.byForm()
}

func (s statement) byForm() oracles.Check {
	switch {
	case s.Form == tree.Limit:
		return s.limit()
	case s.Form == tree.LimitInLaw:
		return s.limitInLaw()
	case s.Form == tree.Rate:
		return s.rate()
	case s.Needs()&tree.Mean != 0:
		return s.sampled()
	}
	return s.exact()
}

// isOpen reports whether a range stands for one with no end.
func (s statement) isOpen() bool {
	return slices.ContainsFunc(s.claim.Steps, func(step *tree.Step) bool { return step.Source.Capped })
}

// contains reports whether any part of the statement, or of a step that leads to it, is one that is looked for.
func (s statement) contains(sought func(*tree.Expr) bool) bool {
	return s.claim.Contains(s.Conclusion, sought)
}

// accuracy is the relative error of the statement's quadratures, series, roots and optima, and 0 if it has none.
func (s statement) accuracy() (worst float64) {
	s.contains(func(e *tree.Expr) bool {
		switch {
		case e.Op == tree.Optimum && builtin.DomainOf(e.Clauses[0].Source).Members != nil:
		case e.Op == tree.Computed && builtin.Densities(e) > 1, nests(e) && !e.Search.Argument:
			worst = max(worst, eval.Accuracy)
		case e.Op == tree.Optimum && e.Search.Argument:
			worst = max(worst, 4*eval.Accuracy)
		case e.Op == tree.Computed || e.Op.IsNumerical() && e.Op != tree.Root:
			worst = max(worst, eval.Accuracy/100)
		case e.Op == tree.Root:
			worst = max(worst, eval.Accuracy/1e4)
		}
		return false
	})
	return worst
}

func (s statement) isNumerical() bool {
	return s.contains(func(e *tree.Expr) bool { return e.Op.IsNumerical() })
}

func nests(e *tree.Expr) bool {
	return e.Op.IsNumerical() && e.Args[0].Contains(func(part *tree.Expr) bool { return part.Op == tree.Integral || part.Op == tree.Series })
}

func (s statement) inDouble() *eval.Program[float64] {
	return eval.Compile(arith.Double{}, machine.Numerics{}, s.claim, s.Conclusion)
}

// forDraws compiles for random draws, which no higher precision will look at again.
func (s statement) forDraws() *eval.Program[float64] {
	return eval.Compile(arith.Forgiving{}, machine.Numerics{}, s.claim, s.Conclusion)
}

// quick returns the statement with shortcuts, which only [statement.forDraws] can compile.
func (s statement) quick() statement {
	s.claim, s.Conclusion = shortcut.Rewrite(s.claim, s.Conclusion)
	return s
}

// margins compiles those of the statement's events.
func (s statement) margins(program *eval.Program[float64]) []func(*eval.Frame[float64]) float64 {
	if s.Form != tree.Comparison && s.Form != tree.Limit {
		return nil
	}
	return tree.Map(s.events(), program.Margin)
}

// compileIn compiles for one evaluation, since that is how long any arithmetic but float64 lasts.
func compileIn[T any](s statement, ar arith.Arithmetic[T]) *eval.Program[T] {
	return eval.Compile(ar, machine.Textbook[T]{Algebra: arith.Over(ar)}, s.claim, s.Conclusion)
}

func finite(x float64) float64 {
	arith.Reach(math.Abs(x) <= math.MaxFloat64, arith.Overflow)
	return x
}

func nanoseconds(count float64) time.Duration { return time.Duration(min(count, float64(time.Hour))) }
