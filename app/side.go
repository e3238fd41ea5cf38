package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
	"trellis/app/figure"
	"trellis/app/scene"
)

// sideCard is the right or the wrong half of the Mistakes view.
func (p *Page) sideCard(step *explain.Step, panel explain.Panel) ui.UI {
	card, verdict := ui.Section().Class("card side").Aria("label", "The right way"), "Right: "
	if panel.Wrong {
		card, verdict = card.Aria("label", "The wrong way").DataSet("wrong", "1"), "Wrong: "
	}
	size := p.stageSize(step)
	if size.Height -= 22; p.size == wide {
		size = figure.Size{Width: 580, Height: 236}
		if states := len(panel.Model.States); states > 3 {
			size.Height -= 19 * float64(min(states, 5)-3)
		}
	}
	trellis, _ := figure.Trellis(step.Study, panel.Board, size)
	total := ui.Span().Class("total").Title("%s", panel.Total.Full).DataSet("result", panel.Total.Number.String())
	return card.Body(
		ui.Div().Class("verdict").Body(
			ui.H2().Body(words(explain.Phrase("{1}{2}").With(verdict, panel.Title))...),
			total.Body(words(explain.Phrase("ends at {1} = **{2}**").With(panel.Total.Caption, panel.Total.Text))...),
		),
		ui.Div().Class("figures").Body(trellisBox(trellis, size)),
		p.matrixInUse(panel),
		compactWorking(panel.Working),
		p.trellisTable(step, panel),
	)
}

// mistakeSettings chooses the mistake, and the algorithm in which it is made.
func (p *Page) mistakeSettings(step *explain.Step) []ui.UI {
	s := step.Scene
	mistake, _ := explain.FindMistake(s.Mistake, s.Input)
	var mistakes, algorithms []option
	for _, m := range explain.Catalogue {
		if !m.In(scene.Posterior) {
			mistakes = append(mistakes, option{m.ID, string(m.Name)})
		}
	}
	for _, algorithm := range mistake.Algorithms {
		algorithms = append(algorithms, option{string(algorithm), "in " + viewNames[algorithm]})
	}
	id := mistake.ID
	if mistake == explain.Applet {
		id = "transposed"
	}
	return []ui.UI{
		p.keyMenu("mistake", "Mistake", id, mistakes...),
		p.keyMenu("algorithm", "Algorithm", string(s.Algorithm), algorithms...).Disabled(len(algorithms) == 1),
		when(id == "transposed" && explain.IsWeather(s.Input), func() ui.UI {
			return keySwitch("Also mistype Cloudy → Rainy as 0.675, as the applet seems to have", mistake == explain.Applet, "mistake=applet", "mistake=transposed")
		}),
	}
}
