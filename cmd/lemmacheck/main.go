// Lemmacheck checks mathematical claims numerically, and looks for counterexamples.
package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/lemmacheck/lemmacheck/internal/console"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
)

const description = `Check theorems, lemmas and bounds numerically, and look for counterexamples.

    lemmacheck check                  audit the whole catalogue
    lemmacheck check m22/lemma-11     check one lemma
    lemmacheck show m22/lemma-11      read its statement
    lemmacheck check mine.claims      check your own claims

Exit status: 0 if every verdict is the expected one, 1 if some verdict is not, 2 for bad usage or input.`

const selectorHelp = "An id with everything below it (m22, m22/thm-3), a glob, a .claims file, a folder of them, " +
	"or - for a claim file on standard input. None means the whole catalogue."

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	List    listCommand    `cmd:"" help:"List claims."`
	Show    showCommand    `cmd:"" help:"Show a claim: its statement, hypotheses, place in the source and what it rests on."`
	Check   checkCommand   `cmd:"" help:"Check claims."`
	Replay  replayCommand  `cmd:"" help:"Judge the counterexamples of a report again, from the report alone."`
	Mutate  mutateCommand  `cmd:"" help:"Make each claim wrong to see that its check fails, and drop each hypothesis to see that it is needed."`
	Merge   mergeCommand   `cmd:"" help:"Put the shards of a run together, or draw one finished report again."`
	Figures figuresCommand `cmd:"" help:"Draw the sources' figures, with simulation laid over theory."`
}

const exitUnexpected, exitBadInput = 1, 2

// errUnexpected ends a command that has already said which verdicts are not the expected ones.
var errUnexpected = errors.New("some verdict is not the expected one")

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	if errors.Is(err, errUnexpected) {
		os.Exit(exitUnexpected)
	}
	fmt.Fprintln(os.Stderr, "lemmacheck:", printable.Lines(err.Error()))
	if stop, ok := errors.AsType[interruption](err); ok {
		os.Exit(stop.exitStatus())
	}
	os.Exit(exitBadInput)
}

func run(arguments []string) error {
	build := report.ThisBuild()
	parser := kong.Must(&commands{}, kong.Name("lemmacheck"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 110}),
		kong.Vars{
			"version":   fmt.Sprintf("lemmacheck %s (%s, %s kernels, %s)", build.Version, build.Platform, build.Kernels, build.Go),
			"selectors": selectorHelp,
		})
	if len(arguments) == 0 {
		parser.Stdout, parser.Exit = os.Stderr, func(int) { os.Exit(exitBadInput) }
		arguments = []string{"--help"}
	} else if arguments[0] == "help" {
		arguments = append(arguments[1:], "--help")
	}
	command, err := parser.Parse(flagsLast(parser.Model, arguments))
	if err != nil {
		return fmt.Errorf("%w\nFor the commands and their flags: lemmacheck --help", err)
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
	t := terminal{console.New(os.Stdout), console.New(os.Stderr)}
	err = command.Run(t)
	// A reader that has seen enough, such as head, is no failure.
	if lost := t.stdout.Err(); lost != nil && !errors.Is(lost, syscall.EPIPE) {
		return lost
	}
	return err
}

// A terminal is where a command writes for a person.
type terminal struct{ stdout, stderr *console.Console }
