package syntax

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// Decode reads text, no further than it takes to see that it is longer than a limit.
func Decode(r io.Reader, limit int64) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), limit+1))
	return string(text), err
}

// PlainLineEndings ends every line with a line feed.
func PlainLineEndings(text string) string { return lineEndings.Replace(text) }

// Parse reads a file line by line, so that a mistake in one line hides none in another.
func Parse(file string, data []byte) ([]Line, *Report) {
	report, start := &Report{File: file}, Pos{Line: 1, Column: 1}
	if len(data) > MaxFileBytes {
		report.Add(start, fmt.Sprintf("the file is larger than %d bytes", MaxFileBytes), "split it into several claim files")
		return nil, report
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil || strings.Contains(text, "\x00") {
		report.Add(start, "this is not a text file", "save it as plain text, in UTF-8")
		return nil, report
	}
	text = PlainLineEndings(text)
	report.lines = map[string][]string{"": strings.Split(text, "\n")}
	tokens, err := tokenize(text)
	if err != nil {
		report.Add(start, err.Error(), "save the file as plain text, in UTF-8")
		return nil, report
	}
	if len(tokens) > 0 && !slices.ContainsFunc(tokens, startsStatement) && slices.ContainsFunc(tokens[1:], func(t token) bool { return t.startsLine }) {
		report.Add(tokens[0].at(), "this is not a claim file: no line starts with claim or check", "start a claim with: claim NAME")
		return nil, report
	}
	return parseLines(text, tokens, report), report
}

func parseLines(text string, tokens []token, report *Report) (lines []Line) {
	for len(tokens) > 0 && !report.Full() {
		line, end, mistake := parseNext(text, tokens)
		if mistake != nil {
			report.Add(mistake.At, mistake.Message, mistake.Suggestion)
			line.Broken, line.Mentions = true, names(tokens[:end])
		}
		lines, tokens = append(lines, line), tokens[end:]
	}
	return lines
}

// parseNext reads the first logical line, and says how many tokens it took.
func parseNext(text string, tokens []token) (line Line, end int, mistake *Mistake) {
	if startsPaperLine(tokens) {
		end = paperLineEnd(tokens)
		line, mistake = parsePaperLine(text, tokens[:end])
	} else {
		end = nextLine(tokens)
		line, mistake = parseLine(tokens[:end])
	}
	return line, end, mistake
}

func startsStatement(t token) bool { return t.class == "Header" || t.startsLine && t.isAny("check") }

func names(tokens []token) []string {
	var out []string
	for _, t := range tokens {
		if t.class == "Name" || t.class == "Formula" {
			out = append(out, t.Value)
		}
	}
	return out
}

func parseLine(tokens []token) (Line, *Mistake) {
	first := tokens[0]
	if first.class == "Header" {
		return parseHeader(first)
	}
	line := Line{At: first.at()}
	if mistake := controlCharacter(tokens); mistake != nil {
		return line, mistake
	}
	if strings.EqualFold(first.Value, resolve) && (len(tokens) == 1 || !tokens[1].isAny("=", "==")) {
		return parseResolve(tokens)
	}
	if declaresInLaTeX(tokens) {
		return parseDeclaration(tokens)
	}
	if startsExists(tokens) {
		return parseExists(tokens)
	}
	if startsExternal(tokens) {
		return parseExternal(tokens)
	}
	if at := withinAt(tokens); at > 0 {
		return parseWithin(tokens, at)
	}
	if !first.isAny(lineKeywords...) {
		words := slices.Concat(lineKeywords, []string{External, Exists, resolve})
		if len(tokens) == 1 || !tokens[1].isAny("=", "==") {
			words = append(words, Source, Setting, Uses, Corrects, Note)
		}
		line.Keyword, _ = Nearest(first.Value[:min(len(first.Value), MaxWordLength)], words)
		return line, noKeyword(tokens, line.Keyword)
	}
	line.Keyword = first.Value
	if mistake := screen(tokens); mistake != nil {
		return line, mistake
	}
	tokens = separateEntries(tokens)
	rule, err := parseTokens(tokens)
	if err != nil {
		at := line.At
		if placed, ok := errors.AsType[participle.Error](err); ok {
			at = position(lexer.Token{Pos: placed.Position()})
		}
		return line, unexpected(tokens, at)
	}
	switch {
	case rule.For != nil:
		line.Clauses = bindings(rule.For)
	case rule.Random != nil:
		line.Clauses = []Clause{{targets(rule.Random.Targets), rule.Random.Law.node()}}
	case rule.Let != nil:
		line.Name, line.Body, line.Clauses = rule.Let.Name.target(), rule.Let.Body.node(), clauses(rule.Let.Clauses)
		if rule.Let.Index != nil {
			line.Name.Sizes = []*Node{rule.Let.Index.node()}
		}
		for _, param := range rule.Let.Params {
			line.Params = append(line.Params, param.target())
		}
	case rule.Check != nil:
		line.Body = rule.Check.node()
	case rule.Body != nil:
		line.Body = rule.Body.node()
	default:
		line.Name = rule.Word.target()
	}
	return line, nil
}

// resolve starts a line, but is no keyword: a variable may have that name.
const resolve = "resolve"

func parseResolve(tokens []token) (Line, *Mistake) {
	line := Line{At: tokens[0].at(), Keyword: resolve}
	if len(tokens) < 2 || tokens[1].class != "Number" || len(tokens) > 3 || len(tokens) == 3 && tokens[2].Value != "%" || len(tokens[1].Value) > MaxWordLength {
		return line, &Mistake{line.At, "resolve takes one number", "write " + forms[resolve]}
	}
	line.Name = Target{At: tokens[1].at(), Name: tokens[1].Value + strings.Repeat("%", len(tokens)-2)}
	return line, nil
}

func parseTokens(tokens []token) (*lineRule, error) {
	last := tokens[len(tokens)-1]
	source, err := lexer.Upgrade(&replay{tokens, lexer.Position{Filename: last.Pos.Filename, Line: last.Pos.Line, Column: last.columnAfter}})
	if err != nil {
		return nil, err
	}
	return parser().ParseFromLexer(source)
}

// A replay hands one line's tokens to the parser.
type replay struct {
	tokens []token
	end    lexer.Position
}

func (r *replay) Next() (lexer.Token, error) {
	if len(r.tokens) == 0 {
		return lexer.EOFToken(r.end), nil
	}
	t := r.tokens[0]
	r.tokens = r.tokens[1:]
	return t.Token, nil
}
