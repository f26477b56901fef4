package console

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Progress is a line that redraws itself below the output. It is nil, and does nothing, off a terminal.
type Progress struct {
	console *Console
	out     io.Writer
	start   time.Time
	timer   *time.Timer
	done    float64
	shown   bool
}

const (
	redrawInterval = 250 * time.Millisecond
	barWidth       = 20
	// The time left is guessed once this fraction is done.
	enoughToGuess = 0.02
)

// StartProgress shows progress on out, if that is a terminal.
func (c *Console) StartProgress(out io.Writer) *Progress {
	if _, ok := terminalWidth(out); !ok {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	p := &Progress{console: c, out: out, start: time.Now()}
	p.timer, c.progress = time.AfterFunc(redrawInterval, p.redraw), p
	return p
}

// Set takes the fraction of the work that is done.
func (p *Progress) Set(done float64) {
	if p != nil {
		p.console.mutex.Lock()
		defer p.console.mutex.Unlock()
		p.done = min(max(done, 0), 1)
	}
}

// Stop takes the line away.
func (p *Progress) Stop() {
	if p != nil {
		p.console.mutex.Lock()
		defer p.console.mutex.Unlock()
		p.erase()
		p.console.progress = nil
	}
}

func (p *Progress) redraw() {
	p.console.mutex.Lock()
	defer p.console.mutex.Unlock()
	if p.console.progress != p {
		return
	}
	elapsed, left := time.Since(p.start), ""
	if p.done == 1 {
		left = ", finishing"
	} else if p.done > enoughToGuess {
		left = fmt.Sprintf(", about %s left", time.Duration(float64(elapsed)*(1-p.done)/p.done).Round(time.Second))
	}
	filled := int(p.done * barWidth)
	fmt.Fprintf(p.out, "\r%s%s %d%% in %s%s\x1b[K",
		strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), int(100*p.done), elapsed.Round(time.Second), left)
	p.shown = true
	p.timer.Reset(redrawInterval)
}

func (p *Progress) erase() {
	if p != nil && p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = false
	}
}
