package latex

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

type (
	node   = syntax.Node
	typeOf = func(*node) (syntax.Type, bool)
)

func number(at tex.Place, text string) *node {
	return &node{Kind: syntax.Number, At: syntax.Pos(at), Text: text}
}

func name(at tex.Place, text string) *node {
	return &node{Kind: syntax.Name, At: syntax.Pos(at), Text: text}
}

func builtinName(at tex.Place, text string) *node {
	n := name(at, text)
	n.Unshadowed = true
	return n
}

func applied(head *node, args ...*node) *node {
	return &node{Kind: syntax.Call, At: head.At, Args: slices.Insert(slices.Clone(args), 0, head)}
}

// call applies a built-in, whatever the user has defined.
func call(at tex.Place, function string, args ...*node) *node {
	return applied(builtinName(at, function), args...)
}

func loop(at tex.Place, fold string, body *node, clauses ...syntax.Clause) *node {
	n := call(at, fold, body)
	n.Clauses = clauses
	return n
}

func over(at tex.Place, variable string, source *node) syntax.Clause {
	return syntax.Clause{Targets: []syntax.Target{{At: syntax.Pos(at), Name: variable}}, Source: source}
}

func infix(at tex.Place, a *node, op string, b *node) *node {
	return syntax.Apply(syntax.Infix, syntax.Pos(at), op, a, b)
}

func prefix(at tex.Place, op string, a *node) *node {
	return syntax.Apply(syntax.Prefix, syntax.Pos(at), op, a)
}

func postfix(at tex.Place, a *node, op string) *node {
	return syntax.Apply(syntax.Postfix, syntax.Pos(at), op, a)
}

func index(at tex.Place, base *node, indices ...*node) *node {
	return syntax.Apply(syntax.Index, syntax.Pos(at), "", slices.Insert(slices.Clone(indices), 0, base)...)
}

func group(n *node) *node { return &node{Kind: syntax.Group, At: n.Start(), Args: []*node{n}} }

func ungrouped(n *node) *node {
	for n.Kind == syntax.Group && n.Open == nil {
		n = n.Args[0]
	}
	return n
}

func placeOf(n *node) tex.Place { return tex.Place(n.Start()) }

// byType returns notation that means what decide makes of the type of its subject. Until then it reads as usual,
// which must mention every name and bind no tighter than any other reading. Each reading is a node of its own.
func byType(subject, usual *node, decide func(syntax.Type) *node) *node {
	return opened(usual, func(of typeOf) *node {
		if t, known := of(subject); known {
			return decide(t)
		}
		return nil
	})
}

// opened is [byType] for any number of subjects. A decision may stop with [tex.Fail].
func opened(usual *node, decide func(typeOf) *node) *node {
	open := *usual
	open.Open = func(of typeOf) (meaning *node, mistake *syntax.Mistake) {
		if fault := tex.Try(func() { meaning = decide(of) }); fault != nil {
			return nil, &syntax.Mistake{At: syntax.Pos(fault.At), Message: fault.Message, Suggestion: fault.Suggestion}
		} else if meaning != nil && meaning.Open != nil {
			return group(meaning), nil
		} else if meaning != nil {
			return new(*meaning), nil
		}
		return nil, nil
	}
	return &open
}

func brief(text fmt.Stringer) string {
	const room = 90
	if runes := []rune(text.String()); len(runes) > room {
		return string(runes[:room/2]) + " … " + string(runes[len(runes)-room/2:])
	}
	return text.String()
}

// ambiguous refuses to choose.
func ambiguous(at tex.Place, suggestion string, one, other fmt.Stringer) {
	tex.Fail(at, suggestion, "this has two readings: %s or %s", brief(one), brief(other))
}

// inWords is a reading that has no formula.
type inWords string

func (w inWords) String() string { return string(w) }

const addBrackets = "add the brackets that say which"

// freeNames calls visit for each name that no loop within n binds. It enters a part only if enter, where that is not nil, agrees.
func freeNames(n *node, bound []string, enter func(*node) bool, visit func(string)) {
	if n == nil || enter != nil && !enter(n) {
		return
	}
	if n.Kind == syntax.Name && !n.Unshadowed && !slices.Contains(bound, n.Text) {
		visit(n.Text)
	}
	for _, clause := range n.Clauses {
		freeNames(clause.Source, bound, enter, visit)
		for _, target := range clause.Targets {
			bound = append(slices.Clip(bound), target.Name)
		}
	}
	for _, part := range slices.Concat(n.Args, n.Given) {
		freeNames(part, bound, enter, visit)
	}
}

func mentions(n *node, names ...string) (found bool) {
	freeNames(n, nil, nil, func(name string) { found = found || slices.Contains(names, name) })
	return found
}
