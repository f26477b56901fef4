package page

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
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
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	// The defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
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
	opened.do(chromedp.Navigate("file://" + path))
	return opened
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

// expect compares the texts that a JavaScript expression lists.
func (t tab) expect(what, expression string, want ...string) {
	t.Helper()
	got, err := chromedp.Run(t.ctx, chromedp.Evaluate[[]string]("(all => "+expression+")(s => [...document.querySelectorAll(s)])"))
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	if diff := cmp.Diff(append([]string{}, want...), got); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

func TestThePageInABrowser(t *testing.T) {
	const fromFile, visible = `my "mean" #1`, `all("article").filter(a => a.offsetHeight).map(a => a.id)`
	everything := []string{"p/transpose", "p/transpose/corrected", "p/sine", "p/tail", "p/rate", "p/thm", fromFile}
	page := open(t, render(t, exampleReport(t)))

	page.expect("claims", visible, everything...)
	page.expect("a title full of markup", `all("article:last-of-type h3").map(h => h.lastChild.data.trim())`, markup)
	page.expect("elements made of users' text", `all("img, main script, article:last-of-type math").map(e => e.outerHTML)`)
	page.expect("the counterexample's matrices", `all("#p\\/transpose dd:not(:has(details)) .matrix").map(m => m.rows.length + "×" + m.rows[0].cells.length)`, "2×2", "2×2", "2×2", "2×2")
	page.expect("a typeset fraction", `all("mfrac").map(f => String(f.firstChild.getBoundingClientRect().bottom < f.lastChild.getBoundingClientRect().top))`, "true")
	page.expect("broken links", `all("a[href]").map(a => a.getAttribute("href")).filter(h => !document.getElementById(decodeURIComponent(h.slice(1))))`)

	page.do(chromedp.SendKeys("select[name=verdict]", "refuted"))
	page.expect("the verdict filter", visible, "p/transpose", fromFile)
	page.do(chromedp.SendKeys("select[name=source]", "p"))
	page.expect("the source filter", visible, "p/transpose")

	page.do(chromedp.Click(`//section[@id=":proofs"]//*[@href="#p/tail"]`))
	page.expect("a link in the graph to a hidden claim", `all(":target").map(a => a.id)`, "p/tail")
	page.expect("the filters after that link", visible, everything...)

	page.do(chromedp.SendKeys("input[name=text]", "LEMMA 1"))
	page.expect("the text filter", visible, "p/transpose", "p/transpose/corrected")
	page.do(chromedp.Click(`//section[@id=":findings"]//a[contains(., "mean")]`))
	page.expect("a link to an awkward id", `all(":target").map(a => a.id)`, fromFile)

	page.do(chromedp.EmulateViewport(360, 740))
	page.expect("the width on a phone", `[String(document.documentElement.scrollWidth <= 360)]`, "true")
}
