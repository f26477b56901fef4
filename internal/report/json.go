package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Encode writes a report, a listing or a mutation report as indented JSON.
func Encode[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(document)
}

// Read opens the report of a check.
func Read(path string) (Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return Report{}, printable.Error(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := Decode(file)
	if err != nil {
		return Report{}, printable.Error(fmt.Errorf("%s: %w", path, err))
	}
	return r, nil
}

// Decode reads the report of a check, of this format or an older one.
func Decode(from io.Reader) (Report, error) {
	var r Report
	decoder := json.NewDecoder(from)
	var text json.RawMessage
	switch err := decoder.Decode(&text); {
	case errors.Is(err, io.EOF):
		return r, errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return r, errors.New("the report is truncated: its JSON ends too early")
	case err != nil:
		return r, fmt.Errorf("not a JSON report: %w", err)
	case decoder.More():
		return r, errors.New("the report is followed by other text")
	}
	// The format comes first, since a newer one may have changed any other field.
	var envelope struct{ Format int }
	if err := json.Unmarshal(text, &envelope); err != nil || envelope.Format < 1 {
		return r, errors.New(`not a lemmacheck report: it has no "format" number`)
	}
	if envelope.Format > Format {
		return r, fmt.Errorf("the report has format %d, and this version reads up to format %d: use a newer lemmacheck", envelope.Format, Format)
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("the report is damaged: %w", err)
	}
	return r, r.validate()
}

func (r Report) validate() error {
	if r.Results == nil {
		return errors.New(`not the report of a check: it has no "results"`)
	}
	if len(r.Results) == 0 && r.Shard == nil && !r.Partial {
		return errors.New("the report has no results, so it shows nothing")
	}
	verdicts := []oracles.Verdict{oracles.Holds, oracles.Refuted, oracles.Inconclusive, oracles.Error}
	seen := map[string]bool{}
	for i, result := range r.Results {
		switch {
		case result.ID == "":
			return fmt.Errorf("the report is damaged: result %d has no id", i+1)
		case result.Verdict == "":
			return fmt.Errorf("not the report of a check: %s has no verdict", result.ID)
		case !slices.Contains(verdicts, result.Verdict):
			return fmt.Errorf("the report is damaged: %s has the unknown verdict %q", result.ID, result.Verdict)
		case seen[result.ID]:
			return fmt.Errorf("the report is damaged: %s is in it twice", result.ID)
		}
		seen[result.ID] = true
	}
	if s := r.Shard; s != nil && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("the report is damaged: there is no shard %d/%d", s.Index, s.Count)
	}
	return nil
}
