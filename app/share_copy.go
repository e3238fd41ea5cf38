package app

import (
	"strings"
	"time"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

// A copying is what a copy button says for a moment after it is pressed.
type copying struct {
	button  int // its number among the page's buttons
	outcome string
}

// ownAddress is where the app is running, without a scene.
func ownAddress() string {
	address, _, _ := strings.Cut(ui.Window().Get("location").Get("href").String(), "#")
	return address
}

// copyButton puts text on the clipboard, and says that it has.
func (p *Page) copyButton(label string, text func() string) ui.UI {
	number := len(p.actions)
	if c := p.sharing.copying; c != nil && c.button == number {
		label = c.outcome
	}
	return p.button(func() {
		writeClipboard(text(), func(done bool) {
			c := &copying{number, "Copied"}
			if !done {
				c.outcome = "Copying was refused"
			}
			p.now(func() { p.sharing.copying = c })
			time.AfterFunc(2*time.Second, func() {
				if p.sharing.copying == c {
					p.now(func() { p.sharing.copying = nil })
				}
			})
		})
	}).Class("copy").Aria("live", "polite").Text(label)
}

// writeClipboard calls then once the handler that asked has returned.
func writeClipboard(text string, then func(done bool)) {
	if clipboard := ui.Window().Get("navigator").Get("clipboard"); clipboard.Truthy() {
		await(clipboard.Call("writeText", text), func(_ ui.Value, done bool) { then(done) })
		return
	}
	// A page served over plain HTTP, as on a classroom's network, has only the older way.
	fill := ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
		args[0].Get("clipboardData").Call("setData", "text/plain", text)
		args[0].Call("preventDefault")
		return nil
	})
	defer fill.Release()
	document().Call("addEventListener", "copy", fill)
	go then(document().Call("execCommand", "copy").Bool())
	document().Call("removeEventListener", "copy", fill)
}

// await calls then when a promise has been kept or broken.
func await(promise ui.Value, then func(value ui.Value, kept bool)) {
	var settled ui.Func
	settled = ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
		settled.Release()
		outcome := args[0].Index(0)
		then(outcome.Get("value"), outcome.Get("status").String() == "fulfilled")
		return nil
	})
	promises := ui.Window().Get("Array").Call("of", promise)
	ui.Window().Get("Promise").Call("allSettled", promises).Call("then", settled)
}
