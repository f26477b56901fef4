package external

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// Function returns the one of that name, or nil unless the code has exactly one.
func (c *Code) Function(name string) *Function {
	if c == nil || len(c.functions[name]) != 1 {
		return nil
	}
	return c.functions[name][0]
}

// Require fails unless the code has the function. Its error goes on from "the claim calls".
func (c *Code) Require(name string) error {
	const mostListed = 12
	switch {
	case c.Function(name) != nil:
		return nil
	case c == nil:
		return fmt.Errorf("%s, which is not bound to any code: give --python FILE.py or --program COMMAND, or in Go use claimfiles.Code", name)
	case len(c.functions[name]) > 1:
		return fmt.Errorf("%s, which is bound %d times: rename one", name, len(c.functions[name]))
	case slices.ContainsFunc(c.pools, func(p *pool) bool { return slices.Contains(p.greeting.Imported, name) }):
		return fmt.Errorf("%s, which is not bound: the Python file only imports it from a library, so wrap it in a def of your own", name)
	case len(c.functions) == 0:
		return fmt.Errorf("%s, which is not bound: the code has no functions", name)
	}
	names := slices.Sorted(maps.Keys(c.functions))
	if len(names) > mostListed {
		names = append(names[:mostListed], "…")
	}
	return fmt.Errorf("%s, which is not bound: the code has only %s", name, printable.Line(strings.Join(names, ", ")))
}
