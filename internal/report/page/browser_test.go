package page

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

// A browser evaluates JavaScript that promises a list of texts.
type browser interface {
	evaluate(expression string) ([]string, error)
}

// helpers are in scope of every expression. A page has settled once its claims are laid out and it has noted its place.
const helpers = `const all = s => [...document.querySelectorAll(s)], byId = id => document.getElementById(id), box = e => e.getBoundingClientRect();
const seen = e => e.checkVisibility(), shown = () => all("article").filter(a => !a.hidden).map(a => a.id);
const atTop = () => all("article").find(a => box(a).bottom > 100).id, unfold = () => all("article").forEach(a => a.style.contentVisibility = "visible");
const frame = () => new Promise(requestAnimationFrame), settle = async () => { for (let i = 0; i < 6; i++) await frame(); await new Promise(r => setTimeout(r, 200)) };
const search = query => { const field = byId(":filters").elements.text; field.value = query; field.dispatchEvent(new Event("input", {bubbles: true})); return shown() };
const traverse = async by => { const done = new Promise(r => addEventListener("popstate", r)); history.go(by); await done; await settle() };
const points = text => 0.75 * parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);`

// expect compares the texts that a JavaScript expression lists.
func expect(t *testing.T, b browser, what, expression string, want ...string) {
	t.Helper()
	got, err := b.evaluate("(async () => {" + helpers + "return (" + expression + ").map(String)})()")
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	if diff := cmp.Diff(append([]string{}, want...), got); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

func save(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const notation = `
claim forms
  for A in symmetric(2)
  for x in positive
  check ifelse(x > 1, det([x, 0; 0, 1/x]), sum(1/2 for i in 1..2)) == sqrt(x^2)/x

claim wide
  for x in real(1, 2)
  check [x, x^2, x^3, x^4, x^5, x^6, x^7, x^8, x^9, x^10, x^11, x^12, x^13, x^14]*ones(14) >= 14
`

var paperReport report.Report

// paperPage is that of the example audit, and of a few forms of notation.
func paperPage(t *testing.T) string {
	t.Helper()
	if paperReport.Results == nil {
		claims, err := claimfiles.Load("../../../examples/paper.claims", save(t, "notation.claims", notation))
		if err != nil {
			t.Fatal(err)
		}
		paperReport = judged(t, claims...)
	}
	return render(t, paperReport)
}

// cataloguePage has every claim of the catalogue with the verdict that is expected of it, and its stored counterexample.
func cataloguePage(t *testing.T) string {
	t.Helper()
	r := report.Report{Sources: theorems.Sources()}
	for _, claim := range theorems.Catalogue() {
		result := oracles.Result{Claim: claim, Expected: claim.Expected(), Judgement: evidence.Judgement{Verdict: claim.Expected()}}
		if claim.Stored != nil {
			result.Counterexample = &evidence.Counterexample{Inputs: claim.Stored, Left: evidence.Number(1), Right: evidence.Number(0)}
			result.Worst = &evidence.Counterexample{Inputs: claim.Stored, Left: evidence.Number(2), Right: evidence.Number(0)}
		}
		for _, input := range claim.Stored {
			result.Drawn = append(result.Drawn, evidence.Range{Name: input.Name, High: 1})
		}
		r.Results = append(r.Results, result)
	}
	var out strings.Builder
	if err := WriteHTML(&out, r, nil); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func checkMathematics(t *testing.T, b browser) {
	t.Helper()
	expect(t, b, "the font", `(unfold(), await document.fonts.ready, [...document.fonts].map(f => f.status))`, "loaded")
	expect(t, b, "formulas that were not typeset", `all(".statement :is(code, pre), .rows code").map(e => e.textContent)`)
	expect(t, b, "quantifiers in words", `[byId("wide").querySelector(".statement").textContent.startsWith("For every x∈[1,2]")]`, "true")
	expect(t, b, "formulas with no size", `all(".statement math").filter(m => m.textContent && box(m).width < 3).map(m => m.textContent)`)
	expect(t, b, "fractions that are not stacked", `all(".statement mfrac").filter(f => box(f.firstChild).bottom > box(f.lastChild).top + 1).map(f => f.textContent)`)
	expect(t, b, "powers that are not raised", `all(".statement msup").filter(p => box(p.lastChild).bottom >= box(p.firstChild).bottom).map(p => p.textContent)`)
	expect(t, b, "brackets that span their rows", `all("#forms mtable").map(m => m.children.length + " " + (box(m.previousSibling).height > 0.8 * box(m).height))`, "2 true", "2 true")
}

func checkLinks(t *testing.T, b browser) {
	t.Helper()
	expect(t, b, "broken links", `all("a[href]").map(a => a.getAttribute("href")).filter(h => !byId(decodeURIComponent(h.slice(1))))`)
	expect(t, b, "a link in the graph to a hidden claim",
		`(search("Theorem 2"), all('.graph [href="#split"]')[0].dispatchEvent(new MouseEvent("click", {bubbles: true})), await settle(), [all(":target")[0].id, atTop(), shown().length])`,
		"split", "split", "12")
	expect(t, b, "the link from the first screen", `(all(".gravest a")[0].click(), await settle(), [all(":target")[0].id])`, ":finding:split")
}

func checkSearch(t *testing.T, b browser) {
	t.Helper()
	for query, id := range map[string]string{
		"Marchenko-Pastur": "m22/thm-2", "marchenko pastur": "m22/thm-2", "eq. 79": "m22/eq-79", "(79)": "m22/eq-79", "equation (79)": "m22/eq-79", "eq 22": "m22/thm-3/norm",
		"Woodbury Lemma 6": "m22/lemma-6/proof/woodbury", "thm 3": "m22/thm-3/test", "m22/lemma-6/proof/projector": "m22/lemma-6/proof/projector", "Holder": "brt/lower-bound",
	} {
		expect(t, b, query, "[search("+strconv.Quote(query)+").includes("+strconv.Quote(id)+"), shown().length < 30]", "true", "true")
	}
	expect(t, b, "Lemma 1", `[...new Set(search("Lemma 1").map(id => byId(id).dataset.place.match(/Lemma \d+/)[0]))]`, "Lemma 1")
	expect(t, b, "a word that is nowhere", `search("Lemma 6 xylophone")`)
	expect(t, b, "clearing the filters", `(all("button")[0].click(), [shown().length == all("article").length, all("input[name=text]")[0].value])`, "true", "")
}

func checkHistory(t *testing.T, b browser) {
	t.Helper()
	const step = `"m22/prop-7/proof/oblique"`
	expect(t, b, "a filtered list", `(search("Proposition 7"), byId(`+step+`).scrollIntoView(), await settle(), [atTop()])`, "m22/prop-7/proof/oblique")
	expect(t, b, "a link out of it", `(all('article [href="#m22/lemma-11"]')[0].click(), await settle(), [atTop(), all("input[name=text]")[0].value])`, "m22/lemma-11", "")
	expect(t, b, "Back", `(await traverse(-1), [atTop(), all("input[name=text]")[0].value, byId("m22/lemma-11").hidden])`, "m22/prop-7/proof/oblique", "Proposition 7", "true")
	expect(t, b, "Forward", `(await traverse(1), [atTop()])`, "m22/lemma-11")
}

// unseen lists what is wider than its box without scrolling behind a cue, and the width of the page if that scrolls.
const unseen = `(unfold(), [...all("body *").filter(e => e.scrollWidth > e.clientWidth + 2 && e.clientWidth && getComputedStyle(e).overflowX != "visible" && !getComputedStyle(e).backgroundImage.includes("svg")).map(e => e.outerHTML.slice(0, 80)),
	...[document.documentElement.scrollWidth].filter(width => width > innerWidth)])`

func TestFiltersAndUsersTextInABrowser(t *testing.T) {
	const fromFile = `my "mean" #1`
	page := open(t, render(t, exampleReport(t)))

	page.expect("claims", "shown()", "p/transpose", "p/transpose/corrected", "p/sine", "p/tail", "p/rate", "p/thm", fromFile)
	page.expect("a title full of markup", `all("article:last-of-type h3").map(h => h.lastChild.data.trim())`, markup)
	page.expect("elements made of users' text", `all("img, main script, article:last-of-type math").map(e => e.outerHTML)`)
	page.expect("the counterexample's matrices", `all("#p\\/transpose dd:not(:has(details)) .matrix").map(m => m.rows.length + "×" + m.rows[0].cells.length)`, "2×2", "2×2", "2×2", "2×2")
	page.expect("the badges of a repaired claim and of an unrepaired one", `all("article[data-verdict=refuted] h3 .chip").map(c => c.textContent)`, "✗→✓ refuted, its repair holds", "✗ refuted")

	page.do(chromedp.SendKeys("select[name=verdict]", "refuted"))
	page.expect("the verdict filter", "shown()", "p/transpose", fromFile)
	page.do(chromedp.SendKeys("select[name=source]", "p"))
	page.expect("the source filter", "shown()", "p/transpose")
	page.do(chromedp.Click("button[name=clear]"), chromedp.SendKeys("input[name=text]", "LEMMA 1"))
	page.expect("the text filter", "shown()", "p/transpose", "p/transpose/corrected")
	page.do(chromedp.Click(`//section[@id=":findings"]//a[contains(., "mean")]`))
	page.expect("a link to an awkward id", `all(":target:not([hidden])").map(a => a.id)`, fromFile)
}

func TestTheAuditOfAPaperInABrowser(t *testing.T) {
	page := open(t, paperPage(t))
	page.expect("its sections", `all("h2").map(h => h.textContent)`, "Main results", "Findings", "What the proofs rest on", "All claims")
	page.expect("its key", `all("header p .chip").map(c => c.className)`, "chip holds", "chip repaired")
	page.expect("the catalogue's leftovers", `[...document.querySelector("#\\:filters").outerHTML.matchAll(/Lemma/g), ...document.body.textContent.matchAll(/▸ has/g)]`)
	page.expect("a finding", `[...byId(":finding:split").querySelectorAll("i")].map(i => i.textContent)`, "The claim:", "What is wrong:", "Counterexample:", "Repair:", "Effect:")
	page.expect("what survives it", `[byId(":finding:split").querySelector(".effect").textContent]`, "Effect: Theorem 1 and Theorem 2 rest on it, but survive: checked on their own, they hold.")
	page.expect("a graph", `[...byId(":proof:adaptive").querySelectorAll("text")].map(t => t.textContent).sort()`,
		"✓ Lemma 1, eq 2", "✓ Lemma 2, eq 3", "✓ Lemma 4, eq 9", "✓ Theorem 2, eq 10", "✗→✓ Proof of Lemma 2, eq 4")
	page.expect("plots that name their case", `all("#adaptive figure").map(f => /Case\s\d: r =|in the key/.test(f.textContent))`, "true", "true")
	checkMathematics(t, page)
	checkLinks(t, page)

	page.do(chromedp.EmulateViewport(390, 740))
	page.expect("what runs off a phone unseen", unseen)
	page.expect("a formula that cannot break", `all("#wide .statement").map(s => s.scrollWidth > s.clientWidth)`, "true")

	page.onPaper()
	page.do(chromedp.Evaluate[chromedp.Void](`document.getElementById(":everything").click()`))
	page.expect("labels too small for paper", `all("svg text").filter(t => seen(t) && points(t) < 5.5).map(t => t.textContent)`)
}

func TestTheCatalogueInABrowser(t *testing.T) {
	html := cataloguePage(t)
	page := open(t, html)
	page.expect("internal words", `[...document.querySelector("main").textContent.matchAll(/\w+\.(direction|upper|units|factor|entries|sine)\b|\bF2_|natural scale/g)]`)
	if regexp.MustCompile(`[> ]F2[ <]`).MatchString(html) {
		t.Error("the stored name F2 is shown")
	}
	page.expect("findings that do not say what is wrong, or what survives",
		`all("#\\:findings .rows > li:has(.repaired)").filter(li => !/What is wrong:.+Effect:./s.test(li.textContent)).map(li => li.id)`)
	page.expect("the list of a theorem's refuted steps", `[byId(":main:m22/thm-3/test").querySelectorAll(".steps a").length, byId(":main:m22/thm-3/test").textContent.match(/(\d+) are refuted/)[1]].map(Number).map((n, _, both) => n == both[0] && n > 20)`, "true", "true")
	checkSearch(t, page)
	checkHistory(t, page)
	page.expect("a place to come back to", `(search("Lemma 5"), byId("m22/lemma-5/eq-58").scrollIntoView(), await settle(), [atTop()])`, "m22/lemma-5/eq-58")
	page.reload()
	page.expect("a reload", `(await settle(), [atTop(), all("input[name=text]")[0].value])`, "m22/lemma-5/eq-58", "Lemma 5")

	page.do(chromedp.Click("button[name=clear]"), chromedp.EmulateViewport(390, 740))
	page.expect("a finding on a phone's first screen", `(scrollTo(0, 0), [box(all(".gravest a")[0]).bottom < innerHeight])`, "true")
	page.expect("what runs off a phone unseen", unseen)
	page.expect("graphs that run off a phone", `all(".graph").filter(g => g.scrollWidth > g.clientWidth).map(g => g.parentElement.id)`)
	page.expect("proofs that are not shown once", `all("#\\:proofs .whole").filter(p => [...p.querySelectorAll(".graph, .outline")].filter(seen).length != 1).map(p => p.id)`)

	pdf, err := chromedp.Run(page.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	if pages := len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1)); err != nil || pages < 2 || pages > 10 {
		t.Errorf("the findings take %d pages: %v", pages, err)
	}
	page.onPaper()
	page.expect("claims on paper unasked", `all("article").filter(seen)`)
	page.do(chromedp.Evaluate[chromedp.Void](`document.getElementById(":everything").click()`))
	page.expect("claims on paper", `[all("article").every(seen), all("dd details .sides").length > 50, all("dd details .sides").every(seen), all("dd summary").some(seen)]`, "true", "true", "true", "false")
	page.expect("labels too small for paper", `all(".graph text").filter(t => seen(t) && points(t) < 6.9).map(t => t.textContent)`)
	page.expect("what runs off the paper", `all("article, .whole").filter(a => a.scrollWidth > a.clientWidth + 2).map(a => a.id)`)
}
