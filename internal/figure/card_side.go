package figure

import (
	"trellis/internal/explain"
	"trellis/internal/scene"
)

const (
	verdictHeight  = 20
	sideFormHeight = 160
)

// sideCard is the right or the wrong half of a mistake: its verdict, its trellis, the matrix that it reads and its arithmetic.
func (a *arrangement) sideCard(panel explain.Panel, size Size) Card {
	card := Card{Kind: SideCard, Label: panel.Title.String(), Wrong: panel.Wrong}
	room := inside(size, 0)
	figure, under := verdict(panel, room.Width), a.sideWorking(panel, room)
	left := Size{Width: room.Width}
	if room.Height > 0 {
		left.Height = max(room.Height-figure.Height-under.Height-2*figureGap, 80)
	}
	t := a.trellis(panel.Board, left)
	board := a.scrolling(t.draw(), t, left)
	height := figure.Height + board.Height
	if board.headings != nil {
		height = figure.Height + tallestStage
	}
	card.Figures = []Figure{figure, board}
	if under.Height > 0 {
		card.Figures = append(card.Figures, under)
	}
	return card.sized(size, height+under.Height+2*figureGap)
}

// verdict names a side, and says what it arrives at.
func verdict(panel explain.Panel, width float64) Figure {
	title := Font{Size: 15, Ink: accentInk, Bold: true}
	if panel.Wrong {
		title.Ink = Wrong
	}
	figure := Figure{Size: Size{width, verdictHeight}}
	ending, at := panel.Ending(), Point{width, 10}
	room := width - noteFont.width(ending) - Padding
	if width < narrowWidth {
		figure.Height, room, at.Y = 38, width, 29
	}
	total := noteFont.line(at, ending, width, End)
	total.tooltip = panel.Total.Full
	if panel.Total.Text != "" && panel.Total.Text != "?" {
		total.marks = total.marks.with("data-result", panel.Total.Number.String())
	}
	figure.add(title.line(Point{0, 10}, panel.Title, room, Start), total)
	return figure
}

func (a *arrangement) sideTables(panel explain.Panel, width float64) *tables {
	t := a.tablesOf(panel, clamp(width, 0.85*tablesWidth(a.step, 4), max(tablesWidth(a.step, 6), 380)))
	t.rowHeight = clamp(120/float64(len(t.states)), 15, 21)
	return t
}

// briefHeight returns the height of a side's line of arithmetic.
func (a *arrangement) briefHeight(width float64) float64 {
	terms := min(a.states(), explain.MostTerms)
	switch {
	case width < narrowWidth:
		return 21 * float64(terms/2+2)
	case terms > 5:
		return 58
	}
	return 44
}

func (a *arrangement) sideWorkingHeight(panel explain.Panel, width float64) float64 {
	if a.isAsFormula() {
		return a.sideTables(panel, width).tallest() + 2*figureGap + a.briefHeight(width)
	}
	return sideFormHeight
}

// sideWorking draws what goes under a side's trellis, in a height that holds from step to step.
func (a *arrangement) sideWorking(panel explain.Panel, room Size) Figure {
	if !a.Parts.Has(scene.FormulaPart) {
		return Figure{}
	}
	if !a.isAsFormula() {
		size := Size{room.Width, sideFormHeight}
		return drawForm(panel, size, 0).within(size)
	}
	figure := Figure{Size: Size{Width: room.Width}}
	if panel.Wrong || a.Width >= sidesWidth { // on a phone one is enough, and keeps the two trellises near each other
		figure.Height = figureGap
		figure.below(a.sideTables(panel, room.Width).inUse().within(Size{Width: room.Width}), 0)
	}
	line := Size{room.Width, a.briefHeight(room.Width)}
	var brief Figure
	if panel.Working != nil {
		brief = fitLine(panel.Working.Brief(), line, setting{13, 0, true}, setting{11.5, 0, true})
		brief = brief.marked(role("math").labelled(panel.Working.String()))
	}
	figure.below(brief.within(line), figureGap)
	return figure
}
