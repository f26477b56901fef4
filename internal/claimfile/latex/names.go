package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

var (
	fontEndings = map[string]string{"mathcal": "cal", "mathscr": "scr", "mathfrak": "frak", "mathbb": "bb"}
	// raisedMarks are the superscripts that may be part of a name, and loweredSigns the words for signs in a subscript.
	raisedMarks  = map[string]string{"*": "star", "′": "prime", "†": "dagger", "+": "plus", "-": "minus", "⊥": "perp", "∘": "circ"}
	loweredSigns = map[string]string{",": "", "*": "_star_", "+": "plus", "-": "minus", "×": "x", "•": "o", "·": "o", "∞": "inf", "′": "p", "|": "_", "∣": "_"}
	// variants are letters that one paper may tell apart, and another not.
	variants = strings.Fields("epsilon theta phi rho kappa")
)

// A name has at most so many letters in one of its parts, and so many marks in its superscript.
const longestName, mostMarks = 24, 4

// baseName is that of a symbol with its font and accents, and without its scripts.
func (it item) baseName() string {
	parts := []string{it.text}
	if ending := fontEndings[it.font]; ending != "" {
		parts = append(parts, ending)
	}
	return strings.Join(append(parts, it.accents...), "_")
}

// spell writes a subscript as part of a name, if it can be.
func spell(script items) (text string, ok bool) {
	if len(script) > longestName {
		return "", false
	}
	for _, it := range script {
		spelling, isSpelt := loweredSigns[it.text]
		switch {
		case it.isSymbol() || it.kind == digits:
			text += strings.ReplaceAll(it.baseName(), "_", "")
		case it.kind == prose:
			text += strings.NewReplacer(" ", "", ".", "", "-", "", ",", "").Replace(it.text)
		case it.kind == sign && isSpelt:
			text += spelling
		default:
			return "", false
		}
		inner, isSpelt := spell(slices.Concat(it.sub, it.sup))
		if text += inner; !isSpelt {
			return "", false
		}
	}
	return strings.Trim(strings.ReplaceAll(text, "__", "_"), "_"), isName("x" + text)
}

// marks returns the parts of a name that the start of a superscript may be, one for each of its items.
func marks(sup items) (parts []string) {
	for i, it := range sup[:min(len(sup), mostMarks)] {
		label, isSpelt := spell(it.inner)
		switch {
		case it.kind == sign && raisedMarks[it.text] != "" && (!it.is("+", "-", "∘") || i == len(sup)-1):
			parts = append(parts, raisedMarks[it.text])
		case it.kind == word && !it.isOperator():
			parts = append(parts, it.text)
		case it.opensWith("(", "[") && isSpelt && len(it.inner) == 1:
			parts = append(parts, label)
		default:
			return parts
		}
	}
	return parts
}

// A naming is one way to read a symbol with its scripts: a name, and the scripts that are left over.
type naming struct {
	name     string
	sub, sup items
	// spelling tells x_* from x^*, which have one name.
	spelling string
	// taken has what the name holds of the scripts.
	taken items
}

// namings lists the ways, the longest name first.
func (it item) namings() (all []naming) {
	raised := marks(it.sup)
	if pattern, indices := averaged(it.sub); indices != nil {
		all = append(all, naming{it.baseName() + "_" + pattern, indices, it.sup, it.baseName() + " " + pattern, nil})
	}
	for _, taken := range slices.Compact([]int{len(it.sub), min(len(it.sub), 1), 0}) {
		lowered, isSpelt := spell(it.sub[:taken])
		rest := it.sub[taken:]
		if taken > 0 && rest.first().is(",") {
			rest = rest[1:]
		}
		if !isSpelt || taken > 0 && rest.first().kind == sign && len(rest) > 0 {
			continue
		}
		for count := len(raised); count >= 0; count-- {
			name := strings.Join(slices.Concat([]string{it.baseName()}, raised[:count]), "_")
			spelling := name + " " + lowered
			if lowered != "" {
				name += "_" + lowered
			}
			all = append(all, naming{name, rest, it.sup[count:], spelling, slices.Concat(it.sub[:taken], it.sup[:count])})
		}
	}
	return all
}

// averaged reads the subscript of a mean over some indices, as in y_{i•k}. Its pattern is "ioi", and it keeps the other indices.
func averaged(sub items) (pattern string, indices items) {
	for _, it := range sub {
		switch {
		case it.is("•"):
			pattern += "o"
		case it.kind == letter:
			pattern, indices = pattern+"i", append(indices, it)
		case !it.is(","):
			return "", nil
		}
	}
	if len(indices) == len(pattern) {
		return "", nil
	}
	return pattern, indices
}

// powerEnding names the square or the inverse of a symbol, for a paper that declares σ² and has no σ.
func powerEnding(sup items) string {
	return map[string]string{"2": "_sq", "-1": "_inv"}[strings.ReplaceAll(sup.String(), " ", "")]
}

// declaredName is the name that a declaration gives to a symbol.
func (r *reader) declaredName(s items, at tex.Place) string {
	it := joinLetters(s).only()
	if !it.isSymbol() || it.doubled {
		tex.Fail(at, `write one symbol, such as \hat\beta_0`, "%s is not a name", brief(s))
	}
	whole := it.namings()[0]
	if ending := powerEnding(whole.sup); ending != "" {
		whole.name, whole.sup = whole.name+ending, nil
	}
	if len(whole.sub)+len(whole.sup) > 0 {
		tex.Fail(at, `write one symbol, such as \hat\beta_0`, "%s is not a name", brief(s))
	}
	return whole.name
}

// letterRun counts the Latin letters that follow one another with no space, as in RSS.
func letterRun(s items) (count int) {
	for count < min(len(s), longestName) && s[count].kind == letter && len(s[count].text) == 1 && s[count].accents == nil && s[count].font == s[0].font &&
		(count == 0 || s[count].gap == touching && !s[count-1].hasScripts()) {
		count++
	}
	return count
}

// joinLetters makes one word of such letters at the start of a list.
func joinLetters(s items) items { return joinFirst(s, letterRun(s)) }

func joinFirst(s items, count int) items {
	if count < 2 {
		return s
	}
	joined := s[count-1]
	joined.kind, joined.text, joined.at, joined.gap = word, "", s[0].at, s[0].gap
	for _, it := range s[:count] {
		joined.text += it.text
	}
	return slices.Concat(items{joined}, s[count:])
}

// withWord joins letters that are a declared name or a known function, where they are not a product of declared ones.
func (r *reader) withWord(s items) items {
	for count := letterRun(s); count > 1; count-- {
		joined := joinFirst(s[:count], count)[0]
		meaning, _ := r.find(joined)
		_, isGreek := tex.Letter(joined.text)
		if isGreek || meaning == nil && (!joined.isOperator() || !s[count:].first().isBracket()) {
			continue
		}
		isProduct := !s[:count].has(func(it item) bool {
			meaning, _ := r.find(it)
			return meaning == nil
		})
		if isProduct && meaning != nil {
			ambiguous(joined.at, `write \mathrm{`+joined.text+`} for the name, or put \, in the product`, inWords("the name "+joined.text), inWords("a product"))
		} else if !isProduct {
			return joinFirst(s, count)
		}
	}
	return s
}

// lookup returns the symbol with a name in any spelling, or nil.
func (r *reader) lookup(name string, at tex.Place) *symbol {
	found := r.scope.spelledLike(name)
	base, rest, _ := strings.Cut(name+"_", "_")
	if plain, isVariant := strings.CutPrefix(base, "var"); len(found) == 0 && slices.Contains(variants, plain) {
		if !isVariant {
			plain = "var" + plain
		}
		found = r.scope.spelledLike(strings.TrimSuffix(plain+"_"+rest, "_"))
	}
	if len(found) > 1 {
		ambiguous(at, "rename one of them", inWords(found[0].name), inWords(found[1].name))
	} else if len(found) == 0 {
		return nil
	}
	return found[0]
}

// find returns the declared symbol that an item starts with, or nil.
func (r *reader) find(it item) (*symbol, naming) {
	if !it.isSymbol() {
		return nil, naming{}
	}
	// A name cannot hold the variable of a loop: in a sum over n, a_n is an entry.
	namings := slices.DeleteFunc(it.namings(), func(n naming) bool { return r.moves(n.taken) })
	for _, n := range namings {
		if meaning := r.lookup(n.name, it.at); meaning != nil && (!meaning.isFunction || powerEnding(n.sup) != "_inv") {
			return meaning, n
		}
	}
	for _, n := range namings {
		if ending := powerEnding(n.sup); ending != "" {
			if meaning := r.lookup(n.name+ending, it.at); meaning != nil {
				n.sup = nil
				return meaning, n
			}
		}
	}
	return nil, naming{}
}

// moves reports whether a script has the variable of a loop in it.
func (r *reader) moves(script items) bool {
	return script.holds(func(it item) bool {
		if it.kind != letter || it.isUpright() {
			return false
		}
		found := r.scope.spelledLike(it.baseName())
		return len(found) > 0 && found[0].isBound && !slices.Contains(r.params, found[0])
	})
}

// use notes how a name was written. One that stands for two different symbols of the paper would make them equal.
func (r *reader) use(at tex.Place, what, spelling, shown string) {
	if earlier, used := r.spellings[what]; !used {
		r.spellings[what] = [2]string{spelling, shown}
	} else if earlier[0] != spelling {
		tex.Fail(at, "if they differ, declare each under a name of its own; if not, write them alike", "%s and %s would be read as the same", earlier[1], shown)
	}
}

// undeclared notes a symbol that no line declares, and returns how it is best read.
func (r *reader) undeclared(it item, isCalled bool) naming {
	namings := it.namings()
	best := namings[slices.IndexFunc(namings, func(n naming) bool {
		isSplit := len(n.sub) > 0 && n.taken.first().kind == letter
		return !r.moves(n.taken) && !isSplit && (!isCalled || !n.taken.has(func(it item) bool { return it.is("′") }))
	})]
	if isCalled && powerEnding(best.sup) == "_inv" {
		best.name, best.sup = best.name+"_inv", nil
	}
	r.miss(best.name, it.at)
	return best
}

func (r *reader) miss(name string, at tex.Place) {
	if !slices.ContainsFunc(r.missed, func(m missed) bool { return m.name == name }) {
		r.missed = append(r.missed, missed{name, at})
	}
}

// A missed symbol is one that a formula has and no line declares.
type missed struct {
	name string
	at   tex.Place
}
