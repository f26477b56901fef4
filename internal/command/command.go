// Package command is the command line, for any catalogue.
package command

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/console"
	"github.com/lemmacheck/lemmacheck/internal/report/page"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Program is a catalogue under the name of its command.
type Program struct {
	Name string
	oracles.Catalogue
	// Figures is nil unless the sources have figures.
	Figures Figures
}

// Figures draws those of a catalogue's sources.
type Figures interface {
	page.Illustrator
	// Write puts them into a folder, and returns the paths of the files.
	Write(dir, format string, seed uint64) ([]string, error)
}

// A program is a [Program] that is running, with where it writes for a person.
type program struct {
	Program
	stdout, stderr *console.Console
}

const description = `Check theorems, lemmas and bounds numerically, and look for counterexamples.

    %[1]s check               audit the whole catalogue
    %[1]s list                see the ids of its claims
    %[1]s check ID            check one lemma
    %[1]s show ID             read its statement
    %[1]s check mine.claims   check your own claims
    %[1]s list paper.tex      see what each formula of a manuscript needs
    %[1]s check paper.tex     check the marked ones, step by step

Exit status: 0 if every verdict is the expected one, 1 if some verdict is not, 2 for bad usage or input.`

const selectorHelp = "An id with everything below it, a glob, a .claims file, a folder of them, a .tex or .md manuscript, " +
	"or - for a claim file on standard input. None means the whole catalogue."

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	List   listCommand   `cmd:"" help:"List claims, and the displayed formulas of a manuscript."`
	Show   showCommand   `cmd:"" help:"Show a claim: its statement, hypotheses, place in the source and what it rests on."`
	Check  checkCommand  `cmd:"" help:"Check claims."`
	Replay replayCommand `cmd:"" help:"Judge the counterexamples of a report again, from the report alone."`
	Mutate mutateCommand `cmd:"" help:"Make each claim wrong to see that its check fails, and drop each hypothesis to see that it is needed."`
	Merge  mergeCommand  `cmd:"" help:"Put the shards of a run together, or draw one finished report again."`

	Licenses licensesCommand `cmd:"" aliases:"licences,notices" help:"Print the notices of the libraries and fonts in this program."`
}

const exitUnexpected, exitBadInput = 1, 2

// errUnexpected ends a command that has already said which verdicts are not the expected ones.
var errUnexpected = errors.New("some verdict is not the expected one")

// Main runs the command that the process's arguments name, and exits.
func (p Program) Main() {
	err := p.run(os.Args[1:])
	if err == nil {
		os.Exit(0)
	}
	if errors.Is(err, errUnexpected) {
		os.Exit(exitUnexpected)
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", p.Name, printable.Lines(err.Error()))
	if stop, ok := errors.AsType[interruption](err); ok {
		os.Exit(stop.exitStatus())
	}
	os.Exit(exitBadInput)
}

func (p Program) parser() *kong.Kong {
	build := report.ThisBuild()
	options := []kong.Option{
		kong.Name(p.Name), kong.Description(fmt.Sprintf(description, p.Name)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 110}),
		kong.Vars{
			"version":   fmt.Sprintf("%s %s (%s, %s kernels, %s)", p.Name, build.Version, build.Platform, build.Kernels, build.Go),
			"selectors": selectorHelp,
		},
	}
	if p.Figures != nil {
		options = append(options, kong.DynamicCommand("figures", "Draw the sources' figures, with simulation laid over theory.", "", &figuresCommand{}))
	}
	return kong.Must(&commands{}, options...)
}

func (p Program) run(arguments []string) error {
	if err := engine.Validate(p.Claims); err != nil {
		return fmt.Errorf("the catalogue is faulty: %w", err)
	}
	parser := p.parser()
	if len(arguments) == 0 {
		parser.Stdout, parser.Exit = os.Stderr, func(int) { os.Exit(exitBadInput) }
		arguments = []string{"--help"}
	} else if arguments[0] == "help" {
		arguments = append(arguments[1:], "--help")
	}
	command, err := parser.Parse(flagsLast(parser.Model, arguments))
	if err != nil {
		return fmt.Errorf("%w\nFor the commands and their flags: %s --help", err, p.Name)
	}
	// A variable that a script forgot to set must not turn a baseline or a report off.
	for _, step := range command.Path {
		if step.Flag != nil && command.FlagValue(step.Flag) == "" {
			return fmt.Errorf("--%s has an empty value", step.Flag.Name)
		}
	}
	if err := ownTheProcess(); err != nil {
		return err
	}
	stdout := console.New(os.Stdout)
	err = command.Run(program{p, stdout, console.New(os.Stderr)})
	// A reader that has seen enough, such as head, is no failure.
	if lost := stdout.Err(); lost != nil && !errors.Is(lost, syscall.EPIPE) {
		return lost
	}
	return err
}
