package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

func TestValuesAgreeWithTheBaseline(t *testing.T) {
	text, err := os.ReadFile("../fixtures/reference/baseline.json")
	if err != nil {
		t.Fatal(err)
	}
	var baseline struct {
		Trials    int
		Workloads map[string]struct {
			N, D            int
			Mean, Deviation float64
		}
	}
	if err := json.Unmarshal(text, &baseline); err != nil {
		t.Fatal(err)
	}
	for name, want := range baseline.Workloads {
		trial := options{Workloads: []string{name}}.selected()[0].trial
		rng, mean := rand.New(rand.NewPCG(1, 1)), 0.0
		for range baseline.Trials {
			mean += trial(rng, want.N, want.D) / float64(baseline.Trials)
		}
		if standardError := want.Deviation * math.Sqrt(2/float64(baseline.Trials)); !(math.Abs(mean-want.Mean) < 5*standardError) {
			t.Errorf("%s: the mean is %g, and the baseline's %g ± %.1g", name, mean, want.Mean, standardError)
		}
	}
}

func TestWoodburyChecksAsManyCasesAsTheBaseline(t *testing.T) {
	if cases := woodbury(rand.New(rand.NewPCG(1, 1)), 1000, 8); cases != 1000 {
		t.Errorf("the judge checked %g cases", cases)
	}
}

func TestShrinkEndsAtTwoByTwo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for run := range 20 {
		if order := shrink(rng, 1, 8); order != 2 {
			t.Errorf("run %d ended at order %g", run, order)
		}
	}
}

// BenchmarkWorkloads is for profiling.
func BenchmarkWorkloads(b *testing.B) {
	for _, w := range workloads {
		for _, s := range w.sizes {
			b.Run(fmt.Sprintf("%s/%d", w.name, s.n), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 1))
				for b.Loop() {
					w.trial(rng, s.n, s.d)
				}
			})
		}
	}
}
