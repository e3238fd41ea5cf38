package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
	"trellis/app/figure"
)

// drawnOverview is the strip as last drawn. It holds hundreds of points and
// does not change from step to step, so it is a component that is left alone.
type drawnOverview struct {
	overview *explain.Overview
	size     figure.Size
	draw     *func() figure.Figure
	edition  int
}

// A stillFigure renders again only when its Edition changes.
type stillFigure struct {
	ui.Compo
	Edition int
	Draw    *func() figure.Figure
}

// Render draws the figure.
func (s *stillFigure) Render() ui.UI { return picture((*s.Draw)()) }

func showsTruth(step *explain.Step) bool { return step.Scene.Truth && step.Study.Truth != nil }

// overviewStrip shows a whole long sequence. A click or a drag moves the trellis along it.
func (p *Page) overviewStrip(step *explain.Step, window figure.Window, width float64) ui.UI {
	if step.Overview == nil {
		return nil
	}
	size := figure.Size{Width: width, Height: figure.OverviewHeight(showsTruth(step))}
	if drawn := &p.overview; drawn.overview != step.Overview || drawn.size != size {
		draw := func() figure.Figure { return figure.Overview(step.Study, step.Overview, width, showsTruth(step)) }
		*drawn = drawnOverview{overview: step.Overview, size: size, draw: &draw, edition: drawn.edition + 1}
	}
	return tag("div").Class("overview").On("pointerdown", p.onOverview).On("pointermove", p.onOverview).Body(
		&stillFigure{Edition: p.overview.edition, Draw: p.overview.draw},
		picture(figure.OverviewMarks(step.Study, step.Panels[0].Board, window, size)),
	)
}

func (p *Page) onOverview(context ui.Context, event ui.Event) {
	if event.Get("type").String() == "pointermove" && event.Get("buttons").Int() != 1 {
		context.PreventUpdate()
		return
	}
	box, width := context.JSSrc().Call("getBoundingClientRect"), p.overview.size.Width
	x := (event.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float() * width
	length := len(p.step.Study.Observations)
	t := int((x - figure.OverviewMargin) / (width - figure.OverviewMargin) * float64(length))
	p.pick(explain.Place{T: max(0, min(t, length-1)), State: -1})
}
