//go:build !js

package web_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"trellis/internal/explain"
)

func TestEditorKeepsSeveralUnfinishedModels(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea")
	p.fill(editorField("initial-1-1"), "0.11")
	p.choose("[name=example]", "casino")
	p.waitForField("state-1", "Fair")
	p.fill(editorField("initial-1-1"), "0.22")
	p.waitText(".editor [role=alert]", "0.72")

	// A new tab has the same lasting storage, and none of its own.
	p.run(`sessionStorage.clear(); Storage.prototype.setItem = () => {}`)
	p.load("example=stamp")
	p.waitText(".shelf", "2 unfinished models")
	p.clickTwice(".shelf [name=discard]")
	p.click("[name=undo-notice]")
	p.click(".shelf [name=continue]")
	p.waitForField("initial-1-1", "0.22")
	p.click(editorField("normalize"))
	p.click(".shelf [name=continue]")
	p.waitForField("initial-1-1", "0.11")
	p.waitGone(".shelf")
}

func TestEditorOpensInEveryView(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	for _, view := range explain.Views {
		p.load("example=corpus&view=" + string(view.ID))
		p.choose("[name=example]", "edit")
		p.fill(editorField("title"), "Mine")
		p.untilSeeing(`document.title.includes("Mine")`, "location.hash")
	}
}

// Model and Count draw a sample to show, which must not take the place of the user's observations.
func TestEditorKeepsTheObservationsThatAViewSetsAside(t *testing.T) {
	t.Parallel()
	for _, view := range []string{"run", "count"} {
		p := newTab(t)
		p.load("obs=Soggy,Soggy&view=" + view)
		p.choose("[name=example]", "edit")
		p.fill(editorField("title"), "Mine")
		p.untilSeeing(`location.hash.includes("model=")`, "location.hash")
		if link := eval[string](p, "location.hash"); !strings.Contains(link, "obs=Soggy,Soggy&") {
			t.Errorf("the edit led to %s", link)
		}
		p.click(editorField("save"))
		if _, saved := p.download(func() { p.click("[name=save-json]") }); strings.Contains(string(saved), `"labels"`) {
			t.Errorf("the sample was saved in %s: %s", view, saved)
		}
	}
}

func TestEditorLosesNoFastTyping(t *testing.T) {
	t.Parallel()
	title := strings.Repeat("a long title ", 6) + "ends"
	for _, link := range []string{"example=lea", "example=casino&length=5000"} {
		p := openEditor(t, link)
		p.fill(editorField("title"), "")
		p.typeText(title)
		p.reload()
		p.untilSeeing(js(`document.title.includes(%s)`, title), "document.title")
	}
}

func TestEditorRemovesOneOnADoubleClick(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.clickTwice(editorField("remove-symbol-1"))
	p.fill(editorField("title"), "Done")
	p.waitForField("title", "Done")
	p.waitForFields("symbol-", "Dryish", "Damp", "Soggy")
}

func TestEditorReadsObservationsByItsOwnNames(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea&t=end")
	p.fill(editorField("initial-1-1"), "0.9")
	p.fill(editorField("symbol-1"), "Draw")
	p.waitForObservations("Draw, Clean, Shop, Bike")
	p.fill("[name=obs]", "Bike Draw")
	p.fill(editorField("initial-1-1"), "0.6")
	p.waitForResult((0.18*0.8+0.02*0.4)*0.4 + (0.18*0.2+0.02*0.6)*0.3)
}

func TestEditorAddsSymbolsInSight(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=casino", phone)
	for symbol := 7; symbol <= 13; symbol++ {
		p.click(editorField("add-symbol"))
		p.wait(editorField("symbol-"+strconv.Itoa(symbol)) + ":focus")
		p.wait(editorField("emission-1-" + strconv.Itoa(symbol)))
	}
	if p.count(".editor [inputmode]") > 0 {
		t.Error("a keypad without a slash is asked for")
	}
	p.typeText(strings.Repeat("x", 110))
	p.waitForField("symbol-13", strings.Repeat("x", 100))
}

func TestEditorNumbersCrowdedColumnsAndSaysWhatIsOutOfSight(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=cpg", phone)
	p.waitText("[data-matrix=initial] .pager", "of 8")
	p.waitText("[data-matrix=transition] thead th", "A+")
	p.fill(editorField("state-1"), "Prepositional")
	p.until(`document.querySelector("[data-matrix=transition] thead th").textContent === "1"`)
	p.waitText("[data-matrix=transition] tbody th", "1 Prepositional")
}

// With the forecast "good", CS188 has the weights 0.4 and 0.15.
func TestEditorOffersDayZero(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=cs188&obs=good&t=end")
	p.choose(editorField("initial-time"), "1")
	p.waitForResult(0.8*0.8 + 0.2*0.3)
	p.choose(editorField("initial-time"), "0")
	p.waitForResult(0.4 + 0.15)
}

func TestEditorMakesModelsOfNumbers(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "t=end")
	p.click(editorField("new"))
	p.click(editorField("more"))
	p.click("[name=observe-gaussian]")
	p.fill(editorField("emission-1-1"), "-1.5")
	p.typeText("\r1\r-1.5\r4")
	p.fill("[name=obs]", "-1.5")
	p.waitForResult((0.5 + 0.5/2) / math.Sqrt(2*math.Pi))
	p.expectAccessible()

	p.click(editorField("more"))
	p.click("[name=observe-poisson]")
	p.pasteInto("emission-1-1", "1.5\n2.5")
	p.fill("[name=obs]", "0")
	p.waitForResult((math.Exp(-1.5) + math.Exp(-2.5)) / 2)
}

func TestEditorKeepsGroupsThroughRenames(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "view=posterior")
	p.click(editorField("more"))
	p.click("[name=group-states]")
	p.fill(editorField("group-name-1"), "Fine")
	p.click(editorField("member-1-2"))
	p.fill(editorField("state-1"), "Bright")
	p.expectAccessible()
	p.click(editorField("save"))
	_, saved := p.download(func() { p.click("[name=save-json]") })
	if !strings.Contains(string(saved), `["Bright", "Cloudy"]`) || !strings.Contains(string(saved), `"Fine"`) {
		t.Errorf("saved %s", saved)
	}
}

func TestEditorSavesDrawnObservationsOnlyAsSuch(t *testing.T) {
	t.Parallel()
	saved := func(p *tab) string {
		_, content := p.download(func() { p.click("[name=save-json]") })
		return string(content)
	}
	p := openEditor(t, "length=4")
	p.click(editorField("save"))
	if json := saved(p); !strings.Contains(json, `"labels"`) {
		t.Errorf("a sample was saved without its states: %s", json)
	}
	p.press("Escape")
	p.click(editorField("new"))
	p.click(editorField("save"))
	if json := saved(p); strings.Contains(json, `"observations"`) {
		t.Errorf("a model with no observations was saved with some: %s", json)
	}
}

func TestEditorLeavesSpaceToItsFileButton(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.click(editorField("open"))
	p.wait("[name=pasted]:focus")
	p.run(`document.querySelector("[name=files]").onclick = event => { event.preventDefault(); window.chose = true }`)
	p.press("Tab", " ")
	p.until("window.chose")
}

func TestEditorOffersToNormalizeAfterARemoval(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.click(editorField("remove-state-3"))
	p.click(".remedies > [name=normalize-all]:first-child")
	p.waitForFields("transition-1-", "4/7", "3/7")
}

func TestEditorHasTheNamesOnScreen(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea&t=end&lang=zh")
	if name := p.value(editorField("state-1")); name == "Sunny" {
		t.Errorf("the state is %s", name)
	}
	p.click(editorField("end"))
	p.waitForResult(leaLikelihood * 0.9 * 0.9 * 0.9 * 0.1)
	p.click("[name=settings]")
	p.choose("[name=lang]", "en")
	p.waitForFields("state-", "Sunny", "Rainy")
}
