package chart

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTicksAreFewDistinctAndInside(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		low := math.Pow(10, 40*rng.Float64()-20)
		high := low * (1 + math.Pow(10, 30*rng.Float64()-18))
		s := Axis{Log: rng.IntN(2) == 0}.covering([]float64{low, high})
		var labels []string
		for _, tick := range s.Ticks(s.low, s.high) {
			if room := 1e-6 * (s.high - s.low); tick.Value < s.low-room || tick.Value > s.high+room || slices.Contains(labels, tick.Label) {
				t.Fatalf("%+v: the tick %+v is outside or repeated", s, tick)
			}
			labels = append(labels, tick.Label)
		}
		if len(labels) < 2 || len(labels) > 7 {
			t.Fatalf("%+v has the ticks %q", s, labels)
		}
	}
}

func TestLabels(t *testing.T) {
	got := []string{label(0.1+0.2, false), label(-2e-7, false), label(1e6, false), label(100, true)}
	if diff := cmp.Diff([]string{"0.3", "−2×10" + raised + "−7", "10" + raised + "6", "10" + raised + "2"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFormats(t *testing.T) {
	const name = `ψ < "1", & more`
	f := Figure{Columns: 1, Panels: []Panel{{
		X: Axis{Label: "x"}, Y: Axis{Label: "y"},
		Series: []Series{{Name: name, Mark: Dots, Points: []Point{Measured(1, 2, 0.25), {X: 3, Y: 4}}}},
	}}}
	written := func(format string) *bytes.Buffer {
		var out bytes.Buffer
		if err := f.Write(&out, format); err != nil {
			t.Fatal(err)
		}
		return &out
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.NewDecoder(written("svg")).Decode(&svg); err != nil || !slices.Contains(svg.Texts, name) {
		t.Errorf("the SVG has the texts %q, and the error %v", svg.Texts, err)
	}
	if _, err := png.Decode(written("png")); err != nil {
		t.Error(err)
	}
	if !strings.HasPrefix(written("pdf").String(), "%PDF-") {
		t.Error("the PDF has no header")
	}
	var data strings.Builder
	if err := f.WriteCSV(&data); err != nil {
		t.Fatal(err)
	}
	const want = `panel,series,x_name,y_name,x,y,low,high
,"ψ < ""1"", & more",x,y,1,2,1.5,2.5
,"ψ < ""1"", & more",x,y,3,4,,
`
	if diff := cmp.Diff(want, data.String()); diff != "" {
		t.Error(diff)
	}
}
