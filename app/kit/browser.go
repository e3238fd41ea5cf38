package kit

import (
	"cmp"
	"strings"
	"time"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/internal/export"
	"trellis/internal/workspace"
)

// browser is the real one, as the workspace sees it. While the page is prerendered it is at the bare address and keeps nothing.
type browser struct{ page *Page }

// A history entry's state is its ID, and after it any link that is too long for the address.
const idKey = "entry="

func (browser) Entry() (entry workspace.Entry) {
	if ui.IsServer {
		return entry
	}
	if state := ui.Window().Get("history").Get("state"); state.Type() == ui.TypeString {
		entry.Link = state.String()
		if rest, hasID := strings.CutPrefix(entry.Link, idKey); hasID {
			entry.ID, entry.Link, _ = strings.Cut(rest, "&")
		}
	}
	fragment := strings.TrimPrefix(ui.Window().Get("location").Get("hash").String(), "#")
	singleFileScene := ui.Window().Get("trellis").Get("scene").String()
	entry.Link = cmp.Or(fragment, entry.Link, singleFileScene)
	return entry
}

func (browser) Push(entry workspace.Entry)    { writeEntry("pushState", entry) }
func (browser) Replace(entry workspace.Entry) { writeEntry("replaceState", entry) }

func writeEntry(method string, entry workspace.Entry) {
	state, fragment := idKey+entry.ID, entry.Link
	if len(fragment) > export.LongestLink {
		state, fragment = state+"&"+fragment, ""
	}
	// A browser may refuse, as in a frame with no address of its own.
	Try(func() { ui.Window().Get("history").Call(method, state, "", "#"+fragment) })
}

func (browser) Lasting() workspace.Store { return openStore("localStorage") }
func (browser) Session() workspace.Store { return openStore("sessionStorage") }

// After uses the browser's own timer. Go's would not do: Go carries on without
// returning to the browser if the time is up before it is idle.
func (b browser) After(wait time.Duration, then func()) (cancel func()) {
	var wake ui.Func
	wake = ui.FuncOf(func(ui.Value, []ui.Value) any {
		wake.Release()
		then()
		b.page.Redraw()
		return nil
	})
	id := ui.Window().Call("setTimeout", wake, wait.Milliseconds())
	return func() {
		ui.Window().Call("clearTimeout", id)
		wake.Release()
	}
}

// Now stands still while the page is prerendered, so that no job waits for a turn.
func (browser) Now() time.Time {
	if ui.IsServer {
		return time.Time{}
	}
	return time.Now()
}

func (browser) Languages() (tags []string) {
	if ui.IsClient {
		for _, tag := range items(ui.Window().Get("navigator").Get("languages")) {
			tags = append(tags, tag.String())
		}
	}
	return tags
}

func (browser) PrefersStillness() bool { return MatchesMedia("(prefers-reduced-motion: reduce)") }

type store struct{ ui.Value }

// openStore returns nil for the stand-in that the loader gives go-app where storage is blocked.
func openStore(name string) workspace.Store {
	if ui.IsServer {
		return nil
	}
	storage, class := ui.Window().Get(name), ui.Window().Get("Storage")
	if !storage.Truthy() || !class.Get("prototype").Call("isPrototypeOf", storage).Bool() {
		return nil
	}
	return store{storage}
}

func (s store) Get(key string) (string, bool) {
	if item := s.Call("getItem", key); item.Type() == ui.TypeString {
		return item.String(), true
	}
	return "", false
}

func (s store) Set(key, text string) bool { return Try(func() { s.Call("setItem", key, text) }) }
func (s store) Remove(key string)         { s.Call("removeItem", key) }
