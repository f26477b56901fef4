package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A control is a number that comes with each trial, and is zero on average or in the limit. What the controls explain is
// taken out of the trials for the narrow interval only: a rare draw may carry what is left, so it can refute nothing.

// A regression is that of one rung's trials on its controls.
type regression struct {
	// slopes and errors are zero for a control that is not used.
	slopes, errors []float64
	// leverage is the factor by which not knowing the slopes raises the standard error of the centre.
	leverage float64
}

// controlled returns the series of the trials less what the controls explain. Those are by control, and then by rung.
func controlled(sizes []int, samples [][]float64, controls [][][]float64, inMean bool) series {
	fits := regressions(samples, controls)
	for k := len(controls) - 1; k >= 0; k-- {
		if !fades(fits, k, controls[k]) {
			controls = slices.Delete(controls, k, k+1)
			fits = regressions(samples, controls)
		}
	}
	rest := make([][]float64, len(samples))
	var slopes []float64
	for rung, values := range samples {
		if fits[rung] != nil {
			slopes = fits[rung].slopes
		}
		rest[rung] = slices.Clone(values)
		for k, slope := range slopes {
			floats.AddScaled(rest[rung], -slope, controls[k][rung])
		}
		// A rung with few trials borrows the slopes of one below, if they serve.
		if fits[rung] == nil && !(stat.Variance(rest[rung], nil) < stat.Variance(values, nil)) {
			rest[rung] = values
		}
	}
	s := newSeries(sizes, rest, inMean)
	for rung, fit := range fits {
		if fit != nil {
			s.se[rung] *= fit.leverage
		}
	}
	return s
}

func regressions(samples [][]float64, controls [][][]float64) []*regression {
	fits := make([]*regression, len(samples))
	for rung, values := range samples {
		if len(values) >= trialsPerControl*(len(controls)+1) {
			columns := make([][]float64, len(controls))
			for k := range controls {
				columns[k] = controls[k][rung]
			}
			fits[rung] = regress(values[:min(len(values), mostRegressed)], columns)
		}
	}
	return fits
}

// fades reports whether what a control explains may be dying out along the ladder. If not, it is part of the limit.
func fades(fits []*regression, k int, control [][]float64) bool {
	effect := func(rung int, errors float64) float64 {
		return (math.Abs(fits[rung].slopes[k]) + errors*fits[rung].errors[k]) * floats.Norm(control[rung], 2) / math.Sqrt(float64(len(control[rung])))
	}
	top := len(fits) - 1
	for top > 0 && fits[top] == nil {
		top--
	}
	const apart = 2
	return top >= apart && fits[top-apart] != nil && effect(top, -clearSlope) <= fadedEffect*effect(top-apart, clearSlope)
}

// regress fits the first trials of a rung, and pulls in the outliers as it goes, since they may have no variance.
// It returns nil if there is no fit.
func regress(values []float64, controls [][]float64) *regression {
	n := len(values)
	fit := &regression{make([]float64, len(controls)), make([]float64, len(controls)), 1}
	var used []int
	var standardised, offsets, units []float64
	for k, control := range controls {
		mean, deviation := stat.MeanStdDev(control[:n], nil)
		if deviation > math.Sqrt(float.Epsilon)*math.Abs(mean) {
			used, offsets, units = append(used, k), append(offsets, stat.Mean(control, nil)/deviation), append(units, deviation)
			for _, x := range control[:n] {
				standardised = append(standardised, (x-mean)/deviation)
			}
		}
	}
	if len(used) == 0 {
		return fit
	}
	design := mat.NewDense(len(used), n, standardised)
	var gram, inverse mat.SymDense
	gram.SymOuterK(1, design)
	for j := range used {
		// With one more trial for each, controls that repeat each other share their slope.
		gram.SetSym(j, j, gram.At(j, j)+1)
	}
	var factor mat.Cholesky
	if !factor.Factorize(&gram) || factor.InverseTo(&inverse) != nil {
		return nil
	}
	residuals, clipped, deviation := slices.Clone(values), make([]float64, n), 0.0
	for range robustSteps {
		centre := float.Median(residuals)
		for i, x := range residuals {
			clipped[i] = math.Abs(x - centre)
		}
		reach := outlying * float.Median(clipped)
		for i, x := range residuals {
			clipped[i] = min(max(x-centre, -reach), reach)
		}
		var products, step mat.VecDense
		products.MulVec(design, mat.NewVecDense(n, clipped))
		step.MulVec(&inverse, &products)
		for j, k := range used {
			fit.slopes[k] += step.AtVec(j) / units[j]
			floats.AddScaled(residuals, -step.AtVec(j), design.RawRowView(j))
		}
		deviation = stat.StdDev(clipped, nil)
	}
	for j, k := range used {
		fit.errors[k] = deviation * math.Sqrt(inverse.At(j, j)) / units[j]
	}
	offset := mat.NewVecDense(len(used), offsets)
	fit.leverage = math.Sqrt((1 + float64(len(controls[0]))*mat.Inner(offset, &inverse, offset)) * float64(n-1) / float64(n-1-len(used)))
	if !float.AllFinite(fit.slopes) {
		return nil
	}
	return fit
}
