//go:build !js

package web_test

import (
	"strings"
	"testing"
)

func (p *tab) pasteObservations(text string) {
	p.t.Helper()
	p.run(js(`(field => {
		const clipboardData = new DataTransfer()
		clipboardData.setData("text/plain", %s)
		field.focus()
		field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))
	})(document.querySelector(%s))`, text, observationsField))
}

func (p *tab) waitValue(selector, want string) {
	p.t.Helper()
	value := js(`document.querySelector(%s).value`, selector)
	p.untilSeeing(value+js(` === %s`, want), value)
}

func TestTypingAndClickingObservations(t *testing.T) {
	t.Parallel()
	p := open(t, "t=end")
	p.fill(observationsField, "soggy")
	p.waitAttr("[data-result]", "data-result", "0.174")
	p.press("ArrowLeft", "Home", "End", " ")
	p.typeText("Wet\r")
	p.waitText("[role=alert]", "Wet")
	if p.value(observationsField) != "soggy Wet" || p.attr("main", "data-stale") != "true" || p.attr("[data-result]", "data-result") != "0.174" {
		t.Error("a refused edit must keep its text and the last good scene, marked as not current")
	}
	p.fill(observationsField, "")
	p.waitText("[role=alert]", "observations")
	for i, symbol := range []string{"0", "2", "3", "3"} {
		p.click(`[data-symbol="` + symbol + `"]`)
		p.wait(cellAt(i+1, 1))
	}
	p.click("[name=erase]")
	p.waitAttr("[data-result]", "data-result", "0.02690140625")
	p.waitGone("[role=alert]")
}

func TestAfterEnterTheArrowsStep(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.fill(observationsField, "dry dry")
	p.press("Enter")
	p.step("ArrowRight")
	p.waitValue(observationsField, "Dry, Dry")
}

func TestTheFieldTakesGapsLabelsAndNumbers(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, c := range []struct {
		link, typed, shown string
		likelihood         float64
	}{
		{"t=end", "soggy ?", "Soggy, ?", 0.174},
		{"t=end&truth=1", "Soggy/Rainy", "Soggy/Rainy", 0.174},
		// Half of N(10; 10, 9) and half of N(10; 20, 16).
		{"example=thermometer&t=end", "１０", "10", 0.5*0.1329807601338109 + 0.5*0.004382075123392135},
	} {
		p.follow(c.link)
		p.fill(observationsField, c.typed)
		p.press("Enter")
		p.waitValue(observationsField, c.shown)
		p.expectNumber("", "data-result", c.likelihood)
	}
}

func TestATypedCorpusIsCountedButASlipIsRefused(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.fill(observationsField, "Dry/Sunny Damp/Rainny")
	p.press("Enter")
	p.waitText("[role=alert]", "Rainny")

	p.fill(observationsField, "the/D dog/N | man/N bites/V")
	p.press("Enter")
	p.waitAttr("main", "data-view", "count")
	p.waitValue(observationsField, "the/D, dog/N | man/N, bites/V")
}

func TestTheFieldLeavesOutTheStatesOfADraw(t *testing.T) {
	t.Parallel()
	p := open(t, uniformModelLink(2, 2))
	if text := p.value(observationsField); text == "" || strings.Contains(text, "/") {
		t.Errorf("the field says %q", text)
	}
}

func TestAPastedModelRewritesTheField(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	p.pasteObservations(`{"states": ["S"], "symbols": ["a", "b"], "initial": [1], "transition": [[1]], "emission": [[0.5, 0.5]], "observations": ["b", "a"]}`)
	p.waitValue(observationsField, "b, a")
}

func TestPastedLinesKeepTheirShape(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino")
	p.pasteObservations("roll\tface\n1\t6\n2\t6\n3\t2\n4\t5\n")
	p.waitValue(observationsField, "6, 6, 2, 5")
	p.waitText(".notice", "4")

	p.follow("example=eddy")
	p.pasteObservations(">gene\nCTTCA\nTGTGA\n")
	p.waitValue(observationsField, "C, T, T, C, A, T, G, T, G, A")

	p.follow("example=weather")
	p.pasteObservations("Dry Damp\nSoggy Dry Dry\n")
	p.click("[name=reading][data-answer=separate]")
	p.waitValue(observationsField, "Dry, Damp | Soggy, Dry, Dry")
}
