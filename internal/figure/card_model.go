package figure

import (
	"trellis/internal/explain/recipe"
	"trellis/internal/scene"
	"trellis/internal/words"
)

const widestTables = 620

// modelCard shows π, A and B with the entries in use lit, or the listings that take their place.
func (a *arrangement) modelCard(size Size) Card {
	card := Card{Kind: ModelCard, Label: words.Say("Model").String()}
	if a.NoModel {
		card.Size = size
		return card
	}
	taken := 0.0
	if !a.Parts.Has(scene.TrellisPart | scene.DiagramPart) {
		taken = a.Above
	}
	room := inside(size, taken)
	var figure Figure
	switch {
	case a.step.Listings != nil && a.Parts.Has(scene.ModelPart):
		card.Label, figure = words.Say("Models").String(), a.listings(room.Width)
	case a.hasSecondDiagram() || a.Diagram && !isLearning(a.step):
		figure = a.diagramAndTables(room)
	default:
		figure = a.tables(room)
	}
	if room.Height > 0 {
		room.Height = min(room.Height, figure.Height)
	}
	card.Figures = []Figure{figure.within(room)}
	return card.sized(size, taken+card.Figures[0].Height)
}

// leastModelHeight returns the height of the model's card with its rows at their closest.
func (a *arrangement) leastModelHeight(width float64) float64 {
	if a.NoModel {
		return 130 + 28*float64(2*a.states()+4)
	}
	if a.step.Listings != nil || a.step.Panels[0].Model == nil {
		return 0
	}
	// The study's own model decides, since a step may show counts in its place.
	panel := a.step.Panels[0]
	panel.Model, panel.Counted, panel.Working, panel.Cues = a.step.Study.Model, false, nil, nil
	t := a.tablesOf(panel, width-2*Padding)
	t.rowHeight = leastTableRow
	if a.hasSecondDiagram() && a.Parts.Has(scene.ModelPart) {
		return 2*Padding + t.height(allKinds) + diagramOf(a.step).naturalHeight(t.width)
	}
	return 2*Padding + t.height(allKinds)
}

func (a *arrangement) listings(width float64) Figure {
	figure := Figure{Size: Size{Width: min(width, 520)}}
	for i := range a.step.Listings {
		part := listing(&a.step.Listings[i], 14, figure.Width, figure.Width)
		if i == 0 && a.step.Listings[i].Head == nil { // whose first row would touch the page's Edit button
			figure.place(part, 0, Padding/2)
		} else {
			figure.below(part, Padding)
		}
	}
	return figure
}

// tables stacks the matrices or, in a wide room, sets B beside the others.
func (a *arrangement) tables(room Size) Figure {
	panel := a.step.Panels[0]
	if half := (room.Width - 2*asideGap) / 2; half >= max(tablesWidth(a.step, mostStates), 260) && a.step.Corpus == nil {
		t := a.tablesOf(panel, min(half, widestTables))
		figure := t.draw(recipe.Initial, recipe.Transition)
		second := t.draw(recipe.Emission)
		figure.place(second, figure.Width+2*asideGap, max(figure.Height-second.Height, 0))
		return figure
	}
	// A phone's width is too little for eight columns at full size, and a part would tell less than a smaller whole.
	width := min(max(room.Width, 0.72*tablesWidth(a.step, 3)), max(widestTables, tablesWidth(a.step, 2*mostStates)))
	t := a.tablesOf(panel, width)
	if room.Height > 0 {
		t.fill(allKinds, room.Height)
	}
	return t.draw(allKinds...)
}

func (a *arrangement) diagramAndTables(room Size) Figure {
	var tables Figure
	if a.Parts.Has(scene.ModelPart) && a.step.Panels[0].Model != nil {
		if a.hasSecondDiagram() {
			tables = a.tables(Size{Width: room.Width})
		} else {
			t := a.tablesOf(a.step.Panels[0], min(room.Width, widestTables))
			t.rowHeight = leastTableRow + 1
			tables = t.draw(recipe.Emission)
		}
	}
	d := diagramOf(a.step)
	size := Size{room.Width, d.naturalHeight(room.Width)}
	if room.Height > 0 {
		size.Height = clamp(room.Height-tables.Height-cornerRoom.Height/2, 0.7*size.Height, 1.4*size.Height)
	}
	figure := Figure{Size: Size{room.Width, cornerRoom.Height / 2}}
	figure.below(d.draw(size), 0)
	figure.below(tables, figureGap)
	return figure
}
