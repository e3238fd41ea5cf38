package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

// A dialog is a modal panel over the page.
type dialog struct {
	title, class string
	body         func() []ui.UI // called at each render
	shown        bool
}

func (p *Page) openDialog(title, class string, body func() []ui.UI) {
	p.playback.stop()
	p.dialog = &dialog{title: title, class: class, body: body}
}

func (p *Page) closeDialog() { p.dialog = nil }

// modal is always there, so that the browser can hand the focus back when it closes.
func (p *Page) modal() ui.UI {
	element := tag("dialog").On("close", p.onDialogClosed).On("pointerdown", p.onDialogPressed)
	if p.dialog == nil {
		return element
	}
	return element.Class(p.dialog.class).Aria("label", p.dialog.title).Body(
		tag("div").Class("dialog-head").Body(
			tag("h2").Text(p.dialog.title),
			p.button(p.closeDialog).Class("icon").Aria("label", "Close").Body(icon(closeIcon)),
		),
		tag("div").Class("dialog-body").Body(p.dialog.body()...),
	)
}

// onDialogClosed comes a moment after the closing, when another dialog may be open already.
func (p *Page) onDialogClosed(context ui.Context, _ ui.Event) {
	if !context.JSSrc().Get("open").Bool() {
		p.closeDialog()
	}
}

// onDialogPressed closes on a press on the backdrop, which counts as the dialog itself.
func (p *Page) onDialogPressed(context ui.Context, event ui.Event) {
	if event.Get("target").Equal(context.JSSrc()) {
		p.closeDialog()
	}
}

func (p *Page) syncModal() {
	element, found := find("dialog")
	switch {
	case !found:
	case p.dialog == nil && element.Get("open").Bool():
		element.Call("close")
	case p.dialog != nil && !p.dialog.shown:
		if p.dialog.shown = true; !element.Get("open").Bool() {
			element.Call("showModal")
		}
	}
}
