package command

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// codeFlags say what the external lines of claim files call. Nothing else does.
type codeFlags struct {
	Python   []string `placeholder:"FILE.py" sep:"none" group:"Code under test:" help:"Call the functions of this file, under the python3 on the PATH."`
	Programs []string `name:"program" placeholder:"COMMAND" sep:"none" group:"Code under test:" help:"Call the functions of this shell command, over lines of JSON on its standard input and output."`
	Timeout  string   `placeholder:"SECONDS" group:"Code under test:" help:"Take a call that runs this long for a hang (default 10)."`
}

// start loads the code, and returns nil if there is none. Ctrl-C ends its workers, and so does Close.
func (f codeFlags) start(jobs int) (*external.Code, error) {
	timeout, err := parseTimeout(f.Timeout)
	switch {
	case err != nil || len(f.Python)+len(f.Programs) == 0:
		return nil, err
	case slices.Contains(f.Python, ""):
		return nil, errors.New("--python has an empty value")
	case slices.ContainsFunc(f.Programs, func(command string) bool { return strings.TrimSpace(command) == "" }):
		return nil, errors.New("--program has an empty value")
	}
	for _, file := range f.Python {
		if _, err := os.Stat(file); err != nil {
			return nil, fmt.Errorf("--python: %w", printable.Error(err))
		}
	}
	return external.Start(untilInterrupted(), external.Binding{Python: f.Python, Programs: f.Programs, Timeout: timeout, Jobs: max(jobs, 0), Output: os.Stderr})
}

// parseTimeout reads seconds, or a duration such as 2m. It returns 0 for nothing.
func parseTimeout(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	duration := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		duration += "s"
	}
	timeout, err := time.ParseDuration(duration)
	if err != nil || timeout <= 0 || timeout > 1000*time.Hour {
		return 0, fmt.Errorf("--timeout %q is neither a positive number of seconds nor a duration such as 2m", text)
	}
	return timeout, nil
}
