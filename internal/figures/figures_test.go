package figures

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
)

// medianGap is the typical relative distance of simulated points from a curve.
func medianGap(t *testing.T, simulated, theory chart.Series) float64 {
	var xs, ys, gaps []float64
	for _, p := range theory.Points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	var curve interp.PiecewiseLinear
	if err := curve.Fit(xs, ys); err != nil {
		t.Fatal(err)
	}
	for _, p := range simulated.Points {
		gaps = append(gaps, math.Abs(p.Y-curve.Predict(p.X))/max(p.Y, curve.Predict(p.X), 1e-9))
	}
	slices.Sort(gaps)
	return stat.Quantile(0.5, stat.Empirical, gaps, nil)
}

func TestSimulationLiesOnTheory(t *testing.T) {
	figures, err := OfCatalogue{}.Sketches([]string{"m22", "lr", "brt"}, 1)
	if err != nil || len(figures) != len(recipes()) {
		t.Fatalf("%d figures, and the error %v", len(figures), err)
	}
	// Each entry names a panel, and its series of simulation and of theory.
	for i, want := range []struct {
		panel, simulated, theory int
		gap                      float64
	}{{0, 0, 1, 0.03}, {1, 0, 1, 0.1}, {0, 1, 0, 0.03}, {1, 3, 2, 0.25}, {1, 0, 1, 0.15}} {
		f := figures[i]
		series := f.Panels[want.panel].Series
		if gap := medianGap(t, series[want.simulated], series[want.theory]); gap > want.gap {
			t.Errorf("%s: simulation is typically %.1f%% from theory", f.Name, 100*gap)
		}
		if err := errors.Join(formula.Check(f.Title), formula.Check(f.Caption)); err != nil {
			t.Errorf("%s: %v", f.Name, err)
		}
	}

	dir := t.TempDir()
	paths, err := save(dir, "svg", figures)
	written, _ := filepath.Glob(filepath.Join(dir, "*"))
	if slices.Sort(paths); err != nil || len(paths) != 2*len(figures)+1 || !slices.Equal(paths, written) {
		t.Errorf("reported %q and wrote %q, with the error %v", paths, written, err)
	}
}

func TestAnUnknownFormatIsRefused(t *testing.T) {
	if paths, err := (OfCatalogue{}).Write(t.TempDir(), "gif", 1); err == nil || len(paths) > 0 {
		t.Errorf("wrote %q, with the error %v", paths, err)
	}
}
