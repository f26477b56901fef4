// Package draw makes the cases of a claim: from a stream, from rapid, in turn, or from another case by a nudge,
// a probe or a simplification. It also solves their hypotheses, and counts them.
package draw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Case is the state of one run of a claim: what it has drawn, and how it ended. Users see it as an oracles.Case.
type Case struct {
	dealer *Dealer
	origin Origin
	drawn  []Input
	shown  evidence.Inputs
	tested []test
	exit   exit
	// steerable counts the hypotheses with gaps so far, and gaps holds those while they are being measured.
	steerable int
	gaps      []Requirement
	// guide is what [Case.Guide] was told.
	guide  *float64
	stream *rand.Rand
	// strata is the product of the numbers of options of the exhaustive inputs so far.
	strata int
	// charged is the nominal time that the case took beyond that of its check.
	charged time.Duration
	// above counts the inputs on which an unnamed constant may depend.
	above int
	// ladder is the size that grows, with the range in which its top may be pinned.
	ladder *Input
}

type test struct {
	name string
	met  bool
}

var (
	// discarded is the panic with which a case leaves a claim whose hypotheses it does not meet.
	discarded = new(struct{ _ byte })
)

// A Support is where the entries of a random array can lie. Rows is 0 for a number, and Cols for a list.
type Support struct {
	Rows, Cols int
	Low, High  float64
	// Step is 0 for real entries, 1 for integers and 2 for signs.
	Step float64
	// Fill draws from the array's own law.
	Fill func(rng *rand.Rand, entries []float64)
}

// Within draws the entries of an array, row by row: half of the time from its law, and otherwise from anywhere in its support.
func (c *Case) Within(name string, s Support) []float64 {
	d := Domain{Rows: s.Rows, Cols: max(s.Cols, 1), Lo: s.Low, Hi: s.High, Integer: s.Step > 0 && s.Low < s.High, Signs: s.Step == 2, fill: s.Fill}
	if s.Cols > 0 {
		d.Shape = MatrixShape
	} else if s.Rows > 0 {
		d.Shape = ListShape
	}
	if d.Integer {
		d.Hi = min(d.Hi, 1<<53)
	}
	return slices.Clone(c.Draw(name, d))
}

// Rand is that of an oracles.Case.
func (c *Case) Rand() *rand.Rand {
	if c.stream == nil {
		seed := c.Draw("stream", Domain{Lo: 0, Hi: 1 << 30, Integer: true, opaque: true})[0]
		c.stream = NewRand(Mix(uint64(seed)))
	}
	return c.stream
}

// Rounded is that of an oracles.Case.
func (c *Case) Rounded(x float64) float64 {
	if c.origin.probe == nil {
		return x
	}
	return x + x*c.origin.probe.next()
}

// Pinned is that of an oracles.Case.
func (c *Case) Pinned(name string) bool {
	_, pinned := c.dealer.pins[name]
	return pinned
}

// Guide tells a [Comparison] that is Guided how near this case comes to a violation: from −1 for far to 0 for the boundary.
func (c *Case) Guide(nearness float64) { c.guide = &nearness }

// Charge tells the judge of an exact check that this case took far longer than [Check.Costing] says, so that it
// draws fewer cases after it.
func (c *Case) Charge(nominal time.Duration) { c.charged += nominal }

// Show is that of an oracles.Case.
func (c *Case) Show(name string, v evidence.Value) {
	if c.Showing() {
		v.Data = slices.Clone(v.Data)
		c.shown = append(c.shown, evidence.Input{Name: name, Value: v})
	}
}

// Showing reports whether the case is being recorded for a reader.
func (c *Case) Showing() bool { return c.origin.showing }

// Shown lists what the case drew, then what it showed.
func (c *Case) Shown() evidence.Inputs {
	inputs := InputsOf(c.drawn)
	for _, shown := range c.shown {
		if _, taken := inputs.Get(shown.Name); !taken {
			inputs = append(inputs, shown)
		}
	}
	return inputs
}

// Play runs f on the case. It reports whether the hypotheses were met, and turns a panic into an error.
func (c *Case) Play(f func(*Case)) (met bool, err error) {
	defer func() {
		switch raised := recover(); {
		case raised == nil, raised == discarded:
		case c.origin.Source.owns(raised):
			panic(raised)
		default:
			c.passOnFault(raised)
			err = fmt.Errorf("panic: %v", raised)
		}
	}()
	f(c)
	return true, nil
}

// Again returns a new case with the same inputs.
func (c *Case) Again() *Case {
	return c.dealer.newCase(Origin{Given: InputsOf(c.drawn), showing: c.Showing(), solved: c.origin.solved, Caller: c.origin.Caller})
}

// IsFar reports whether a case has inputs so large or so small that its measured rounding cannot be trusted.
func (c *Case) IsFar() bool {
	const far = 1e8
	return slices.ContainsFunc(c.drawn, func(d Input) bool {
		return !d.Integer && slices.ContainsFunc(d.Data, func(x float64) bool { return x != 0 && (math.Abs(x) > far || math.Abs(x) < 1/far) })
	})
}

// Top returns the size that a ladder is pinned to end at, which must be from least to most.
func (c *Case) Top(name string, least, most int) (size int, pinned bool) {
	c.ladder = &Input{Name: name, Domain: Domain{Lo: float64(least), Hi: float64(most), Integer: true}}
	text, pinned := c.dealer.pins[name]
	if !pinned {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || c.ladder.Fit(x) != x {
		c.Discard(pinInRange)
	}
	return int(x), true
}

// IsSampled reports whether the case is one of a statistical claim, or of a ladder.
func (c *Case) IsSampled() bool { return c.dealer.Sampled }

// Exists is that of an oracles.Case.
func (c *Case) Exists() { c.above = len(c.drawn) }

// AboveConstant lists the inputs that were drawn before [Case.Exists].
func (c *Case) AboveConstant() []Input { return c.drawn[:c.above] }

// Drawn lists the inputs so far.
func (c *Case) Drawn() []Input { return c.drawn }

// Origin says where they came from.
func (c *Case) Origin() Origin { return c.origin }

// Strata is the product of the numbers of options of the exhaustive inputs so far.
func (c *Case) Strata() int { return c.strata }

// Charged is the nominal time that the case took beyond that of its check.
func (c *Case) Charged() time.Duration { return c.charged }

// Nearness is what [Case.Guide] was told, if anything.
func (c *Case) Nearness() *float64 { return c.guide }

// Probed is the origin of the same case with its real inputs perturbed.
func (c *Case) Probed(p Probe) Origin {
	return Origin{Given: InputsOf(c.drawn), probe: &p, solved: c.steerable}
}
