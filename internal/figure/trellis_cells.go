package figure

import (
	"strconv"
	"strings"

	"trellis/internal/digits"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

func (t *trellis) drawCell(column, state int) Group {
	node := recipe.Node{T: column, State: state}
	cell := t.Cell(node)
	group := t.cellGroup(node, cell)
	group.offset = t.centre(column, state) // so that nothing else changes when the columns move along
	box := Box{Size: t.cell, Radius: min(8, t.cell.Height/4)}
	font := Font{Size: clamp(0.5*t.cell.Height, 12, 16), Bold: true}
	box.Paint, font.Ink = t.cellPaint(cell)
	if t.Bars && cell.Text != "" {
		group.add(t.bar(cell, box)...)
		font.Ink = Text
	} else {
		group.add(box)
	}

	text, at := words.Plain(t.cellText(cell)), box.Centre
	if cell.Text == "" && cell.Role == explain.Current {
		text = words.Plain("?")
	}
	note := words.Plain(cell.Note)
	small := Font{Size: smallestText, Ink: font.Ink}.fitted(note, t.cell.Width+8, 0)
	if cell.Note != "" && t.cell.Height >= 32 && small.Size >= 9 { // otherwise the tooltip has it
		at, font.Size = at.plus(0, -t.cell.Height/5.5), min(font.Size, 0.38*t.cell.Height)
		group.add(small.label(box.Centre.plus(0, t.cell.Height/4), note, Middle))
	}
	if font = font.fitted(text, 0.93*t.cell.Width, 0); text[0].Words != "" && font.Size >= 7 {
		group.add(font.label(at, text, Middle))
	}
	return group
}

// cellText gives up a digit or two of a number that would otherwise be too small to read.
func (t *trellis) cellText(cell explain.Cell) string {
	fits := func(text string) bool { return TextWidth(text, 10) <= 0.9*t.cell.Width }
	if fits(cell.Text) || cell.Text != digits.Round(cell.Shown, digits.InCell) {
		return cell.Text
	}
	if text := digits.Round(cell.Shown, 3); fits(text) {
		return text
	}
	return digits.Round(cell.Shown, 2)
}

// cellGroup holds what the page, scripts and screen readers know of a cell.
func (t *trellis) cellGroup(node recipe.Node, cell explain.Cell) Group {
	heading := t.Heading(node.T)
	m := append(make(marks, 0, 8), role("cell")...).sharedID(node.ID())
	m = m.with("data-t", strconv.Itoa(node.T+1)).with("data-state", strconv.Itoa(node.State+1))
	value := ""
	if cell.Text != "" {
		value = cell.Value.String()
	}
	if awaitsEvidence := cell.IsPrediction && heading.Observation != ""; value != "" && !awaitsEvidence {
		m = m.with("data-value", value)
	}
	if cell.Role == explain.Current {
		m = m.with("aria-current", "step")
	}
	if t.Pick != nil {
		m = m.item(t.study.Model.States[node.State] + ", " + heading.When.String() + ": " + describe(cell))
	}
	return Group{marks: m, tooltip: strings.TrimSpace(value + " " + cell.Note)}
}

// describe puts into words what a cell says by its look.
func describe(cell explain.Cell) string {
	parts := []string{cell.Text}
	if cell.Text == "" {
		parts[0] = words.Say("empty").String()
	}
	if cell.Note != "" {
		parts = append(parts, cell.Note)
	}
	if cell.Wrong {
		parts = append(parts, words.Say("wrong").String())
	}
	if cell.Role == explain.Chosen {
		parts = append(parts, words.Say("chosen").String())
	}
	return strings.Join(parts, ", ")
}

func (t *trellis) hueOf(cell explain.Cell) Ink {
	if cell.Wrong {
		return Wrong
	}
	return Ink(t.Hue)
}

func (t *trellis) cellPaint(cell explain.Cell) (paint Paint, text Ink) {
	hue := t.hueOf(cell)
	paint = Paint{Fill: hue.Soft(), Stroke: hue, Thickness: 1, Dashed: cell.Wrong}
	switch {
	case cell.Text == "" && cell.Role == explain.Current:
		paint.Fill, paint.Thickness = Paper, 2.5
	case cell.Text == "" && cell.Role == explain.Resting:
		paint.Fill, paint.Stroke, paint.Thickness = Paper, Faint, 1.5
	case cell.Role == explain.Current:
		paint.Fill, paint.Thickness = hue, 2.5
		return paint, Paper
	case cell.Role == explain.Chosen:
		paint.Thickness = 3.2
	case cell.Role == explain.Feeding:
		paint.Thickness = 1.8
	case !cell.Wrong:
		paint.Stroke = ""
	}
	return paint, hue
}

// bar fills a cell as far as its probability. A prediction is paler, in a dashed frame.
func (t *trellis) bar(cell explain.Cell, frame Box) []Shape {
	hue := t.hueOf(cell)
	frame.Radius = 4
	filled := frame
	filled.Width *= share(cell.Shown.Float64(), 0, 1)
	filled.Centre.X -= (frame.Width - filled.Width) / 2
	filled.Paint = Paint{Fill: hue, Faded: 0.62}
	frame.Fill, frame.Stroke = Paper, hue
	if cell.IsPrediction {
		filled.Faded, frame.Dashed = 0.82, true
	}
	if cell.Role == explain.Resting {
		frame.Faded = 0.45
	}
	return []Shape{frame, filled}
}
