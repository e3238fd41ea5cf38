//go:build !js

package web_test

import (
	"strings"
	"testing"
)

// These texts are long enough to be read in turns. Each test acts within one task, so before the reading can have ended.

const atRest = `!document.querySelector(".progress") && document.querySelector("main").dataset.stale === "false"`

func TestALongPasteSurvivesAChangeOfView(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	p.run(js(`{
		const clipboardData = new DataTransfer
		clipboardData.setData("text/plain", %s)
		document.querySelector("[name=obs]").dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))
		document.querySelector("[name=view-backward]").click()
	}`, strings.Repeat("Paint Shop Bike ", 3000)))
	p.until(`document.querySelector("[name=obs]").placeholder.startsWith("9,000") && ` + atRest)
	p.waitAttr("main", "data-view", "backward")
}

func TestOnlyTheLastOfSomeLongTypedTextsCounts(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	p.run(js(`{
		const field = document.querySelector("[name=obs]")
		field.focus()
		for (const word of ["B", "Bi", "Bik", "Bike"]) {
			field.value = %s + word
			field.dispatchEvent(new Event("input", {bubbles: true}))
		}
		field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}))
	}`, strings.Repeat("Paint,        ", 1500)))
	p.until(`document.activeElement.matches("main") && ` + atRest)
	if text := p.value(observationsField); !strings.HasSuffix(text, "Paint, Bike") || p.count("[role=alert]") > 0 {
		t.Errorf("the field ends in %q, with %d alerts", text[max(len(text)-20, 0):], p.count("[role=alert]"))
	}
}

func TestAnEditThatArrivesDuringAReloadStaysOnTheShelf(t *testing.T) {
	t.Parallel()
	p := openEditor(t, randomModelLink(60, 40, 10))
	link := p.fragment()
	p.run(`document.querySelector("[name=add-state]").click(); dispatchEvent(new Event("beforeunload"))`)
	p.until(js(`location.hash.slice(1) !== %s && `, link) + atRest)
	if stored := eval[string](p, `Object.values(localStorage).join()`); !strings.Contains(stored, "State 60") {
		t.Errorf("the shelf holds %.100q", stored)
	}
}
