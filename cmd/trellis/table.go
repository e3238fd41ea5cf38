package main

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A column makes its cells on demand, so that a table of any length is
// printed without being stored.
type column struct {
	title  string
	cell   func(line []byte, row int) []byte // appends the cell's text
	widest int                               // no cell is wider
	right  bool
}

// measuredRows is the length up to which a table's columns fit their cells
// exactly. Measuring makes every cell twice, so a longer table trusts widest.
const measuredRows = 10_000

const gutter = 2

func (c *console) table(rows int, columns ...column) {
	widths := make([]int, len(columns))
	for i, col := range columns {
		columns[i].title = printable(col.title)
		widths[i] = displayWidth([]byte(columns[i].title))
		if rows > measuredRows {
			widths[i] = max(widths[i], col.widest)
		}
	}
	var line, cell []byte
	for row := 0; row < rows && rows <= measuredRows; row++ {
		for i, col := range columns {
			cell = col.cell(cell[:0], row)
			widths[i] = max(widths[i], displayWidth(cell))
		}
	}
	const heading = -1
	for row := heading; row < rows; row++ {
		line = line[:0]
		owed := 0 // spaces wait for the next text, so that no line ends in them
		for i := range columns {
			col := &columns[i]
			if row == heading {
				cell = append(cell[:0], col.title...)
			} else {
				cell = col.cell(cell[:0], row)
			}
			spare := widths[i] - displayWidth(cell)
			if col.right {
				owed, spare = owed+spare, 0
			}
			if len(cell) > 0 {
				line, owed = append(appendSpaces(line, owed), cell...), 0
			}
			owed += spare + gutter
		}
		line = append(line, '\n')
		c.write(line)
	}
}

func appendSpaces(line []byte, count int) []byte {
	const spaces = "                                "
	for ; count > 0; count -= len(spaces) {
		line = append(line, spaces[:min(count, len(spaces))]...)
	}
	return line
}

// displayWidth counts the terminal cells that text takes: two for a Chinese
// character, none for a combining accent.
func displayWidth(text []byte) int {
	cells := 0
	for _, r := range string(text) {
		switch {
		case r < utf8.RuneSelf:
			cells++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case isWide(r):
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// countColumn holds whole numbers that are no larger than largest.
func countColumn(title string, largest int, count func(row int) int) column {
	return column{title: title, right: true, widest: len(strconv.Itoa(largest)), cell: func(line []byte, row int) []byte {
		return strconv.AppendInt(line, int64(count(row)), 10)
	}}
}

// rowNumbers counts the rows from 1.
func rowNumbers(title string, rows int) column {
	return countColumn(title, rows, func(row int) int { return row + 1 })
}

// nameColumn holds names[index(row)].
func nameColumn(title string, names []string, index func(row int) int) column {
	col := column{title: title}
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = printable(name)
		col.widest = max(col.widest, displayWidth([]byte(shown[i])))
	}
	col.cell = func(line []byte, row int) []byte { return append(line, shown[index(row)]...) }
	return col
}

// sequenceColumn holds a sequence of symbols or of states, by name.
func sequenceColumn(title string, names []string, sequence []int) column {
	return nameColumn(title, names, func(row int) int { return sequence[row] })
}

// textColumn holds one text for each row.
func textColumn(title string, texts []string) column {
	return nameColumn(title, texts, func(row int) int { return row })
}

// timeColumns begin every table that has a row for each observation.
func timeColumns(symbols []string, observations []int) []column {
	return []column{rowNumbers("t", len(observations)), sequenceColumn("observed", symbols, observations)}
}
