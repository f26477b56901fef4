package oracles

import (
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

var mainModule = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Path
	}
	return ""
})

// withinModule names a frame's file from the root of its module, so that reports hold no machine's paths.
func withinModule(frame runtime.Frame) string {
	folder, function := path.Split(frame.Function)
	name, _, _ := strings.Cut(function, ".")
	file := path.Join(folder, strings.TrimSuffix(name, "_test"), path.Base(frame.File))
	return strings.TrimPrefix(file, mainModule()+"/")
}
