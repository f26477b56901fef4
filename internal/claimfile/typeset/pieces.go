package typeset

import "strings"

// A level says how tightly a piece of TeX holds together, loosest first.
type level int

const (
	limit level = iota
	disjunction
	conjunction
	negation
	relation
	// reaching is an operator such as max, after which a reader cannot tell where its operand ends.
	reaching
	sum
	// slashed is a/b, and open a product that ends in a ∑. Neither can take a further factor.
	slashed
	open
	product
	// applied is log(x) or a fraction, which take no script without brackets.
	applied
	raised
	lowered
	atom
)

// A piece is the TeX of an expression.
type piece struct {
	tex string
	level
	// tall says that brackets around it should grow.
	tall bool
}

func symbol(tex string) piece { return piece{tex: tex, level: atom} }

// join fills each @ of a pattern with the next piece.
func join(l level, pattern string, parts ...piece) piece {
	whole := piece{level: l}
	var tex strings.Builder
	for _, part := range parts {
		before, after, _ := strings.Cut(pattern, "@")
		tex.WriteString(before + part.tex)
		pattern, whole.tall = after, whole.tall || part.tall
	}
	whole.tex = tex.String() + pattern
	return whole
}

func separated(separator string, parts []piece) piece {
	if len(parts) == 1 {
		return parts[0]
	}
	return join(limit, strings.TrimSuffix(strings.Repeat("@"+separator, len(parts)), separator), parts...)
}

// longestFence bounds the TeX within brackets that grow, since a line cannot break there.
const longestFence = 90

// between encloses a piece.
func (p piece) between(left, right string) piece {
	if p.tall && len(p.tex) <= longestFence {
		left, right = `\left`+left, `\right`+right
	}
	return join(atom, left+"@"+right, p)
}

func (p piece) bracketed() piece { return p.between("(", ")") }

// atLeast puts brackets around a piece that is looser than the level.
func (p piece) atLeast(l level) piece {
	if p.level < l {
		return p.bracketed()
	}
	return p
}

func (p piece) at(l level) piece {
	p.level = l
	return p
}

func (p piece) heightened() piece {
	p.tall = true
	return p
}

func (p piece) isSigned() bool { return strings.HasPrefix(p.tex, "-") || strings.HasPrefix(p.tex, "+") }

// following is [piece.atLeast] for a right operand, which also cannot start with a sign.
func (p piece) following(l level) piece {
	if p.isSigned() {
		return p.bracketed()
	}
	return p.atLeast(l)
}

func (p piece) power(exponent string) piece {
	return join(raised, "@^{"+exponent+"}", p.atLeast(lowered))
}

func (p piece) subscript(index string) piece {
	return join(lowered, "@_{"+index+"}", p.atLeast(atom))
}

// of applies a function's symbol to arguments.
func (p piece) of(args ...piece) piece {
	return join(applied, "@@", p, separated(", ", args).bracketed())
}

func operator(name string) piece {
	return symbol(`\operatorname{` + strings.ReplaceAll(name, "_", `\_`) + "}")
}
