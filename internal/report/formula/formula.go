// Package formula typesets the catalogue's texts: prose with mathematics between dollar signs, written in
// Unicode and a small part of TeX. A formula that does not parse is shown as it was written.
package formula

import (
	"errors"
	"fmt"
	"html"
	"html/template"
	"strings"
)

// A span is a stretch of prose, or the source of one formula.
type span struct {
	text   string
	isMath bool
}

// dollar stands in a text for a dollar sign that starts no formula. No user's text has it, since it is a noncharacter.
const dollar = "\ufdd0"

// Literal returns a text that is typeset as it stands.
func Literal(text string) string { return strings.ReplaceAll(text, "$", dollar) }

// split cuts text at its dollar signs. One without a partner is prose, and so are those of "from $5 to $6".
func split(text string) []span {
	var spans []span
	prose := func(text string) span { return span{text: strings.ReplaceAll(text, dollar, "$")} }
	for {
		before, rest, _ := strings.Cut(text, "$")
		source, after, closed := strings.Cut(rest, "$")
		switch {
		case !closed:
			return append(spans, prose(text))
		case startsWithDigit(source) && (startsWithDigit(after) || strings.HasSuffix(source, " ")):
			spans, text = append(spans, prose(before+"$")), rest
		default:
			spans, text = append(spans, prose(before), span{source, true}), after
		}
	}
}

func startsWithDigit(text string) bool { return text != "" && isDigit(rune(text[0])) }

// Check reports every formula of text that cannot be typeset.
func Check(text string) error {
	var faults []error
	for _, s := range split(text) {
		if s.isMath {
			if _, err := parse(s.text); err != nil {
				faults = append(faults, fmt.Errorf("$%s$: %w", s.text, err))
			}
		} else if strings.ContainsAny(s.text, `$\`) || strings.Contains(s.text, "_{") || strings.Contains(s.text, "^{") {
			faults = append(faults, fmt.Errorf("%q: TeX outside a pair of dollar signs", s.text))
		}
	}
	return errors.Join(faults...)
}

// Plain returns text with its formulas in Unicode, for a terminal.
func Plain(text string) string {
	same := func(s string) string { return s }
	return Format(text, same, same)
}

// Format is [Plain] with each stretch of prose and each formula passed through a function.
func Format(text string, prose, formula func(string) string) string {
	var out strings.Builder
	for _, s := range split(text) {
		if !s.isMath {
			out.WriteString(prose(s.text))
		} else if parsed, err := parse(s.text); err != nil {
			out.WriteString(formula(s.text))
		} else {
			out.WriteString(formula(plain(parsed)))
		}
	}
	return out.String()
}

// HTML returns text with its prose escaped and its formulas in MathML.
func HTML(text string) template.HTML {
	var out strings.Builder
	spans := split(text)
	for i := range spans {
		s := spans[i]
		if !s.isMath {
			out.WriteString(html.EscapeString(s.text))
			continue
		}
		parsed, err := parse(s.text)
		if err != nil {
			out.WriteString("<code>" + html.EscapeString(s.text) + "</code>")
			continue
		}
		// Punctuation joins the formula, or a browser may start a line with it.
		next := &spans[i+1].text
		rest := strings.TrimLeft(*next, ".,;:)")
		if punctuation := strings.TrimSuffix(*next, rest); punctuation != "" {
			parsed, *next = append(parsed, token{words, punctuation}), rest
		}
		out.WriteString(mathML(parsed))
	}
	return template.HTML(out.String())
}
