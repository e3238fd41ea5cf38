package figure

import (
	"math"
	"slices"
	"strconv"

	"trellis/internal/explain/recipe"
	"trellis/internal/scene"
	"trellis/internal/words"
)

// matrix draws π, A or B with the entries in use lit.
func (t *tables) matrix(kind recipe.Kind) Figure {
	h, rows, pitch := t.heads[kind], t.rowsOf(kind), t.pitchOf(kind)
	title, hint := t.title(kind, h)
	table := Group{marks: role("table").labelled(title.String())}
	table.add(t.headRow(kind, h))

	names := []block{nameFont.fit(t.step.InitialTime(), Size{Width: t.nameWidth})}
	if kind != recipe.Initial {
		names = nameFont.fitNames(t.rowNames(), Size{t.nameWidth - 4, pitch})
	}
	top := titleHeight + h.height
	for i, row := range rows {
		y := top + pitch*(float64(i)+0.5)
		if t.showsCurves(kind) { // a name stands on its curve's baseline
			y += pitch/2 - 9
		}
		heading := names[i].at(Point{0, y}, Start)
		heading.marks = role("rowheader")
		table.add(Group{marks: role("row"), Shapes: append([]Shape{heading}, t.cells(kind, row, h, y)...)})
	}

	titleFont := Font{Size: 13.5, Ink: Text}
	hintAt := Point{titleFont.width(title) + 6, 10.5}
	figure := Figure{Size: Size{t.width, t.heightOf(kind)}}
	figure.add(titleFont.label(Point{0, 10}, title, Start), nameFont.line(hintAt, hint, t.width-hintAt.X, Start), table)
	if t.showsCurves(kind) {
		left := t.nameWidth + h.pitch*float64(len(h.shown)) + 10
		figure.place(t.curves(Size{t.width - left, pitch}), left, top)
	}
	return figure
}

func (t *tables) rowNames() []string {
	names := make([]string, len(t.states))
	for i, state := range t.states {
		names[i] = t.model.States[state]
		if t.numbered {
			names[i] = numbered(state, names[i])
		}
	}
	return names
}

// title names a matrix, and says how to read it or else what is left out of it.
func (t *tables) title(kind recipe.Kind, h heads) (title, hint words.Text) {
	say, counted := t.step.Notation.Say, t.panel.Counted
	switch kind {
	case recipe.Initial:
		title = say("*{π}* **Start**")
	case recipe.Transition:
		title, hint = say("*{A}* **Transition**"), say("from the row to the column")
		if t.width < 270 {
			hint = say("row → column")
		}
	default:
		title, hint = say("*{B}* **Emission**"), say("what each state shows")
	}
	switch {
	case kind == recipe.Emission && len(h.shown) < len(h.names) && len(t.states) < len(t.model.States):
		hint = say("{1} of {2} states, {3} of {4} symbols", len(t.states), len(t.model.States), len(h.shown), len(h.names))
	case kind == recipe.Emission && len(h.shown) < len(h.names):
		hint = say("{1} of {2} symbols", len(h.shown), len(h.names))
	case len(t.states) < len(t.model.States):
		hint = say("{1} of {2} states", len(t.states), len(t.model.States))
	case counted && t.step.Corpus != nil:
		hint = say("counts")
	case counted:
		hint = say("expected counts")
	}
	return title, hint
}

func (t *tables) columnAt(h heads, i int) float64 { return t.nameWidth + h.pitch*(float64(i)+0.5) }

func (t *tables) headRow(kind recipe.Kind, h heads) Group {
	row, bottom := Group{marks: role("row")}, titleHeight+h.height
	add := func(label string, shape Shape) {
		head := Group{Shapes: []Shape{shape}, marks: role("columnheader"), tooltip: label}
		if label != "" {
			head.marks = head.marks.labelled(label)
		}
		row.add(head)
	}
	row.add(Group{marks: role("cell")})
	names := make([]string, len(h.shown))
	for i, column := range h.shown {
		names[i] = h.names[column]
	}
	blocks := nameFont.fitNames(names, Size{h.pitch, h.height})
	if h.slanted {
		blocks = smallFont.fitNames(names, Size{Width: longestSlant})
	}
	for i, column := range h.shown {
		at := Point{t.columnAt(h, i), bottom - 9}
		switch {
		case t.numbered && kind != recipe.Emission:
			add(names[i], nameFont.plain(at, strconv.Itoa(column+1), Middle))
		case h.slanted:
			add(blocks[i].whole, Label{At: at.plus(6, 1), Text: blocks[i].lines[0], Font: smallFont, Anchor: End, Slanted: true})
		default:
			add("", blocks[i].at(Point{at.X, bottom - 2 - blocks[i].size().Height/2}, Middle))
		}
	}
	if kind == recipe.Transition && t.model.End != nil {
		add("", nameFont.label(Point{t.columnAt(h, len(h.shown)), bottom - 9}, words.Say("end"), Middle))
	}
	if t.showsSum(kind) {
		add("", smallFont.label(Point{t.width - leastEntryWidth/2, bottom - 9}, words.Say("sum"), Middle))
	}
	return row
}

func (t *tables) cells(kind recipe.Kind, row int, h heads, y float64) (cells []Shape) {
	box, size := Size{min(h.pitch-2, 88), min(t.pitchOf(kind)-2, 23)}, clamp(min(h.pitch/3.3, t.rowHeight/1.45), smallestText, 14)
	add := func(entry recipe.Entry, column string) {
		cells = append(cells, t.entry(entryChip{Entry: entry, column: column, centre: Point{t.columnAt(h, len(cells)), y}, box: box, size: size}))
	}
	for _, column := range h.shown {
		add(recipe.Entry{Kind: kind, Row: row, Column: column}, h.names[column])
	}
	if kind == recipe.Transition && t.model.End != nil {
		add(recipe.Entry{Kind: recipe.End, Row: row}, words.Say("end").String())
	}
	if t.showsSum(kind) {
		box.Width = leastEntryWidth - 2
		cells = append(cells, t.sum(recipe.Entry{Kind: kind, Row: row}).draw(Point{t.width - leastEntryWidth/2, y}, box, 12))
	}
	return cells
}

func (t *tables) isComputed() bool { return t.panel.IsTrained || t.panel.Counted }

// entry draws a chip that has its place, as the step has it.
func (t *tables) entry(e entryChip) Shape {
	entry := e.Entry
	e.value, e.rowName, e.isComputed, e.isBlank = *e.In(t.model), t.model.States[e.Row], t.isComputed(), entry == t.panel.Blank
	e.isWrong, e.isLit = t.lit[entry]
	e.isLit = e.isLit && !t.isMarkedOnCurve(entry)
	e.canDrag = t.panel.Pick == nil && t.model == t.step.Study.Model && !isLearning(t.step) && !e.isBlank
	e.isItem = e.canDrag || t.panel.Pick != nil
	if t.panel.Pick == nil {
		return t.memo.entries.draw(e)
	}
	button := e.draw()
	button.link = &link{scene: func() scene.Scene { return t.step.Scene.At(t.panel.Pick(entry)) }}
	return button
}

// sum adds up a row. One that should be 1 and is not stands out.
func (t *tables) sum(first recipe.Entry) chip {
	sum, blank := rowSum(t.model, first.Kind, first.Row), t.panel.Blank
	c := chip{text: words.Plain(printedEntry(sum, leastEntryWidth/12.0, t.isComputed())), ink: Muted, marks: role("cell")}
	if blank.Kind != recipe.None && slices.Contains(first.Neighbours(t.model), blank) {
		c.text = nil
	} else if !isLearning(t.step) && math.Abs(sum-1) >= visiblyOff {
		c.ink, c.look = Text, strong
	}
	return c
}
