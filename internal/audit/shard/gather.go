package shard

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/report"
)

// A File is a report and the path that it was read from.
type File struct {
	Path string
	report.Report
}

// Gather returns the work of all shards of one run. It fails unless each is there once, and finished.
func Gather(files []File) ([]report.Work, error) {
	first := files[0]
	paths := map[int]string{}
	var work []report.Work
	for _, file := range files {
		if file.Shard == nil {
			return nil, fmt.Errorf("%s is the report of a whole run, not a shard: merge takes the shards of one run, or one report to draw again", file.Path)
		}
		if err := first.Identity().Match(file.Identity()); err != nil {
			return nil, fmt.Errorf("%s does not belong with %s: it is from %w", file.Path, first.Path, err)
		}
		index, count := file.Shard.Index, file.Shard.Count
		earlier, doubled := paths[index]
		switch {
		case count != first.Shard.Count:
			return nil, fmt.Errorf("%s is one of %d shards, and %s one of %d", file.Path, count, first.Path, first.Shard.Count)
		case count > MaxCount:
			return nil, fmt.Errorf("%s is damaged: no run has %d shards", file.Path, count)
		case doubled:
			return nil, fmt.Errorf("shard %d/%d is doubled: it is in %s and in %s", index, count, earlier, file.Path)
		case file.Partial:
			return nil, fmt.Errorf("%s is partial: shard %d/%d was stopped before it finished, so run it again", file.Path, index, count)
		}
		paths[index], work = file.Path, append(work, file.Shard.Work...)
	}
	var missing []string
	for index := 1; index <= first.Shard.Count; index++ {
		if _, found := paths[index]; !found {
			missing = append(missing, strconv.Itoa(index)+"/"+strconv.Itoa(first.Shard.Count))
		}
	}
	const listed = 20
	switch {
	case len(missing) == 1:
		return nil, fmt.Errorf("shard %s is missing", missing[0])
	case len(missing) > listed:
		return nil, fmt.Errorf("shards %s and %d more are missing", strings.Join(missing[:listed], ", "), len(missing)-listed)
	case len(missing) > 1:
		return nil, fmt.Errorf("shards %s are missing", strings.Join(missing, ", "))
	}
	return work, nil
}
