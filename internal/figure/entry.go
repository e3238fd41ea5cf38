package figure

import (
	"math"
	"strconv"
	"strings"

	"trellis/internal/digits"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

// An entryChip is one number of a model in its place in a matrix.
type entryChip struct {
	recipe.Entry
	value           float64
	rowName, column string
	centre          Point
	box             Size
	size            float64

	isComputed      bool // by training or counting, and not given
	isBlank         bool // it is asked for
	isLit, isWrong  bool
	isItem, canDrag bool
}

func (e entryChip) draw() Group {
	id, ems := e.ID(), e.box.Width/e.size
	full := strconv.FormatFloat(e.value, 'g', 13, 64)
	text := full
	fitsWhole := len(full) <= len("0.375") || len(full) <= len("0.308431") && TextWidth(full, 1) <= 0.92*ems
	if !fitsWhole || strings.ContainsAny(full, "-e") {
		text = printedEntry(e.value, ems, e.isComputed)
	}
	c := chip{ink: Text, marks: append(make(marks, 0, 7), role("cell")...).sharedID(id)}
	if e.isBlank {
		text = "?"
	} else if full != text {
		c.tooltip = full
	}
	if e.value == 0 {
		c.ink = Muted
	}
	c.text = words.Plain(text)
	if e.isLit || e.isBlank {
		c.ink, c.look = Ink(explain.HueOf(e.Entry)), tinted
		c.marks = c.marks.whenLive("data-lit", "true").whenLive("data-mistaken", strconv.FormatBool(e.isWrong))
	}
	if e.isWrong {
		c.ink = Wrong
	}
	if e.canDrag {
		c.marks = c.marks.whenLive("data-entry", id)
	}
	if e.isItem {
		c.marks = c.marks.item(e.label(text))
	}
	return c.draw(e.centre, e.box, e.size)
}

func (e entryChip) label(text string) string {
	if e.Kind == recipe.Initial {
		return e.column + ": " + text
	}
	return e.rowName + " → " + e.column + ": " + text
}

// printedEntry gives a number as many digits as fit some ems. A fraction that a computation happens upon stays a decimal.
func printedEntry(value, ems float64, isComputed bool) string {
	write := digits.Entry
	if isComputed {
		write = digits.Signed
	}
	count := digits.InCell
	text := write(value, count)
	for count > 2 && len(text) > len("0.375") && TextWidth(text, 1) > 0.92*ems && math.Abs(value) < math.Pow10(count-1) {
		count--
		text = write(value, count)
	}
	if TextWidth(text, 1) > 1.05*ems && math.Abs(value) < 0.001 { // its tooltip has the other digits
		return strings.Replace(strconv.FormatFloat(value, 'e', 0, 64), "e-0", "e-", 1)
	}
	return text
}
