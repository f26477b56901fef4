package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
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
	// Executable is a digest of the program or of its sources, where unfinished work is kept.
	Executable string `json:"executable,omitempty"`
}

const unversioned, dirty = "(devel)", "+dirty"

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

// Sources, unless nil, are all that the running program was built from, besides the modules that it depends on.
var Sources fs.FS

// ExactBuild is [ThisBuild], and also tells apart two builds of code that is not committed. It does so by their sources
// if it can, since an executable also holds the path at which it was built.
func ExactBuild() (Build, error) {
	build, digest := ThisBuild(), sha256.New()
	build.Version = strings.TrimSuffix(build.Version, dirty)
	var err error
	switch info, _ := debug.ReadBuildInfo(); {
	case Sources != nil && info != nil && !slices.ContainsFunc(info.Deps, isLocal):
		err = digestSources(digest, info)
	case build.Version == unversioned || build != ThisBuild():
		err = digestExecutable(digest)
	default:
		return build, nil
	}
	if err != nil {
		return build, fmt.Errorf("cannot identify this build: %w", err)
	}
	build.Executable = fmt.Sprintf("%.8x", digest.Sum(nil))
	return build, nil
}

func isLocal(module *debug.Module) bool { return module.Replace != nil && module.Replace.Sum == "" }

func digestSources(digest io.Writer, info *debug.BuildInfo) error {
	for _, module := range info.Deps {
		fmt.Fprintln(digest, module.Path, cmp.Or(module.Replace, module).Version)
	}
	return fs.WalkDir(Sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(Sources, name)
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(text))
		return err
	})
}

func digestExecutable(digest io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(path)
	if err == nil {
		_, err = digest.Write(program)
	}
	return err
}

// Name is the version, with the digest of the executable if there is one.
func (b Build) Name() string {
	if b.Executable != "" {
		return b.Version + " build " + b.Executable
	}
	return b.Version
}
