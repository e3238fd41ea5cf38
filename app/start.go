package app

import (
	"cmp"
	"net/url"
	"strings"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
)

// Run starts the app in the browser, and does not return.
func Run() {
	shell := newShell(kit.Wide)
	shell.garbage = newCollector()
	shell.restoreAddress = hideOddFragment()
	// The one route is wherever the page was loaded from, so the site can live in any folder.
	ui.RouteFunc(cmp.Or(ui.Window().URL().Path, "/"), func() ui.Composer { return shell })
	ui.RunWhenOnBrowser()
}

// hideOddFragment keeps from go-app, while it starts, what it cannot take:
// it dies on a stray %, and scrolls to a bare word as to an id.
func hideOddFragment() (restore func()) {
	history := ui.Window().Get("history")
	address := ui.Window().Get("location").Get("href").String()
	page, fragment, _ := strings.Cut(address, "#")
	if _, err := url.PathUnescape(fragment); err == nil && (fragment == "" || strings.Contains(fragment, "=")) {
		return func() {}
	}
	move := func(to string) {
		kit.Try(func() { history.Call("replaceState", history.Get("state"), "", to) })
	}
	move(page)
	return func() { move(address) }
}

// OnMount takes over the window's events.
func (s *Shell) OnMount(context ui.Context) {
	p := s.page
	s.engine = context.Dispatcher().(ui.ClientDispatcher)
	// go-app would route links and history itself.
	ui.Window().Set("onclick", nil)
	ui.Window().Set("onpopstate", nil)
	s.restoreAddress()

	kit.Listen("popstate", func(kit.Event) {
		p.CloseDialog()
		p.Work.Start()
		p.Redraw()
	})
	kit.Listen("blur", func(kit.Event) { p.Work.FlushAddress() }) // on the way to the address bar
	kit.Listen("resize", func(kit.Event) { p.Redraw() })
	kit.Listen("click", closeMenusBeside)
	p.AcceptDroppedFiles()
	followFullScreen(p)
	s.keys.listen()
	s.keys.listenForSwipes()
	s.host.listen(s.keys.press)
	p.Redraw()
}
