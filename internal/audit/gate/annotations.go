package gate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/report"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// mostAnnotations is the number of errors that GitHub shows for one step.
const mostAnnotations = 10

// Annotations returns the workflow commands with which GitHub Actions marks the lines of failing claims. If it would not
// show them all, the last one lists the rest. The workspace is the root of the repository, from which GitHub counts paths.
func Annotations(failures []Finding, r report.Report, workspace string) (commands []string) {
	var rest []string
	for i, failure := range failures {
		if i < mostAnnotations-1 || len(failures) == mostAnnotations {
			commands = append(commands, failure.annotation(r, workspace))
		} else {
			rest = append(rest, failure.Result.ID+": "+failure.Message)
		}
	}
	if rest != nil {
		summary := strconv.Itoa(len(rest)) + " more claims fail"
		commands = append(commands, "::error title=lemmacheck::"+escapeMessage.Replace(summary+"\n"+strings.Join(rest, "\n")))
	}
	return commands
}

func (f Finding) annotation(r report.Report, workspace string) string {
	properties := "title=" + escapeProperty.Replace("lemmacheck "+f.Result.ID)
	// The catalogue's files are in no repository but its own, and a claim that vanished has no line.
	if _, err := os.Stat(f.Result.File); err == nil && f.Result.Verdict != "" {
		file := escapeProperty.Replace(filepath.ToSlash(within(workspace, f.Result.File)))
		place := "file=" + file + ",line=" + strconv.Itoa(f.Result.Line)
		if f.Result.Column > 0 {
			place += ",col=" + strconv.Itoa(f.Result.Column)
		}
		properties = place + "," + properties
	}
	return "::error " + properties + "::" + escapeMessage.Replace(strings.TrimSpace(f.Result.ID+": "+f.Message+"\n"+f.Details(r)))
}

func within(workspace, file string) string {
	if absolute, err := filepath.Abs(file); err == nil && workspace != "" {
		if relative, err := filepath.Rel(workspace, absolute); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return filepath.Clean(file)
}
