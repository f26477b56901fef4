package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// scripts applies the subscript of an item, and then its superscript.
func (r *reader) scripts(base *node, it item) *node {
	return r.superscript(r.subscript(base, it.sub, it.at), it.sup, it.at)
}

func (it item) isTranspose() bool { return it.is("⊤", "′") || it.isLetter("T") && it.isUpright() }

func (it item) isWhole() bool { return it.is(":", "·", "•") }

// positivePart reads (x)_+.
func positivePart(at tex.Place, base *node) *node {
	n := call(at, "max", base, number(at, "0"))
	return byType(base, n, func(t syntax.Type) *node {
		if t.IsMatrix() {
			ambiguous(at, `write \max(A, 0), or \dagger for a pseudoinverse`, n, inWords("a function of the whole matrix"))
		}
		return n
	})
}

func (r *reader) subscript(base *node, sub items, at tex.Place) *node {
	switch {
	case len(sub) == 0:
		return base
	case sub.only().is("+"):
		return positivePart(at, base)
	case sub.only().opensWith("(") && len(sub[0].inner) == 1:
		ambiguous(at, `write \operatorname{sort}(x)_i, which ascends`, inWords("an entry"), inWords("an order statistic"))
	case sub.first().is("-"):
		tex.Fail(at, "define it with let", "cannot read the subscript %s", brief(sub))
	}
	parts := sub.splitAt(",")
	pair := sub.asPair()
	if len(sub) > 2 && !sub.has(func(it item) bool { return it.kind != letter }) { // y_{ijk}
		parts = slices.Collect(slices.Chunk(sub, 1))
	}
	if len(parts) > 1 || pair.has(item.isWhole) {
		if len(parts) == 1 {
			parts = []items{pair[:1], pair[1:]}
		}
		indices := r.indices(base, parts, at)
		n := index(at, base, indices...)
		return byType(base, n, func(t syntax.Type) *node {
			if t.Class == syntax.Terms {
				return index(at, index(at, base, indices[0]), indices[1:]...)
			}
			refuseIndex(base, sub, at, t.IsMatrix())
			return n
		})
	}
	n := index(at, base, r.indices(base, parts, at)...)
	var entry *node
	if pair != nil {
		entry = index(at, base, r.indices(base, []items{pair[:1], pair[1:]}, at)...)
	}
	return byType(base, n, func(t syntax.Type) *node {
		switch {
		case t.IsMatrix() && pair != nil:
			return entry
		case t.IsMatrix():
			ambiguous(at, "write A_{i,:} or A_{:,i}, or declare the symbol with its subscript", inWords("a row of "+brief(base)), inWords("a column"))
		case t.Class == syntax.Terms && pair != nil && pair[0].kind == letter:
			return index(at, index(at, base, entry.Args[1]), entry.Args[2])
		}
		refuseIndex(base, sub, at, t.Class != syntax.Scalar && pair.first().kind != letter)
		return n
	})
}

func refuseIndex(base *node, sub items, at tex.Place, fits bool) {
	if lowered, _ := spell(sub); !fits && base.Kind == syntax.Name {
		tex.Fail(at, "declare "+base.Text+"_"+lowered+", or give "+base.Text+" that many indices", "%s has no entry %s", base.Text, brief(sub))
	} else if !fits {
		tex.Fail(at, "take an entry of a vector or a matrix", "%s has no entry %s", brief(base), brief(sub))
	}
}

// asPair returns a subscript such as ij or 12 as two indices, if it can be.
func (s items) asPair() items {
	if two := s.only(); two.kind == digits && len(two.text) == 2 && two.text[0] != '.' {
		return items{{kind: digits, at: two.at, text: two.text[:1]}, {kind: digits, at: two.at, text: two.text[1:]}}
	}
	if len(s) != 2 || s.has(func(it item) bool {
		return it.kind != letter && it.kind != digits && !it.isWhole() && !it.opensWith("(")
	}) {
		return nil
	}
	return s
}

// indices reads some, and tells the variables of loops what they index.
func (r *reader) indices(base *node, parts []items, at tex.Place) (indices []*node) {
	for position, part := range parts {
		switch ends := part.splitAt(":"); {
		case part.only().isWhole():
			indices = append(indices, &node{Kind: syntax.Whole, At: syntax.Pos(at), Text: ":"})
		case len(ends) == 2:
			indices = append(indices, infix(at, r.expression(ends[0], at), "..", r.expression(ends[1], at)))
		default:
			indices = append(indices, r.expression(part, at))
		}
		if meaning, _ := r.find(part.only()); meaning != nil && meaning.isBound {
			meaning.indexes = append(meaning.indexes, indexing{base, position, len(parts)})
		}
	}
	return indices
}

func (r *reader) superscript(base *node, sup items, at tex.Place) *node {
	first, last := sup.first(), sup.last()
	if len(sup) == 0 {
		return base
	}
	r.spend(len(sup), at)
	rest := sup[:len(sup)-1]
	if rest.only().is("-") && (last.isTranspose() || last.isLetter("T")) {
		rest = items{rest[0], {kind: digits, at: at, text: "1"}} // A^{-T}
	}
	// In x^{aT} and x^{-T} the T may be a factor.
	mayTranspose := len(rest) == 0 || rest.last().opensWith("(", "[") && len(rest) == 1 || rest.String() == "-1" || rest.only().is("†")
	switch {
	case first.is("′") && len(sup) > 1:
		return r.superscript(r.superscript(base, sup[:1], at), sup[1:], at)
	case last.is("′"):
		return r.transposeOr(base, nil, at, func() {
			tex.Fail(at, "declare the name with _prime, or differentiate a function", "%s is a number, so the prime is no transpose", brief(base))
		})
	case last.isTranspose() && !last.hasScripts() && mayTranspose:
		r.spellings[topUsed] = [2]string{}
		return transposed(at, r.superscript(base, rest, at))
	case last.isLetter("T") && !last.hasScripts() && mayTranspose:
		return r.italicT(base, sup, rest, at)
	case sup.only().is("†"):
		return call(at, "pinv", base)
	case sup.only().is("+"):
		part := positivePart(at, base)
		return byType(base, call(at, "max", base, number(at, "0")), func(t syntax.Type) *node {
			if t.IsMatrix() {
				return call(at, "pinv", base)
			}
			return ungrouped(part)
		})
	case first.is("∘", "⊙") && len(sup) > 1:
		return infix(at, base, ".^", r.expression(sup[1:], at))
	case first.is("*") && base.Kind == syntax.Name:
		r.miss(base.Text+"_star", at)
		return r.superscript(base, sup[1:], at)
	case sup.only().opensWith("(", "[") && len(first.inner) == 1 && first.inner[0].kind != fraction && !first.hasScripts():
		return r.raisedIndex(base, first)
	}
	n := infix(at, base, "^", r.expression(sup, at))
	if powerEnding(sup) != "_inv" {
		return n
	}
	return byType(base, n, func(t syntax.Type) *node {
		if t.IsMatrix() {
			return call(at, "inv", base)
		}
		return n
	})
}

// topUsed is the key under which a claim notes that it writes transposes with another sign than an italic T.
const topUsed = "⊤"

// transposeOr reads a transpose, unless the base is a number. It is then a power if one is given.
func (r *reader) transposeOr(base, power *node, at tex.Place, refuse func()) *node {
	transposed := postfix(at, base, "'")
	usual := transposed
	if power != nil {
		usual = power
	}
	spellings := r.spellings
	return byType(base, usual, func(t syntax.Type) *node {
		_, hasOtherSign := spellings[topUsed]
		isTransposed := false
		base.Walk(func(part *node) { isTransposed = isTransposed || part.Kind == syntax.Postfix && part.Text == "'" })
		switch {
		case power != nil && (t.Class == syntax.Square && hasOtherSign || t.Class == syntax.Scalar && isTransposed && !hasOtherSign):
			ambiguous(at, `write \top for the transpose, or (T) for the power`, transposed, power)
		case t.Class != syntax.Scalar:
		case power != nil:
			return power
		case !isTransposed:
			refuse()
		}
		return transposed
	})
}

func (r *reader) italicT(base *node, sup, rest items, at tex.Place) *node {
	var power *node
	if meaning, _ := r.find(sup.last()); meaning != nil && (len(sup) == 1 || sup[0].is("-")) {
		power = infix(at, base, "^", r.expression(sup, at))
	}
	return r.transposeOr(r.superscript(base, rest, at), power, at, func() {
		tex.Fail(sup.last().at, `declare T, or write \top`, "%s is a number, so T is no transpose", brief(base))
	})
}

// raisedIndex reads y^{(i)}.
func (r *reader) raisedIndex(base *node, bracket item) *node {
	at := bracket.at
	entry := index(at, base, r.indices(base, []items{bracket.inner}, at)...)
	power := infix(at, base, "^", entry.Args[1])
	return byType(base, power, func(t syntax.Type) *node {
		switch {
		case t.Class == syntax.Vector || t.Class == syntax.Terms:
			return entry
		case bracket.inner[0].isLetter("T") || base.Kind != syntax.Name && t.Class == syntax.Scalar:
			return power
		}
		ambiguous(at, "drop the brackets of a power; declare a family as in for x[1..n] in vector(d)", power, inWords("member "+brief(entry.Args[1])+" of a family"))
		return nil
	})
}

// variable reads a declared value with what is left of its scripts.
func (r *reader) variable(meaning *symbol, n naming, at tex.Place) *node {
	base := name(at, meaning.name)
	switch first := n.sup.first(); {
	case meaning.list != nil:
		base = index(at, meaning.list, base)
	case meaning.isSet:
		tex.Fail(at, `use it after \in`, "%s is a set", meaning.name)
	case !meaning.hasTerms:
	case first.opensWith("(", "["):
		base, n.sup = index(at, base, r.indices(base, []items{first.inner}, at)...), n.sup[1:]
	case len(n.sub) == 0 && len(n.sup) > 0 && !slices.ContainsFunc(n.sup, item.isTranspose) && !first.is("*"):
		return index(at, base, r.indices(base, []items{n.sup}, at)...)
	}
	entry := r.subscript(base, n.sub, at)
	raised := r.superscript(entry, n.sup, at)
	isEntry := len(n.sub.splitAt(",")) == 2 || n.sub.asPair() != nil
	if !isEntry || len(n.sup) == 0 || n.sup.only().kind == digits || n.sub.has(item.isWhole) {
		return raised
	}
	return byType(base, group(raised), func(t syntax.Type) *node {
		if t.Class == syntax.Square {
			lowered, up := item{sub: n.sub}.String(), item{sup: n.sup}.String()
			ambiguous(at, addBrackets, inWords("("+meaning.name+lowered+")"+up), inWords("("+meaning.name+up+")"+lowered))
		}
		return group(raised)
	})
}
