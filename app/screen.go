package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

// A screenSize picks the layout. Figures are drawn once for each, and scale
// from there, so the build can prerender them without measuring anything.
type screenSize string

const (
	narrow screenSize = "narrow"
	medium screenSize = "medium"
	wide   screenSize = "wide"
)

// measureScreen uses the same breaks as the style sheet does for the prerendered page.
func measureScreen() screenSize {
	switch {
	case matchesMedia("(min-width: 1000px)"):
		return wide
	case matchesMedia("(min-width: 560px)"):
		return medium
	}
	return narrow
}

func matchesMedia(query string) bool {
	return ui.Window().Call("matchMedia", query).Get("matches").Bool()
}

func (p *Page) onResize(ui.Value) {
	if size := measureScreen(); size != p.size {
		p.now(func() { p.size = size })
	}
}
