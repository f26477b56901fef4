package syntax

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// One token decides every choice in this grammar. With no backtracking, parsing takes linear time and an error
// points at the first token that cannot be right.
var parser = sync.OnceValue(func() *participle.Parser[lineRule] {
	return participle.MustBuild[lineRule](participle.Lexer(definition()), participle.UseLookahead(0))
})

type lineRule struct {
	For    []bindingRule `parser:"  'for' @@ (',' @@)*"`
	Random *randomRule   `parser:"| 'random' @@"`
	Let    *letRule      `parser:"| 'let' @@"`
	Body   *exprRule     `parser:"| 'assume' @@"`
	Check  *checkRule    `parser:"| 'check' @@"`
	Word   *nameRule     `parser:"| ('grow' | 'expect') @@"`
}

type nameRule struct {
	Name lexer.Token `parser:"@(Name | Formula)"`
}

type targetRule struct {
	Name  nameRule   `parser:"@@"`
	Sizes []exprRule `parser:"('[' @@ (',' @@)* ']')?"`
}

type bindingRule struct {
	Targets []targetRule `parser:"@@ (',' @@)*"`
	Source  exprRule     `parser:"('in' | '=') @@"`
}

type randomRule struct {
	Targets []targetRule `parser:"@@ (',' @@)*"`
	Law     exprRule     `parser:"'~' @@"`
}

type letRule struct {
	Name    nameRule     `parser:"@@"`
	Params  []nameRule   `parser:"('(' @@ (',' @@)* ')')?"`
	Index   *exprRule    `parser:"('[' @@ ']')?"`
	Body    exprRule     `parser:"'=' @@"`
	Clauses []clauseRule `parser:"@@*"`
}

type checkRule struct {
	Statement exprRule    `parser:"@@"`
	With      *chanceRule `parser:"@@?"`
}

type chanceRule struct {
	Pos   lexer.Position
	Least *exprRule `parser:"'with' ('high' 'probability' | 'probability' ('at' 'least' | '>=')? @@)"`
}

// An exprRule is flat: precedence.go gives it its shape.
type exprRule struct {
	First operandRule `parser:"@@"`
	Rest  []infixRule `parser:"@@*"`
}

type infixRule struct {
	Op      lexer.Token `parser:"@('+' | '-' | '*' | '/' | '^' | '==' | '<=' | '>=' | '<' | '>' | '..' | ':' | '->' | '=' | '!=' | '.*' | './' | '.^' | '.+' | '.-' | '·' | '⊗' | '\\\\' | '⪯' | '⪰' | '≺' | '≻' | 'and' | 'or')"`
	Operand operandRule `parser:"@@"`
}

type operandRule struct {
	Prefixes []prefixRule `parser:"@@*"`
	Atom     atomRule     `parser:"@@"`
	Suffixes []suffixRule `parser:"@@*"`
}

type prefixRule struct {
	Op lexer.Token `parser:"@('-' | '+' | 'not' | '!')"`
}

type atomRule struct {
	Pos     lexer.Position
	Name    string     `parser:"  @Name"`
	Number  string     `parser:"| @Number"`
	Formula string     `parser:"| @Formula"`
	Group   *exprRule  `parser:"| '(' @@ ')'"`
	Rows    []listRule `parser:"| '[' @@ (';' @@)* ']'"`
	Set     []exprRule `parser:"| '{' @@ (',' @@)* '}'"`
	Whole   bool       `parser:"| @':'"`
}

type suffixRule struct {
	Pos   lexer.Position
	Op    string    `parser:"  @(\"'\" | '!')"`
	Power string    `parser:"| @Power"`
	Call  *listRule `parser:"| '(' @@ ')'"`
	Index *listRule `parser:"| '[' @@ ']'"`
}

type listRule struct {
	Items   []exprRule   `parser:"@@ (',' @@)*"`
	Given   []exprRule   `parser:"('|' @@ (',' @@)*)?"`
	Clauses []clauseRule `parser:"@@*"`
}

type clauseRule struct {
	For []bindingRule `parser:"  'for' @@ (',' @@)*"`
	If  *exprRule     `parser:"| 'if' @@"`
}
