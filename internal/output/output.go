// Package output checks output paths before the work starts, and writes them whole or not at all.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// A File is something to write. With no Path it is not wanted.
type File struct {
	// Flag is the option that asked for it.
	Flag, Path string
}

// Stdin stands for standard input among the inputs of [Check].
const Stdin = "-"

// IsStdout reports whether the file is standard output: - or another name of it, such as /dev/stdout.
func (f File) IsStdout() bool { return f.Path == "-" || f.is(os.Stdout) && f.Path != os.DevNull }

func (f File) is(stream *os.File) bool {
	named, namedErr := os.Stat(f.Path)
	open, openErr := stream.Stat()
	return namedErr == nil && openErr == nil && os.SameFile(named, open)
}

// Check fails if one of the files cannot be written, is named twice, or is one of the inputs.
func Check(files []File, inputs []string) error {
	for i, file := range files {
		if file.Path == "" {
			continue
		}
		if err := file.check(files[:i], inputs); err != nil {
			return fmt.Errorf("%s %s: %w", file.Flag, file.Path, err)
		}
	}
	return nil
}

func (f File) check(earlier []File, inputs []string) error {
	for _, other := range earlier {
		if other.Path != "" && same(f.Path, other.Path) {
			return fmt.Errorf("%s is written there too", other.Flag)
		}
	}
	if f.IsStdout() || isStream(f.Path) {
		return nil
	}
	for _, input := range inputs {
		if input == Stdin && f.is(os.Stdin) {
			return errors.New("that would overwrite the file on standard input")
		}
		if same(f.Path, input) {
			return fmt.Errorf("that would overwrite the input %s", input)
		}
	}
	// A flag whose value was forgotten takes the next argument, and --json a.claims must not destroy it.
	if filepath.Ext(f.Path) == ".claims" {
		return errors.New("that is the name of a claim file, which is never overwritten")
	}
	if f.isManuscript() {
		return errors.New("that is the name of a manuscript, which is never overwritten")
	}
	target := resolved(f.Path)
	switch info, err := os.Stat(target); {
	case err == nil && info.IsDir(), os.IsPathSeparator(f.Path[len(f.Path)-1]):
		return errors.New("that is a folder")
	case err == nil && info.Mode().Perm()&0o222 == 0:
		return errors.New("the file is read-only")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return cause(err)
	}
	probe, err := os.CreateTemp(filepath.Dir(target), ".lemmacheck")
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s: %w", filepath.Dir(f.Path), cause(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// isManuscript tells the Markdown of a report from that of a document with marks.
func (f File) isManuscript() bool {
	if f.Flag != "--markdown" || !manuscript.IsMarkdown(f.Path) {
		return manuscript.Is(f.Path)
	}
	text, err := os.ReadFile(f.Path)
	if err != nil {
		return false
	}
	document, err := manuscript.Read(f.Path, bytes.NewReader(text))
	return err == nil && document.HasMarks()
}

// Write replaces the file with what render writes, in one step. It does nothing for a file that is not wanted.
func (f File) Write(render func(io.Writer) error) error {
	if f.Path == "" {
		return nil
	}
	var content bytes.Buffer
	err := render(&content)
	switch {
	case err != nil:
	case f.IsStdout():
		_, err = content.WriteTo(os.Stdout)
	case isStream(f.Path):
		err = os.WriteFile(f.Path, content.Bytes(), 0o666)
	default:
		err = maybe.WriteFile(resolved(f.Path), content.Bytes(), 0o666)
	}
	if err != nil {
		return printable.Error(fmt.Errorf("%s %s: %w", f.Flag, f.Path, cause(err)))
	}
	return nil
}

// isStream reports whether the path is a device or a pipe, which must be written to and never replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// resolved follows symbolic links, so that the file behind one is replaced and the link stays.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return path
}

func same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil && secondErr == nil {
		return os.SameFile(first, second) && !isStream(a)
	}
	return resolved(a) == resolved(b)
}

// cause drops the name of a temporary file from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
