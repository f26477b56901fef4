package latex

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A symbol is what the lines above say of a name, as far as notation depends on it. Its shape is the checker's to find.
type symbol struct {
	name string
	// params is nil for a function of a class, whose arguments have no names.
	isFunction, isBuiltin, isMissed bool
	params                          []string
	// separators are those between its parameters, as in ",|". siblings are the functions that papers write with the same letter.
	separators string
	siblings   []*symbol
	// hasTerms marks a sequence or a family, and isSet a name for its domain.
	hasTerms, isSequence, isSet bool
	isRandom, isEvent, grows    bool
	// domain is that of an input, and sizes are those that its declaration mentions.
	domain *node
	sizes  []*node
	// reads has the symbols of its definition or its law, and chance those that it is random through.
	reads, chance []*symbol

	// A bound symbol is a loop's variable or a parameter. It may stand for an entry of a list, and be the index of some arrays.
	isBound bool
	list    *node
	indexes []indexing
}

// An indexing is a use of a bound symbol as an index.
type indexing struct {
	array           *node
	position, count int
}

// A scope has the names of a claim, or of its setting.
type scope struct {
	byKey map[string][]*symbol
	outer *scope
}

func newScope(outer *scope) *scope { return &scope{map[string][]*symbol{}, outer} }

func (s *scope) declare(meaning *symbol) {
	k := key(meaning.name)
	s.byKey[k] = append(slices.DeleteFunc(s.byKey[k], func(other *symbol) bool { return other.name == meaning.name }), meaning)
}

// spelledLike returns the symbols whose names differ from one only in spelling.
func (s *scope) spelledLike(name string) (found []*symbol) {
	for k := key(name); s != nil; s = s.outer {
		for _, meaning := range s.byKey[k] {
			if !slices.ContainsFunc(found, func(inner *symbol) bool { return inner.name == meaning.name || inner.isBound }) {
				found = append(found, meaning)
			}
		}
	}
	return found
}

// named returns the symbol of just that name, or nil.
func (s *scope) named(name string) *symbol {
	found := s.spelledLike(name)
	if i := slices.IndexFunc(found, func(meaning *symbol) bool { return meaning.name == name }); i >= 0 {
		return found[i]
	}
	return nil
}

var (
	// decorations are the parts of a name that are no subscript.
	decorations = strings.Fields("hat bar tilde dot ddot check breve underline star prime dagger plus minus cal scr frak bb sq inv")
	gluedEnding = regexp.MustCompile(`^(\pL+?)(hat|bar|tilde|star|\d+)(\d*)$`)
)

// key is the same for all spellings of a name: β̂₀, beta_hat_0, beta0_hat and betahat0.
func key(name string) string {
	if len(name) == 1 {
		return name
	}
	var plain strings.Builder
	for _, r := range norm.NFD.String(name) {
		switch {
		case combining[r] != "":
			plain.WriteString("_" + combining[r])
		case '₀' <= r && r <= '₉':
			plain.WriteString("_" + string('0'+r-'₀'))
		default:
			plain.WriteString(letterName(string(r)))
		}
	}
	parts := strings.Split(plain.String(), "_")
	if match := gluedEnding.FindStringSubmatch(parts[0]); match != nil {
		if _, isGreek := tex.Letter(match[1]); isGreek || len(match[1]) == 1 || match[2][0] <= '9' {
			parts = append(match[1:], parts[1:]...)
		}
	}
	var marks []string
	subscript := ""
	for _, part := range parts[1:] {
		if slices.Contains(decorations, part) {
			marks = append(marks, part)
		} else {
			subscript += part
		}
	}
	if slices.Sort(marks); marks == nil && subscript == "" {
		return parts[0]
	}
	return parts[0] + " " + strings.Join(marks, ",") + " " + subscript
}

// symbolsIn returns those that some expressions mention.
func (s *scope) symbolsIn(enter func(*node) bool, bound []string, nodes ...*node) (found []*symbol) {
	for _, n := range nodes {
		freeNames(n, bound, enter, func(name string) {
			if meaning := s.named(name); meaning != nil && !slices.Contains(found, meaning) {
				found = append(found, meaning)
			}
		})
	}
	return found
}

// closure adds to some symbols all that they are defined from.
func closure(symbols []*symbol) []*symbol {
	all, seen := slices.Clone(symbols), map[*symbol]bool{}
	for i := 0; i < len(all); i++ {
		for _, read := range all[i].reads {
			if !seen[read] {
				seen[read], all = true, append(all, read)
			}
		}
	}
	return all
}

func (s *scope) dependsOn(n *node, variable *symbol) bool {
	return slices.Contains(closure(s.symbolsIn(nil, nil, n)), variable)
}

func isExpectation(n *node) bool {
	return (n.Kind == syntax.Index || n.Kind == syntax.Call) && slices.Contains([]string{"E", "P", "Var", "Cov"}, n.Args[0].Text)
}

// chanceIn returns the random variables on which an expression depends, outside any mean.
func (s *scope) chanceIn(n *node, bound ...string) (variables []*symbol) {
	outsideMeans := func(part *node) bool {
		return !isExpectation(part) || len(part.Given) > 0 || !part.Args[0].Unshadowed && s.named(part.Args[0].Text) != nil
	}
	for _, meaning := range s.symbolsIn(outsideMeans, bound, n) {
		for _, variable := range meaning.chance {
			if !slices.Contains(variables, variable) {
				variables = append(variables, variable)
			}
		}
	}
	return variables
}

// learn adds what a line declares. Its formulas have been read.
func (s *scope) learn(line syntax.Line) {
	switch line.Keyword {
	case "let":
		s.learnDefinition(line)
	case "grow", syntax.External:
		s.declare(&symbol{name: line.Name.Name, grows: line.Keyword == "grow", sizes: lengths(line.Name.Sizes)})
	case "for", "random", syntax.Exists:
		for _, clause := range line.Clauses {
			for _, target := range clause.Targets {
				s.declare(s.variable(target, clause.Source, line.Keyword == "random"))
			}
		}
	}
}

func (s *scope) learnDefinition(line syntax.Line) {
	meaning := &symbol{name: line.Name.Name, isFunction: line.Params != nil, hasTerms: line.Name.Sizes != nil, isSequence: line.Name.Sizes != nil}
	if earlier := s.named(meaning.name); earlier != nil && earlier.hasTerms && meaning.hasTerms {
		meaning.reads, meaning.chance = []*symbol{earlier}, earlier.chance
	}
	body := ungrouped(line.Body)
	meaning.isEvent = body.IsComparison() || body.Is("and") || body.Is("or")
	for _, param := range line.Params {
		meaning.params = append(meaning.params, param.Name)
	}
	whole := &node{Kind: syntax.Row, Args: []*node{line.Body}, Clauses: line.Clauses}
	meaning.reads = append(meaning.reads, s.symbolsIn(nil, meaning.params, whole)...)
	if line.Params == nil && line.Clauses == nil {
		meaning.sizes = sizesIn(line.Body, nil)
	}
	meaning.chance = slices.Concat(meaning.chance, s.chanceIn(whole, meaning.params...))
	s.declare(meaning)
}

func (s *scope) variable(target syntax.Target, source *node, isRandom bool) *symbol {
	meaning := &symbol{name: target.Name, isRandom: isRandom, sizes: lengths(target.Sizes)}
	if isRandom {
		meaning.reads, meaning.chance = s.symbolsIn(nil, nil, source), append(s.chanceIn(source), meaning)
		return meaning
	}
	domain := builtin.Domains[sourceName(source)]
	switch {
	case slices.Contains(classesOfFunctions, sourceName(source)):
		meaning.isFunction = true
	case domain != nil && domain.Shape != nil:
		meaning.hasTerms = len(target.Sizes) > 0
		for i, parameter := range domain.Parameters {
			if parameter.Kind == builtin.Size && i+1 < len(source.Args) {
				meaning.sizes = append(meaning.sizes, source.Args[i+1])
			}
		}
	}
	if len(target.Sizes) == 0 {
		meaning.domain = source
	}
	return meaning
}

var classesOfFunctions = strings.Fields("convex concave smooth lipschitz holder increasing kernels")

// sourceName returns that of a domain or a law, in lower case.
func sourceName(n *node) string {
	if n.Kind == syntax.Call {
		n = n.Args[0]
	}
	if n.Kind != syntax.Name {
		return ""
	}
	return strings.ToLower(n.Text)
}

func lengths(sizes []*node) (plain []*node) {
	for _, size := range sizes {
		if size.Is("..") {
			size = size.Args[1]
		}
		plain = append(plain, size)
	}
	return plain
}

func (s *symbol) isWhole() bool { return s != nil && (s.grows || s.domain != nil && s.domain.Is("..")) }

// bind brings variables into scope. It returns them, and what ends their scope.
func (r *reader) bind(names ...string) (bound []*symbol, unbind func()) {
	outer := r.scope
	r.scope = newScope(outer)
	for _, name := range names {
		meaning := &symbol{name: name, isBound: true}
		if shadowed := outer.spelledLike(name); len(shadowed) > 0 {
			meaning.name = cmp.Or(outer.named(name), shadowed[0]).name
		}
		r.scope.declare(meaning)
		bound = append(bound, meaning)
	}
	return bound, func() { r.scope = outer }
}

// refuseCapture stops where a loop seems to move a value that was defined from a variable of the same name. It would not.
func (r *reader) refuseCapture(at tex.Place, body *node, variable *symbol) {
	outer := r.scope.outer.named(variable.name)
	for _, meaning := range r.scope.symbolsIn(nil, nil, body) {
		// In a minimum over β, data that were drawn from the true β stay as they are.
		isData := meaning.chance != nil && mentions(body, variable.name)
		if outer != nil && !isData && slices.Contains(closure(meaning.reads), outer) {
			tex.Fail(at, "make "+meaning.name+" a function of "+variable.name, "%s is defined from the %s of the lines above, which this does not move", meaning.name, variable.name)
		}
	}
}
