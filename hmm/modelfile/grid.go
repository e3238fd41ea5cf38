package modelfile

import (
	"errors"
	"fmt"
	"slices"
)

// Grid is a rectangle of cells, as it was pasted.
type Grid struct {
	RowLabels, ColumnLabels []string // nil if there are none
	// Cells stay text, since a table may hold logarithms or 1e-5000. A number is
	// respelled with a decimal point, a plain minus and e for × 10^. A cell may be empty.
	Cells [][]string
}

// ReadGrid reads a block from a spreadsheet, CSV, a PDF, Markdown, LaTeX, NumPy, R or MATLAB.
// It leaves out titles, and a last row or column that is labelled as a sum.
func ReadGrid(text string) (Grid, error) { return readGrid(text, newNameIndex(nil)) }

// readGrid is told the names to expect, so that it can keep "Loaded 1" together.
func readGrid(text string, names *nameIndex) (Grid, error) {
	file := newSource("", text)
	if isLaTeX(file.text) {
		return readLaTeX(file.text, names)
	}
	if start, ok := findCode(file); ok {
		return readCode(file, start)
	}
	return readTable(file.text, names)
}

func (g Grid) transposed() Grid {
	turned := Grid{RowLabels: g.ColumnLabels, ColumnLabels: g.RowLabels, Cells: make([][]string, len(g.Cells[0]))}
	for _, row := range g.Cells {
		for column, cell := range row {
			turned.Cells[column] = append(turned.Cells[column], cell)
		}
	}
	return turned
}

// rewritten changes every cell in place.
func (g Grid) rewritten(rewrite func(cell string) string) Grid {
	for _, row := range g.Cells {
		copy(row, mapped(row, rewrite))
	}
	return g
}

var errNoNumbers = errors.New("there are no numbers in this text")

// checkRectangle refuses a short row, which would otherwise shift the numbers after it.
func (g Grid) checkRectangle() error {
	if len(g.Cells) == 0 || len(g.Cells[0]) == 0 {
		return errNoNumbers
	}
	for i, row := range g.Cells {
		if slices.Contains(row, "...") || slices.Contains(row, "…") {
			return fmt.Errorf(`row %d has "..." in place of some numbers. Print the whole table`, i+1)
		}
		if len(row) != len(g.Cells[0]) {
			return fmt.Errorf("row %d has %s, but row 1 has %d", i+1, counted(len(row), "cell"), len(g.Cells[0]))
		}
	}
	return nil
}
