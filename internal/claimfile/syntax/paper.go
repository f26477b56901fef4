package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// These words start the lines that describe a paper. None is a keyword: a variable may have any of these names.
const (
	Source   = "source"
	Setting  = "setting"
	At       = "at"
	Uses     = "uses"
	Corrects = "corrects"
	Note     = "note"
)

var paperForms = map[string]string{
	Source:   `source "The paper's title"`,
	Setting:  "setting, with its for, let, assume, random and grow lines below it",
	At:       `at "Lemma 3, eq 7"`,
	Uses:     "uses NAME, NAME",
	Corrects: "corrects NAME",
	Note:     `note "A remark"`,
}

// The text runs to the last quotation mark that only a comment follows, so it may hold quotations of its own.
var quotedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:["“”„«](.*?)["“”»]|['‘](.*?)['’])` + spacePattern + `(?:#.*)?$`)
})

var claimNamePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + namePattern) })

func startsPaperLine(tokens []token) bool {
	return tokens[0].class == "Name" && paperForms[strings.ToLower(tokens[0].Value)] != "" && (len(tokens) == 1 || !tokens[1].isAny("=", "=="))
}

// startsQuotedLine reports whether the tokens start as `note "` does, which no expression can.
func startsQuotedLine(tokens []token) bool {
	return len(tokens) > 1 && startsPaperLine(tokens) && tokens[1].isAny(`"`, "“", "”", "„", "«")
}

// paperLineEnd counts the tokens of such a line. Only a list that ends in a comma goes on to the next line of the file.
func paperLineEnd(tokens []token) int {
	continues := func(i int) bool {
		last, _, _ := strings.Cut(tokens[i-1].Value, "#") // from a name such as claim-3 on, the line is one token
		return strings.EqualFold(tokens[0].Value, Uses) && strings.HasSuffix(strings.TrimSpace(last), ",") && tokens[i].class != "Header" && !tokens[i].isAny(lineKeywords...)
	}
	end := 1
	for end < len(tokens) && (!tokens[end].startsLine || continues(end)) {
		end++
	}
	return end
}

// A cursor is the rest of a line of the file. Titles and the names of claims are read from it, since they are not tokens.
type cursor struct {
	rest string
	at   Pos
}

func cursorAt(text string, t token) cursor {
	rest, _, _ := strings.Cut(text[t.Pos.Offset:], "\n")
	return cursor{rest, t.at()}
}

// skip passes some bytes, and the spaces after them.
func (c *cursor) skip(bytes int) {
	rest := strings.TrimLeftFunc(c.rest[bytes:], func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	c.at.Column += utf8.RuneCountInString(c.rest[:len(c.rest)-len(rest)])
	c.rest = rest
}

func (c *cursor) ended() bool { return c.rest == "" || c.rest[0] == '#' }

func parsePaperLine(text string, tokens []token) (Line, *Mistake) {
	line := Line{At: tokens[0].at(), Keyword: strings.ToLower(tokens[0].Value)}
	form := "the form is: " + paperForms[line.Keyword]
	c := cursorAt(text, tokens[0])
	c.skip(len(line.Keyword))
	switch line.Keyword {
	case Setting:
		if !c.ended() {
			return line, &Mistake{c.at, "setting stands alone on its line", form}
		}
		return line, nil
	case Uses, Corrects:
		rows := []cursor{c}
		for _, t := range tokens[1:] {
			if t.startsLine {
				rows = append(rows, cursorAt(text, t))
			}
		}
		var mistake *Mistake
		if line.Claims, mistake = claimNames(rows, line.Keyword, form); mistake == nil && line.Keyword == Corrects && len(line.Claims) > 1 {
			mistake = &Mistake{line.Claims[1].At, "a claim corrects one other", "give each repair a claim of its own"}
		}
		return line, mistake
	}
	match := quotedPattern().FindStringSubmatch(c.rest)
	if first, _ := utf8.DecodeRuneInString(c.rest); match == nil && unicode.Is(unicode.Quotation_Mark, first) {
		return line, &Mistake{c.at, "this quotation mark has no partner at the end of the line", `end the text with "; a long note may take several note lines`}
	} else if match == nil {
		return line, &Mistake{c.at, line.Keyword + " takes a text in quotes", form}
	}
	if line.Title = strings.TrimSpace(oneColumnEach(match[1] + match[2])); line.Title == "" {
		return line, &Mistake{c.at, "this text is empty", form}
	}
	return line, nil
}

// claimNames reads names with commas between them.
func claimNames(rows []cursor, keyword, form string) ([]Target, *Mistake) {
	var names []Target
	for i, c := range rows {
		for {
			name := claimNamePattern().FindString(c.rest)
			switch {
			case name == "":
				return nil, &Mistake{c.at, keyword + " takes the name of a claim here", form}
			case len(name) > MaxWordLength:
				return nil, &Mistake{c.at, fmt.Sprintf("this name is longer than %d bytes", MaxWordLength), form}
			case len(names) == MaxLineTokens:
				return nil, &Mistake{c.at, fmt.Sprintf("this line has more than %d names", MaxLineTokens), form}
			}
			names = append(names, Target{At: c.at, Name: dashes.Replace(name)})
			if c.skip(len(name)); c.ended() {
				return names, nil
			}
			if c.rest[0] != ',' {
				return nil, &Mistake{c.at, "a claim's name is one word of letters, digits and - _ . /", "write the name that follows claim, with commas between several"}
			}
			if c.skip(1); c.ended() && i+1 < len(rows) {
				break
			}
		}
	}
	return names, nil
}
