package lemmacheck

import (
	"io/fs"
	"os/exec"
	"strings"
	"testing"
)

func TestSourcesHaveAllThatTheCommandIsBuiltFrom(t *testing.T) {
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .SFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
	out, err := exec.Command("go", "list", "-deps", "-f", format, "./cmd/lemmacheck").Output()
	if err != nil || len(out) == 0 {
		t.Fatal(err)
	}
	for file := range strings.FieldsSeq(string(out)) {
		if _, err := fs.Stat(Sources, strings.TrimPrefix(file, "github.com/lemmacheck/lemmacheck/")); err != nil {
			t.Errorf("add it to the patterns in sources.go: %v", err)
		}
	}
}
