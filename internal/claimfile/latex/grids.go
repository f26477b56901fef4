package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// rows cuts the inside of an environment into rows of cells. An empty row is none.
func (s items) rows() (rows [][]items) {
	for _, row := range s.splitKind(newRow) {
		if row.has(func(it item) bool { return it.kind != newCell }) {
			rows = append(rows, row.splitKind(newCell))
		}
	}
	return rows
}

func matrixOf(at tex.Place, cells [][]*node) *node {
	n := &node{Kind: syntax.Matrix, At: syntax.Pos(at)}
	for _, row := range cells {
		n.Args = append(n.Args, &node{Kind: syntax.Row, At: row[0].Start(), Args: row})
	}
	return n
}

func (r *reader) grid(it item) *node {
	switch it.text {
	case "cases", "dcases":
		return r.cases(it.inner, it.at)
	case "vmatrix":
		return call(it.at, "det", r.matrix(it))
	case "matrix", "pmatrix", "bmatrix", "Bmatrix", "smallmatrix", "psmallmatrix", "bsmallmatrix", "array":
		return r.matrix(it)
	}
	r.refuse(it)
	return nil
}

func (r *reader) matrix(it item) *node {
	var cells [][]*node
	switch rows := it.inner.rows(); {
	case !it.inner.has(item.isDots):
	case len(rows) == 1:
		return postfix(it.at, r.dottedList(rows[0], it.at), "'")
	case !it.inner.has(func(it item) bool { return it.kind == newCell }):
		return r.dottedList(slices.Concat(rows...), it.at)
	}
	for _, row := range it.inner.rows() {
		if cells = append(cells, r.values(row, it.at)); len(row) != len(cells[0]) {
			tex.Fail(it.at, "write every entry", "the rows of this matrix are not equally long")
		}
	}
	if len(cells) == 0 {
		tex.Fail(it.at, "write its entries", "this matrix is empty")
	}
	n := matrixOf(it.at, cells)
	if !it.inner.holds(func(it item) bool { return it.kind == digits && it.text == "0" || it.isLetter("I") }) {
		return n
	}
	return opened(n, func(of typeOf) *node { return withBlocksSized(it.at, cells, of) })
}

// withBlocksSized gives each 0 and each bare I of a block matrix the size that its row and its column have.
func withBlocksSized(at tex.Place, cells [][]*node, of typeOf) *node {
	heights, widths := make([]*node, len(cells)), make([]*node, len(cells[0]))
	var identities [][2]int
	for i, row := range cells {
		for j, cell := range row {
			switch t, known := of(cell); {
			case !known:
				return nil
			case t.IsIdentity:
				identities = append(identities, [2]int{i, j})
			case cell.Kind != syntax.Number || cell.Text != "0":
				heights[i], widths[j] = orElse(heights[i], t.Rows), orElse(widths[j], t.Cols)
			}
		}
	}
	sized := make([][]*node, len(cells))
	for i := range cells {
		sized[i] = slices.Clone(cells[i])
	}
	for range 2 {
		for _, place := range identities {
			i, j := place[0], place[1]
			if heights[i], widths[j] = orElse(heights[i], widths[j]), orElse(widths[j], heights[i]); heights[i] == nil {
				continue
			}
			if sized[i][j] = call(at, "I", heights[i]); cells[i][j].Kind != syntax.Name {
				sized[i][j] = infix(at, cells[i][j], "*", sized[i][j])
			}
		}
	}
	for i, row := range cells {
		for j, cell := range row {
			if cell.Kind == syntax.Number && cell.Text == "0" && heights[i] != nil && widths[j] != nil && heights[i].Text+widths[j].Text != "11" {
				sized[i][j] = call(placeOf(cell), "zeros", heights[i], widths[j])
			}
		}
	}
	return matrixOf(at, sized)
}

var opposites = map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}

func areOpposite(a, b *node) bool {
	same := func(x, y *node) bool { return x.String() == y.String() && !x.IsComparison() }
	return a.IsComparison() && b.Is(opposites[a.Text]) && slices.EqualFunc(a.Args, b.Args, same)
}

func (it item) leadsToCondition() bool {
	return it.isPunctuation() || it.is(":") || it.kind == prose && slices.Contains([]string{"if", "for", "when"}, strings.ToLower(strings.Trim(it.text, ", ")))
}

// cases reads a list of values with their conditions. Where none of those holds, it has no value.
func (r *reader) cases(s items, at tex.Place) *node {
	if s.only().kind == grid {
		s = s[0].inner
	}
	var values, conditions []*node
	for _, row := range s.rows() {
		row = slices.DeleteFunc(row, func(cell items) bool { return len(cell) == 0 })
		value, condition := row[0], slices.Concat(row[1:]...)
		if from := slices.IndexFunc(value, func(it item) bool { return it.kind == prose || it.is(",") }); from >= 0 {
			value, condition = value[:from], slices.Concat(value[from:], condition)
		}
		for condition.first().leadsToCondition() {
			condition = condition[1:]
		}
		condition = condition.unpunctuated()
		if len(conditions) < len(values) {
			tex.Fail(value.first().at, "put that case last", "this case follows the one for all that is left")
		}
		values = append(values, r.expression(value.unpunctuated(), at))
		if words := strings.ToLower(strings.Trim(condition.String(), ".,; ")); slices.Contains([]string{"otherwise", "else", "elsewhere", "o.w", "o/w", "if not"}, words) {
			continue
		} else if !condition.isCondition() {
			tex.Fail(placeOf(values[len(values)-1]), `write a relation, or \text{otherwise}`, "cannot read the condition %q of this case", condition)
		}
		conditions = append(conditions, r.caseCondition(condition, at))
	}
	if len(values) == 0 {
		tex.Fail(at, "write them", "there are no cases here")
	}
	if len(conditions) == 2 && len(values) == 2 && areOpposite(conditions[0], conditions[1]) {
		conditions = conditions[:1]
	}
	n := values[len(values)-1]
	if len(conditions) == len(values) {
		n = infix(at, number(at, "0"), "/", number(at, "0"))
	}
	for i, condition := range slices.Backward(conditions) {
		n = call(at, "ifelse", condition, values[i], n)
	}
	return n
}

// caseCondition also reads k = 0, 1, …, n.
func (r *reader) caseCondition(s items, at tex.Place) *node {
	if sides := s.splitAt("="); len(sides) == 2 && s.has(item.isDots) {
		return r.membership(r.expression(sides[0], at), item{at: at}, sides[1])
	}
	return r.condition(s, at)
}
