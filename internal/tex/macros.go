package tex

import (
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A Macro is a command of the author's, or one end of an environment.
type Macro struct {
	// Name is that of the command, or `begin NAME` or `end NAME`.
	Name string
	Body []Token
	// Doubt, if not empty, says why it cannot be used.
	Doubt string

	// prefix must follow the name.
	prefix     []Token
	parameters []parameter
	// definer and rest stand before and after the name in its definition.
	definer, rest string
}

// A parameter is a star, an option with its default, or an argument that may run up to a delimiter.
type parameter struct {
	star, optional      bool
	fallback, delimiter []Token
}

// A Lookup returns the macro of a name, or nil.
type Lookup func(name string) *Macro

// Macros keeps every meaning that each name has had, so that a formula can be expanded later as it stood.
type Macros struct {
	history map[string][]meaning
	// Changes counts the meanings, and is the time at which the next one starts.
	Changes int
	groups  []group
}

type meaning struct {
	from  int
	macro *Macro
}

// A group undoes its definitions when it ends.
type group struct {
	name  string
	saved map[string]*Macro
}

// Find returns what a name means now.
func (m *Macros) Find(name string) *Macro {
	if meanings := m.history[name]; len(meanings) > 0 {
		return meanings[len(meanings)-1].macro
	}
	return nil
}

// Frozen returns a lookup that later definitions do not change.
func (m *Macros) Frozen() Lookup {
	now := m.Changes
	return func(name string) *Macro {
		meanings := m.history[name]
		if n := sort.Search(len(meanings), func(i int) bool { return meanings[i].from >= now }); n > 0 {
			return meanings[n-1].macro
		}
		return nil
	}
}

// Set defines a macro, up to the end of the innermost group unless it is global.
func (m *Macros) Set(macro *Macro, global bool) {
	for i := range m.groups {
		g := &m.groups[i]
		if _, saved := g.saved[macro.Name]; global {
			delete(g.saved, macro.Name)
		} else if !saved && i == len(m.groups)-1 {
			if g.saved == nil {
				g.saved = map[string]*Macro{}
			}
			g.saved[macro.Name] = m.Find(macro.Name)
		}
	}
	m.record(macro.Name, macro)
}

func (m *Macros) record(name string, macro *Macro) {
	if m.history == nil {
		m.history = map[string][]meaning{}
	}
	m.history[name] = append(m.history[name], meaning{m.Changes, macro})
	m.Changes++
}

// maxGroups is TeX's own limit.
const maxGroups = 255

// Enter starts a group: an environment, or "{".
func (m *Macros) Enter(name string) {
	if len(m.groups) < maxGroups {
		m.groups = append(m.groups, group{name: name})
	}
}

// Leave ends the innermost group of that name, and any that were left open within it. A brace ends no environment.
func (m *Macros) Leave(name string) {
	for i, g := range slices.Backward(m.groups) {
		if g.name == name {
			for _, ended := range slices.Backward(m.groups[i:]) {
				for name, macro := range ended.saved {
					m.record(name, macro)
				}
			}
			m.groups = m.groups[:i]
		}
		if g.name == name || name == "{" {
			return
		}
	}
}

// Hides reports whether the macro leaves out one of its arguments, as one for the authors' remarks does.
func (m *Macro) Hides() bool {
	body := Write(m.Body)
	for i, p := range m.parameters {
		if !p.star && !p.optional && !strings.Contains(body, "#"+strconv.Itoa(i+1)) {
			return true
		}
	}
	return false
}
