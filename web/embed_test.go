//go:build !js

package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// hostPage opens a page of another site, with a 640 px column. SITE/ in body is the address of Trellis.
func hostPage(t *testing.T, body string, options ...option) *tab {
	t.Helper()
	page := `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
		<body style="max-width: 640px; margin: auto">` + strings.ReplaceAll(body, "SITE/", siteURL(t))
	host := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	p := newTab(t, options...)
	p.visit(host)
	return p
}

const (
	embedScript  = `<script src="SITE/embed.js"></script>`
	tallGap      = `<div style="height: 3000px"></div>`
	frameIsWhole = `(d => d.scrollHeight <= innerHeight && d.scrollWidth <= innerWidth)(document.documentElement)`
)

func readyFrame(p *tab, selector string) *tab {
	p.t.Helper()
	frame := p.frame(selector)
	frame.ready()
	return frame
}

func TestPlainIframeWorksWhereverItIsConfined(t *testing.T) {
	t.Parallel()
	blockStorage := before(`for (const name of ["localStorage", "sessionStorage"])
		Object.defineProperty(window, name, {configurable: true, get() { throw new DOMException("denied", "SecurityError") }})`)
	for name, confinement := range map[string]struct {
		attribute string
		options   []option
	}{
		"another origin":  {},
		"sandboxed":       {attribute: `sandbox="allow-scripts"`},
		"storage blocked": {options: []option{blockStorage}},
	} {
		t.Run(name, func(t *testing.T) {
			p := hostPage(t, `<iframe src="SITE/#example=lea&layout=embed" width="100%" height="520" `+confinement.attribute+`></iframe>`, confinement.options...)
			frame := readyFrame(p, "iframe")
			frame.click("[data-key=ArrowRight]")
			frame.waitAttr(currentCell, "data-value", "0.12")
			frame.step("ArrowLeft")
			frame.waitAttr(currentCell, "data-value", "0.24")
			frame.until(frameIsWhole)
		})
	}
}

func TestFiveFiguresStartInViewAndSizeThemselves(t *testing.T) {
	t.Parallel()
	views := []string{"forward", "backward", "posterior", "viterbi", "mistakes"}
	body := embedScript
	for _, view := range views {
		body += `<trellis-figure id="` + view + `" scene="view=` + view + `" style="--trellis-height: 50px"></trellis-figure>` + tallGap
	}
	for name, screen := range map[string]option{"laptop": size(1280, 720), "phone": phone} {
		t.Run(name, func(t *testing.T) {
			p := hostPage(t, body, screen)
			readyFrame(p, "#forward")
			for _, view := range views[1:] {
				if got := eval[string](p.frame("#"+view), "location.href"); got != "about:blank" {
					t.Errorf("out of view, %s loaded %s", view, got)
				}
			}
			for _, view := range views {
				p.run(js(`document.getElementById(%s).scrollIntoView()`, view))
				readyFrame(p, "#"+view).until("innerHeight > 200 && innerHeight < 1200 && " + frameIsWhole)
			}
		})
	}
}

func TestFigureLeavesTheHostsKeysScrollAndHistoryAlone(t *testing.T) {
	t.Parallel()
	p := hostPage(t, embedScript+`<div style="height: 800px"></div><trellis-figure scene="example=lea"></trellis-figure>`+tallGap+
		`<script>window.entries = history.length; addEventListener("keydown", event => window.heard = event.key)</script>`)
	frame := readyFrame(p, "trellis-figure")
	p.press("ArrowRight")
	p.until(`window.heard === "ArrowRight"`)
	frame.waitAttr(currentCell, "data-value", "0.24")

	p.run(`document.querySelector("trellis-figure").go("example=weather&view=viterbi&t=3")`)
	frame.waitAttr(currentCell, "data-t", "3")
	if got := eval[[]any](p, `[scrollY, document.activeElement.tagName]`); got[0] != 0.0 || got[1] != "BODY" {
		t.Errorf("the host's scroll position and focus are %v", got)
	}

	frame.click(`[data-t="1"][data-state="1"]`)
	frame.waitAttr(currentCell, "data-t", "1")
	scrolled := eval[float64](p, "scrollY")
	frame.step("PageDown", "End", "Home")
	if got := eval[float64](p, "scrollY"); got != scrolled {
		t.Errorf("keys in the figure scrolled the host from %v to %v", scrolled, got)
	}
	if added := eval[int](p, "history.length - entries"); added != 0 {
		t.Errorf("the host's history grew by %d", added)
	}
}

func TestProseDrivesAFigureAndHearsItsSteps(t *testing.T) {
	t.Parallel()
	p := hostPage(t, embedScript+`
		<a id="next" href="#elsewhere" data-trellis-go="example=lea&t=3">the next figure</a>
		<button id="named" data-trellis-go="SITE/#example=lea&t=4&theme=light" data-trellis-for="far">a named one</button>
		<trellis-figure id="near"></trellis-figure>`+tallGap+`<trellis-figure id="far" theme="dark"></trellis-figure>
		<script>near.addEventListener("step", event => window.heard = event.detail)</script>`)
	near := readyFrame(p, "#near")
	p.click("#next")
	near.waitAttr(currentCell, "data-t", "3")
	p.until(`heard.step === 5 && heard.steps >= 8 && heard.link.includes("example=lea")`) // two states a day
	p.run(`near.press("ArrowLeft")`)
	p.until(`heard.step === 4`)
	if got := p.fragment(); got != "" {
		t.Errorf("the host went to #%s", got)
	}

	// What a figure is told before it starts takes effect when it does.
	p.click("#named")
	p.run(`far.press("ArrowRight"); far.scrollIntoView()`)
	far := readyFrame(p, "#far")
	far.wait(currentCell + `[data-t="4"][data-state="2"]`)
	far.waitAttr("html", "data-theme", "dark")
}

func TestFigureKeepsToItsRangeOfSteps(t *testing.T) {
	t.Parallel()
	p := hostPage(t, embedScript+`<trellis-figure id="figure" scene="example=weather" from="4" to="6" controls="false"></trellis-figure>`)
	frame := readyFrame(p, "#figure")
	frame.wait(currentCell + `[data-t="2"][data-state="1"]`)
	p.run(`figure.press("End")`)
	frame.wait(currentCell + `[data-t="2"][data-state="3"]`)
	if eval[bool](frame, "!!"+visible("[data-key]", "")) {
		t.Error("the controls are shown")
	}
}

func TestEverySceneOfTheSamplePostWorks(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.visit(siteURL(t) + "blog.html")
	for _, id := range eval[[]string](p, `[...document.querySelectorAll("trellis-figure")].map(figure => figure.id)`) {
		p.run(js(`document.getElementById(%s).scrollIntoView()`, id))
		readyFrame(p, "#"+id).until(`document.querySelector("[data-t]") && !document.querySelector("[role=alert]")`)
	}
	p.clickText("a", "the last column")
	p.frame("#forward").waitAttr("[data-result]", "data-result", "0.02690140625")
	p.waitText("#position", "You are at step")
}
