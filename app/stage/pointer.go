package stage

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/internal/explain/recipe"
)

func (s *Stage) listenToPointer() {
	point := func(event kit.Event) {
		element, _ := event.Closest("[data-twin]")
		if element != nil && !element.Equal(s.pointed) && !s.entries.isPressed {
			s.pointed = element
			s.lightPointed()
		}
	}
	kit.Listen("pointerover", point)
	kit.Listen("focusin", point)
	kit.Listen("keydown", s.onFigureKey)
	kit.Listen("pointerdown", func(kit.Event) { s.cursor.isBrowsing = false })
	s.listenToOverview()
	s.entries.listenForDrags()
}

// lightPointed marks everything that stands for the number pointed at. It
// changes the elements directly, since nothing else needs drawing again.
func (s *Stage) lightPointed() {
	for _, element := range s.lit {
		element.Call("removeAttribute", "data-pointed")
	}
	if s.lit = nil; s.pointed.Truthy() {
		s.lit = kit.FindAll(`[data-twin="` + kit.Attribute(s.pointed, "data-twin") + `"]`)
	}
	for _, element := range s.lit {
		element.Call("setAttribute", "data-pointed", "")
	}
}

func (s *Stage) onClick(event kit.Event) {
	isSecondClick := event.Get("detail").Int() > 1 // and the first may have changed what is under the pointer
	if element, found := event.Closest("[data-go], [data-t]"); found && !isSecondClick {
		s.activate(element)
	} else if entry, found := event.Closest("[data-entry]"); found {
		focusOn(entry)
	}
}

// activate goes where a figure's button or cell leads.
func (s *Stage) activate(element ui.Value) {
	p := s.page
	switch {
	case !p.HasControls():
	case element.Call("hasAttribute", "data-go").Bool():
		p.Work.Playback.Stop()
		p.Work.Show(s.layout.sheet.Scenes[kit.NumberIn(element, "data-go")]())
	case element.Call("hasAttribute", "data-t").Bool():
		s.pick(recipe.Node{T: kit.NumberIn(element, "data-t") - 1, State: kit.NumberIn(element, "data-state") - 1})
	}
}

// pick goes to a cell of the trellis.
func (s *Stage) pick(at recipe.Node) {
	p := s.page
	if board := p.Step().Panels[0].Board; board != nil && board.Pick != nil && p.HasControls() {
		p.Work.Playback.Stop()
		p.Work.Show(p.Scene().At(board.Pick(at)))
	}
}

func (s *Stage) pickColumn(t int) {
	last := len(s.page.Step().Study.Observations) - 1
	s.pick(recipe.Node{T: max(0, min(t, last)), State: -1})
}

// listenToOverview moves the trellis along a long sequence, by a click or a drag on its strip.
func (s *Stage) listenToOverview() {
	var left, width float64 // of the strip, while it is dragged along
	follow := func(event kit.Event) {
		if width > 0 {
			x, _ := event.Point()
			s.pickColumn(int((x - left) / width * float64(len(s.page.Step().Study.Observations))))
			s.still = true
			s.page.Redraw()
		}
	}
	kit.Listen("pointerdown", func(event kit.Event) {
		if strip, found := event.Closest("[data-overview]"); found {
			box := strip.Call("getBoundingClientRect")
			left, width = box.Get("left").Float(), box.Get("width").Float()
		}
	})
	kit.Listen("pointermove", follow)
	kit.Listen("pointerup", func(event kit.Event) {
		follow(event)
		width = 0
	})
	kit.Listen("pointercancel", func(kit.Event) { width = 0 })
}
