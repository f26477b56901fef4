package manuscript

import (
	"regexp"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

var (
	// margin is what a quotation or a list puts before each of its lines.
	margin      = regexp.MustCompile(`^[ \t>]*`)
	fence       = regexp.MustCompile("^(```+|~~~+)[ \t]*\\{?([^ \t}]*)")
	markOpener  = regexp.MustCompile(`^<!--\s*(?i:lemmacheck)\b:?`)
	environment = regexp.MustCompile(`^\\begin\{([A-Za-z]+\*?)\}`)
	definer     = regexp.MustCompile(`^\\(?:(?:re)?newcommand|providecommand|def|let|DeclareMathOperator)\b`)
	emptyLine   = regexp.MustCompile(`^\n[ \t>]*(?:\n|$)`)
	goesOn      = regexp.MustCompile(`^(?:[&=+]|\\[^[]|\$\$[ \t]*(?:\n[ \t>]*\n|\n?$))`)
	relation    = regexp.MustCompile(`[=<>≤≥]|\\(?:[lg]e|[lg]t|prec|succ|to\b|rightarrow)`)
)

// markdown reads a whole file. Code is passed over, and so are comments that are no marks.
func (s *scanner) markdown(text string) {
	l := &tex.Lexer{Rest: text, At: tex.Place{Line: 1, Column: 1}}
	for l.Rest != "" {
		line, _, _ := strings.Cut(l.Rest, "\n")
		indent := l.Skip(len(margin.FindString(line)))
		m := &markdownLine{s, l, strings.Contains(indent, ">")}
		if match := fence.FindStringSubmatch(line[len(indent):]); match != nil && strings.Count(line, "```") < 2 {
			m.fenced(match[1], match[2] == "math")
		} else if definer.MatchString(line[len(indent):]) {
			m.definitions(len(line) - len(indent))
		}
		for first := true; l.Rest != "" && l.Rest[0] != '\n'; first = false {
			m.next(first)
		}
		l.Skip(min(len(l.Rest), 1))
	}
}

// A markdownLine is one that is being read. What starts in it may end in a later one.
type markdownLine struct {
	*scanner
	*tex.Lexer
	quoted bool
}

// next reads one construct, or the prose up to the next.
func (m *markdownLine) next(first bool) {
	switch rest := m.Rest; {
	case strings.HasPrefix(rest, "<!--"):
		m.comment()
	case strings.HasPrefix(rest, "$$"):
		m.delimited("$$", "$$", first)
	case strings.HasPrefix(rest, `\[`) && first:
		m.delimited(`\[`, `\]`, first)
	case strings.HasPrefix(rest, `\\[`) && first:
		m.delimited(`\\[`, `\\]`, first)
	case strings.HasPrefix(rest, `\(`):
		m.inlineFormula(`\(`, `\)`)
	case rest[0] == '$':
		m.inlineFormula("$", "$")
	case rest[0] == '`':
		ticks := m.Skip(len(rest) - len(strings.TrimLeft(rest, "`")))
		if end, closed := m.find(ticks); closed {
			m.Skip(end + len(ticks))
		}
	case rest[0] == '\\':
		m.backslash()
	default:
		if end := strings.IndexAny(rest[1:], "\n<$`\\"); end >= 0 {
			m.Skip(end + 1)
		} else {
			m.Skip(len(rest))
		}
	}
}

func (m *markdownLine) backslash() {
	match := environment.FindStringSubmatch(m.Rest[:min(len(m.Rest), 40)])
	if match == nil || !isAmong(displayEnvironments, match[1]) {
		if m.Skip(1); m.Rest != "" && strings.ContainsRune("$`\\<", rune(m.Rest[0])) {
			m.Skip(1)
		}
		return
	}
	closer := `\end{` + match[1] + "}"
	end, closed := m.find(closer)
	if closed {
		end += len(closer)
	}
	m.display(m.At, end, closed)
}

// longestSearch bounds the bytes in which the end of a formula or of a span of code is looked for.
const longestSearch = 4 * MaxFormulaTokens

// find returns where a closer is, or else where the paragraph ends.
func (m *markdownLine) find(closer string) (at int, found bool) {
	text := m.Rest[:min(len(m.Rest), longestSearch)]
	for ; at < len(text); at++ {
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, closer):
			return at, true
		case rest[0] == '<' && strings.HasPrefix(rest, "<!--") && closer[0] != '`':
			return at, false
		case rest[0] == '\n' && emptyLine.MatchString(rest):
			// An empty line between the rows of a formula ends nothing.
			next := strings.TrimLeft(rest, " \t\n>")
			if closer != "$$" || !goesOn.MatchString(next) {
				return at, false
			}
			at = len(text) - len(next) - 1
		}
	}
	m.written += at / 100 // a search that fails must not be repeated without end
	if m.written > maxWritten {
		tex.Fail(m.At, "close it", "this is never closed")
	}
	return at, false
}

// delimited reads a display. Between two dollar signs in a sentence, Jekyll has a symbol and others a display.
func (m *markdownLine) delimited(opener, closer string, first bool) {
	at := m.At
	m.Skip(len(opener))
	end, closed := m.find(closer)
	if !closed {
		// Some writers leave an empty line after the opening signs.
		if blank := len(m.Rest) - len(strings.TrimLeft(m.Rest, " \t\n")); first && end < blank && opener == "$$" {
			m.Skip(blank)
			end, closed = m.find(closer)
		}
	}
	if body := m.Rest[:end]; closed && !first && !strings.Contains(body, "\n") && !relation.MatchString(body) {
		m.definitions(end)
	} else {
		m.display(at, end, closed)
	}
	if closed {
		m.Skip(len(closer))
	}
}

func (m *markdownLine) inlineFormula(opener, closer string) {
	m.Skip(len(opener))
	if end, closed := m.find(closer); closed && definer.MatchString(strings.TrimSpace(m.Rest[:end])) {
		m.definitions(end)
		m.Skip(len(closer))
	} else if closed && !strings.Contains(m.Rest[:end], "\n") && !strings.HasSuffix(m.Rest[:end], " ") {
		m.Skip(end + len(closer))
	}
}

// formula passes over some bytes, and returns a lexer for them in which the margins of a quotation are blank.
func (m *markdownLine) formula(length int) tex.Lexer {
	lexer := tex.Lexer{At: m.At}
	lines := strings.Split(m.Skip(length), "\n")
	for i := 1; i < len(lines) && m.quoted; i++ {
		lines[i] = margin.ReplaceAllStringFunc(lines[i], func(s string) string { return strings.Repeat(" ", len(s)) })
	}
	lexer.Rest = strings.Join(lines, "\n")
	return lexer
}

func (m *markdownLine) definitions(length int) {
	m.scan(m.formula(length))
	m.open, m.closer = nil, ""
}

func (m *markdownLine) display(at tex.Place, length int, closed bool) {
	m.begin(at, "")
	if m.scan(m.formula(length)); closed && m.open != nil {
		m.finish()
	}
	m.abandon()
}

func (m *markdownLine) fenced(fence string, isFormula bool) {
	at := m.At
	opening, _, _ := strings.Cut(m.Rest, "\n")
	m.Skip(len(opening))
	end, closing := 0, ""
	for line := range strings.Lines(m.Rest) {
		if bare := strings.Trim(line, " \t>\n"); strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
			closing = strings.TrimSuffix(line, "\n")
			break
		}
		end += len(line)
	}
	if isFormula {
		m.display(at, end, closing != "")
	} else {
		m.Skip(end)
	}
	m.Skip(len(closing))
}

func (m *markdownLine) comment() {
	at := m.At
	body, _, closed := strings.Cut(m.Rest, "-->")
	opener := markOpener.FindString(body)
	if !closed || strings.Contains(strings.ToLower(body[1:]), "<!-- lemmacheck") {
		tex.Fail(at, "add -->", "this comment is never closed")
	}
	if opener == "" {
		m.Skip(len(body) + len("-->"))
		return
	}
	m.Skip(len(opener))
	lines := m.formula(len(body) - len(opener))
	for line := range strings.SplitSeq(lines.Rest, "\n") {
		m.mark(lines.At, line)
		lines.At.Line, lines.At.Column = lines.At.Line+1, 1
	}
	m.Skip(len("-->"))
}
