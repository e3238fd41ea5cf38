//go:build !js

package web_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"trellis/internal/explain"
	"trellis/internal/testtool"
)

func TestPresenting(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	p.press("p")
	p.until(`document.fullscreenElement && !document.querySelector(".header")`)
	p.click("[name=predict]")
	p.waitAttr(currentCell+":not([data-value])", "data-t", "1")
	p.press("PageDown")
	p.waitAttr(currentCell, "data-value", "0.24")
	p.step("PageDown")
	p.waitText(".sentence", "What is")
	if p.attr(currentCell, "data-value") != "" {
		t.Error("the result was not held back")
	}
	p.press("?")
	p.waitText("dialog[open]", "Page Down")
	p.click("dialog [name=close]")
	p.waitGone("dialog[open]")
	p.press("p")
	p.until(`!document.fullscreenElement && document.querySelector(".header")`)
}

func TestThePresentersStageFitsAndScales(t *testing.T) {
	t.Parallel()
	for _, screen := range [][2]int64{{960, 540}, {1024, 768}, {3840, 2160}} {
		p := open(t, "", size(screen[0], screen[1]))
		for _, view := range explain.Views {
			p.follow("layout=present&t=2&iteration=1&view=" + string(view.ID))
			fontSize := eval[float64](p, `parseFloat(getComputedStyle(document.querySelector(".sentence")).fontSize)`)
			if out := eval[string](p, overflow); out != "" || fontSize < float64(screen[0])/60 {
				t.Errorf("%s at %v has %v px type; %s", view.ID, screen, fontSize, out)
			}
		}
	}
}

// smallestText is the size on screen of the figures' smallest letters, not counting sub- and superscripts.
const smallestText = `Math.min(...[...document.querySelectorAll("main svg text")].map(e => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a))`

func TestEightStatesArePresentedWhole(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, view := range []string{"forward&t=3", "viterbi&t=end", "posterior&t=3", "mistakes&t=3"} {
		p.follow(uniformModelLink(8, 3) + "&length=6&layout=present&view=" + view)
		cells, smallest := p.count(".card:first-child [data-t][data-state]"), eval[float64](p, smallestText)
		if out := eval[string](p, overflow); out != "" || cells != 8*6 || smallest < 10 {
			t.Errorf("%s has %d cells and %.1f px type; %s", view, cells, smallest, out)
		}
	}
}

// changesWhileStepping lists the values that an expression takes over some presses of Next.
func (p *tab) changesWhileStepping(measure string, presses int) []float64 {
	p.t.Helper()
	var seen []float64
	for range presses {
		p.hold("ArrowRight", 1)
		seen = append(seen, eval[float64](p, measure))
	}
	return slices.Compact(seen)
}

func TestNothingJumpsWhileStepping(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino&length=300&view=viterbi&t=100&layout=present&predict=1")
	if tops := p.changesWhileStepping(`document.querySelector('.stage [data-state="2"] rect').getBoundingClientRect().top`, 6); len(tops) > 1 {
		t.Errorf("when predicting, the second row stands at %v", tops)
	}
	p = open(t, "", phone)
	for _, view := range explain.Views {
		p.follow("layout=embed&view=" + string(view.ID))
		if heights := p.changesWhileStepping(`document.querySelector(".sheet").offsetHeight`, 16); len(heights) > 1 {
			t.Errorf("a phone's embed of %s is %v px tall", view.ID, heights)
		}
	}
}

func TestAClickersLetterDoesNotChangeTheView(t *testing.T) {
	t.Parallel()
	p := open(t, "layout=present")
	p.run(`document.querySelector("[name=view]").focus()`)
	p.press("b")
	p.step("PageDown")
	p.waitAttr("main", "data-view", "forward")
}

func TestAnEmbedWithoutControlsTakesNoKeys(t *testing.T) {
	t.Parallel()
	p := open(t, "layout=embed&controls=0&t=2&state=1")
	p.press("PageDown", " ", "End")
	if p.count(cellAt(2, 1)+"[aria-current]") != 1 {
		t.Errorf("it moved to %s", p.fragment())
	}
}

func TestTheKeyboardReachesCellsAndTheStrip(t *testing.T) {
	t.Parallel()
	const focusStage = `document.querySelector(".stage svg[tabindex]").focus()`
	p := open(t, "view=paths")
	p.run(focusStage)
	p.press("Enter", "ArrowRight", "Enter")
	p.waitValue("[name=route]", "Sunny, Sunny, Rainy")
	p.press("ArrowDown", "ArrowDown", "Enter")
	p.waitValue("[name=route]", "Sunny, Rainy, Rainy")
	p.press("Escape")
	p.step("End")

	p.follow("example=casino&length=300&view=train&iteration=1&t=100")
	p.run(`document.querySelector("[data-overview]").closest("svg").focus()`)
	p.press("Enter")
	p.run(`(strip => { strip.tabIndex = -1; strip.focus() })(document.querySelector("[data-overview]"))`)
	p.press("Shift+ArrowRight", "ArrowRight")
	p.until(`location.hash.includes("t=111")`)
}

func TestTheKeyboardLeavesAFigureThatLeadsToAnotherView(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino&view=compare&t=end")
	p.run(`document.querySelector(".model svg[tabindex]").focus()`)
	p.press("Enter", "ArrowRight", "ArrowDown", "Enter")
	p.waitAttr("main", "data-view", "forward")
	p.until(`document.activeElement.matches("main")`)
}

func TestTheFocusIsNeverDropped(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, c := range []struct{ link, button string }{
		{"example=eisner&view=train&iteration=1", "keep"}, {"example=lea", "sample"}, {"example=weather", "present"},
	} {
		p.follow(c.link)
		p.run(js(`document.querySelector(%s).focus(); document.querySelector(%s).focus()`, observationsField, "[name="+c.button+"]"))
		p.press("Enter")
		p.until(js(`location.hash != %s && document.activeElement.matches("main")`, "#"+c.link))
	}
}

func TestAStepIsAnnouncedAndReadableAsATable(t *testing.T) {
	t.Parallel()
	p := open(t, "t=1&state=3")
	p.step("ArrowRight")
	p.waitText("[aria-live]", "α₂(Sunny) ≈ 0.03032. The chance of seeing Dry, Damp")
	if label := p.attr(".stage [role=row] "+currentCell, "aria-label"); !strings.Contains(label, "0.03032") {
		t.Errorf("the current cell reads %q", label)
	}
}

func TestALoopStaysStillForReducedMotion(t *testing.T) {
	t.Parallel()
	const loop = "layout=embed&loop=1&controls=0&from=4&to=5"
	moving := open(t, loop)
	moving.waitForCell(2, 2)
	moving.waitForCell(2, 1)
	open(t, loop, media("prefers-reduced-motion", "reduce")).waitText(".play", "Play")
}

func TestNothingScrollsSidewaysWhenZoomed(t *testing.T) {
	t.Parallel()
	// A 1280 px window at 200% and at 400%.
	for _, p := range []*tab{open(t, "", size(640, 360)), open(t, "", size(320, 180))} {
		for _, view := range explain.Views {
			p.follow("t=2&iteration=1&view=" + string(view.ID))
			if out := eval[string](p, overflow); out != "" {
				t.Errorf("%s at %d px: %s", view.ID, eval[int](p, "innerWidth"), out)
			}
		}
	}
}

// expectAccessible runs axe-core's default rules, and those of WCAG 2.2.
func (p *tab) expectAccessible() {
	p.t.Helper()
	if !eval[bool](p, `"axe" in window`) {
		source, err := os.ReadFile(testtool.NodeModule(p.t, "axe-core/axe.min.js"))
		must(p.t, err)
		p.run(string(source))
	}
	for _, violation := range eval[[]string](p, `axe.run({iframes: false, rules: {"target-size": {enabled: true}}}).then(result =>
		result.violations.map(v => v.id + ": " + v.nodes[0].html.slice(0, 160) + " " + v.nodes[0].failureSummary))`) {
		p.t.Errorf("%.100s at %d px: %s", p.fragment(), eval[int](p, "innerWidth"), violation)
	}
}

func TestAxeFindsNoViolation(t *testing.T) {
	t.Parallel()
	// The phone is tall, since axe takes what has scrolled under the transport for a small target.
	for _, p := range []*tab{open(t, ""), open(t, "", dark), open(t, "", size(390, 2400))} {
		for _, view := range explain.Views {
			p.follow("t=2&iteration=1&view=" + string(view.ID))
			p.expectAccessible()
		}
		for _, link := range []string{
			"example=casino&view=compare&t=end", "example=casino&view=compare&game=1", "example=durbin&view=viterbi&t=end&truth=1",
			"view=paths&t=end", "obs=Dry,Dampp&view=sideways", "t=2&layout=present", "t=2&layout=embed", uniformModelLink(12, 9) + "&t=2",
		} {
			p.follow(link)
			p.expectAccessible()
		}
	}
}
