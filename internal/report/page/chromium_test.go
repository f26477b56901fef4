package page

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a page in Chromium, which fails the test on any console message or request.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, page string) tab {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium on PATH: install it to test the page in a browser")
	}
	path := save(t, "report.html", page)
	// The defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	var mutex sync.Mutex
	var complaints []string
	sawPage := false
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Request.URL == "file://"+path {
				sawPage = true
			} else if !strings.HasPrefix(e.Request.URL, "data:") {
				complaints = append(complaints, "request for "+e.Request.URL)
			}
		case *log.EventEntryAdded:
			complaints = append(complaints, e.Entry.Text)
		case *runtime.EventExceptionThrown:
			complaints = append(complaints, e.ExceptionDetails.Text)
		case *runtime.EventConsoleAPICalled:
			complaints = append(complaints, fmt.Sprint("console.", e.Type))
		}
	}))
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		stopWaiting()
		mutex.Lock()
		defer mutex.Unlock()
		if !sawPage || len(complaints) > 0 {
			t.Errorf("the page's own request was seen: %v; complaints: %q", sawPage, complaints)
		}
	})
	opened := tab{t, ctx}
	opened.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+path))
	return opened
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (t tab) evaluate(expression string) ([]string, error) {
	return chromedp.Run(t.ctx, chromedp.Evaluate[[]string](expression, chromedp.EvalAwaitPromise))
}

func (t tab) expect(what, expression string, want ...string) {
	t.Helper()
	expect(t.T, t, what, expression, want...)
}

func (t tab) onPaper() {
	t.do(chromedp.EmulateViewport(673, 1000), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		return err
	}))
}

// reload waits for the new page itself, since chromedp takes the old page's last change of its history for the load.
func (t tab) reload() {
	t.Helper()
	t.do(chromedp.Evaluate[chromedp.Void](`window.stale = true`), chromedp.Reload())
	for t.ctx.Err() == nil {
		if state, _ := t.evaluate(`window.stale ? [] : [document.readyState]`); slices.Contains(state, "complete") {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatal(t.ctx.Err())
}
