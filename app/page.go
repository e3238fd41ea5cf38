// Package app is the page. Its components are thin: they draw the current
// step, and turn events into the next scene.
//
// The Page is the only component with state. go-app tells handlers apart by
// their code alone, so a closure would go stale: a handler here is a method that
// reads its element's attributes, or goes through Page.button.
package app

import (
	"cmp"
	"runtime"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

// A Page is the whole app.
type Page struct {
	ui.Compo
	Workspace
	context  ui.Context
	size     screenSize
	drawings map[string]drawing // of the steady parts
	actions  []func()           // what the buttons of the last render do
}

// Run starts the app in the browser, and does not return.
func Run() {
	// Go collects garbage when the heap doubles, which on so small a heap would stall every few steps.
	ballast := make([]byte, 16<<20)
	defer runtime.KeepAlive(ballast)

	page := &Page{size: measureScreen()}
	page.sharing.choices = map[string]string{"tab": "Link", "controls": "on", "formula": "on"}
	page.address.open()
	// The one route is wherever the page was loaded from, so the site can live in any folder.
	ui.RouteFunc(cmp.Or(ui.Window().URL().Path, "/"), func() ui.Composer { return page })
	defer page.address.flush() // only a panic returns, and the reload after it needs the scene
	ui.RunWhenOnBrowser()
}

// OnInit explains the link's scene before the first render, which replaces the prerendered one.
func (p *Page) OnInit() { p.openLink(p.address.link) }

// OnMount takes over the window's events.
func (p *Page) OnMount(context ui.Context) {
	p.context = context
	// go-app would route links and history itself.
	ui.Window().Set("onclick", nil)
	ui.Window().Set("onpopstate", nil)
	p.address.restore()
	listen("popstate", func(ui.Value) { p.now(func() { p.openLink(p.address.read()) }) })
	listen("beforeunload", func(ui.Value) { p.address.flush() })
	listen("blur", func(ui.Value) { p.address.flush() }) // on the way to the address bar
	listen("resize", p.onResize)
	listen("fullscreenchange", p.onFullScreen)
	// Drawn after each handler, the page never takes an event on a control of an earlier scene.
	for _, event := range []string{"click", "input", "change", "submit"} {
		listen(event, func(ui.Value) { p.draw() })
	}
	p.listenToKeys()
	p.listenForSwipes()
	p.listenToPointer()
	p.listenToOverview()
	p.listenToEditor()
	p.listenToHost()
	p.now(func() {})
}

// now changes the workspace from outside go-app's handlers, and draws the result at once.
func (p *Page) now(change func()) {
	if p.context == nil {
		change()
		return
	}
	p.context.Dispatch(func(ui.Context) { change() })
	p.draw()
}

// draw makes any render that is waiting for the engine's tick.
func (p *Page) draw() {
	engine := p.context.Dispatcher().(ui.ClientDispatcher)
	engine.Dispatch(ui.Dispatch{Mode: ui.Next, Function: func(ui.Context) {
		engine.Consume() // the render
		engine.Consume() // what the render deferred
	}})
}

// Render draws the page.
func (p *Page) Render() ui.UI {
	if p.context != nil {
		p.context.Defer(func(ui.Context) { p.afterRender() })
	}
	p.actions = nil
	page := tag("div").Class("page").DataSet("size", p.size).OnClick(p.onClick)
	if p.step == nil {
		return page.Body(p.progress())
	}
	step := p.shownStep()
	// The style sheet is told of these modes. Finding them with :has would restyle the whole page at every step.
	page.DataSet("editing", strconv.FormatBool(p.isEditing())).DataSet("practising", strconv.FormatBool(isPractised(step.Scene)))
	if look := p.lessonLook(); look != "" {
		page.DataSet("lesson", look)
	}
	return page.Body(
		p.header(),
		tag("div").Class("banners").Body(p.problemBanner(), p.shelfBanner(), p.lessonBar()),
		tag("main").Class("scene").DataSet("view", step.Scene.View).DataSet("step", p.stepName()).
			DataSet("stale", strconv.FormatBool(p.isStale())).Body(p.cards(step)...),
		p.transport(),
		tag("div").Body(p.progress(), announcement(step), p.modal()),
	)
}

// afterRender does what markup alone cannot.
func (p *Page) afterRender() {
	if p.step == nil {
		return
	}
	root := document().Get("documentElement")
	setAttribute(root, "data-layout", string(p.step.Scene.Layout))
	setAttribute(root, "data-lesson", p.lessonLook())
	setAttribute(root, "data-theme", p.step.Scene.Theme)
	if title := p.title(); title != document().Get("title").String() {
		document().Set("title", title)
	}
	syncFields()
	p.syncModal()
	p.afterEditor()
	p.lightTwins()
	p.scrollToCurrentCell()
	p.afterPractice()
	p.afterLesson()
	p.tellHost()
	if !p.ready {
		p.ready = true
		root.Call("setAttribute", "data-ready", "")
		p.replayEarlyKeys()
	}
}

// stepName changes with every step, so that scripts and tests can wait for one.
func (p *Page) stepName() string {
	name := strconv.Itoa(p.step.Index + 1)
	if term := p.step.Scene.Term; term > 0 {
		name += "." + strconv.Itoa(term)
	}
	return name
}
