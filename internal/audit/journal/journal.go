// Package journal keeps finished work in a folder, so that a run can go on after a crash.
//
// Each process appends to a file of its own, which needs no lock and so is safe on a shared file system.
// A file starts with the identity of its run. Each line has a checksum, and one that a crash or a full
// disk has cut short is passed over: its work is done again.
package journal

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	extension = ".journal"
	// syncInterval bounds what a power cut can lose. The end of a process loses nothing that was written.
	syncInterval = time.Second
)

// A Record is one line of a journal. It has one of its fields.
type Record struct {
	Run    *report.Identity `json:"run,omitempty"`
	Work   *report.Work     `json:"work,omitempty"`
	Result *oracles.Result  `json:"result,omitempty"`
}

// A Journal is an open folder.
type Journal struct {
	// Work and Results are what the folder held when it was opened.
	Work    []report.Work
	Results []oracles.Result

	file     *os.File
	synced   time.Time
	appended bool
}

// Open makes the folder if need be, and reads it. It fails if the folder has work of another run.
func Open(folder string, run report.Identity) (*Journal, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(folder, rand.Text()+extension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file}
	// Writing before reading means that of two runs which start together, at least one sees the other.
	if err = j.write(Record{Run: &run}); err == nil {
		err = scan(folder, func(record Record) error { return j.take(record, run) })
	}
	if err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

func (j *Journal) take(record Record, run report.Identity) error {
	switch {
	case record.Run != nil:
		if err := run.Match(*record.Run); err != nil {
			return fmt.Errorf("the folder holds work from %w: repeat that command, or name another folder", err)
		}
	case record.Work != nil:
		j.Work = append(j.Work, *record.Work)
	case record.Result != nil:
		j.Results = append(j.Results, *record.Result)
	}
	return nil
}

// Seed returns the seed of the work in the folder, if there is any.
func Seed(folder string) (seed uint64, found bool) {
	// A folder that cannot be read is reported by Open.
	_ = scan(folder, func(record Record) error {
		seed, found = record.Run.Seed, true
		return fs.SkipAll
	})
	return seed, found
}

// Append keeps one record.
func (j *Journal) Append(record Record) error {
	j.appended = true
	return j.write(record)
}

func (j *Journal) write(record Record) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(j.file, "%s %s\n", checksum(text), text); err != nil || time.Since(j.synced) < syncInterval {
		return err
	}
	j.synced = time.Now()
	return j.file.Sync()
}

// Close leaves no file behind if this process added nothing.
func (j *Journal) Close() error {
	if !j.appended {
		return errors.Join(j.file.Close(), os.Remove(j.file.Name()))
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}

func checksum(text []byte) []byte { return fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(text)) }

// scan visits the sound records of each file, starting with its identity.
func scan(folder string, visit func(Record) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != extension {
			continue
		}
		// Another process removes its file when it has added nothing.
		if err := scanFile(filepath.Join(folder, entry.Name()), visit); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func scanFile(path string, visit func(Record) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	lines := bufio.NewReader(file)
	for first := true; ; first = false {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var record Record
		sum, text, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
		switch sound := bytes.Equal(sum, checksum(text)) && json.Unmarshal(text, &record) == nil; {
		case first && (!sound || record.Run == nil):
			return nil // nothing says which run the rest belongs to
		case sound:
			if err := visit(record); err != nil {
				return err
			}
		}
	}
}
