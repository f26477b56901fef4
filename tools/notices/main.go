// Notices collects the licences of all that is built into the command.
package main

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:generate go run . ../../licenses/THIRD_PARTY_NOTICES.txt

const command = "github.com/lemmacheck/lemmacheck/cmd/lemmacheck"

const preamble = `Third-party notices

The lemmacheck program holds the Go libraries and the fonts below, each unmodified and under its own licence.
The source of each is at https://pkg.go.dev/ followed by its name and version, or from: go mod download NAME@VERSION.

- pgregory.net/rapid is under the Mozilla Public License 2.0. Its source is also at https://github.com/flyingmutant/rapid.
- The Latin Modern Math font, which HTML reports embed, is under the GUST Font License.
- The Liberation fonts, which figures use, are under the SIL Open Font License 1.1.
- github.com/golang/freetype is used under the FreeType License. This program is based in part on the work of the FreeType Team.
`

var licenceFile = regexp.MustCompile(`(?i)^((licen[cs]e|copying|notice|patents)[^/]*|third_party_licenses/.*|licenses/ftl.txt)$`)

func main() {
	text, err := notices()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func notices() ([]byte, error) {
	folders, err := modules()
	if err != nil {
		return nil, err
	}
	text := []byte(preamble)
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		top, _ := filepath.Glob(filepath.Join(folders[name], "*")) // the patterns are well formed
		below, _ := filepath.Glob(filepath.Join(folders[name], "*", "*"))
		before := len(text)
		for _, path := range append(top, below...) {
			file := filepath.ToSlash(path[len(folders[name])+1:])
			if info, err := os.Stat(path); err != nil || info.IsDir() || !licenceFile.MatchString(file) {
				continue
			}
			licence, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			licence = bytes.ToValidUTF8(bytes.TrimSpace(bytes.ReplaceAll(licence, []byte("\r"), nil)), []byte("?"))
			text = fmt.Appendf(text, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", strings.Repeat("=", 100), name, file, licence)
		}
		if len(text) == before {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
	}
	return text, nil
}

// modules returns the folder of each one that the command needs on any system, and of Go's own library.
func modules() (map[string]string, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"The Go standard library": strings.TrimSpace(string(root))}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", command)
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64"), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(lines)) {
			name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			folders[name] = folder
		}
	}
	return folders, nil
}
