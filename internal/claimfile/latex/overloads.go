package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// Papers write p(x), p(y) and p(y | x) for three functions. Each may be defined so, and a call then picks one by its arguments.

// argumentsIn returns those of a declared function, with the commas and the bar between them. A semicolon or ‖ counts as a comma.
func argumentsIn(bracket item) (parts []items, separators string) {
	before, after, bar := bracket.inner.aroundBar()
	parts = before.splitAt(",", ";")
	separators = strings.Repeat(",", len(parts)-1)
	if bar != "" {
		given := after.splitAt(",", ";")
		parts, separators = append(parts, given...), separators+strings.NewReplacer("‖", ",", "∣", "|").Replace(bar)+strings.Repeat(",", len(given)-1)
	}
	return parts, separators
}

// firstOfItsLetter returns the function that has the name already under which another is being defined, or nil.
func (r *reader) firstOfItsLetter(d *definition) *symbol {
	if first := r.scope.named(d.letter); d.letter != "" && first != nil && first.params != nil {
		return first
	}
	return nil
}

// siblingName is p_y_given_x for p(y | x).
func siblingName(d *definition) string {
	name := d.letter + "_" + d.Params[0].Name
	for i, param := range d.Params[1:] {
		name += strings.NewReplacer(",", "_", "|", "_given_").Replace(d.separators[i:i+1]) + param.Name
	}
	return name
}

// relate tells the first function of a letter of a later one. One of a setting learns nothing from a claim.
func (r *reader) relate(function, first *symbol, separators string) {
	if function.separators = separators; first == nil {
		return
	}
	if !slices.Contains(r.scope.byKey[key(first.name)], first) {
		first = new(*first)
		r.scope.declare(first)
	}
	first.siblings = append(slices.Clip(first.siblings), function)
}

// overload returns the function that a call means.
func (r *reader) overload(first *symbol, args []items, separators string, bracket item) *symbol {
	shown := first.name + bracket.bare().String()
	keys := make([]string, len(args))
	for i, arg := range args {
		if arg.isVariable() {
			keys[i] = key(arg[0].namings()[0].name)
		}
	}
	switch {
	case first.isBuiltin:
		return first
	case first.isMissed:
		if earlier, used := r.spellings[first.name+"("]; used && earlier[0] != separators {
			r.miss(shown, bracket.at)
		} else {
			r.spellings[first.name+"("] = [2]string{separators}
		}
		return first
	case first.siblings == nil && !strings.Contains(first.separators, "|"):
		r.use(bracket.at, first.name+"(", separators, shown)
		if before, after, _ := bracket.inner.aroundBar(); strings.Contains(separators, "|") {
			sides := []string{before.String(), after.String()}
			r.use(bracket.at, first.name+"("+slices.Min(sides)+"|"+slices.Max(sides), sides[0], shown)
		}
		return first
	}
	all := append([]*symbol{first}, first.siblings...)
	var taken []string
	for _, f := range all {
		for _, param := range f.params {
			taken = append(taken, key(param))
		}
	}
	// An argument that is written as a parameter of any of them must stand in that one's place.
	fitting := slices.DeleteFunc(all, func(f *symbol) bool {
		return f.separators != separators && (f.separators != "" || strings.Contains(separators, "|")) ||
			len(keys) != len(f.params) || slices.ContainsFunc(keys, func(arg string) bool {
			own := slices.IndexFunc(f.params, func(param string) bool { return key(param) == arg })
			return slices.Contains(taken, arg) && (own < 0 || keys[own] != arg)
		})
	})
	if len(fitting) == 0 {
		tex.Fail(bracket.at, "define it as it is written, with let $"+shown+"$ = …", "no definition of %s fits %s", first.name, shown)
	} else if len(fitting) > 1 {
		ambiguous(bracket.at, "give each function a name of its own", inWords(fitting[0].name), inWords(fitting[1].name))
	}
	return fitting[0]
}
