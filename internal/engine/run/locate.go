package run

import (
	"cmp"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

var thisBuild = sync.OnceValue(func() *debug.BuildInfo {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(info, &debug.BuildInfo{})
})

// withinModule names a frame's file from the root of its module, so that reports hold no machine's paths.
func withinModule(frame runtime.Frame) string {
	folder, function := path.Split(frame.Function)
	name, _, _ := strings.Cut(function, ".")
	if folder == "" && name == "main" {
		name = thisBuild().Path
	}
	file := path.Join(folder, strings.TrimSuffix(name, "_test"), path.Base(frame.File))
	return strings.TrimPrefix(file, thisBuild().Main.Path+"/")
}
