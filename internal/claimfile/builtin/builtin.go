// Package builtin describes the functions, folds, domains and laws of the language, each in one entry: its types, its
// cost, its evaluation and its line in the manual.
//
// An entry is generic in the arithmetic. Its traits are not, and they are all that the checker reads.
package builtin

import (
	"reflect"
	"strings"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Kind says what an argument must be.
type Kind int

// The kinds.
const (
	Number           Kind = iota
	NumberOrInf           // inf is passed as Infinity
	NumberOrMinusInf      // and -inf as MinusInfinity
	Whole                 // a whole number
	Size                  // a positive one that is not random
	Matrix                // of any shape
	Square
	Vector
	Condition
	Tests    // conditions entry by entry: one Compare of arrays, or else an array of 1 and 0
	Callable // a function of one number, passed as a Lambda
)

// Infinity stands for inf among arguments, and MinusInfinity for -inf. Lowering takes them out.
var Infinity, MinusInfinity = new(*tree.One), new(*tree.One)

// A Parameter has the name by which the manual and the messages know it.
type Parameter struct {
	Name string
	Kind Kind
	// Reused says that lowering uses it twice, so that it is worth setting aside.
	Reused bool
}

// A Signature is what a built-in takes.
type Signature struct {
	// Name is as a user types it. It is empty for what has only a notation.
	Name       string
	Parameters []Parameter
	// Optional is how many of the last arguments may be left out. Variadic says that the last may be repeated.
	Optional int
	Variadic bool
	// Refuse, if not nil, looks at the arguments together, and returns nil if they will do.
	Refuse func(args []*tree.Expr) *Objection
	// Manual is what the manual says beside the usage, where that does not say it all.
	Manual string
}

// An Objection is a mistake in a call. In its suggestion, ARG stands for the text of the first argument.
type Objection struct {
	// Argument is the one at fault, counted from 1, or 0 for the whole call.
	Argument            int
	Message, Suggestion string
}

// Usage writes a call with all its parameters.
func (s Signature) Usage() string {
	if len(s.Parameters) == 0 {
		return s.Name
	}
	var names []string
	for _, p := range s.Parameters {
		names = append(names, p.Name)
	}
	if s.Variadic {
		names = append(names, "…")
	}
	return s.Name + "(" + strings.Join(names, ", ") + ")"
}

// of makes parameters of one kind.
func of(kind Kind, names ...string) (parameters []Parameter) {
	for _, name := range names {
		parameters = append(parameters, Parameter{Name: name, Kind: kind})
	}
	return parameters
}

// Tables are the entries for one arithmetic, each at its number.
type Tables[T any] struct {
	Functions []Function[T]
	Domains   []Domain[T]
	Laws      []Law[T]
}

var tables sync.Map // of each number type

// For returns the tables of the arithmetic of T, which never change.
func For[T any]() *Tables[T] {
	made, known := tables.Load(reflect.TypeFor[T]())
	if !known {
		made, _ = tables.LoadOrStore(reflect.TypeFor[T](), &Tables[T]{
			Functions: numbered(functions[T](), tree.NamedFunctions, func(f *Function[T]) *tree.Function { return &f.ID }),
			Domains:   numbered(domains[T](), tree.NamedDomains, func(d *Domain[T]) *tree.Domain { return &d.ID }),
			Laws:      numbered(laws[T](), tree.NamedLaws, func(l *Law[T]) *tree.Law { return &l.ID }),
		})
	}
	return made.(*Tables[T])
}

var traits = For[float64]()

// numbered puts each entry at its number, and gives the next free one to an entry that has none. Place 0 stays empty.
func numbered[Entry any, ID ~int](entries []Entry, named ID, id func(*Entry) *ID) []Entry {
	table := make([]Entry, named)
	for _, entry := range entries {
		if number := id(&entry); *number == 0 {
			*number = ID(len(table))
			table = append(table, entry)
		} else {
			table[*number] = entry
		}
	}
	return table
}

// byName collects the traits of the entries that a user can call.
func byName[Entry, Traits any](table []Entry, describe func(*Entry) (string, *Traits)) map[string]*Traits {
	named := map[string]*Traits{}
	for i := range table {
		if name, traits := describe(&table[i]); name != "" {
			named[name] = traits
		}
	}
	return named
}
