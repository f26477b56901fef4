// Package figures redraws the sources' own pictures, with simulation laid over theory.
package figures

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
)

// A recipe simulates one figure of a source.
type recipe struct {
	source string
	make   func(studio) chart.Figure
}

func recipes() []recipe {
	return []recipe{{"m22", staircase}, {"m22", spectra}, {"m22", riskCurves}, {"lr", spectralDecay}, {"brt", singularKernel}}
}

// A studio supplies a figure's randomness, and says how large its simulations are.
type studio struct {
	rng *rand.Rand
	// small keeps all figures within two seconds.
	small bool
}

func (s studio) either(small, full int) int {
	if s.small {
		return small
	}
	return full
}

// measure returns the mean of a few trials, with its interval.
func measure(x float64, repeats int, trial func() float64) chart.Point {
	values := make([]float64, repeats)
	for i := range values {
		values[i] = trial()
	}
	return mean(x, values)
}

func mean(x float64, values []float64) chart.Point {
	centre, deviation := stat.MeanStdDev(values, nil)
	return chart.Measured(x, centre, deviation/math.Sqrt(float64(len(values))))
}

func evenly(count int, from, to float64) []float64 {
	return floats.Span(make([]float64, count), from, to)
}

func geometrically(count int, from, to float64) []float64 {
	return floats.LogSpan(make([]float64, count), from, to)
}

// simulate makes the figures of these sources. Each has a stream of its own, so none depends on the others.
func simulate(sources []string, seed uint64, small bool) ([]chart.Figure, error) {
	made := make([]chart.Figure, len(recipes()))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range recipes() {
		if slices.Contains(sources, r.source) {
			group.Go(func() (err error) {
				// The numerics panic when a factorisation fails.
				defer func() {
					if cause := recover(); cause != nil {
						err = fmt.Errorf("a figure of %s failed at seed %d: %v", r.source, seed, cause)
					}
				}()
				made[i] = r.make(studio{rand.New(rand.NewPCG(seed, uint64(i))), small})
				return nil
			})
		}
	}
	err := group.Wait()
	return slices.DeleteFunc(made, func(f chart.Figure) bool { return f.Name == "" }), err
}

// OfCatalogue draws the figures of m22, lr and brt.
type OfCatalogue struct{}

// Sketches returns the figures of these sources from small simulations, for the HTML report.
// If one fails, it returns the others with the error.
func (OfCatalogue) Sketches(sources []string, seed uint64) ([]chart.Figure, error) {
	return simulate(sources, seed, true)
}

// Write puts every figure into dir as "svg", "pdf" or "png", with its data as CSV and the captions in one
// text file. It returns the paths of the files.
func (OfCatalogue) Write(dir, format string, seed uint64) (paths []string, err error) {
	if !slices.Contains([]string{"svg", "pdf", "png"}, format) {
		return nil, fmt.Errorf("unknown format %q: use svg, pdf or png", format)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	figures, failed := simulate([]string{"m22", "lr", "brt"}, seed, false)
	paths, err = save(dir, format, figures)
	return paths, errors.Join(failed, err)
}

func save(dir, format string, figures []chart.Figure) (paths []string, err error) {
	put := func(name string, content *bytes.Buffer) error {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, content.Bytes(), 0o666); err != nil {
			return err
		}
		paths = append(paths, path)
		return nil
	}
	var captions bytes.Buffer
	for _, f := range figures {
		var picture, data bytes.Buffer
		if err := errors.Join(f.Write(&picture, format), f.WriteCSV(&data)); err != nil {
			return paths, err
		}
		if err := errors.Join(put(f.Name+"."+format, &picture), put(f.Name+".csv", &data)); err != nil {
			return paths, err
		}
		fmt.Fprintf(&captions, "%s: %s\n%s\n\n", f.Name, formula.Plain(f.Title), formula.Plain(f.Caption))
	}
	err = put("captions.txt", &captions)
	return paths, err
}
