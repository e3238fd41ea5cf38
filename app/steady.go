package app

import ui "github.com/maxence-charriere/go-app/v9/pkg/app"

// A steadyPart is a piece of the page that most steps leave alone. go-app
// compares its field, and draws it again only when that points elsewhere.
type steadyPart struct {
	ui.Compo
	Draw *func() ui.UI
}

// Render draws the part.
func (s *steadyPart) Render() ui.UI { return (*s.Draw)() }

type drawing struct {
	key  any
	draw *func() ui.UI
}

// steady draws a named part again only when its key, which must be comparable,
// has changed. Page.button is of no use within it, since its actions last one render.
func (p *Page) steady(name string, key any, draw func() ui.UI) ui.UI {
	if p.drawings == nil {
		p.drawings = map[string]drawing{}
	}
	if kept, found := p.drawings[name]; !found || kept.key != key {
		p.drawings[name] = drawing{key, &draw}
	}
	return &steadyPart{Draw: p.drawings[name].draw}
}
