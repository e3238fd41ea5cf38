// Package app is the page's shell: the header, the transport, the keys and the
// list of features. The cards are package stage's, and the state is the workspace's.
package app

import (
	"maps"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/app/stage"
	"trellis/internal/language"
	"trellis/internal/scene"
)

// A Shell is the page's one go-app component.
type Shell struct {
	ui.Compo
	page    *kit.Page
	stage   *stage.Stage
	keys    keys
	host    host
	garbage *collector

	engine     ui.ClientDispatcher
	drawIsDue  bool
	look       kit.Look          // of the last drawing
	rootModes  map[string]string // as last set on the root element
	remeasured int               // drawings in a row that found another room than they assumed
	ready      bool

	restoreAddress func()
}

func newShell(size kit.Size) *Shell {
	s := &Shell{}
	s.page = kit.NewPage(size, s.redraw)
	s.stage = stage.New(s.page)
	s.keys = keys{page: s.page}
	s.host = host{page: s.page}
	for _, newFeature := range features {
		s.page.Add(newFeature(s.page))
	}
	s.page.Work.Start()
	return s
}

// Render draws the page.
func (s *Shell) Render() ui.UI {
	p := s.page
	p.BeginDrawing()
	page := kit.Tag("div").Class("page")
	if p.Step() == nil {
		return page.Body(progress(p))
	}
	p.Size = screenSize(p)
	s.look = p.Look()
	page.DataSet("size", p.Size)
	for mode, value := range s.look.Modes {
		if value != "" {
			page.DataSet(mode, value)
		}
	}
	banners := append([]ui.UI{kit.Tag("div").Body(problemBanner(p), s.noticeBanner())}, p.Slot(kit.Banner)...)
	return page.Body(
		s.header(),
		kit.Tag("div").Class("banners").Body(banners...),
		s.stage.Draw(s.look),
		s.foot(),
		s.transport(),
		kit.Tag("div").Body(progress(p), announcement(s.look.Step), p.DrawDialog()),
	)
}

// redraw draws the page as soon as the event's handlers have returned, without waiting for go-app's next tick.
func (s *Shell) redraw() {
	if s.engine == nil || s.drawIsDue {
		return
	}
	s.drawIsDue = true
	s.engine.Dispatch(ui.Dispatch{Mode: ui.Next, Function: func(ui.Context) {
		s.Update()
		s.engine.Consume()
		s.drawIsDue = false
		s.afterDrawing()
	}})
}

// mostRemeasurings ends a see-saw, as when a scroll bar comes and goes.
const mostRemeasurings = 2

func (s *Shell) afterDrawing() {
	p := s.page
	if p.Step() == nil {
		p.EndDrawing()
		return
	}
	s.describeRoot()
	s.stage.Fill()
	p.EndDrawing()
	if s.stage.Measure() && s.remeasured < mostRemeasurings {
		s.remeasured++
		s.redraw()
		return
	}
	s.remeasured = 0
	s.host.report()
	s.garbage.countDrawing()
	if !s.ready {
		s.ready = true
		kit.Root().Call("setAttribute", "data-ready", "")
		s.keys.replayEarlyOnes()
	}
}

// describeRoot tells the style sheet of the page's modes. Finding them with :has would restyle the whole page at every step.
func (s *Shell) describeRoot() {
	p, root := s.page, kit.Root()
	modes := maps.Clone(s.look.Modes)
	modes["layout"], modes["theme"] = string(p.Scene().Layout), p.Work.Settings.Theme()
	if !maps.Equal(modes, s.rootModes) {
		for mode := range s.rootModes {
			kit.SetAttribute(root, "data-"+mode, modes[mode])
		}
		for mode, value := range modes {
			kit.SetAttribute(root, "data-"+mode, value)
		}
		s.rootModes = modes
	}
	kit.SetAttribute(root, "lang", language.Find(language.Current()).Tag)
	if title := p.Title(); title != kit.Document().Get("title").String() {
		kit.Document().Set("title", title)
	}
}

// screenSize uses the same breaks as the style sheet. A presenter's stage is wide on any screen that lies on its side.
func screenSize(p *kit.Page) kit.Size {
	switch {
	case ui.IsServer:
		return p.Size
	case kit.MatchesMedia("(min-width: 1000px)"):
		return kit.Wide
	case p.Scene().Layout == scene.Present && kit.MatchesMedia("(min-width: 560px) and (orientation: landscape)"):
		return kit.Wide
	case kit.MatchesMedia("(min-width: 560px)"):
		return kit.Medium
	}
	return kit.Narrow
}
