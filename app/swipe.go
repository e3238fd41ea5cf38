package app

import (
	"math"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

const shortestSwipe = 48

// listenForSwipes steps when a finger is drawn sideways over the trellis or its formula.
func (p *Page) listenForSwipes() {
	var startX, startY float64
	var swiping bool
	place := func(event ui.Value) (x, y float64) {
		touch := event.Get("changedTouches").Index(0)
		return touch.Get("clientX").Float(), touch.Get("clientY").Float()
	}
	listen("touchstart", func(event ui.Value) {
		_, onStage := closest(event, ".figures, .working, .sentence")
		// With two fingers or when zoomed in, the reader is moving the page instead.
		swiping = onStage && event.Get("touches").Length() == 1 && ui.Window().Get("visualViewport").Get("scale").Float() < 1.05
		startX, startY = place(event)
	})
	listen("touchend", func(event ui.Value) {
		x, y := place(event)
		if across := x - startX; swiping && math.Abs(across) > max(shortestSwipe, 2*math.Abs(y-startY)) && isControllable(p.step.Scene) {
			key := "ArrowRight"
			if across > 0 {
				key = "ArrowLeft"
			}
			p.now(func() { p.press(key) })
		}
	})
}
