// Package kit is what the page's features are made of: the [Feature] interface,
// the [Page] that they share, and widgets.
//
// The whole page is drawn again after each event. Handlers are closures that last
// one drawing, so they never go stale, as go-app's own would: use [Page.On] and
// the widgets, not OnClick and its like.
package kit

import (
	"cmp"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/internal/explain"
	"trellis/internal/pause"
	"trellis/internal/scene"
	"trellis/internal/workspace"
)

// A Page is what features share: the workspace, the screen, and the one dialog.
type Page struct {
	Work *workspace.Workspace
	Size Size

	features []Feature
	redraw   func()
	drawing  bool
	events   events
	dialog   *Dialog
	focus    focus
	later    []func()
	copied   copied
	site     string // the published address, as typed
}

// A Size is a class of screens.
type Size string

// The sizes.
const (
	Narrow Size = "narrow"
	Medium Size = "medium"
	Wide   Size = "wide"
)

// NewPage returns a page with no features. Outside a browser it can only be prerendered.
func NewPage(size Size, redraw func()) *Page {
	p := &Page{Size: size, redraw: redraw}
	markTypedFields()
	p.Work = workspace.New(browser{p})
	if ui.IsClient {
		pause.Hook = p.Work.Jobs.Pause
	}
	p.Work.Follow(func(arrival workspace.Arrival) {
		if arrival.ByLink {
			p.RewriteFields()
		}
	})
	return p
}

// Step returns the whole step on stage. It is never nil when a feature is called.
func (p *Page) Step() *explain.Step { return p.Work.Step() }

// Scene returns the scene on stage.
func (p *Page) Scene() scene.Scene { return p.Work.Scene() }

// HasControls reports whether the reader may act on the scene, which only an embed can forbid.
func (p *Page) HasControls() bool { return p.Scene().Controls || p.Scene().Layout != scene.Embed }

// Title names the scene, for the tab and for embeds.
func (p *Page) Title() string {
	step := p.Step()
	return Say("{1} · {2} · Trellis", step.View.Name, cmp.Or(step.Study.Title, Say("Your model")))
}

// Redraw draws the page once the caller has returned. Widgets' handlers and the workspace's timers need not call it.
func (p *Page) Redraw() { p.redraw() }

// AfterDraw calls action once, when the next drawing is on the screen.
func (p *Page) AfterDraw(action func()) { p.later = append(p.later, action) }

// BeginDrawing is for the shell, which calls it before it asks anyone for markup.
func (p *Page) BeginDrawing() {
	p.drawing = true
	p.events.handlers = nil
	p.focus.remember()
}

// EndDrawing is for the shell, which calls it when the markup is in place. It does what markup cannot.
func (p *Page) EndDrawing() {
	p.drawing = false
	p.syncDialog()
	p.focus.settle()
	later := p.later
	p.later = nil
	for _, action := range later {
		action()
	}
}
