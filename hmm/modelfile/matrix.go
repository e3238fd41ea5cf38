package modelfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"trellis/hmm"
)

// ReadMatrix reads a pasted block into a matrix with the given names, and puts
// labelled rows and columns in their order. With one row or none named, it reads
// a vector, written across or down.
func ReadMatrix(text string, rows, columns []string) ([][]float64, error) {
	g, err := readGrid(text, newNameIndex(slices.Concat(rows, columns)))
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		rows = []string{""}
	}
	rowNames, columnNames := newNameIndex(rows), newNameIndex(columns)
	g = g.oriented(rowNames, columnNames)
	if height, width := len(g.Cells), len(g.Cells[0]); height != len(rows) || width != len(columns) {
		hint := ""
		if height == len(columns) && width == len(rows) {
			hint = ". It looks transposed"
		}
		return nil, fmt.Errorf("this has %s of %s, but the matrix needs %s of %d%s",
			counted(height, "row"), counted(width, "number"), counted(len(rows), "row"), len(columns), hint)
	}
	rowOrder, rowErr := rowNames.order(g.RowLabels, "row")
	columnOrder, columnErr := columnNames.order(g.ColumnLabels, "column")
	if err := cmp.Or(rowErr, columnErr); err != nil {
		return nil, err
	}
	if same, ok := newNameIndex(g.RowLabels).permutation(g.ColumnLabels); ok && g.RowLabels != nil && slices.Equal(rows, columns) {
		// Even labels that the model does not know say which column belongs to which row.
		for column, row := range same {
			columnOrder[column] = rowOrder[row]
		}
	}
	matrix := make([][]float64, len(rows))
	for i, cells := range g.Cells {
		row := make([]float64, len(columns))
		for j, cell := range cells {
			if row[columnOrder[j]], err = ReadEntry(cell); err != nil {
				return nil, fmt.Errorf("in row %d, column %d, %w", i+1, j+1, err)
			}
		}
		matrix[rowOrder[i]] = row
	}
	return matrix, nil
}

// oriented turns or folds a grid, where its labels, shape or sums leave no doubt.
func (g Grid) oriented(rows, columns *nameIndex) Grid {
	fits := func(g Grid) bool {
		_, rowsFit := rows.permutation(g.RowLabels)
		_, columnsFit := columns.permutation(g.ColumnLabels)
		return rowsFit && (columnsFit || g.ColumnLabels == nil) || columnsFit && g.RowLabels == nil
	}
	if turned := g.transposed(); len(rows.names) == 1 && len(turned.Cells) == 1 || fits(turned) && !fits(g) {
		return turned
	}
	// A PDF often gives all the numbers on one line, or each on its own.
	cells := slices.Concat(g.Cells...)
	isLine := (len(g.Cells) == 1 || len(g.Cells[0]) == 1) && g.RowLabels == nil && g.ColumnLabels == nil
	if isLine && len(cells) == len(rows.names)*len(columns.names) {
		folded := slices.Collect(slices.Chunk(cells, len(columns.names)))
		if !slices.ContainsFunc(folded, func(row []string) bool { return !sumsToOne(row) }) {
			return Grid{Cells: folded}
		}
	}
	return g
}

func sumsToOne(row []string) bool {
	sum := 0.0
	for _, cell := range row {
		entry, _ := ReadEntry(cell)
		sum += entry
	}
	return math.Abs(sum-1) <= hmm.SumTolerance
}

// order returns the place of each label among the names. Labels that have
// nothing to do with the names, such as s1 and s2, leave the order as it is.
func (n *nameIndex) order(labels []string, noun string) ([]int, error) {
	if order, ok := n.permutation(labels); ok {
		return order, nil
	}
	for first := range 2 {
		if order, ok := newNameIndex(numberNames(len(n.names), first)).permutation(labels); ok {
			return order, nil
		}
	}
	order := make([]int, len(n.names))
	for i := range order {
		order[i] = i
	}
	for i, label := range labels {
		if place := n.find(label); place == unknown || place == i {
			continue
		}
		if stranger := slices.IndexFunc(labels, func(label string) bool { return n.find(label) < 0 }); stranger >= 0 {
			return nil, fmt.Errorf("the %s label %s is not in the model. %s", noun, cite(labels[stranger]), n.hint(labels[stranger]))
		}
		return nil, fmt.Errorf("two %ss have the same label: each name must be there once", noun)
	}
	return order, nil
}

// permutation matches labels to names one to one.
func (n *nameIndex) permutation(labels []string) (order []int, ok bool) {
	if len(labels) != len(n.names) {
		return nil, false
	}
	taken := make([]bool, len(labels))
	for _, label := range labels {
		place := n.findLoosely(label)
		if place < 0 || taken[place] {
			return nil, false
		}
		order, taken[place] = append(order, place), true
	}
	return order, true
}

// Resemble reports whether labels are the names again, perhaps cut short or
// decorated. Putting them in order is then left to ReadMatrix.
func Resemble(labels, names []string) bool {
	index := newNameIndex(names)
	return len(labels) == len(names) && !slices.ContainsFunc(labels, func(label string) bool { return index.findLoosely(label) == unknown })
}

// findLoosely also finds the one name that a label decorates, as "→ Sunny" and "P(Sunny)" do, or cuts short, as "Sun" does.
func (n *nameIndex) findLoosely(label string) int {
	if place := n.find(label); place != unknown {
		return place
	}
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
	}
	found, label := unknown, words(label)
	for place, name := range n.names {
		if name = words(name); strings.Contains(label+" ", name+" ") || !isNumber(label) && strings.HasPrefix(name, label) {
			if found != unknown {
				return ambiguous
			}
			found = place
		}
	}
	return found
}
