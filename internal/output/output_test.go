package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, written := io.WriteString(w, text)
		return errors.Join(written, err)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	file := File{"--json", filepath.Join(t.TempDir(), "report.json")}
	if err := file.Write(writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	err := file.Write(writing("half of the n", errors.New("failed")))
	if text, _ := os.ReadFile(file.Path); err == nil || string(text) != "old" {
		t.Errorf("the file has %q, and the error is %v", text, err)
	}
}

func TestLinksAreFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), File{"--json", filepath.Join(t.TempDir(), "link")}
	if err := errors.Join(os.WriteFile(target, nil, 0o666), os.Symlink(target, link.Path)); err != nil {
		t.Skip(err)
	}
	if Check([]File{link}, []string{target}) == nil {
		t.Error("a link to an input was accepted")
	}
	err := link.Write(writing("new", nil))
	if text, _ := os.ReadFile(target); err != nil || string(text) != "new" {
		t.Errorf("the target has %q, and the error is %v", text, err)
	}
}
