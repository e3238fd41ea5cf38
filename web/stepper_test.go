//go:build !js

package web_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
)

func cellAt(t, state int) string { return fmt.Sprintf(`main [data-t="%d"][data-state="%d"]`, t, state) }

// expectNumber holds an attribute to nine digits.
func (p *tab) expectNumber(selector, name string, want float64) {
	p.t.Helper()
	text := p.attr(selector+"["+name+"]", name)
	if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-want) > 1e-9*want {
		p.t.Errorf("%s has %s=%q, want %v", selector, name, text, want)
	}
}

func (p *tab) waitForCell(t, state int) {
	p.t.Helper()
	p.wait(cellAt(t, state) + "[aria-current=step]")
}

var publishedTables = map[string]struct {
	alpha, beta [][]float64
	total       float64
}{
	"weather": {
		[][]float64{{0.378, 0.0425, 0.01}, {0.03031875, 0.037703125, 0.027146875}, {0.00156859375, 0.006565625, 0.0187671875}},
		[][]float64{{0.05984375, 0.0821875, 0.07875}, {0.18125, 0.35625, 0.29375}, {1, 1, 1}},
		0.02690140625,
	},
	"lea": {
		[][]float64{{0.24, 0.12}, {0.024, 0.054}, {0.00816, 0.00744}, {0.0028512, 0.0003048}},
		[][]float64{{0.0071, 0.0121}, {0.046, 0.038}, {0.25, 0.15}, {1, 1}},
		0.003156,
	},
	"casino": {
		[][]float64{{0.08333333333, 0.05}, {0.01333333333, 0.02666666667}, {0.002444444444, 0.01266666667}, {0.0005777777778, 0.001164444444}, {0.0001060740741, 0.0005528888889}},
		[][]float64{{0.002168888889, 0.009564444444}, {0.007466666667, 0.02097777778}, {0.03466666667, 0.04533333333}, {0.2, 0.4666666667}, {1, 1}},
		0.000658962963,
	},
}

func TestSteppingRevealsEveryAlphaAndBeta(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	for example, published := range publishedTables {
		for view, table := range map[string][][]float64{"forward": published.alpha, "backward": published.beta} {
			p.load("example=" + example + "&view=" + view)
			revealed := 0
			for i := range table {
				column := i
				if view == "backward" {
					column = len(table) - 1 - i
				}
				for state, want := range table[column] {
					p.waitForCell(column+1, state+1)
					p.expectNumber(currentCell, "data-value", want)
					revealed++
					if p.count("[data-value]") != revealed || p.count("[data-result]") != 0 {
						t.Fatalf("%s shows too much at cell %d", p.fragment(), revealed)
					}
					p.step("ArrowRight")
				}
			}
			p.expectNumber("", "data-result", published.total)
		}
	}
}

func TestMistakesViewArrivesAtTheAppletsFigure(t *testing.T) {
	t.Parallel()
	p := open(t, "view=mistakes")
	p.click("[name=first-slip]")
	p.waitForCell(2, 1)
	p.expectNumber(`.side:not([data-wrong]) [aria-current]`, "data-value", 0.03031875)
	p.expectNumber(`[data-wrong] [aria-current]`, "data-value", 0.030928125)
	for side, want := range map[string]string{".side:not([data-wrong])": "0.5 0.25 0.25", "[data-wrong]": "0.5 0.375 0.125"} {
		if got := strings.Join(p.texts(side+" [data-lit]"), " "); got != want {
			t.Errorf("%s lights %s", side, got)
		}
	}
	p.expectNumber(".side:not([data-wrong]) ", "data-result", 0.02690140625)
	p.expectNumber("[data-wrong] ", "data-result", 0.02685765625)
	p.click(".setup [type=checkbox]")
	p.waitAttr("[data-wrong] [data-result]", "data-result", "0.0273869140625")
	p.step("End")
	p.waitText(".sentence", "0.027386915")
}

func TestWaysToMove(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.click(cellAt(3, 2))
	p.waitForCell(3, 2)
	p.click(".transport .back")
	p.waitForCell(3, 1)
	p.step("PageUp", "PageUp", "PageDown")
	p.waitForCell(2, 3)
	p.choose(".scrubber input", "1")
	p.waitForCell(1, 2)

	// The keys still step with the focus on a menu.
	p.click("[name=settings]")
	p.run(`document.querySelector("[name=by]").focus()`)
	p.choose("[name=by]", "column")
	p.until(`location.hash.includes("by=column")`)
	p.step("ArrowRight", "ArrowRight")
	p.waitForCell(2, 3)
	p.choose("[name=by]", "term")
	p.until(`location.hash.includes("by=term")`)
	p.step("ArrowRight", "ArrowRight")
	if lit := p.texts(".model [data-lit]"); strings.Join(lit, " ") != "0.5 0.25" || p.attr(currentCell, "data-value") != "" {
		t.Errorf("two terms light %v", lit)
	}

	// Space plays, rather than pressing the button that was last clicked.
	p.press("Home")
	p.click(".transport .back")
	p.waitForCell(1, 1)
	p.press(" ")
	p.waitText(".play", "Pause")
	p.waitForCell(1, 2)
	p.press(" ")
	p.waitText(".play", "Play")
}

func TestPointingLightsTheTwins(t *testing.T) {
	t.Parallel()
	p := open(t, "t=2&state=1")
	for _, pointed := range []string{`.model [data-twin=transition-2-1]`, `.formula [data-twin=transition-2-1]`, `.stage g[data-twin=transition-2-1]`} {
		p.hover("h1")
		p.waitGone("[data-pointed]")
		p.hover(pointed)
		for _, twin := range []string{".model ", ".formula ", ".stage path"} {
			p.waitAttr(twin+"[data-pointed]", "data-twin", "transition-2-1")
		}
	}
}

func TestTheAddressHoldsTheScene(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	entries := eval[int](p, "history.length")
	p.step("ArrowRight", "ArrowRight", "ArrowRight")
	if eval[int](p, "history.length") != entries {
		t.Error("stepping added to the history")
	}
	p.choose("[name=example]", "casino")
	p.choose("[name=dice]", "3")
	p.click(cellAt(4, 3))
	p.waitForCell(4, 3)
	p.reload()
	p.waitForCell(4, 3)
	p.run("history.go(-2)")
	p.waitAttr(currentCell, "data-value", "0.03031875")
	if got := p.value("[name=example]"); got != "weather" {
		t.Errorf("the menu still says %s", got)
	}
}

func TestADamagedLinkGivesAMessageAndAWorkingPage(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for link, named := range map[string]string{
		"p=50%": "unknown key", "obs=50%": "%", "view=sideways": "sideways", "obs=Dry,Dampp": "Dampp", "obs=": "observations",
		"model=eyJzdGF0": "model", "t=99": "past the end", "view=mistakes&mistake=none": "none", "prerendered": "unknown key",
	} {
		for _, arrive := range []func(){func() { p.load(link) }, func() { p.load(""); p.run(js("location.hash = %s", link)) }} {
			arrive()
			p.waitText("[role=alert]", named)
			p.step("End")
			p.waitAttr("[data-result]", "data-result", "0.02690140625")
		}
	}
}
