package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
)

//go:embed peer.py
var peerSource string

// oneRow loads peer.py from standard input as a module, and measures one workload at one size.
const oneRow = `
import json, sys
peer = {"__name__": "peer"}
exec(sys.stdin.read(), peer)
print(json.dumps(peer["measure"](peer[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3]))))
`

func measurePeer(python string, w workload, s size) (m measurement, err error) {
	// Otherwise Hypothesis leaves a cache in the working folder.
	cache, err := os.MkdirTemp("", "lemmacheck-bench")
	if err != nil {
		return m, err
	}
	defer os.RemoveAll(cache) //nolint:errcheck // a leftover temporary folder spoils no measurement
	command := exec.Command(python, "-c", oneRow, w.name, strconv.Itoa(s.n), strconv.Itoa(s.d))
	command.Stdin, command.Stderr = strings.NewReader(peerSource), os.Stderr
	command.Env = append(os.Environ(), "HYPOTHESIS_STORAGE_DIRECTORY="+cache,
		"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "VECLIB_MAXIMUM_THREADS=1")
	line, err := command.Output()
	if err == nil {
		err = json.Unmarshal(line, &m)
	}
	if err != nil {
		return m, fmt.Errorf("the baseline's %s under %s: %w", w.name, python, err)
	}
	return m, nil
}

// sideBySide prints a Markdown table. The two sides take turns, so that both meet the same load.
func sideBySide(out io.Writer, python, kernels string, selected []workload) error {
	const row = "| %-8v | %8v | %3v | %13v | %15v | %6v | %14v | %16v |\n"
	fmt.Fprintf(out, "Kernels: %s\n\n", kernels)
	fmt.Fprintf(out, row, "workload", "n", "d", "baseline (ms)", "lemmacheck (ms)", "ratio", "baseline value", "lemmacheck value")
	fmt.Fprintln(out, "|----------|---------:|----:|--------------:|----------------:|-------:|---------------:|-----------------:|")
	var heavy []float64
	var means []string
	for _, w := range selected {
		var ratios []float64
		for _, s := range w.sizes {
			theirs, err := measurePeer(python, w, s)
			if err != nil {
				return err
			}
			ours := measure(w, s)
			ratios = append(ratios, theirs.Seconds/ours.Seconds)
			fmt.Fprintf(out, row, w.name, s.n, s.d, digits(1e3*theirs.Seconds), digits(1e3*ours.Seconds),
				fmt.Sprintf("%.2f", theirs.Seconds/ours.Seconds), digits(theirs.Value), digits(ours.Value))
		}
		if w.heavy {
			heavy = append(heavy, ratios...)
			means = append(means, fmt.Sprintf("%s %.2f", w.name, stat.GeometricMean(ratios, nil)))
		}
	}
	if len(heavy) > 0 {
		fmt.Fprintf(out, "\nGeometric mean of the ratios: %s; together %.2f.\n", strings.Join(means, ", "), stat.GeometricMean(heavy, nil))
	}
	return nil
}

func digits(x float64) string {
	if x >= 1000 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.4g", x)
}
