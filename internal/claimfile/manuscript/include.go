package manuscript

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

var includers = map[string]bool{
	"input": true, "include": true, "subfile": true, "import": true, "subimport": true, "InputIfFileExists": true, "usepackage": true, "RequirePackage": true,
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// admit counts the text of a file against the limits, and gives its lines plain endings.
func (s *scanner) admit(text string, at tex.Place) string {
	s.files, s.bytes = s.files+1, s.bytes+len(text)
	switch {
	case s.bytes > MaxBytes:
		tex.Fail(at, "check it in parts", "the manuscript is larger than %d bytes, with what it includes", MaxBytes)
	case s.files > MaxFiles:
		tex.Fail(at, "check it in parts", "the manuscript includes more than %d files", MaxFiles)
	case strings.Contains(text, "\x00"):
		tex.Fail(at, "save it as plain text, in UTF-8", "this is not a text file")
	}
	return syntax.PlainLineEndings(text)
}

// include follows \input and its kind.
func (s *scanner) include(e *tex.Expander, t tex.Token) {
	var name string
	if s.attempt(e, t, func() { name = fileName(e, t) }) {
		return
	}
	if t.Text != "usepackage" && t.Text != "RequirePackage" {
		if !s.follow(t, name+".tex") && !s.follow(t, name) && !slices.Contains(s.Missing, name) {
			s.Missing = append(s.Missing, name)
		}
		return
	}
	// Most packages are TeX's own, and one of the author's may do more than can be followed. Its macros are then missed where they are used.
	for name := range strings.SplitSeq(name, ",") {
		depth := len(s.including)
		if tex.Try(func() { s.follow(t, strings.TrimSpace(name)+".sty") }) != nil {
			s.including = s.including[:depth]
		}
		s.abandon()
	}
}

func fileName(e *tex.Expander, of tex.Token) string {
	e.Option(of)
	first := e.NextSolid()
	var tokens []tex.Token
	if e.PutBack(first); first.Is("{") {
		if tokens = e.Argument(of); strings.HasSuffix(of.Text, "import") {
			tokens = slices.Concat(tokens, []tex.Token{{Class: tex.Character, Text: "/"}}, e.Argument(of))
		}
	} else {
		for first = e.Next(); first.Class == tex.Character; first = e.Next() {
			tokens = append(tokens, first)
		}
		e.PutBack(first)
	}
	tokens, _, _ = tex.Expand(tokens, e.Lookup, smallExpansion)
	return strings.Trim(tex.Write(tokens), ` "`)
}

// follow scans a file, and reports whether it is there. It is looked for beside the manuscript, beside the file that names it, and here.
func (s *scanner) follow(t tex.Token, name string) bool {
	candidates := []string{filepath.Join(filepath.Dir(s.Name), name), filepath.Join(filepath.Dir(t.At.File), name), filepath.Clean(name)}
	if filepath.IsAbs(name) {
		candidates = candidates[2:]
	}
	for i, path := range candidates {
		text, err := s.readAllowed(path)
		switch {
		case errors.Is(err, errOutside) && i == 0:
			tex.Fail(t.At, "run lemmacheck from a folder that holds both files", "%s %v", strings.TrimSuffix(name, ".tex"), err)
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, errOutside):
			continue
		case err != nil:
			tex.Fail(t.At, "see that it is a file that you may read", "cannot include %s: %v", name, err)
		case slices.Contains(s.including, absolute(path)):
			tex.Fail(t.At, "remove one of the "+t.String()+" commands", "%s includes itself", path)
		}
		s.including = append(s.including, absolute(path))
		s.scan(tex.Lexer{Rest: s.admit(text, t.At), At: tex.Place{Line: 1, Column: 1, File: path}})
		s.including = s.including[:len(s.including)-1]
		return true
	}
	return false
}

var errOutside = errors.New("lies outside the manuscript's folder and the current one")

// readAllowed reads a file within one of the two folders. No link leads out of them.
func (s *scanner) readAllowed(path string) (text string, err error) {
	err = errOutside
	for _, folder := range []string{filepath.Dir(s.Name), "."} {
		within, outside := filepath.Rel(absolute(folder), absolute(path))
		if outside != nil || !filepath.IsLocal(within) {
			continue
		}
		if text, err = readIn(folder, within); err == nil {
			break
		}
	}
	return text, err
}

func readIn(folder, name string) (string, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", err
	}
	defer root.Close() //nolint:errcheck // nothing is written
	info, err := root.Stat(name)
	if err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", fs.ErrNotExist
	}
	file, err := root.Open(name)
	if err != nil {
		return "", err
	}
	text, err := syntax.Decode(file, MaxBytes)
	return text, errors.Join(err, file.Close())
}
