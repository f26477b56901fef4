package command

import (
	"errors"
	"io"
	"os"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/audit/mutation"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
)

type mutateCommand struct {
	searchFlags
	workFlags
	codeFlags
	JSON string `name:"json" placeholder:"FILE" help:"Write the mutants and the hypotheses as JSON; - is standard output."`
}

func (c mutateCommand) Run(p program) error {
	if err := c.limitCores(); err != nil {
		return err
	}
	request, err := c.request(p)
	if err != nil {
		return err
	}
	if request.Code, err = c.start(c.Jobs); err != nil {
		return err
	}
	defer request.Code.Close()
	claims, err := audit.Claims(p.Catalogue, request)
	if err != nil {
		return err
	}
	file := output.File{Flag: "--json", Path: c.JSON}
	out, err := p.prepare([]output.File{file}, request, c.Python...)
	if err != nil {
		return err
	}
	study, err := mutation.New(request, claims)
	if err != nil {
		return err
	}
	tuneCollector(study.PeakBytes())
	progress := out.StartProgress(os.Stderr)
	r, stopped := study.Run(untilInterrupted(), c.Jobs, progress.Set)
	progress.Stop()
	err = errors.Join(stopped, file.Write(func(w io.Writer) error { return report.Encode(w, r) }))
	out.Mutation(r, claims, c.Verbose)
	if err == nil && len(r.Survivors())+len(r.Failed) > 0 {
		return errUnexpected
	}
	return err
}
