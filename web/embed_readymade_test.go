//go:build !js

package web_test

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/chromedp/cdproto/emulation"

	"trellis/hmm/modelfile"
	"trellis/internal/explain"
	"trellis/internal/export"
	"trellis/internal/scene"
)

// readyMade returns the ready-made figure of a link.
func readyMade(t *testing.T, link string, request export.Request) string {
	t.Helper()
	shown, err := scene.Parse(link)
	must(t, err)
	explainer := explain.Explainer{Limits: modelfile.PageLimits}
	step, err := explainer.Explain(shown)
	must(t, err)
	request.Format = export.HTML
	files, err := export.Make(&explainer, step, request)
	must(t, err)
	return files[0].Content
}

func noScripts(p *tab) {
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// waitForReadyMade waits until a figure shows one step and no other, which is at a place such as "2 of 9".
func waitForReadyMade(p *tab, figure, place string) {
	p.t.Helper()
	shown := js(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility({visibilityProperty: true})).map(e => e.lastChild.textContent).join()`,
		figure+" .trellis-bar")
	p.untilSeeing(js(shown+" === %s", place), shown)
}

// clickReadyMade clicks where Back or Next is drawn.
func clickReadyMade(p *tab, figure, button string) {
	p.t.Helper()
	at := eval[[2]float64](p, js(`(e => (e.scrollIntoView({block: "center"}), (r => [r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())))(
		[...document.querySelectorAll(%s)].find(e => e.checkVisibility({visibilityProperty: true})))`, figure+" .trellis-"+button))
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func TestReadyMadeFiguresStepWithNoScriptAndKeepApart(t *testing.T) {
	t.Parallel()
	figure := readyMade(t, "example=lea", export.Request{})
	const host = `<style>div, input, form, span { margin: 9px; padding: 9px; font-size: 30px } .card, .figure { display: none }</style><p id="prose">Prose</p>`
	for name, screen := range map[string]option{"laptop": size(1280, 720), "phone": phone} {
		t.Run(name, func(t *testing.T) {
			p := hostPage(t, host+`<section id="one">`+figure+`</section><section id="two">`+figure+`</section>`, screen, noScripts)
			height := eval[float64](p, "one.offsetHeight")
			for _, move := range [][2]string{{"back", "1"}, {"next", "2"}, {"next", "3"}, {"next", "4"}, {"back", "3"}} {
				clickReadyMade(p, "#one", move[0])
				waitForReadyMade(p, "#one", move[1]+" of 9")
			}
			p.press("ArrowRight", "ArrowRight", "Enter", "ArrowLeft")
			waitForReadyMade(p, "#one", "4 of 9")
			waitForReadyMade(p, "#two", "1 of 9")
			p.press("Tab", "ArrowRight")
			waitForReadyMade(p, "#two", "2 of 9")

			p.until(js(`one.offsetHeight === %s && document.documentElement.scrollWidth <= innerWidth`, height))
			p.until(`one.innerText.includes("0.054") && !two.innerText.includes("0.054")`) // α₂(Rainy)
			p.until(`getComputedStyle(prose).fontSize === "16px" && !getComputedStyle(prose).getPropertyValue("--ink")`)
		})
	}
}

func TestReadyMadeFigureFollowsTheThemeAndIsAccessible(t *testing.T) {
	t.Parallel()
	body := `<main><h1>A post</h1><section id="free">` + readyMade(t, "t=2", export.Request{To: 5, Site: "https://example.org/"}) +
		`</section><section id="light">` + readyMade(t, "view=viterbi&theme=light", export.Request{To: 2}) + `</section></main>`
	p := hostPage(t, `<html lang="en"><title>A post</title>`+body, dark)
	paper := `getComputedStyle(%s.querySelector(".trellis-card")).backgroundColor`
	p.until(fmt.Sprintf(paper+` === "rgb(27, 31, 39)" && `+paper+` === "rgb(255, 255, 255)"`, "free", "light"))
	p.expectAccessible()
}

func TestLiveFigureTakesOverAtTheSameStepAndPlace(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]option{"laptop": size(1280, 720), "phone": phone} {
		t.Run(name, func(t *testing.T) {
			arrive := make(chan bool)
			slowSite := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if strings.HasSuffix(r.URL.Path, ".bin") {
					<-arrive
				}
				siteHandler(t).ServeHTTP(w, r)
			}))
			release := sync.OnceFunc(func() { close(arrive) })
			defer release()
			figure := readyMade(t, "example=lea&t=2", export.Request{Site: export.Site(slowSite), Live: true})
			p := hostPage(t, `<div style="margin: 0 30px">`+figure+`</div><p id="after">Prose</p>`, screen)
			p.until(`customElements.get("trellis-figure")`)
			clickReadyMade(p, "trellis-figure", "next")
			waitForReadyMade(p, "trellis-figure", "4 of 9")
			const cell = `[data-t="2"][data-state="2"]`
			before := eval[[2]float64](p, js(`[after.offsetTop, [...document.querySelectorAll(%s)]
				.find(e => e.checkVisibility({visibilityProperty: true})).getBoundingClientRect().y]`, cell))

			release()
			waitForReadyMade(p, "trellis-figure", "")
			frame := readyFrame(p, "trellis-figure")
			frame.wait(currentCell + cell)
			share := eval[float64](frame, js(`document.querySelector(%s).getBoundingClientRect().y / innerHeight`, cell))
			now := eval[[2]float64](p, js(`[after.offsetTop,
				(r => r.y + %s * r.height)(document.querySelector("trellis-figure").shadowRoot.querySelector("iframe").getBoundingClientRect())]`, share))
			if now[0] != before[0] || math.Abs(now[1]-before[1]) > 2 {
				t.Errorf("the prose and the cell moved from %v to %v", before, now)
			}
			p.press("ArrowRight") // the focus has come along
			frame.waitAttr(currentCell, "data-t", "3")
		})
	}
}

func TestAPhoneEmbedKeepsItsHeight(t *testing.T) {
	t.Parallel()
	p := hostPage(t, embedScript+`<trellis-figure id="figure"></trellis-figure>
		<script>figure.addEventListener("step", event => window.heard = event.detail)</script>`, phone)
	readyFrame(p, "#figure")
	for _, view := range []string{"forward", "viterbi", "mistakes", "filter"} {
		p.run(js(`figure.go(%s)`, "example=lea&view="+view))
		p.until(js(`heard.link.includes(%s)`, view))
		height := eval[int](p, "figure.offsetHeight")
		for step := 2; step <= eval[int](p, "heard.steps"); step++ {
			p.run(`figure.press("ArrowRight")`)
			p.until(js(`heard.step === %s`, step))
			if now := eval[int](p, "figure.offsetHeight"); now != height {
				t.Fatalf("in %s, step %d took the height from %d to %d", view, step, height, now)
			}
		}
	}
}

func TestAttributesChooseThePartsAndTheNotation(t *testing.T) {
	t.Parallel()
	p := hostPage(t, embedScript+`<trellis-figure scene="example=lea&t=2&parts=model" parts="formula" notation="durbin" lang="en-GB"></trellis-figure>
		<trellis-figure id="french" lang="fr"></trellis-figure>`)
	readyFrame(p, "#french").until(`!location.hash.includes("lang=") && !document.querySelector("[role=alert]")`)
	frame := readyFrame(p, "trellis-figure")
	frame.waitText(".formula", "f")
	frame.until(`/notation=durbin.*lang=en/.test(location.hash) && !document.querySelector(".card.stage, .card.model, [role=alert]")`)
}
