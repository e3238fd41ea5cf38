//go:build !js

package web_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
)

const observationsField = "[name=obs]"

// hold sends a key as often as a held one repeats, all within one task.
func (p *tab) hold(key string, times int) {
	p.t.Helper()
	p.run(js(`for (let i = 0; i < %s; i++) document.body.dispatchEvent(new KeyboardEvent("keydown", {key: %s, repeat: i > 0, bubbles: true}))`, times, key))
}

func TestAReloadAtOnceKeepsTheStep(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino&length=300")
	p.hold("ArrowRight", 70)
	step := p.attr("main", "data-step")
	p.reload()
	if got := p.attr("main", "data-step"); got != step || got == "1" {
		t.Errorf("step %s came back as %s", step, got)
	}
}

func TestBackInASingleFileLeadsToItsOwnScene(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	file, _ := saveSingleFile(p, "example=lea&t=end")
	p.visit(fileURL(file))
	p.ready()
	p.click("[name=view-backward]")
	p.waitAttr("main", "data-view", "backward")
	p.run("history.back()")
	p.waitAttr("main", "data-view", "forward")
	p.expectNumber("", "data-result", 0.003156)
}

func TestBackRewritesTheFieldThatHasTheCaret(t *testing.T) {
	t.Parallel()
	p := open(t, "t=end")
	p.fill(observationsField, "Soggy")
	p.waitAttr("[data-result]", "data-result", "0.174")
	p.run("history.back()")
	p.waitAttr("[data-result]", "data-result", "0.02690140625")
	if got := p.value(observationsField); got != "Dry, Damp, Soggy" {
		t.Errorf("the field still says %q", got)
	}
}

func TestBackClosesADialog(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.click("[name=view-backward]")
	p.press("?")
	p.wait("dialog[open]")
	p.run("history.back()")
	p.waitGone("dialog[open]")
}

func TestAnEmbedLeadsBackToTheAuthorsFigure(t *testing.T) {
	t.Parallel()
	p := open(t, "example=eisner&view=train&iteration=2&layout=embed")
	p.click(".sentence .offer")
	p.waitAttr("main", "data-view", "forward")
	p.click("[name=reset]")
	p.waitAttr("main", "data-view", "train")
	p.waitGone("[name=reset]")
	p.until(`location.hash.includes("example=eisner") && location.hash.includes("iteration=2")`)
}

// touch puts a finger on an element, draws it sideways by some pixels, and lifts it.
func (p *tab) touch(selector string, across float64) {
	p.t.Helper()
	x, y := p.centre(selector, "")
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	send("touchStart", &input.TouchPoint{X: x, Y: y})
	if across != 0 {
		send("touchMove", &input.TouchPoint{X: x + across/2, Y: y})
		send("touchMove", &input.TouchPoint{X: x + across, Y: y})
	}
	send("touchEnd")
}

func TestASwipeStepsAndIsNotTheBrowsersBack(t *testing.T) {
	t.Parallel()
	p := open(t, "", phone)
	p.follow("t=2&state=1")
	p.touch(currentCell, -150)
	p.waitForCell(2, 2)
	p.touch(cellAt(1, 1), 180)
	p.waitForCell(2, 1)
}

func TestAFingerDragsOnlyTheEntryThatItHasTapped(t *testing.T) {
	t.Parallel()
	const entry = ".stage [data-entry=initial-1-1]"
	p := open(t, "example=lea&t=1&state=1", phone)
	p.touch(entry, 0)
	p.wait(entry + ":focus")
	p.touch(entry, 61)
	p.waitAttr(currentCell, "data-value", "0.32") // 0.8 × 0.4
	p.touch(".stage [data-entry=initial-1-2]", -100)
	p.waitAttr(currentCell, "data-value", "0.06") // 0.2 × 0.3
}
