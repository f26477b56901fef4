package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	spacePattern = `[\s\p{Zs}\p{Cf}]*`
	namePattern  = `[\pL\pN_][-−–—‐‑\pL\pN\pM_./]*`
)

// The groups are the name, the title and whatever should not be there.
var headerPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:claim)` + spacePattern + `(` + namePattern + `)?` + spacePattern +
		`(?:["“”„«]([^"“”»]*)["“”»]|['‘]([^#]*)['’])?` + spacePattern + `([^#]*)`)
})

var dashes = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-")

// parseHeader reads `claim NAME "title"`, whose name follows other rules than those of an expression.
func parseHeader(t token) (Line, *Mistake) {
	match := headerPattern().FindStringSubmatchIndex(t.Value)
	group := func(i int) string { return t.Value[max(match[2*i], 0):max(match[2*i+1], 0)] }
	at := func(i int) Pos {
		return Pos{t.Pos.Line, t.Pos.Column + utf8.RuneCountInString(t.Value[:max(match[2*i], 0)]), t.Pos.Filename}
	}
	line := Line{At: t.at(), Keyword: "claim", Name: Target{At: at(1), Name: dashes.Replace(group(1))}, Title: oneColumnEach(group(2) + group(3))}
	extra, _ := utf8.DecodeRuneInString(group(4))
	switch {
	case line.Name.Name == "":
		return line, &Mistake{t.at(), "this claim has no name", `write: claim my-lemma "An optional title"`}
	case len(line.Name.Name) > MaxWordLength:
		return line, &Mistake{at(1), fmt.Sprintf("this name is longer than %d bytes", MaxWordLength), "move the detail to a title in quotes"}
	case group(4) == "":
		return line, nil
	case unicode.Is(unicode.Quotation_Mark, extra):
		return line, &Mistake{at(4), "this quotation mark has no partner", `end the title with "`}
	}
	return line, &Mistake{at(4), "a claim's name is one word of letters, digits and - _ . /", `join its words with -, or put them in a title: claim ` + line.Name.Name + ` "A title"`}
}
