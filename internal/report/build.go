package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// A Build identifies the program that wrote a report.
type Build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Platform string `json:"platform"`
	// Kernels names the routines for dense algebra. The last digits of a result depend on them.
	Kernels string `json:"kernels"`
	Go      string `json:"go"`
	// Executable is a digest of the program, where unfinished work is kept and the version does not pin the code down.
	Executable string `json:"executable,omitempty"`
}

const unversioned = "(devel)"

// ThisBuild describes the running program.
func ThisBuild() Build {
	build := Build{Version: unversioned, Platform: runtime.GOOS + "/" + runtime.GOARCH, Go: runtime.Version()}
	build.Kernels, _ = fast.Kernels() // the name is right even when another was asked for
	if info, ok := debug.ReadBuildInfo(); ok {
		// A module that another one replaces by a folder has whatever version that one made up.
		build.Version = cmp.Or(cmp.Or(info.Main.Replace, &info.Main).Version, unversioned)
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				build.Commit = setting.Value
			}
		}
	}
	return build
}

// ExactBuild is [ThisBuild], and also tells apart two builds of code that is not committed.
func ExactBuild() (Build, error) {
	build := ThisBuild()
	if build.Version != unversioned && !strings.HasSuffix(build.Version, "+dirty") {
		return build, nil
	}
	path, err := os.Executable()
	if err != nil {
		return build, fmt.Errorf("cannot identify this build: %w", err)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return build, fmt.Errorf("cannot identify this build: %w", err)
	}
	build.Executable = fmt.Sprintf("%.8x", sha256.Sum256(program))
	return build, nil
}

// Name is the version, with the digest of the executable if there is one.
func (b Build) Name() string {
	if b.Executable != "" {
		return b.Version + " build " + b.Executable
	}
	return b.Version
}
