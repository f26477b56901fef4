package formula

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

var numberedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL+)(\d+)$`) })

// Name writes a name of a claim file in TeX: \lambda for lambda, x_{0} for x0, \hat{\beta} for beta_hat.
// One that follows no such pattern is written by [Word].
func Name(name string) string {
	parts := strings.Split(onBaselineDigits(name), "_")
	if match := numberedName().FindStringSubmatch(parts[0]); match != nil {
		parts = append(match[1:], parts[1:]...)
	}
	base, isSymbol := letter(parts[0])
	var sub, sup string
	for _, part := range parts[1:] {
		symbol, isLetter := letter(part)
		switch {
		case part == "hat" || part == "bar" || part == "tilde":
			base = `\` + part + "{" + base + "}"
		case part == "star" && sup == "":
			sup = `^{\star}`
		case sub != "" || part == "":
			return Word(name)
		case isLetter || strings.Trim(part, "0123456789") == "":
			sub = "_{" + symbol + "}"
		default:
			sub = `_{\mathrm{` + part + "}}"
		}
	}
	if !isSymbol {
		return Word(name)
	}
	return base + sub + sup
}

// Word writes a name in TeX just as it is spelt.
func Word(name string) string { return `\mathit{` + strings.ReplaceAll(name, "_", `\_`) + "}" }

// letter returns the TeX of a word that is one letter, or the name of one. It returns any other word as it is.
func letter(word string) (tex string, isLetter bool) {
	if r, found := symbolNamed(word); found && (unicode.Is(unicode.Greek, r) || word == "ell") {
		return `\` + word, true
	}
	return word, utf8.RuneCountInString(word) == 1
}

func onBaselineDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if '₀' <= r && r <= '₉' {
			return '0' + r - '₀'
		}
		return r
	}, name)
}
