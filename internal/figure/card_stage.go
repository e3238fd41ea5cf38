package figure

import (
	"slices"

	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/internal/words"
)

const (
	figureGap     = 4
	asideGap      = 26
	cellsInAFrame = 96  // about as many as a step can draw without a stutter
	tallestStage  = 440 // on a page that scrolls; a taller trellis scrolls within it
	mostShrinking = 0.82

	shortLength     = 6 // a sequence up to this long is whole on a full screen
	leastChartWidth = 130
	leastListWidth  = 224
)

// inside returns the room within a card's padding, less some height. A card with no height has none inside either.
func inside(card Size, taken float64) Size {
	room := Size{Width: card.Width - 2*Padding}
	if card.Height > 0 {
		room.Height = max(card.Height-2*Padding-taken, 60)
	}
	return room
}

// sized gives a card the size asked for or, with no height, the one that holds what it has taken.
func (c Card) sized(size Size, taken float64) Card {
	c.Size = size
	if size.Height <= 0 {
		c.Height = 2*Padding + taken
	}
	return c
}

func notesHeight(notes []words.Text, width float64) (height float64) {
	for _, note := range notes {
		height += noteFont.paragraph(note, width, Start).Height
	}
	if height > 0 {
		height += figureGap
	}
	return height
}

// stageCard holds the trellis or what takes its place, with whatever the view sets beside it and under it.
func (a *arrangement) stageCard(size Size) Card {
	card := Card{Kind: StageCard, Label: words.Say("Trellis").String()}
	if a.Parts.Has(scene.FormulaPart) {
		card.Notes = a.step.Notes
	} else {
		card.Result = a.result()
	}
	taken := a.Above + notesHeight(card.Notes, size.Width-2*Padding)
	room := inside(size, taken)
	if a.step.Panels[0].Board == nil || !a.Parts.Has(scene.TrellisPart) {
		card.Figures = []Figure{a.withoutTrellis(room)}
		return card.sized(size, taken+card.Figures[0].Height)
	}

	var whole strip
	if a.step.Overview != nil {
		whole = a.strip(room.Width)
		taken += whole.height() + figureGap
		room = inside(size, taken)
	}
	figure, t := a.withAside(room)
	figure = a.scrolling(figure, t, room)
	card.Figures = []Figure{figure}
	if a.step.Overview != nil {
		card.Figures = append(card.Figures, whole.draw(t))
	}
	if figure.headings != nil {
		return card.sized(size, taken+tallestStage)
	}
	return card.sized(size, taken+figure.Height)
}

// withoutTrellis draws the stage of a step that has no board, or whose board is not asked for.
func (a *arrangement) withoutTrellis(room Size) Figure {
	step := a.step
	or := func(height float64) Size {
		if room.Height > 0 {
			return room
		}
		return Size{room.Width, height}
	}
	switch {
	case step.Story != nil:
		d := diagramOf(step)
		size := or(d.naturalHeight(room.Width) + tapeHeight + figureGap)
		figure := d.draw(Size{size.Width, size.Height - tapeHeight - figureGap})
		figure.below(drawTape(step, size.Width), figureGap)
		return figure
	case !a.Parts.Has(scene.TrellisPart):
	case step.Corpus != nil:
		return drawCorpus(step, or(4*corpusRow+corpusNote))
	case step.Chart != nil:
		return drawChart(step.Chart, or(clamp(room.Width/2, 220, 300)))
	case step.Study.Dice:
		return rolls(step.Study, or(clamp(room.Width/2, 220, 300)))
	}
	d := diagramOf(step)
	return d.draw(or(d.naturalHeight(room.Width)))
}

func (a *arrangement) trellis(board *explain.Board, size Size) *trellis {
	limited := *board
	if !a.isFile && board.Spacing != explain.Entire {
		limited.MostColumns = max(2, cellsInAFrame/a.states())
	}
	return layOut(a.step.Study, &limited, size, a.listsByNumber())
}

// listsByNumber reports whether the list beside the trellis calls the states by their numbers, which then need a key.
func (a *arrangement) listsByNumber() bool {
	startsWithDigit := func(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }
	list := a.step.List
	return list != nil && len(list.Rows) > 0 && startsWithDigit(list.Rows[0][0].Text.String()) &&
		!slices.ContainsFunc(a.step.Study.Model.States, startsWithDigit)
}

// asideWidth returns the width of what stands beside the trellis in a stage's width, or 0 if it must go under it.
func (a *arrangement) asideWidth(width float64) float64 {
	needed := clamp(0.36*width, leastListWidth, 320)
	trellis := 330.0
	if a.step.List == nil && a.step.Chart == nil { // the matrix is not worth a short sequence's last column
		needed = max(tablesWidth(a.step, 4), 220)
		trellis = max(trellis, 68+phonePitch*float64(min(len(a.step.Study.Observations), windowColumns)))
	}
	if length := len(a.step.Study.Observations); length <= shortLength && width >= 520 {
		spare := width - asideGap - namesWidth(a.step.Study, width, false) - leastPitch(a.step.Study, a.step.Panels[0].Board)*float64(length) - 14
		if a.step.Chart != nil {
			needed = clamp(spare, leastChartWidth, needed)
		} else if a.step.List != nil {
			needed = clamp(spare, leastListWidth, needed)
		}
	}
	if width-needed-asideGap < trellis {
		return 0
	}
	return needed
}

func (a *arrangement) hasAside() bool {
	return a.step.List != nil || a.step.Chart != nil || a.showsMatrix && a.step.Panels[0].Model != nil
}

// withAside draws the trellis with the step's list, its chart or the matrix in use.
func (a *arrangement) withAside(room Size) (Figure, *trellis) {
	board := a.step.Panels[0].Board
	if !a.hasAside() {
		t := a.trellis(board, room)
		return t.draw(), t
	}
	width := a.asideWidth(room.Width)
	if width == 0 {
		t := a.trellis(board, Size{Width: room.Width})
		figure := t.draw()
		figure.below(a.aside(Size{Width: min(room.Width, max(tablesWidth(a.step, 6), 380))}), figureGap)
		return figure, t
	}
	size := Size{room.Width - width - asideGap, room.Height}
	t := a.trellis(board, size)
	if room.Height <= 0 && a.step.List != nil && t.Height < listHeight {
		t = a.trellis(board, Size{size.Width, listHeight})
	}
	figure := t.draw()
	height := min(t.Height, tallestStage)
	if room.Height > 0 {
		height = room.Height
	}
	figure.beside(a.aside(Size{width, height}), asideGap)
	return figure, t
}

// listHeight is the room for a list in a card that could be any height.
const listHeight = 216

func (a *arrangement) aside(room Size) Figure {
	switch step := a.step; {
	case step.List != nil:
		if room.Height <= 0 {
			room.Height = listHeight
		}
		return listing(step.List, 13, room.Width, room.Width).atTopOf(room)
	case step.Chart != nil:
		return drawChart(step.Chart, Size{room.Width, clamp(room.Height, 170, 300)}).within(room)
	default:
		t := a.tablesOf(step.Panels[0], room.Width)
		t.rowHeight = 20
		return t.inUse().within(room)
	}
}

// scrolling fits a trellis that is a little too tall into its room, and lets a much taller one scroll.
func (a *arrangement) scrolling(figure Figure, t *trellis, room Size) Figure {
	switch {
	case a.isFile, room.Height <= 0 && a.states() <= 12:
	case room.Height > 0 && figure.Height*mostShrinking <= room.Height:
		return figure.within(room)
	default:
		ground := rectangle(Point{}, Size{t.Width, t.header.height}, 0, Paint{Fill: Paper})
		figure.headings = &Figure{Size: Size{figure.Width, t.header.height}, Shapes: []Shape{ground, t.headings()}}
	}
	return figure
}
