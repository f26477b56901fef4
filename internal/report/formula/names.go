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

// Input writes the name of a Go claim's input as its source would, in prose with TeX between dollar signs.
// Such names spell a formula: mu_ell, sigma2, n_over_d, inverse_h, h_to_d. Any other is words.
func Input(name string) string {
	if strings.ContainsAny(name, " $") {
		return Literal(name)
	}
	for _, pattern := range [][2]string{{"_over_", "/"}, {"_to_", "^"}} {
		if before, after, found := strings.Cut(name, pattern[0]); found {
			return strings.ReplaceAll(Input(before)+"$"+pattern[1]+"$"+Input(after), "$$", "")
		}
	}
	first, rest, _ := strings.Cut(name, "_")
	if form := inputForms[first]; form != "" && rest != "" {
		before, after, _ := strings.Cut(form, "@")
		return strings.ReplaceAll("$"+before+"$"+Input(rest)+"$"+after+"$", "$$", "")
	}
	if first == "sigma2" || first == "F2" {
		return "$" + Name(strings.Replace(name, "2", "", 1)) + "^{2}$"
	}
	switch symbol := Name(name); {
	case strings.ContainsAny(name, "+-/="):
		return "$" + name + "$"
	case symbol != Word(name):
		return "$" + symbol + "$"
	}
	return strings.ReplaceAll(name, "_", " ")
}

var inputForms = map[string]string{"inverse": "1/@", "half": "@/2", "sqrt": `\sqrt @`, "minus": "-@", "log": `\log @`, "n": "n @"}
