package typeset

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// isExpectation also goes by the name, in the body of a function that is never called and so never checked.
func (c *Claim) isExpectation(n *syntax.Node) bool {
	if meaning, checked := c.meanings[n]; checked {
		return meaning.Expectation
	}
	return expectations[strings.ToLower(n.Args[0].Text)] != "" && !c.declares(n.Args[0].Text) && n.Args[0].Text != "e" && n.Args[0].Text != "p"
}

var expectations = map[string]string{"e": `\mathbb{E}`, "p": `\mathbb{P}`, "pr": `\mathbb{P}`, "var": `\operatorname{Var}`, "cov": `\operatorname{Cov}`}

func (c *Claim) expectation(n *syntax.Node) piece {
	name := expectations[strings.ToLower(n.Args[0].Text)]
	inside, left, right := separated(", ", c.values(n.Args[1:])), "[", "]"
	if name == `\mathbb{P}` {
		inside, left, right = c.write(n.Args[1]), "(", ")"
	}
	if len(n.Given) > 0 {
		inside = join(limit, `@ \mid @`, inside, separated(", ", each(n.Given, c.write)))
	}
	return join(applied, name+"@", inside.between(left, right))
}

var orders = map[string]string{"O": "O", "𝒪": "O", "o": "o", "Omega": `\Omega`, "Ω": `\Omega`, "Theta": `\Theta`, "Θ": `\Theta`}

func (c *Claim) call(n *syntax.Node) piece {
	name, args := n.Args[0].Text, n.Args[1:]
	meaning, checked := c.meanings[n]
	isKnown := builtin.Functions[name] != nil || builtin.Folds[name] != nil || builtin.Derivatives[name] != nil
	switch {
	case c.isExpectation(n):
		return c.expectation(n)
	case !checked && orders[name] != "":
		return symbol(orders[name]).of(c.values(args)...)
	case !checked:
		// Nothing vouches for its arguments. It stands in a function that is never called, or in an argument that is never used.
		return c.argument(n.Args[0]).of(slices.Concat(each(args, c.argument), c.clauses(n.Clauses))...)
	case !isKnown || !meaning.Builtin:
		return c.name(name).of(each(args, c.argument)...).at(lowered)
	case len(n.Clauses) > 0:
		return c.loop(name, n)
	case builtin.Derivatives[name] != nil:
		return c.derivative(name, args)
	}
	if p, ok := c.notation(name, args); ok {
		return p
	}
	if function := builtin.Functions[name]; function != nil && function.Topic == builtin.EntryByEntry && slices.ContainsFunc(args, c.isMatrix) {
		c.gloss(math(operator(name).tex) + " acts entry by entry")
	}
	return operator(name).of(each(args, c.argument)...)
}

// argument writes a value, a condition or the name of a function.
func (c *Claim) argument(n *syntax.Node) piece {
	if n.Kind == syntax.Name && !c.declares(n.Text) && builtin.Functions[n.Text] != nil {
		return operator(n.Text)
	}
	return c.write(n)
}

// commands are the functions of a number for which TeX has a command.
var commands = map[string]string{
	"exp": `\exp`, "log": `\log`, "log2": `\log_{2}`, "log10": `\log_{10}`, "sin": `\sin`, "cos": `\cos`, "tan": `\tan`,
	"sinh": `\sinh`, "cosh": `\cosh`, "tanh": `\tanh`, "asin": `\arcsin`, "acos": `\arccos`, "atan": `\arctan`,
	"gamma": `\Gamma`, "normcdf": `\operatorname{\Phi}`, "zeta": `\operatorname{\zeta}`,
}

// notation writes a built-in that has one of its own. That of a number is never given to an array, where it may mean something else.
func (c *Claim) notation(name string, args []*syntax.Node) (p piece, ok bool) {
	first := func() piece { return c.value(args[0]) }
	norm := func() piece { return first().between(`\lVert `, `\rVert `).trimmed() }
	ofNumbers := !slices.ContainsFunc(args, func(arg *syntax.Node) bool { return !c.isNumber(arg) })
	switch {
	case ofNumbers && commands[name] != "" && !c.isTaken(commands[name]):
		if name == "normcdf" {
			c.gloss(`$\Phi$ is the standard normal distribution function`)
		}
		return symbol(commands[name]).of(first()), true
	case ofNumbers && name == "abs":
		return first().between(`\lvert `, `\rvert `).trimmed(), true
	case ofNumbers && name == "floor":
		return first().between(`\lfloor `, `\rfloor `).trimmed(), true
	case ofNumbers && name == "ceil":
		return first().between(`\lceil `, `\rceil `).trimmed(), true
	case ofNumbers && name == "sqrt":
		return join(applied, `\sqrt{@}`, first()), true
	case ofNumbers && name == "factorial":
		return join(applied, "@!", first().atLeast(lowered)), true
	case ofNumbers && name == "binomial":
		return join(atom, `\binom{`+c.script(args[0])+"}{"+c.script(args[1])+"}").heightened(), true
	case ofNumbers && len(args) > 1 && (name == "min" || name == "max"):
		return symbol(`\` + name).of(c.values(args)...), true
	}
	switch name {
	case "eigmax", "eigmin":
		sign := `\lambda_{\` + strings.TrimPrefix(name, "eig") + "}"
		return symbol(sign).of(first()), !c.isTaken(sign)
	case "det":
		return symbol(`\det`).of(first()), true
	case "inv":
		return first().power("-1"), true
	case "pinv":
		return c.pseudoinverse(args[0]), true
	case "dot":
		return c.innerProduct(args[0], args[1]), true
	case "kron":
		return c.binary(`\otimes`, args[0], args[1]), true
	case "norm":
		if len(args) > 1 {
			return norm().subscript(c.script(args[1])), true
		}
		return norm(), true
	case "fro", "opnorm", "nuclear":
		return norm().subscript(map[string]string{"fro": `\mathrm{F}`, "opnorm": `\mathrm{op}`, "nuclear": "*"}[name]), true
	case "I":
		return symbol("I").subscript(c.script(args[0])), !c.declares("I")
	case "ones", "zeros":
		digit := map[string]string{"ones": `\mathbf{1}`, "zeros": `\mathbf{0}`}[name]
		return symbol(digit).subscript(c.small(func() piece { return c.size(args...) }).tex), true
	case "ispsd":
		return join(relation, `@ \succeq 0`, first()), true
	case "ispd":
		return join(relation, `@ \succ 0`, first()), true
	case "ifelse":
		return c.cases(args), true
	}
	return piece{}, false
}

// size writes n, or n × m.
func (c *Claim) size(sizes ...*syntax.Node) piece {
	return separated(` \times `, each(sizes, func(n *syntax.Node) piece {
		if n.Is("..") { // x[1..n]
			n = n.Args[1]
		}
		if len(sizes) == 1 {
			return c.value(n)
		}
		return c.value(n).atLeast(product)
	}))
}

func (c *Claim) cases(args []*syntax.Node) piece {
	var rows []piece
	for {
		rows = append(rows, join(limit, `@ & \text{if } @`, c.value(args[1]), c.write(args[0])))
		rest := args[2]
		if rest.Kind != syntax.Call || rest.Args[0].Text != "ifelse" || c.declares("ifelse") {
			rows = append(rows, join(limit, `@ & \text{otherwise}`, c.value(rest)))
			return join(reaching, `\begin{cases} @ \end{cases}`, separated(` \\ `, rows)).heightened()
		}
		args = rest.Args[1:]
	}
}

func (c *Claim) derivative(name string, args []*syntax.Node) piece {
	_, isValue := c.meanings[args[0]]
	if args[0].Kind == syntax.Name && !isValue && args[0].Text != args[1].Text {
		return c.derivativeAt(name, args)
	}
	operand, variable := c.value(args[0]).atLeast(atom), c.value(args[1])
	var sign piece
	switch {
	case name == "grad":
		sign = symbol(`\nabla`).subscript(variable.tex)
	case name == "hessian":
		sign = symbol(`\nabla`).subscript(variable.tex).power("2")
	case name == "jacobian":
		return operator(name).of(c.values(args)...)
	case len(args) > 2:
		order := c.script(args[2])
		sign = join(applied, `\frac{@}{\partial @}`, symbol(`\partial`).power(order), variable.power(order)).heightened()
	default:
		sign = join(applied, `\frac{\partial}{\partial @}`, variable).heightened()
	}
	return join(open, "@ @", sign, operand)
}

// derivativeAt writes that of a function at a point.
func (c *Claim) derivativeAt(name string, args []*syntax.Node) piece {
	f, point := c.argument(args[0]), c.value(args[1])
	switch {
	case name == "grad":
		return join(applied, `\nabla @`, f.of(point))
	case name == "hessian":
		return join(applied, `\nabla^{2} @`, f.of(point))
	case name == "jacobian":
		return operator(name).of(f, point)
	case len(args) > 2:
		return f.power("(" + c.script(args[2]) + ")").of(point)
	}
	return join(raised, "@'", f.atLeast(lowered)).of(point)
}
