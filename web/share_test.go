//go:build !js

package web_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func shareTab(p *tab, name string) {
	p.t.Helper()
	if p.count("dialog.share") == 0 {
		p.click("[name=share]")
	}
	p.click("[name=share-" + name + "]")
	p.waitAttr(".share .tabs [aria-current]", "data-tab", name)
}

func shareDownload(p *tab) (path string, content []byte) {
	p.t.Helper()
	return p.download(func() { p.click(".share [name=download]") })
}

// sharedFigure downloads a figure. A download button is there only while it matches the menus.
func sharedFigure(p *tab, subject, format string) (name string, content []byte) {
	p.t.Helper()
	p.choose(".share [name=subject]", subject)
	menu := ".share [name=format-" + subject + "]"
	p.wait(menu)
	p.choose(menu, format)
	p.waitAttr(menu, "data-shows", format)
	path, content := shareDownload(p)
	return filepath.Base(path), content
}

func TestShareLinkAsksWhereTheAppWillBePublished(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=2")
	shareTab(p, "link")
	p.waitText(".publishing", "cannot reach")
	const fragment = "#example=lea&view=forward&t=2&state=1"
	if link := p.clipboard(func() { p.click(".share .copy") }); link != siteURL(t)+fragment {
		t.Errorf("copied %s", link)
	}
	p.waitText(".share .copy", "Copied")

	p.fill("[name=site]", "my site")
	p.wait(".publishing [role=alert]")
	p.fill("[name=site]", "example.org/hmm")
	p.until(js(`document.querySelector("[name=link]").value === %s`, "https://example.org/hmm/"+fragment))

	p.load("example=lea&obs=" + strings.Repeat("Paint,", 400) + "Bike")
	shareTab(p, "link")
	p.waitText(".share .hint", "cut it off")
}

func TestShareCopiesWithoutTheClipboardInterface(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea", before(`delete Navigator.prototype.clipboard`))
	p.run(`addEventListener("copy", event => window.copied = event.clipboardData.getData("text/plain"))`)
	shareTab(p, "link")
	p.click(".share .copy")
	p.waitText(".share .copy", "Copied")
	p.until(`window.copied.endsWith("#example=lea&view=forward")`)
}

// embedCode waits for code that holds some text.
func embedCode(p *tab, holding string) string {
	p.t.Helper()
	p.until(js(`document.querySelector("[name=embed]")?.value.includes(%s)`, holding))
	return p.value("[name=embed]")
}

func TestFirstEmbedNeedsNoHosting(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=2")
	shareTab(p, "embed")
	p.until(`document.querySelector(".share figure div")?.shadowRoot.querySelector(":checked").value === "3"`)
	if p.count(".publishing") > 0 || strings.Contains(embedCode(p, "trellis-formula"), "href=") {
		t.Error("the figure depends on where Trellis is published")
	}
	p.click("[name=part-formula]")
	p.fill("[name=from]", "３")
	p.until(`(code => code.includes("of 7") && !code.includes("card trellis-formula"))(document.querySelector("[name=embed]").value)`)
	code := p.clipboard(func() { p.click("[name=copy-embed]") })
	waitForReadyMade(hostPage(t, code), "body", "1 of 7")

	p.choose("[name=code]", "script")
	p.wait(".publishing")
}

func TestSharedEmbedIsPreviewedAndRuns(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=end")
	entries := eval[int](p, "history.length")
	shareTab(p, "embed")
	p.choose("[name=code]", "iframe")
	p.choose("[name=embed-theme]", "dark")
	p.fill("[name=to]", "99")
	p.waitText(".share [role=alert]", "from 1 to 9")
	p.fill("[name=to]", "4")
	p.fill("[name=from]", "3")
	p.wait(`.share iframe[src*="from=3&to=4"]`)
	preview := readyFrame(p, ".share iframe")
	preview.waitAttr(currentCell, "data-value", "0.024")
	preview.waitAttr("html", "data-theme", "dark")
	if now := eval[int](p, "history.length"); now != entries {
		t.Errorf("the preview took the history from %d entries to %d", entries, now)
	}

	for kind, element := range map[string]string{"iframe": "iframe", "script": "trellis-figure"} {
		p.choose("[name=code]", kind)
		p.waitAttr("[name=code]", "data-shows", kind)
		post := hostPage(t, embedCode(p, "<"+element))
		readyFrame(post, element).waitAttr(currentCell, "data-value", "0.024")
	}

	readyFrame(p, ".share iframe").click("[name=next]")
	p.press("Escape")
	p.waitGone("dialog[open]")
}

func TestSharedIframeFitsAPhone(t *testing.T) {
	t.Parallel()
	for _, link := range []string{"view=paths", "view=mistakes&t=2", "example=casino&dice=5&length=50&view=mistakes&t=2", "example=casino&view=compare&t=end"} {
		p := open(t, link)
		shareTab(p, "embed")
		p.choose("[name=code]", "iframe")
		frame := readyFrame(hostPage(t, embedCode(p, "<iframe"), phone), "iframe")
		frame.until(frameIsWhole)
	}
}

func TestSharedFileOpensOnItsSceneAndSharesInTurn(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=2")
	shareTab(p, "offline")
	path, _ := shareDownload(p)

	p = open(t, "", at(fileURL(path)))
	p.waitAttr(currentCell, "data-value", "0.024")
	p.click("[name=view-backward]")
	p.until(`location.hash.includes("backward")`)
	p.run("history.back()")
	p.waitAttr(currentCell, "data-value", "0.024")
	shareTab(p, "link")
	p.waitText(".publishing", "cannot reach")
	p.click(".share .copy")
	p.waitText(".share .copy", "Copied")
	shareTab(p, "figure")
	_, content := sharedFigure(p, "step", "png")
	_, err := png.Decode(bytes.NewReader(content))
	must(t, err)
}

func TestSharedFigures(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=2")
	shareTab(p, "figure")
	for _, c := range []struct{ subject, format, name, holds string }{
		{"step", "svg", "trellis-forward.svg", ">0.024<"},
		{"step", "tikz", "trellis-forward.tex", " 0.024};"},
		{"diagram", "svg", "trellis-diagram.svg", ">Clean: 0.45<"},
		{"steps", "animation", "trellis-forward-steps.svg", "@keyframes"},
		{"table", "csv", "trellis-forward.csv", "2,Clean,0.024,\n"},
		{"table", "markdown", "trellis-forward.md", "| 1 | Paint | 0.24 | 0.12 |"},
		{"program", "python", "trellis-forward.py", "print("},
		{"table", "latex", "trellis-forward.tex", "1 & Paint & 0.24 & 0.12"},
	} {
		name, content := sharedFigure(p, c.subject, c.format)
		if name != c.name || !strings.Contains(string(content), c.holds) {
			t.Errorf("%+v gave %s:\n%s", c, name, content)
		}
		if strings.HasSuffix(name, ".svg") {
			must(t, xml.Unmarshal(content, new(struct{})))
		}
	}

	p.choose("[name=subject]", "steps")
	p.fill("[name=from]", "7")
	_, content := sharedFigure(p, "steps", "png")
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	must(t, err)
	if len(archive.File) != 3 {
		t.Errorf("%d pictures of the steps 7 to 9", len(archive.File))
	}
	last, err := archive.Open("step-09.png")
	must(t, err)
	picture, err := png.Decode(last)
	must(t, err)
	alpha := 0 // pixels of α's blue
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 == 0x16 && g>>8 == 0x60 && b>>8 == 0xb8 {
				alpha++
			}
		}
	}
	if picture.Bounds().Dx() < 1600 || alpha < 1000 {
		t.Errorf("the PNG is %v, with %d blue pixels", picture.Bounds(), alpha)
	}
}

func TestSharedAnimationShowsOneStepAtATime(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	shareTab(p, "figure")
	_, content := sharedFigure(p, "steps", "animation")
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">%s`, content)
	}))
	const shownAt = `(document.getAnimations().forEach(a => { a.pause(); a.currentTime = %s }),
		[...document.querySelectorAll("text")].filter(e => getComputedStyle(e.parentNode).opacity === "1")
			.flatMap(e => e.textContent.match(/\d of 9/) ?? []))`

	moving := newTab(t, media("prefers-reduced-motion", "no-preference"))
	moving.visit(address)
	for beat, step := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 1} {
		if shown := eval[[]string](moving, js(shownAt, 2200*beat+1000)); !slices.Equal(shown, []string{fmt.Sprint(step, " of 9")}) {
			t.Errorf("beat %d shows %q", beat, shown)
		}
	}
	still := newTab(t, media("prefers-reduced-motion", "reduce"))
	still.visit(address)
	if shown := eval[[]string](still, js(shownAt, 0)); !slices.Equal(shown, []string{"9 of 9"}) {
		t.Errorf("with reduced motion it shows %q", shown)
	}
}

func TestSharedFigureKeepsPracticesAnswer(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&t=2&practice=1")
	shareTab(p, "figure")
	for subject, format := range map[string]string{"step": "svg", "table": "csv"} {
		if _, content := sharedFigure(p, subject, format); bytes.Contains(content, []byte("0.024")) || !bytes.Contains(content, []byte("0.24")) {
			t.Errorf("%s:\n%s", format, content)
		}
	}
	if p.count("[name=subject] [value=steps]") > 0 {
		t.Error("a range of steps is on offer")
	}
}

func TestShareDialogIsAccessible(t *testing.T) {
	t.Parallel()
	for _, options := range [][]option{nil, {dark, phone}} {
		p := open(t, "t=2", options...)
		for _, name := range []string{"link", "offline", "embed", "figure"} {
			shareTab(p, name)
			p.expectAccessible()
		}
		p.choose("[name=subject]", "table")
		p.wait(".share pre")
		p.expectAccessible()
	}
}

func TestASceneTooLargeForALinkIsSharedAsAFile(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&obs="+strings.Repeat("Paint+++++++", 90000)+"Bike")
	shareTab(p, "link")
	p.waitText(".share", "too large for a link")
	path, _ := shareDownload(p)
	open(t, "", at(fileURL(path))).waitAttr(currentCell, "data-value", "0.24")
}
