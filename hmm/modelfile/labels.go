package modelfile

import (
	"fmt"
	"slices"
	"strings"
)

// labelled finds the numbers among rows of cells, and takes the labels off them.
func labelled(rows [][]string, names *nameIndex) (Grid, error) {
	rows = withoutMargins(rows)
	first := slices.IndexFunc(rows, isNumberRow)
	if first < 0 {
		return Grid{}, errNoNumbers
	}
	for !isNumberRow(rows[len(rows)-1]) && names.find(rows[len(rows)-1][0]) == unknown {
		rows = rows[:len(rows)-1] // a caption
	}
	if isNumberHeader(rows[first], rows[first+1:]) {
		first++
	}
	g := Grid{Cells: withoutMargins(rows[first:])}
	if err := g.checkRectangle(); err != nil {
		return Grid{}, err
	}
	var header []string
	if first > 0 {
		header = withoutIdleHeadings(rows[first-1], rows[first:])
	}
	if last := len(g.Cells[0]) - 1; last > 0 && len(g.Cells) > 1 && isText(g.Cells, last) {
		// Words at the right are labels, as in a bordered matrix, or else remarks.
		g.RowLabels = mapped(g.Cells, func(row []string) string { return row[last] })
		for i, row := range g.Cells {
			g.Cells[i] = row[:last]
		}
		header = header[:min(len(header), last)]
	}
	if hasRowLabels(g.Cells, header) {
		g.RowLabels = nil
		for i, row := range g.Cells {
			g.RowLabels, g.Cells[i] = append(g.RowLabels, row[0]), row[1:]
		}
	}
	var err error
	if g.ColumnLabels, err = columnLabels(header, g, names); err != nil {
		return Grid{}, err
	}
	g = g.withoutSumRow(names).transposed().withoutSumRow(names).transposed()
	return g.rewritten(respelled), nil
}

// withoutMargins drops empty rows, and the columns at either side that are empty in every row.
func withoutMargins(rows [][]string) (kept [][]string) {
	left, right := -1, 0
	for _, row := range rows {
		start := slices.IndexFunc(row, func(cell string) bool { return cell != "" })
		if start < 0 {
			continue
		}
		if kept = append(kept, row); left < 0 || start < left {
			left = start
		}
		right = max(right, len(trimmed(row)))
	}
	for i, row := range kept {
		kept[i] = row[left:min(right, len(row))]
	}
	return kept
}

// withoutIdleHeadings drops the headings at the right that have only empty cells under them.
func withoutIdleHeadings(header []string, below [][]string) []string {
	if len(header) != len(below[0]) {
		return header
	}
	used := 0
	for _, row := range below {
		used = max(used, len(trimmed(row)))
	}
	return header[:min(used, len(header))]
}

func trimmed(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// isNumberRow tells a row of the table from a title or a header.
func isNumberRow(row []string) bool {
	if row = trimmed(row); len(row) == 1 {
		return isNumber(row[0])
	}
	isCaption := slices.Contains(captionLabels, fold(row[0]))
	return !isCaption && (slices.ContainsFunc(row, isFractional) || !slices.ContainsFunc(row[1:], isWord))
}

// isNumberHeader reports whether a row of whole numbers labels the columns below it: faces of a die, or times.
func isNumberHeader(row []string, below [][]string) bool {
	if len(below) == 0 || slices.ContainsFunc(row, isFractional) {
		return false
	}
	hasCorner := isCorner(row[0]) || len(row) == len(below[0])-1 && !isWord(row[0]) && !isFractional(below[0][0]) && len(row) > 1 && row[0] != row[1]
	return hasCorner || slices.ContainsFunc(row[1:], isAboveOne) && hasFractions(below)
}

// isText reports whether a column has words and no numbers.
func isText(rows [][]string, column int) bool {
	cells := mapped(rows, func(row []string) string { return row[column] })
	return slices.ContainsFunc(cells, isWord) && !slices.ContainsFunc(cells, isNumber)
}

func hasRowLabels(rows [][]string, header []string) bool {
	column := mapped(rows, func(row []string) string { return row[0] })
	if len(rows[0]) == 1 || slices.ContainsFunc(column, isFractional) {
		return false
	}
	hasCorner := len(header) > 1 && (isCorner(header[0]) && len(header) == len(rows[0]) ||
		len(header) == len(rows[0])-1 && len(column) > 1 && column[0] != column[1] && !slices.ContainsFunc(header, isWord))
	return hasCorner || !slices.ContainsFunc(column, isNumber) ||
		slices.ContainsFunc(column, isAboveOne) && hasFractions(rows) ||
		len(header) == len(rows[0])-1 && slices.Equal(column, numberNames(len(column), 0)) && len(column) > 1
}

// columnLabels returns nil if the line above the numbers is only a title.
func columnLabels(header []string, g Grid, names *nameIndex) ([]string, error) {
	header, width := trimmed(header), len(g.Cells[0])
	known := 0
	for _, cell := range header {
		if isWord(cell) && names.find(cell) != unknown {
			known++
		}
	}
	if extra := len(header) - width; extra >= 0 && !slices.Contains(header[extra:], "") {
		labels := header[extra:]
		if extra == 0 || extra == 1 && (g.RowLabels != nil || header[0] == "") || !slices.ContainsFunc(labels, func(label string) bool { return names.find(label) == unknown }) {
			return labels, nil
		}
	}
	if known > 1 {
		return nil, fmt.Errorf("the labels above the numbers do not fit: each row has %s", counted(width, "number"))
	}
	return nil, nil
}

func (g Grid) withoutSumRow(names *nameIndex) Grid {
	last := len(g.RowLabels) - 1
	if last > 0 && names.find(g.RowLabels[last]) == unknown && slices.Contains(sumLabels, fold(g.RowLabels[last])) {
		g.RowLabels, g.Cells = g.RowLabels[:last], g.Cells[:last]
	}
	return g
}

var (
	sumLabels     = []string{"sum", "sums", "total", "totals", "row sum", "row total", "σ", "∑", "sigma"}
	captionLabels = []string{"table", "figure", "exercise", "problem"}
	cornerLabels  = []string{"", "t", "time", "step", "day", "state", "from", "index"}
)

func isCorner(cell string) bool { return slices.Contains(cornerLabels, fold(cell)) }
func isWord(cell string) bool   { return cell != "" && !isNumber(cell) }

func hasFractions(rows [][]string) bool {
	return slices.ContainsFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, isFractional) })
}

// isFractional reports a number that is not plain digits, and so is never a label.
func isFractional(cell string) bool { return strings.Trim(cell, digits) != "" && isNumber(cell) }

func isAboveOne(cell string) bool {
	number, ok := readWhole(cell)
	return ok && number > 1
}
