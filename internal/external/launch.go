package external

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// A launch says how to start the workers of one file or program.
type launch struct {
	title   string
	command func() *exec.Cmd
	// fingerprint identifies the code, together with the version in its greeting.
	fingerprint string
}

//go:embed worker.py
var pythonWorker string

// workerDefaults keep each worker to its one core, and its sets in one order. The user's own settings win.
var workerDefaults = []string{"OMP_NUM_THREADS=1", "PYTHONHASHSEED=0"}

func withDefaults(process *exec.Cmd, more ...string) *exec.Cmd {
	process.Env = slices.Concat(workerDefaults, os.Environ(), more)
	return process
}

func python(file string) launch {
	// The script travels in the environment, so that a list of processes stays legible.
	const start = "import os; exec(compile(os.environ.pop('LEMMACHECK_WORKER'), '<lemmacheck>', 'exec'))"
	return launch{title: printable.Line(file), command: func() *exec.Cmd {
		return withDefaults(exec.Command("python3", "-B", "-c", start, file), "LEMMACHECK_WORKER="+pythonWorker)
	}}
}

func program(command string) launch {
	return launch{fmt.Sprintf("the program %q", command), func() *exec.Cmd { return withDefaults(shell(command)) }, fingerprint(command)}
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|[^\s;&|<>()='"]+`)

// notCode are the extensions of what a run reads or writes itself.
var notCode = []string{".claims", ".json", ".xml", ".html", ".md", ".journal", ".log", ".txt"}

// fingerprint is a command with the contents of the files that its words name in their place.
func fingerprint(command string) string {
	return shellWord.ReplaceAllStringFunc(command, func(word string) string {
		files := filesNamed(os.ExpandEnv(strings.Trim(word, `'"`)))
		if len(files) == 0 {
			return word
		}
		digest := sha256.New()
		for _, name := range files {
			if file, err := os.Open(name); err == nil {
				_, _ = io.Copy(digest, file) // what cannot be read cannot be run either
				_ = file.Close()
			}
		}
		return fmt.Sprintf("%x", digest.Sum(nil))
	})
}

// filesNamed reads a word as a file, as a program on the PATH, as a folder of sources, or as a module or class such as Main for Main.class.
func filesNamed(word string) []string {
	isRegular := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	}
	if isRegular(word) {
		return []string{word}
	}
	if path, err := exec.LookPath(word); err == nil {
		return []string{path}
	}
	var files []string
	for _, pattern := range []string{filepath.Join(word, "*.*"), word + ".*"} {
		found, _ := filepath.Glob(pattern) // a word that is no pattern names nothing
		files = append(files, found...)
	}
	return slices.DeleteFunc(files, func(path string) bool {
		return word == "" || !isRegular(path) || slices.Contains(notCode, filepath.Ext(path))
	})
}
