package command

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/audit/shard"
	"github.com/lemmacheck/lemmacheck/internal/report"
)

type mergeCommand struct {
	Reports []string `arg:"" name:"report.json" help:"The JSON reports of all shards of one run, or one finished report."`
	sessionFlags
}

func (c mergeCommand) Run(p program) error {
	files := make([]shard.File, len(c.Reports))
	for i, path := range c.Reports {
		r, err := p.read(path)
		if err != nil {
			return err
		}
		files[i] = shard.File{Path: path, Report: r}
	}
	first := files[0]
	s, err := c.open(p, first.Request, c.Reports...)
	if err != nil {
		return err
	}
	if first.Code, err = c.start(c.Jobs); err != nil {
		return err
	}
	defer first.Code.Close()
	if len(files) == 1 && first.Shard == nil {
		return s.redraw(first.Report)
	}
	work, err := shard.Gather(files)
	if err != nil {
		return err
	}
	a, err := p.auditOf(first, work)
	if err != nil {
		return err
	}
	here := report.ThisBuild()
	if at := slices.IndexFunc(files, func(f shard.File) bool { return f.Platform != here.Platform || f.Kernels != here.Kernels }); at >= 0 {
		p.stderr.Say("note: %s ran on %s with %s kernels, and this is %s with %s, so last digits may differ from a single run",
			files[at].Path, files[at].Platform, files[at].Kernels, here.Platform, here.Kernels)
	}
	return s.run(a, audit.Options{Known: work})
}

// auditOf plans the shards' run again, and fails unless this program splits it into just that work.
func (p program) auditOf(first shard.File, work []report.Work) (*audit.Audit, error) {
	build, err := report.ExactBuild()
	if err != nil {
		return nil, err
	}
	if build.Name() != first.Name() {
		return nil, fmt.Errorf("%s is from another version of lemmacheck (%s, and this is %s)", first.Path, first.Name(), build.Name())
	}
	a, err := audit.New(p.Catalogue, first.Request)
	if err != nil {
		return nil, err
	}
	identity, err := a.Identity()
	if err != nil {
		return nil, err
	}
	if err := identity.Match(first.Identity()); err != nil {
		return nil, fmt.Errorf("%s is from %w", first.Path, err)
	}
	if err := a.Covers(work); err != nil {
		return nil, fmt.Errorf("the shards are damaged: %w", err)
	}
	return a, nil
}
