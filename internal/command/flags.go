package command

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/console"
)

// searchFlags say which claims are judged, and how hard.
type searchFlags struct {
	Selectors []string `arg:"" optional:"" name:"selector" help:"${selectors}"`
	Seed      string   `default:"1" placeholder:"N|random" help:"Seed of all random draws (default 1)."`
	Effort    float64  `default:"1" placeholder:"X" help:"Multiplies the work: more cases and larger sizes (default 1)."`
}

func (f searchFlags) request(p program) (report.Request, error) {
	if !(f.Effort >= run.MinEffort && f.Effort <= run.MaxEffort) {
		return report.Request{}, fmt.Errorf("--effort must be from %g to %d, not %g", run.MinEffort, run.MaxEffort, f.Effort)
	}
	seed, err := run.ParseSeed(f.Seed)
	if err != nil {
		return report.Request{}, fmt.Errorf("--seed: %w", err)
	}
	request := report.Request{Program: p.Name, Seed: seed, Effort: f.Effort}
	err = audit.Select(p.Catalogue, &request, f.Selectors, os.Stdin)
	return request, err
}

type workFlags struct {
	Jobs    int  `short:"j" placeholder:"N" help:"Cores to use (default: all). No result depends on it."`
	Verbose bool `short:"v" help:"Print the evidence of every result."`
}

// limitCores makes --jobs bind the libraries and the garbage collector too.
func (f workFlags) limitCores() error {
	const mostJobs = 4096
	if f.Jobs < 0 || f.Jobs > mostJobs {
		return fmt.Errorf("--jobs must be from 1 to %d, not %d", mostJobs, f.Jobs)
	}
	if f.Jobs > 0 && f.Jobs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(f.Jobs)
	}
	return nil
}

// flagsLast lets selectors stand on both sides of a flag, where kong wants them in one row.
func flagsLast(model *kong.Application, arguments []string) []string {
	var withValue []string
	for _, command := range model.Children {
		for _, flag := range command.Flags {
			if !flag.IsBool() {
				// The last spelling is that of -vj 2.
				withValue = append(withValue, "--"+flag.Name, "-"+string(flag.Short), "-v"+string(flag.Short))
			}
		}
	}
	if slices.Contains(arguments, "--") {
		return arguments
	}
	var words, flags []string
	for i, argument := range arguments {
		if len(argument) > 1 && argument[0] == '-' || i > 0 && slices.Contains(withValue, arguments[i-1]) {
			flags = append(flags, argument)
		} else {
			words = append(words, argument)
		}
	}
	return append(words, flags...)
}

func parsePins(pins []string) (map[string]string, error) {
	set := map[string]string{}
	for _, pin := range pins {
		name, value, _ := strings.Cut(pin, "=")
		if name, value = strings.TrimSpace(name), strings.TrimSpace(value); name == "" || value == "" {
			return nil, fmt.Errorf("--set %q is not of the form NAME=VALUE", pin)
		}
		if earlier, given := set[name]; given && earlier != value {
			return nil, fmt.Errorf("--set gives %s two values, %s and %s", name, earlier, value)
		}
		set[name] = value
	}
	return set, nil
}

// read reads a report, whose claims this program would check again.
func (p program) read(path string) (report.Report, error) {
	r, err := report.Read(path)
	r.Program = p.Name
	return r, err
}

// prepare checks the outputs against the inputs. It returns the console, which leaves standard output to a file that wants it.
func (p program) prepare(files []output.File, request report.Request, inputs ...string) (*console.Console, error) {
	for _, file := range request.ClaimFiles {
		if file.Name == report.Stdin {
			file.Name = output.Stdin
		}
		inputs = append(inputs, file.Name)
	}
	out := p.stdout
	if slices.ContainsFunc(files, output.File.IsStdout) {
		out = p.stderr
	}
	return out, printable.Error(output.Check(files, inputs))
}
