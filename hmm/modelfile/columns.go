package modelfile

import (
	"math"
	"slices"
	"strings"
)

// A table says how rows of text hold observations.
type table struct {
	separator rune // 0 if the text is no table
	column    int  // of the observations
	clock     int  // the column of times, or -1
	group     int  // the column that says which sequence a row belongs to, or -1
}

var (
	timeLabels  = []string{"t", "time", "step", "day", "date", "index"}
	groupLabels = []string{"id", "seq", "seq_id", "sequence", "sequence_id", "subject"}
)

func headedBy(headings, labels []string) int {
	return slices.IndexFunc(headings, func(heading string) bool { return slices.Contains(labels, fold(heading)) })
}

// findTable recognizes a table, by its header or by a first column that counts
// the rows, and picks the column of observations.
func (r *sequenceReader) findTable(at int, header string) (table, error) {
	separator, rows := r.firstRows(at)
	if len(rows) < 2 {
		return table{}, nil
	}
	first, headings := rows[0], trimmed(columnCells(header, separator))
	hasHeader := len(headings) > 1 && len(headings) >= len(trimmed(first)) && len(headings) <= len(first)
	if separator == loose && len(headings) == len(first)-1 && strings.HasPrefix(r.text[at:], `"`) && countsRows(rows) {
		headings, hasHeader = append([]string{""}, headings...), true // R's write.table heads no column of row numbers
	}
	if !hasHeader {
		headings, first = nil, trimmed(first)
	}
	isCounted := len(first) > 1 && countsRows(rows) && (hasHeader || len(rows) > 2 || !isNumber(first[1]))
	// Between spaces, a title may have as many words as a line has observations.
	isHeaded := hasHeader && (separator != loose || isNumber(first[0]) && slices.ContainsFunc(headings, isObservationLabel) && slices.ContainsFunc(headings, isCorner))
	if !isCounted && !isHeaded {
		return table{}, nil
	}
	if !hasHeader && isNumber(first[1]) && r.meaning(first[0]).symbol >= 0 && r.meaning(rows[len(rows)-1][0]).symbol >= 0 {
		return table{}, r.errorf(at, "the first number of each line could be an observation or a line number. Write the observations on one line, or leave the line numbers out")
	}
	t := table{separator, max(len(headings), len(trimmed(first))) - 1, headedBy(headings, timeLabels), headedBy(headings, groupLabels)}
	if t.clock < 0 && isCounted {
		t.clock = 0
	}
	// An id may only count the rows, and "sequence" may head the observations themselves.
	if t.group == 0 && isCounted || t.group >= 0 && isObservationLabel(headings[t.group]) && !slices.ContainsFunc(headings[t.group+1:], isObservationLabel) {
		t.group = -1
	}
	var labelled, named, numbered []int
	for i, cell := range first {
		switch m := r.meaning(cell); {
		case i == 0 && isCounted || i == t.group || i < len(headings) && isCorner(headings[i]) && isNumber(cell):
		case i < len(headings) && isObservationLabel(headings[i]):
			labelled = append(labelled, i)
		case m.symbol != unknown && !m.isPosition:
			named = append(named, i)
		case m.symbol != unknown:
			numbered = append(numbered, i)
		}
	}
	for _, candidates := range [][]int{labelled, named, numbered} {
		if len(candidates) > 1 {
			return table{}, r.errorf(at, `this table has several columns that could be the observations. Head the right one "obs", or leave the others out`)
		}
		if len(candidates) == 1 {
			t.column = candidates[0]
			break
		}
	}
	r.notef(nowhere, "read the observations from column %d", t.column+1)
	return t, nil
}

// firstRows splits the first few lines into cells, unless they are too long to be rows of a table.
func (r *sequenceReader) firstRows(at int) (separator rune, rows [][]string) {
	const sample, longest = 8, 1000
	for ; at < len(r.text) && len(rows) < sample; at = r.nextContent(r.lineEnd(at)) {
		line, _, _ := strings.Cut(r.text[at:min(len(r.text), at+longest+1)], "\n")
		if len(line) > longest || r.unquoted {
			return 0, nil
		}
		if separator == 0 {
			separator = separatorOf(line)
		}
		rows = append(rows, columnCells(line, separator))
	}
	return separator, rows
}

func separatorOf(line string) rune {
	for _, separator := range "\t;," {
		if strings.ContainsRune(line, separator) {
			return separator
		}
	}
	return loose
}

func columnCells(line string, separator rune) []string {
	if separator == loose {
		return mapped(strings.Fields(line), func(cell string) string { return strings.Trim(cell, `"`) })
	}
	return splitCells(line, separator)
}

// countsRows reports whether rows of one length start with 1, 2, 3 or 0, 1, 2.
func countsRows(rows [][]string) bool {
	start, _ := readWhole(rows[0][0])
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return false
		}
		if number, ok := readWhole(row[0]); !ok || number != start+i {
			return false
		}
	}
	return start == 0 || start == 1
}

func (r *sequenceReader) readColumn(at int, t table) error {
	width, latest := 0, math.MinInt
	sequenceOf := map[string]int{} // by the name in the group's column
	for ; at < len(r.text); at = r.nextContent(r.lineEnd(at)) {
		cells := columnCells(r.text[at:r.lineEnd(at)], t.separator)
		if width == 0 {
			width = len(cells)
		}
		if cellAt(cells, t.column) == "" {
			return r.refuse(at, "is missing")
		}
		if len(trimmed(cells)) > width {
			return r.errorf(at, "this row has %s, but the first has %d", counted(len(cells), "cell"), width)
		}
		if name := cellAt(cells, t.group); name != "" {
			if sequence, seen := sequenceOf[name]; !seen {
				r.endSequence()
				sequenceOf[name], latest = len(r.sequences), math.MinInt
			} else if sequence != len(r.sequences) {
				return r.errorf(at, "the rows of %s do not stand together. Sort the table by column %d", cite(name), t.group+1)
			}
		}
		if time, ok := readTime(cellAt(cells, t.clock)); ok && t.clock != t.column && time < latest {
			return r.errorf(at, "the time goes back here. Put the earliest row first and each sequence in its own file, or leave column %d out", t.clock+1)
		} else if ok {
			latest = time
		}
		if err := r.add(at, cells[t.column], r.meaning(cells[t.column])); err != nil {
			return err
		}
	}
	r.endSequence()
	r.joinColumn()
	return nil
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// readTime reads a count, or a date as in 2024-01-31.
func readTime(cell string) (int, bool) {
	if len(cell) == len("2024-01-31") && cell[4] == '-' {
		cell = strings.ReplaceAll(cell, "-", "")
	}
	return readWhole(cell)
}
