package checker

import (
	"maps"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

// A signature says what a built-in function takes, and how a call is lowered.
type signature struct {
	// usage shows the arguments. Their letters give their kinds: see [checker.argument].
	usage string
	// optional is how many of the last arguments may be left out.
	optional int
	lower    func(name string, args []*Expr) *Expr
}

func toNumber(name string, args []*Expr) *Expr    { return call(name, scalar, args...) }
func toSameShape(name string, args []*Expr) *Expr { return call(name, args[0].Shape, args...) }

func singularValues(a *Expr) *Expr {
	return call("svdvals", Shape{sizeOf("min", a.Shape.Rows, a.Shape.Cols), one}, a)
}

func eigenvalues(a *Expr) *Expr { return call("eigvals", Shape{a.Shape.Rows, one}, a) }

func constantArray(value int64) func(string, []*Expr) *Expr {
	return func(_ string, args []*Expr) *Expr {
		return filled(Shape{args[0], append(args, one)[1]}, integer(value))
	}
}

func total(a *Expr) *Expr { return call("sum", scalar, a).linear(1) }

// functions lists every built-in function. Those with no lower have rules of their own, in [checker.builtin].
var functions = withEntrywise(map[string]signature{
	"I":     {"n", 0, func(_ string, args []*Expr) *Expr { return identityMatrix(args[0]) }},
	"zeros": {"n, m", 1, constantArray(0)},
	"ones":  {"n, m", 1, constantArray(1)},

	"inv": {"S", 0, toSameShape}, "expm": {"S", 0, toSameShape}, "logm": {"S", 0, toSameShape}, "sqrtm": {"S", 0, toSameShape},
	"det": {"S", 0, toNumber}, "logdet": {"S", 0, toNumber}, "rank": {"A", 0, toNumber}, "opnorm": {"A", 0, toNumber}, "fro": {"A", 0, toNumber},
	"tr":      {"S", 0, func(name string, args []*Expr) *Expr { return toNumber(name, args).linear(1) }},
	"pinv":    {"A", 0, func(name string, args []*Expr) *Expr { return call(name, transposed(args[0]).Shape, args[0]) }},
	"kron":    {"A, B", 0, func(_ string, args []*Expr) *Expr { return kronecker(args[0], args[1]) }},
	"eigvals": {"S", 0, func(_ string, args []*Expr) *Expr { return eigenvalues(args[0]) }},
	"eigmin":  {"S", 0, func(_ string, args []*Expr) *Expr { return call("min", scalar, eigenvalues(args[0])) }},
	"eigmax":  {"S", 0, func(_ string, args []*Expr) *Expr { return call("max", scalar, eigenvalues(args[0])) }},
	"svdvals": {"A", 0, func(_ string, args []*Expr) *Expr { return singularValues(args[0]) }},
	"nuclear": {"A", 0, func(_ string, args []*Expr) *Expr { return total(singularValues(args[0])) }},
	"diag": {"A", 0, func(_ string, args []*Expr) *Expr {
		shape := args[0].Shape
		if shape.vector() {
			return call("diagonal matrix", Shape{shape.length(), shape.length()}, args[0]).linear(1)
		}
		return call("diagonal", Shape{sizeOf("min", shape.Rows, shape.Cols), one}, args[0]).linear(1)
	}},
	"ispsd": {"S", 0, func(_ string, args []*Expr) *Expr { return definite(">=", args[0]) }},
	"ispd":  {"S", 0, func(_ string, args []*Expr) *Expr { return definite(">", args[0]) }},

	"sum":    {"A", 0, func(_ string, args []*Expr) *Expr { return total(args[0]) }},
	"mean":   {"A", 0, func(_ string, args []*Expr) *Expr { return entrywise("/", total(args[0]), args[0].Shape.length()) }},
	"prod":   {"A", 0, toNumber},
	"sort":   {"v", 0, toSameShape},
	"length": {"v", 0, func(_ string, args []*Expr) *Expr { return args[0].Shape.length() }},

	"binomial": {"a, b", 0, toNumber},
	"mod":      {"a, b", 0, toNumber},

	"gegenbauer": {"k, d, A", 0, func(name string, args []*Expr) *Expr { return call(name, args[2].Shape, args...) }},
	"harmonics":  {"k, d", 0, toNumber},
	"stieltjes":  {"psi, z", 0, toNumber},
	"dstieltjes": {"psi, z", 0, toNumber},

	"min": {}, "max": {}, "norm": {}, "dot": {}, "ifelse": {}, "kernel": {},
})

func withEntrywise(table map[string]signature) map[string]signature {
	for _, name := range arith.Entrywise {
		table[name] = signature{"A", 0, func(name string, args []*Expr) *Expr { return build(Entrywise, name, args[0].Shape, args[0]) }}
	}
	return table
}

func definite(relation string, a *Expr) *Expr {
	return truth(Relation, relation, call("leastform", scalar, filled(a.Shape, integer(0)), a), integer(0))
}

// Functions lists the built-in functions.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }
