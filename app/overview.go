package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
	"trellis/app/figure"
)

func showsTruth(step *explain.Step) bool { return step.Scene.Truth && step.Study.Truth != nil }

// overviewStrip shows a whole long sequence. A click or a drag moves the trellis along it.
func (p *Page) overviewStrip(step *explain.Step, window figure.Window, width float64) ui.UI {
	if step.Overview == nil {
		return nil
	}
	size := figure.Size{Width: width, Height: figure.OverviewHeight(showsTruth(step))}
	return tag("div").Class("overview").DataSet("width", int(width)).On("pointerdown", p.onOverview).On("pointermove", p.onOverview).Body(
		p.steady("overview", [2]any{step.Overview, size}, func() ui.UI {
			return picture(figure.Overview(step.Study, step.Overview, width, showsTruth(step)))
		}),
		picture(figure.OverviewMarks(step.Study, step.Panels[0].Board, window, size)),
	)
}

func (p *Page) onOverview(context ui.Context, event ui.Event) {
	if event.Get("type").String() == "pointermove" && event.Get("buttons").Int() != 1 {
		context.PreventUpdate()
		return
	}
	box, width := context.JSSrc().Call("getBoundingClientRect"), float64(numberIn(context.JSSrc(), "data-width"))
	x := (event.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float() * width
	length := len(p.step.Study.Observations)
	t := int((x - figure.OverviewMargin) / (width - figure.OverviewMargin) * float64(length))
	p.pick(explain.Place{T: max(0, min(t, length-1)), State: -1})
}
