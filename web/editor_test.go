//go:build !js

package web_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
)

// The likelihoods that the examples' sources print.
const (
	weatherLikelihood = 0.02690140625
	leaLikelihood     = 0.003156
)

const (
	weatherHMM = "M= 4\nN= 3\nA:\n0.500 0.375 0.125\n0.250 0.125 0.625\n0.250 0.375 0.375\n" +
		"B:\n0.60 0.20 0.15 0.05\n0.25 0.25 0.25 0.25\n0.05 0.10 0.35 0.50\npi:\n0.63 0.17 0.20\n"
	weatherSeq = "T= 3\n1 3 4\n"
	leaJSON    = `{"states": ["Sunny", "Rainy"], "symbols": ["Paint", "Clean", "Shop", "Bike"], "initial": [0.6, 0.4],
		"transition": [[0.8, 0.2], [0.4, 0.6]], "emission": [[0.4, 0.1, 0.2, 0.3], [0.3, 0.45, 0.2, 0.05]],
		"observations": ["Paint", "Clean", "Shop", "Bike"]}`
)

var transposedLea = strings.Replace(leaJSON, "[[0.8, 0.2], [0.4, 0.6]]", "[[0.8, 0.4], [0.2, 0.6]]", 1)

func editorField(name string) string { return `.editor [name="` + name + `"]` }

func openEditor(t testing.TB, fragment string, options ...option) *tab {
	p := open(t, fragment, options...)
	p.choose("[name=example]", "edit")
	p.wait(".editor")
	return p
}

// waitForResult waits until a result is both shown and current.
func (p *tab) waitForResult(want float64) {
	p.t.Helper()
	const result = `document.querySelector("main[data-stale=false] [data-result]")?.dataset.result`
	p.untilSeeing(js(`Math.abs(`+result+` / %s - 1) < 1e-9`, want), result+` ?? `+textsOf("[role=alert]"))
}

func (p *tab) waitForField(name, text string) {
	p.t.Helper()
	value := js(`document.querySelector(%s)?.value`, editorField(name))
	p.untilSeeing(value+js(` === %s`, text), value)
}

// pasteText pastes wherever the focus is.
func (p *tab) pasteText(text string) {
	p.t.Helper()
	p.run(js(`{
		const clipboardData = new DataTransfer
		clipboardData.setData("text/plain", %s)
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))
	}`, text))
}

// dropFiles drags files onto the page. They are given as name, content, name, content.
func (p *tab) dropFiles(files ...string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, DragOperationsMask: 1}
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(p.t.TempDir(), file[0])
		must(p.t, os.WriteFile(path, []byte(file[1]), 0o600))
		data.Files = append(data.Files, path)
	}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data})
	}
}

func TestEditorBuildsAModelByKeyboard(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "t=end")
	entries := eval[int](p, "history.length")
	p.click(editorField("new"))
	for _, added := range []string{"symbol-3", "symbol-4"} {
		p.click(editorField("add-symbol"))
		p.wait(editorField(added) + ":focus")
	}
	p.fill(editorField("title"), "Homework")
	p.typeText("\rSunny\rRainy\rPaint\rClean\rShop\rBike\r3/5\t40%\r.8\r0,2\r4e-1\r0.6\r0.4\r0.1\r0.2\r0.3\r0.3\r0.45\r0.2\r0.05")
	p.wait("main[data-stale=false]")
	if added := eval[int](p, "history.length") - entries; added != 1 {
		t.Errorf("the edits made %d entries in the history", added)
	}
	p.fill("[name=obs]", "paint clean shop bike")
	p.waitForResult(leaLikelihood)
	p.waitForField("initial-1-1", "3/5")
	p.expectAccessible()

	p.fill(editorField("symbol-4"), "Ride")
	p.until(`document.querySelector("[name=obs]").value === "Paint, Clean, Shop, Ride"`)
	p.reload()
	p.waitForResult(leaLikelihood)
	p.waitText(".story", "Homework")
}

func TestEditorArrowsMoveBetweenEntries(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.click(editorField("initial-1-2"))
	for _, move := range [][2]string{
		{"ArrowDown", "transition-1-2"}, {"ArrowRight", "transition-1-3"}, {"ArrowRight", "transition-2-1"},
		{"Shift+Enter", "transition-1-3"}, {"ArrowLeft", "transition-1-2"}, {"ArrowUp", "initial-1-2"}, {"ArrowUp", "symbol-2"},
	} {
		p.press(move[0])
		p.wait(editorField(move[1]) + ":focus")
	}
	p.press("End", "ArrowLeft", "!")
	p.waitForField("symbol-2", "Dryis!h")
}

func TestEditorUndoes(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "t=end")
	p.fill(editorField("initial-1-1"), "0.")
	p.typeText("64")
	p.waitForField("initial-1-1", "0.64")
	p.press("Control+z")
	p.waitForField("initial-1-1", "0.63")
	p.until(`location.hash.includes("example=weather")`)
	p.press("Control+Shift+Z")
	p.waitForField("initial-1-1", "0.64")
	p.press("Control+z", "Control+y", "Control+z")

	p.click(editorField("remove-symbol-3"))
	p.waitText(".editor [role=status]", "1 of the 3 observations")
	p.click(editorField("undo"))
	p.waitForField("symbol-3", "Damp")
	p.waitForResult(weatherLikelihood)
}

func TestEditorLosesNoRefusedEdit(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea&t=end")
	p.fill(editorField("transition-1-1"), "1/2")
	isKept := func() {
		t.Helper()
		p.waitText(".editor [role=alert]", "transition row of Sunny sums to 0.7")
		p.waitForField("transition-1-1", "1/2")
		p.wait("main[data-stale=true]")
	}
	isKept()
	p.expectNumber("[data-result]", "data-result", leaLikelihood)
	p.expectAccessible()
	for _, leave := range []func(){
		func() { p.click(editorField("done")) },
		func() { p.choose("[name=example]", "casino") },
		func() { p.click(editorField("done")); p.wait(".shelf"); p.reload() },
	} {
		leave()
		p.wait("main[data-stale=false]")
		p.click(".shelf [name=continue]")
		isKept()
	}
	p.click("[name=group-mistakes]")
	p.wait("[data-wrong]")
	p.reload()
	isKept()
	p.click(editorField("normalize-row"))
	p.waitForField("transition-1-1", "5/7")
	p.wait("main[data-stale=false]")
}

func TestEditorTakesPastedTables(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=casino&t=end")
	for _, block := range [][2]string{
		{"transition-2-1", `\begin{pmatrix} 0.5 & \frac{3}{8} & 0.125 \\ 0.25 & 0.125 & 0.625 \\ 0.25 & 0.375 & 0.375 \end{pmatrix}`},
		{"emission-1-1", "\tDry\tDryish\tDamp\tSoggy\r\nSunny\t0,6\t0,2\t0,15\t0,05\r\nCloudy\t0,25\t0,25\t0,25\t0,25\r\nRainy\t0,05\t0,1\t0,35\t0,5\r\n"},
		{"initial-1-1", "c(0.63, 0.17, 0.2)"},
	} {
		p.click(editorField(block[0]))
		p.pasteText(block[1])
	}
	p.waitForField("initial-1-1", "0.63")
	p.fill("[name=obs]", "Dry Damp Soggy")
	p.waitForResult(weatherLikelihood)

	p.click(editorField("initial-1-1"))
	p.pasteText("0.2 0.3 O.5")
	p.wait("dialog [role=alert]")
	if kept := p.value("dialog textarea"); kept != "0.2 0.3 O.5" {
		t.Errorf("the refused block became %q", kept)
	}
	p.expectAccessible()
	p.fill("dialog textarea", "0.2 0.3 0.5")
	p.click("dialog [name=read]")
	p.waitForField("initial-1-3", "0.5")
}

func TestEditorOpensAPastedModel(t *testing.T) {
	t.Parallel()
	p := open(t, "t=end", phone)
	p.pasteText(strings.Replace(leaJSON, "{", `{"colour": "red",`, 1))
	p.waitForResult(leaLikelihood)
	p.waitText(".editor [role=status]", "colour")

	// The dialog's own sample is the ice-cream model of Jurafsky and Martin, whose α₂ is 0.0404 and 0.069.
	p.click(editorField("open"))
	p.fill("dialog textarea", p.attr("dialog textarea", "placeholder"))
	p.click("dialog [name=read]")
	p.waitForResult((0.0404*0.6+0.069*0.5)*0.4 + (0.0404*0.4+0.069*0.5)*0.1)
}

func TestEditorOpensDroppedFiles(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=end")
	p.dropFiles("test.seq", weatherSeq, "weather.hmm", weatherHMM)
	p.waitForResult(weatherLikelihood)
	p.load(p.fragment())
	p.waitForResult(weatherLikelihood)

	p.load("example=lea&t=end")
	p.dropFiles("test.seq", weatherSeq)
	p.until(`location.hash.includes("example=lea") && location.hash.includes("obs=Paint,Shop,Bike")`)
	p.dropFiles("weather.hmm", weatherHMM)
	p.waitForResult(weatherLikelihood)

	p.dropFiles("short.hmm", strings.Replace(weatherHMM, " 0.625", "", 1))
	p.waitText("dialog [role=alert]", "short.hmm")
	p.run(`File.prototype.arrayBuffer = () => { throw new Error("a file past the limit was read") }`)
	p.dropFiles("genome.fa", strings.Repeat("A", 16_000_001))
	p.waitText("dialog [role=alert]", "16 MB")
}

func TestEditorMendsWrongSums(t *testing.T) {
	t.Parallel()
	link := "t=end&model=" + base64.RawURLEncoding.EncodeToString([]byte(transposedLea))
	dropped := open(t, "t=end")
	dropped.dropFiles("lea.json", transposedLea)
	for _, p := range []*tab{dropped, open(t, link)} {
		p.waitText(".editor [role=alert]", "looks transposed")
		p.wait("main[data-stale=true]")
		p.click(editorField("transpose"))
		p.waitForResult(leaLikelihood)
	}
}

func TestEditorSavesWhatOpensAgain(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea&t=end")
	p.click(editorField("save"))
	p.waitText("dialog", "UMDHMM has no names")
	p.expectAccessible()
	saved := map[string]string{}
	for _, extension := range []string{".json", ".py", ".hmm", ".seq"} {
		_, content := p.download(func() { p.click("dialog [name=save-" + extension[1:] + "]") })
		saved[extension] = string(content)
	}
	for _, extension := range []string{".json", ".py"} {
		p := openEditor(t, "t=end")
		p.click(editorField("open"))
		p.wait("dialog [type=file]")
		p.upload("dialog [type=file]", "saved"+extension, saved[extension])
		p.waitForResult(leaLikelihood)
	}
	p.load("t=end")
	p.dropFiles("saved.hmm", saved[".hmm"], "saved.seq", saved[".seq"])
	p.waitForResult(leaLikelihood)
}

func TestEditorAddsAnEnd(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "example=lea&t=end")
	p.click(editorField("end"))
	p.waitForResult(leaLikelihood * 0.9 * 0.9 * 0.9 * 0.1)
	p.click(editorField("end"))
	p.waitForResult(leaLikelihood)
}

func TestEditorKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)>"`
	p := openEditor(t, "")
	for _, field := range []string{"title", "state-1", "symbol-1"} {
		p.fill(editorField(field), markup)
	}
	p.fill(editorField("emission-1-1"), markup)
	p.waitText(".editor [role=alert]", markup)
	p.reload()
	p.waitForField("state-1", markup)
	if p.count("img") > 0 {
		t.Error("a name became an element")
	}
}

func TestEditorDrawsPartOfTheLargestModel(t *testing.T) {
	t.Parallel()
	p := openEditor(t, uniformModelLink(64, 1000), phone)
	if count := p.count(".editor [type=text]"); count > 130 {
		t.Errorf("%d fields are drawn", count)
	}
	p.choose("[data-matrix=emission] .pager:last-child input", "996")
	p.click(editorField("emission-8-1000"))
	p.press("ArrowDown")
	p.wait(editorField("emission-9-1000") + ":focus")
	p.typeText("0.5")
	p.waitText(".editor [role=alert]", "sums to 1.499")
	if eval[bool](p, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page scrolls sideways")
	}
}

func TestEditorAddsAFileToCompare(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&view=compare&t=end")
	p.upload("main [type=file]", "turned.json", transposedLea)
	p.waitText("[role=alert]", "looks transposed")
	p.upload("main [type=file]", "mine.json", leaJSON)
	p.waitText("main", "mine.json")
}
