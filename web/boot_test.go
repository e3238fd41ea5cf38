//go:build !js

package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"trellis/web"
)

const currentCell = `[data-t][aria-current=step]`

func isProgram(request *http.Request) bool {
	matches, _ := path.Match(web.ProgramPattern, path.Base(request.URL.Path))
	return matches
}

// slowSite sends the first half of the program, and holds back the rest until finish is called.
func slowSite(t *testing.T) (address string, finish func()) {
	site, folder, finished := siteHandler(t), siteFolder(t), make(chan struct{})
	address = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isProgram(r) {
			site.ServeHTTP(w, r)
			return
		}
		program, _ := os.ReadFile(filepath.Join(folder, path.Base(r.URL.Path)))
		w.Header().Set("Content-Type", "application/gzip")
		_, _ = w.Write(program[:len(program)/2])
		_ = http.NewResponseController(w).Flush()
		select {
		case <-finished:
			_, _ = w.Write(program[len(program)/2:])
		case <-r.Context().Done():
		}
	}))
	return address, sync.OnceFunc(func() { close(finished) })
}

func TestTheDownloadStartsBeforeThePageEnds(t *testing.T) {
	t.Parallel()
	site, asked := siteHandler(t), make(chan struct{})
	page, err := os.ReadFile(filepath.Join(siteFolder(t), "index.html"))
	must(t, err)
	head, body, _ := strings.Cut(string(page), "</head>")
	note := sync.OnceFunc(func() { close(asked) })
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isProgram(r) {
			note()
			site.ServeHTTP(w, r)
			return
		}
		fmt.Fprint(w, head, "</head>")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-asked:
			fmt.Fprint(w, body)
		case <-r.Context().Done():
		}
	}))
	open(t, "example=lea", at(address)).waitAttr(currentCell, "data-value", "0.24")
}

func TestADamagedProgramDoesNotStayInTheCache(t *testing.T) {
	t.Parallel()
	site := siteHandler(t)
	program, err := os.ReadFile(programFile(t, siteFolder(t)))
	must(t, err)
	flipped := slices.Clone(program)
	flipped[len(flipped)-6] ^= 1 // in the checksum
	for name, damaged := range map[string][]byte{"cut short": program[:len(program)/2], "one bit": flipped, "a portal's page": []byte("<h1>Sign in</h1>")} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if isProgram(r) && requests.Add(1) == 1 {
					w.Header().Set("Cache-Control", "max-age=600")
					_, _ = w.Write(damaged)
					return
				}
				site.ServeHTTP(w, r)
			}))
			open(t, "", at(address)).load("example=lea")
			if got := requests.Load(); got != 2 {
				t.Errorf("two visits asked for the program %d times, want once damaged and once whole", got)
			}
		})
	}
}

func TestABarePercentSignInThePath(t *testing.T) {
	// Go's server refuses such an address, so the page takes it on as it starts.
	address := serve(t, http.StripPrefix("/100%", siteHandler(t)))
	p := open(t, "example=lea", at(address+"100%25/"), before(`if (location.host) history.replaceState(null, "", "/100%/" + location.hash)`))
	p.step("ArrowRight")
	p.waitAttr(currentCell, "data-value", "0.12")

	file := filepath.Join(t.TempDir(), "100%.html")
	must(t, build("-file", file))
	open(t, "example=lea", at(strings.ReplaceAll(fileURL(file), "%25", "%"))).waitAttr(currentCell, "data-value", "0.24")
}

func TestTheFirstPaintFollowsTheSettings(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ before, fragment, theme, shows string }{
		"a dark theme":      {before: `localStorage["trellis-theme"] = "dark"`, theme: "dark", shows: "0.378"},
		"a link's theme":    {before: `localStorage["trellis-theme"] = "dark"`, fragment: "theme=light&lang=zh", theme: "light", shows: "正在加载"},
		"a chosen language": {before: `localStorage["trellis-language"] = "zh"`, shows: "正在加载"},
		"a Chinese browser": {before: `Object.defineProperty(navigator, "languages", {value: ["de", "zh-CN", "en"]})`, shows: "正在加载"},
		"another notation":  {before: `localStorage["trellis-notation"] = "bishop"`, shows: "Loading"},
	} {
		t.Run(name, func(t *testing.T) {
			address, _ := slowSite(t)
			p := newTab(t, before(test.before))
			p.visit(address + "#" + test.fragment)
			p.until(`document.querySelector("#loader")`)
			shown := eval[string](p, "document.body.innerText")
			for _, text := range []string{"0.378", "正在加载", "Loading"} {
				if strings.Contains(shown, text) != (text == test.shows) {
					t.Errorf("the page should show only %q, but shows %q", test.shows, shown)
				}
			}
			if got := p.attr("html", "data-theme"); got != test.theme {
				t.Errorf("the theme is %q, want %q", got, test.theme)
			}
		})
	}
}

func TestAppTakesOverThePrerenderedSceneWithoutAJump(t *testing.T) {
	t.Parallel()
	// Every visible piece of text with its place, to the nearest pixel.
	const layout = `(() => {
		const pieces = [], range = new Range(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
		while (walker.nextNode()) {
			const node = walker.currentNode, text = node.data.trim()
			if (!text || !node.parentElement.checkVisibility()) continue
			range.selectNodeContents(node)
			const {x, y} = range.getBoundingClientRect()
			pieces.push(text + " at " + Math.round(x) + "," + Math.round(y))
		}
		return pieces
	})()`
	for name, screen := range map[string]option{"laptop": size(1280, 720), "phone": phone} {
		t.Run(name, func(t *testing.T) {
			address, finish := slowSite(t)
			p := newTab(t, screen)
			p.visit(address)
			p.waitText("#prerendered", "0.378") // α₁(Sunny) = 0.63 × 0.6
			painted := eval[[]string](p, layout)
			finish()
			p.ready()
			p.waitGone("#prerendered")
			running := eval[[]string](p, layout)
			for i := range min(len(painted), len(running)) {
				if painted[i] != running[i] {
					t.Fatalf("%q became %q", painted[i], running[i])
				}
			}
			if len(painted) != len(running) {
				t.Errorf("%d pieces of text became %d", len(painted), len(running))
			}
		})
	}
}

func TestALinkNeverShowsTheDefaultNumbers(t *testing.T) {
	t.Parallel()
	address, finish := slowSite(t)
	p := newTab(t, before(`new MutationObserver(() => {
		window.sawDefault ||= document.body?.innerText.includes("0.378")
	}).observe(document, {subtree: true, childList: true, attributes: true, characterData: true})`))
	p.visit(address + "#example=lea&theme=dark&layout=present")
	p.waitAttr("html", "data-theme", "dark")
	p.waitAttr("html", "data-layout", "present")
	p.waitText("#loader", "Loading")
	finish()
	p.ready()
	p.waitAttr(currentCell, "data-value", "0.24") // 0.6 × 0.4
	if eval[bool](p, "window.sawDefault") {
		t.Error("the weather's first cell was on the page")
	}
}

func TestLoadingShowsProgressAndKeepsPresses(t *testing.T) {
	t.Parallel()
	address, finish := slowSite(t)
	p := newTab(t)
	p.visit(address)
	p.until(`Math.abs(document.querySelector("#loader progress").position - 0.5) < 0.01`)
	p.press("ArrowRight", "ArrowRight", "PageDown", "ArrowLeft")
	p.click(`[data-key=ArrowRight]`)
	p.click(`input[type=text], input:not([type]), textarea`)
	p.press("End")
	finish()
	p.ready()
	p.waitAttr(currentCell, "data-t", "2")
	p.waitAttr(currentCell, "data-state", "1")
	if eval[bool](p, `document.querySelector("#loader").checkVisibility()`) {
		t.Error("the loader is still shown")
	}
}

func TestWithoutWebAssemblyThePageSaysSo(t *testing.T) {
	t.Parallel()
	for _, lack := range []string{`delete window.WebAssembly`, `delete window.DecompressionStream`, `CSS.supports = () => false`} {
		p := newTab(t, before(lack))
		p.visit(siteURL(t))
		p.waitText("[role=alert]", "needs WebAssembly")
		p.waitText("[role=alert]", "Firefox 113")
	}
}

func TestWithoutJavaScriptThePageSaysSo(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	p.visit(siteURL(t))
	p.waitText("[role=alert]", "needs JavaScript")
}

func TestAFailedDownloadCanBeRetried(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	site := siteHandler(t)
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isProgram(r) && !mended.Load() {
			w.Header().Set("Cache-Control", "max-age=600")
			w.WriteHeader(http.StatusNotFound)
			return
		}
		site.ServeHTTP(w, r)
	}))
	p := newTab(t, expecting("404"))
	p.visit(address)
	p.waitText("[role=alert]", "could not be loaded")
	mended.Store(true)
	p.click("[role=alert] button")
	p.ready()
}

func TestAfterACrashReloadKeepsTheScene(t *testing.T) {
	t.Parallel()
	for name, sabotage := range map[string]string{
		// syscall/js turns an exception in a call into a panic.
		"panic": `Element.prototype.setAttribute = (original => function (name, value) {
			if (name === "data-step") throw new Error("sabotage")
			original.call(this, name, value)
		})(Element.prototype.setAttribute)`,
		// An exception in a getter passes through the program.
		"exception": `Object.defineProperty(KeyboardEvent.prototype, "key", {get() { throw new Error("sabotage") }})`,
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, "example=lea&t=2", expecting("sabotage|already exited|^panic|^fatal error"))
			p.run(sabotage)
			p.press("ArrowRight")
			p.waitText("[role=alert]", "has stopped")
			p.click("[role=alert] button")
			p.waitGone("[role=alert]")
			p.ready()
			p.waitAttr(currentCell, "data-t", "2")
			if !strings.Contains(p.fragment(), "example=lea") {
				t.Errorf("the address became #%s", p.fragment())
			}
		})
	}
}

func TestALinkThatStopsTheAppCanBeLeft(t *testing.T) {
	t.Parallel()
	p := newTab(t, expecting("sabotage|already exited|^panic|^fatal error"),
		before(`if (location.hash) Element.prototype.insertAdjacentHTML = () => { throw new Error("sabotage") }`))
	p.visit(siteURL(t) + "#example=lea")
	p.clickText("[role=alert] button", "Start afresh")
	p.waitAttr("html[data-ready] "+currentCell, "data-value", "0.378")
}
