package findings

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A File is a claim file among the results, with what it says of the paper that it audits.
type File struct {
	Name string
	oracles.Paper
	// MainResults are the claims that are placed as theorems, or else those that use others and that none uses.
	MainResults []string
}

// Files returns those of the results.
func (f Findings) Files() []File {
	var files []File
	var ends [][]string
	for _, r := range f.Results {
		if r.Code == "" {
			continue
		}
		at := slices.IndexFunc(files, func(file File) bool { return file.Name == r.File })
		if at < 0 {
			at, files, ends = len(files), append(files, File{Name: r.File}), append(ends, nil)
		}
		if r.Paper != nil {
			files[at].Paper = *r.Paper
		}
		switch {
		case r.IsRepair():
		case evidence.Place(r.Where).IsTheorem():
			files[at].MainResults = append(files[at].MainResults, r.ID)
		case f.EndsAProof(r):
			ends[at] = append(ends[at], r.ID)
		}
	}
	for i := range files {
		if files[i].MainResults == nil {
			files[i].MainResults = ends[i]
		}
	}
	return files
}

// EndsAProof reports whether a claim rests on others, and none on it.
func (f Findings) EndsAProof(r oracles.Result) bool {
	return !r.IsRepair() && len(f.Graph.Uses(r.ID)) > 0 && len(f.Graph.UsedBy(r.ID)) == 0
}

func (f Findings) findMainResults() (ids []string) {
	for _, source := range f.Sources {
		ids = append(ids, source.MainResults...)
	}
	for _, file := range f.Files() {
		ids = append(ids, file.MainResults...)
	}
	return ids
}
