package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"trellis/hmm/modelfile"
)

// Pasted returns the draft with a block of text in the matrix at a place, and
// a note if more changed than its entries. A whole matrix of another size, or
// with other labels, brings its states and symbols along. A single row or
// column fills the one at the place.
func (d *Draft) Pasted(at Place, text string) (changed *Draft, note string, err error) {
	// Only ReadMatrix knows the names, so it may read what ReadGrid cannot.
	grid, gridErr := modelfile.ReadGrid(text)
	changed = d
	if gridErr == nil {
		if changed, err = d.fitted(at.Matrix, grid); err != nil {
			return nil, "", err
		}
	}
	filled, err := changed.filled(at, text, spellings(grid))
	if err != nil {
		return nil, "", err
	}
	return filled, pasteNote(d, filled), nil
}

// spellings remembers how each number was written, so that 1/4 stays 1/4.
func spellings(grid modelfile.Grid) func(float64) string {
	written := map[float64]string{}
	for _, cell := range slices.Concat(grid.Cells...) {
		if value, err := modelfile.ReadEntry(cell); err == nil && len(cell) <= shortDecimal {
			written[value] = cell
		}
	}
	return func(value float64) string { return cmp.Or(written[value], spell(value, exactly)) }
}

// filled reads text as the whole matrix, or else as a row or a column of it.
func (d *Draft) filled(at Place, text string, spelled func(float64) string) (*Draft, error) {
	states, columns := d.Names[States], d.Columns(at.Matrix)
	read := func(rows, columns []string) (entries [][]string, err error) {
		values, err := modelfile.ReadMatrix(text, rows, columns)
		for _, row := range values {
			texts := make([]string, len(row))
			for i, value := range row {
				texts[i] = spelled(value)
			}
			entries = append(entries, texts)
		}
		return entries, err
	}
	if at.Matrix == Initial {
		row, err := read(nil, columns)
		return d.withBlock(Place{}, row), err
	}
	whole, err := read(states, columns)
	if err == nil {
		return d.withBlock(Place{Matrix: at.Matrix}, whole), nil
	}
	if moves, err := read(states, states); at.Matrix == Transition && err == nil {
		return d.withBlock(Place{Matrix: Transition}, moves), nil
	}
	grid, _ := modelfile.ReadGrid(text)
	if column, err := read(nil, states); len(grid.Cells) > 1 && err == nil {
		return d.withBlock(Place{at.Matrix, 0, at.Column}, turned(column)), nil
	}
	if row, err := read(nil, columns); err == nil {
		if named := slices.IndexFunc(states, func(state string) bool { return slices.Equal(grid.RowLabels, []string{state}) }); named >= 0 {
			at.Row = named
		}
		return d.withBlock(Place{at.Matrix, at.Row, 0}, row), nil
	}
	return nil, err
}

func (d *Draft) withBlock(corner Place, block [][]string) *Draft {
	for i, entries := range block {
		row := slices.Clone(d.Entries[corner.Matrix][corner.Row+i])
		copy(row[corner.Column:], entries)
		d = d.withRow(corner.Matrix, corner.Row+i, row)
	}
	return d
}

// fitted gives the draft the states and symbols that a whole matrix calls for.
// It leaves them alone for a block that may be a part, or is no such matrix.
func (d *Draft) fitted(matrix Matrix, grid modelfile.Grid) (*Draft, error) {
	height, width := len(grid.Cells), len(grid.Cells[0])
	switch isLine := height == 1 || width == 1; {
	case matrix == Initial && isLine:
		if height > 1 {
			grid.ColumnLabels = grid.RowLabels
		}
		return d.sized(States, height*width, grid.ColumnLabels)
	case matrix == Initial || isLine:
		return d, nil
	case matrix == Transition:
		return d.fittedToMoves(grid)
	}
	if d.hasStatesAcross(grid) {
		if grid.RowLabels == nil && grid.ColumnLabels == nil {
			return nil, fmt.Errorf("the %d columns of this block sum to 1, so it looks transposed. B needs a row for each state", width)
		}
		height, width, grid.RowLabels, grid.ColumnLabels = width, height, grid.ColumnLabels, grid.RowLabels
	}
	d, err := d.sized(States, height, grid.RowLabels)
	if err != nil {
		return nil, err
	}
	return d.sized(Symbols, width, grid.ColumnLabels)
}

// hasStatesAcross reports whether an emission matrix is written with a column for each state.
// One that is square and has no labels to say so is left for the offer to transpose.
func (d *Draft) hasStatesAcross(grid modelfile.Grid) bool {
	states := d.Names[States]
	if across, down := modelfile.Resemble(grid.ColumnLabels, states), modelfile.Resemble(grid.RowLabels, states); across != down {
		return across && !rowsSumToOne(grid.Cells)
	}
	isBareSquare := len(grid.Cells) == len(grid.Cells[0]) && grid.RowLabels == nil && grid.ColumnLabels == nil
	return !isBareSquare && !rowsSumToOne(grid.Cells) && rowsSumToOne(turned(grid.Cells))
}

func (d *Draft) fittedToMoves(grid modelfile.Grid) (*Draft, error) {
	height, width, labels := len(grid.Cells), len(grid.Cells[0]), grid.ColumnLabels
	hasEnd := d.HasEnd
	switch {
	case width == height:
		hasEnd = hasEnd && !rowsSumToOne(grid.Cells)
	case width == height+1 && labels != nil && indexOf([]string{"end", "stop"}, labels[height]) != fresh:
		hasEnd, labels = true, labels[:height]
	case width != height+1 || !hasEnd || labels != nil:
		return d, nil
	}
	if grid.RowLabels != nil {
		labels = grid.RowLabels
	}
	if hasEnd != d.HasEnd {
		d, _ = d.WithEnd(hasEnd)
	}
	return d.sized(States, height, labels)
}

// sized gives an axis a number of names: the labels, unless they stand for the names that it has.
func (d *Draft) sized(axis Axis, count int, labels []string) (*Draft, error) {
	names := d.Names[axis]
	switch {
	case count > axis.Limit():
		return nil, fmt.Errorf("%d %ss are too many: the limit is %d", count, axis, axis.Limit())
	case count == len(names) && (labels == nil || modelfile.Resemble(labels, names) || axis == States && areNumbers(labels)):
		return d, nil
	case labels == nil:
		labels = resized(axis, names, count)
	}
	return d.withNames(axis, labels), nil
}

func areNumbers(labels []string) bool {
	return strings.Trim(strings.Join(labels, ""), "0123456789") == ""
}

func pasteNote(before, after *Draft) string {
	var changes []string
	for axis, names := range after.Names {
		if !slices.Equal(names, before.Names[axis]) {
			changes = append(changes, fmt.Sprintf("%d %ss (%s)", len(names), Axis(axis), listed(names)))
		}
	}
	if after.HasEnd && !before.HasEnd {
		changes = append(changes, "an end")
	} else if before.HasEnd && !after.HasEnd {
		changes = append(changes, "no end")
	}
	if changes == nil {
		return ""
	}
	return "To fit the block, the model now has " + strings.Join(changes, " and ") + ". Check its other tables and its observations." +
		lostObservations(before, after)
}

func listed(names []string) string {
	if len(names) > 4 {
		return strings.Join(names[:3], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
