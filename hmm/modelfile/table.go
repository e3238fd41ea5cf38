package modelfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"trellis/hmm"
	"trellis/hmm/modelfile/grid"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// A table is rows of cells that hold observations, beside times, ids and whatever else.
type table struct {
	*sequenceReader
	separator rune  // a space for any white space
	starts    []int // the offset of each row
	columns   []*column
	isHeaded  bool
	labelled  *column // with the true states
}

// readTable reports false for a text that is no table.
func (r *sequenceReader) readTable() (isTable bool, err error) {
	if !strings.Contains(r.Text, ",") && !strings.Contains(strings.Join(r.Names, ""), "，") {
		r.Text = strings.ReplaceAll(r.Text, "，", ",")
	}
	separator, lines := r.findSeparator()
	if separator == 0 || r.unquoted {
		return false, nil
	}
	t := &table{sequenceReader: r, separator: separator}
	if err := t.load(lines); err != nil || len(t.starts) == 0 || len(t.columns) == 0 || len(t.columns) == 1 && separator != '|' {
		return err != nil, err
	}
	t.dropUnitsAndTotals()
	t.classify()
	if isTable, err := t.differsFromLines(); !isTable || err != nil {
		return isTable, err
	}
	return true, t.read()
}

// findSeparator returns the one that most lines use, or 0, and the number of lines.
func (r *sequenceReader) findSeparator() (separator rune, lines int) {
	const separators = "\t;,| "
	var uses [len(separators)]int
	headings := grid.Cells(r.LineAt(r.nextContent(0)), '|')
	isBarred := len(headings) > 1 && slices.ContainsFunc(headings, func(cell string) bool { return isKnownHeading(cell) && !r.Has(cell) })
	used := slices.DeleteFunc([]byte(separators), func(c byte) bool { return strings.IndexByte(r.Text, c) < 0 })
	for at := r.nextContent(0); at < len(r.Text) && len(used) > 0; at = r.nextContent(r.LineEnd(at)) {
		line := strings.Trim(r.LineAt(at), " ")
		lines++
		for i, c := range used {
			if strings.IndexByte(line, c) >= 0 && (c != '|' || line[0] == '|' || isBarred) {
				uses[i]++
			}
		}
	}
	for i, c := range used {
		if uses[i] > 1 && 2*uses[i] >= lines {
			return rune(c), lines
		}
	}
	return 0, lines
}

// nextRow returns the offset of the row after the one at an offset. It passes over Markdown's rule.
func (t *table) nextRow(at int) int {
	at = t.nextContent(t.rowEnd(at))
	if t.separator == '|' && at < len(t.Text) && strings.Trim(t.LineAt(at), "|-: ") == "" {
		return t.nextContent(t.LineEnd(at))
	}
	return at
}

// rowEnd returns where a row ends, which is not at a line break inside a quoted cell.
func (t *table) rowEnd(at int) int {
	const longestCell = 2000
	end := t.LineEnd(at)
	if t.separator != ' ' && strings.Count(t.Text[at:end], `"`)%2 == 1 && strings.Contains(string(t.separator)+t.Text[at:end], string(t.separator)+`"`) {
		if closing := strings.IndexByte(t.Text[end:min(end+longestCell, len(t.Text))], '"'); closing >= 0 {
			return t.LineEnd(end + closing)
		}
	}
	return end
}

func (t *table) cells(at int) []string {
	if t.separator == '|' {
		return grid.Cells(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(t.LineAt(at)), "|"), "|"), '|')
	}
	if t.separator != ' ' {
		return grid.Cells(t.Text[at:t.rowEnd(at)], t.separator)
	}
	cells := strings.Fields(t.LineAt(at))
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, `"`)
	}
	return cells
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// load cuts the text into titles, a header and columns.
func (t *table) load(lines int) error {
	at, headings := t.findHeader()
	for title := t.nextContent(0); title < at; title, lines = t.nextRow(title), lines-1 {
		t.SkipTitle(title)
	}
	if t.isHeaded = headings != nil; t.isHeaded {
		at = t.nextRow(at)
	}
	const headerAndRule = 2
	if lines-headerAndRule > t.limits.Observations {
		return t.tooMany()
	}
	t.starts = make([]int, 0, lines)
	for ; at < len(t.Text); at = t.nextRow(at) {
		cells := t.cells(at)
		if len(t.starts) == 0 && t.isHeaded && len(cells) == len(headings)+1 && cells[len(cells)-1] != "" {
			headings = append([]string{""}, headings...) // R heads no column of row numbers
		}
		width := max(len(cells), len(headings))
		if lines*width > 10*len(t.Text)+1000 {
			return t.Error(at, "this row is far longer than the others")
		}
		for len(t.columns) < width {
			t.columns = append(t.columns, &column{number: len(t.columns) + 1, cells: make([]string, len(t.starts), lines)})
		}
		t.starts = append(t.starts, at)
		if t.isHeaded && filled(cells[min(len(cells), len(headings)):]) > 0 {
			return t.Error(at, "this row has more cells than the header")
		}
		for i, c := range t.columns {
			c.cells = append(c.cells, cellAt(cells, i))
		}
	}
	for i, c := range t.columns {
		c.heading = cellAt(headings, i)
	}
	t.columns = slices.DeleteFunc(t.columns, func(c *column) bool { return c.heading == "" && filled(c.cells) == 0 })
	return nil
}

// dropUnitsAndTotals leaves out the rows that a spreadsheet has around its data.
func (t *table) dropUnitsAndTotals() {
	drop := func(row int) {
		t.Note(t.starts[row], "left out {1}", source.Cite(t.LineAt(t.starts[row])))
		t.starts = slices.Delete(t.starts, row, row+1)
		for _, c := range t.columns {
			c.cells = slices.Delete(c.cells, row, row+1)
		}
	}
	isTotal := func(c *column) bool {
		last, before := c.cells[len(c.cells)-1], c.cells[0]
		return names.Among(strings.TrimSuffix(last, ":"), "total totals sum mean average 合计 总计") && !t.Has(last) && !t.states.Has(last) && last != before
	}
	for len(t.starts) > 1 && slices.ContainsFunc(t.columns, isTotal) {
		drop(len(t.starts) - 1)
	}
	if !t.isHeaded || len(t.starts) < 2 {
		return
	}
	lacksTime := func(c *column) bool { return c.isHeadedAsTime() && !hasDigit(c.cells[0]) && hasDigit(c.cells[1]) }
	if slices.ContainsFunc(t.columns, lacksTime) && !t.holdsObservations(mapped(t.columns, func(c *column) string { return c.cells[0] })) {
		drop(0)
	}
}

func hasDigit(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }

func cellAt(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// differsFromLines reports whether some column is not just more observations.
func (t *table) differsFromLines() (bool, error) {
	first, rows := t.columns[0], len(t.starts)
	areAll := func(is func(*column) bool) bool {
		return !slices.ContainsFunc(t.columns, func(c *column) bool { return !is(c) })
	}
	// Between spaces, a title may have as many words as a line has observations.
	if t.isHeaded && t.separator == ' ' {
		areNames := areAll(func(c *column) bool { return c.isObserved() && !c.isNumeric })
		areNumbers := areAll(func(c *column) bool { return c.isObserved() && c.isNumeric && c.role == unknownRole && !c.inSeries })
		return !areNames && !areNumbers, nil
	}
	if t.isHeaded || len(t.columns) == 1 {
		return t.isHeaded, nil
	}
	mayCountByChance := first.role == times && areAll(func(c *column) bool { return c.isNumeric && c.symbols == filled(c.cells) })
	switch {
	case mayCountByChance && (rows < 3 || len(t.columns) > 2 && rows < 5):
		return false, nil
	case mayCountByChance && rows < 5 && t.separator != '\t' && t.kind == nil:
		_, err := t.separates(words.Say("the first number of each line could be an observation or a line number. If it is a line number, leave it out"))
		return err != nil, err
	}
	// A column of words is a label only where it cannot be a symbol that the model lacks.
	isExplained := func(c *column) bool {
		isFirstLabel := c == first && (t.separator != ' ' || len(t.columns) == 2 || t.columns[1].role == times || strings.ContainsAny(c.cells[0], "0123456789:"))
		isLaterLabel := t.separator != ' ' && rows > 2 && filled(c.cells) == rows && !t.holdsObservations(c.cells[:1]) && c.symbols == 0
		return c.role != unknownRole || c.isObserved() || c.isNumeric || isFirstLabel || isLaterLabel
	}
	return rows > 1 && areAll(isExplained) && slices.ContainsFunc(t.columns, (*column).isObserved) &&
		!areAll(func(c *column) bool { return c.role == unknownRole && c.isObserved() }), nil
}

// read gathers the observations, row by row.
func (t *table) read() error {
	observed := t.chooseObserved()
	if c := observed[0]; len(t.columns) > 1 && c.isHeadedAsTime() && counts(c.cells[:min(2, len(c.cells))]) {
		return t.Error(source.Nowhere, "{1} holds times, and no other column holds observations", c.name())
	}
	if err := cmp.Or(t.checkTallies(observed), t.checkCommas(observed[0].cells)); err != nil {
		return err
	}
	groups, err := t.group(observed)
	if err != nil {
		return err
	}
	t.reserve(len(t.starts))
	t.labelled = t.chooseLabels(observed)
	clocks := t.clocks()
	for _, rows := range groups {
		if err := t.checkTimes(clocks, rows); err != nil {
			return err
		}
		for _, row := range rows {
			if err := t.readRow(row, observed, len(clocks) > 0); err != nil {
				return err
			}
		}
		t.endSequence()
	}
	t.origin = t.sayOrigin(observed)
	for _, c := range t.columns {
		mayBeObserved := c.role == times && observed[0].isNumeric && c.symbols > 0 && (!t.isHeaded && c.symbols == len(c.cells) || t.kind != nil && c.heading != "" && !c.isHeadedAsTime())
		switch {
		case c.role == states && c != t.labelled:
			t.noteLabels(c)
		case c.role == unknownRole || c.role == tallies || mayBeObserved:
			t.Note(source.Nowhere, "left out {1}", c.name())
		}
	}
	return nil
}

func (t *table) sayOrigin(observed []*column) words.Text {
	first, last := t.Line(t.starts[0]), t.Line(t.starts[len(t.starts)-1])
	if len(observed) > 1 {
		return words.Say("columns {1} to {2} of lines {3} to {4}", observed[0].number, observed[len(observed)-1].number, first, last)
	}
	return words.Say("{1} of lines {2} to {3}", observed[0].name(), first, last)
}

func (t *table) noteLabels(c *column) {
	if row := slices.IndexFunc(c.cells, func(cell string) bool { return !t.isLabel(cell) }); row >= 0 && t.states.Names != nil {
		t.Note(t.starts[row], "left out {1}, since {2} is not a state of the model", c.name(), source.Cite(c.cells[row]))
	} else {
		t.Note(source.Nowhere, "left out {1}", c.name())
	}
}

func (t *table) isLabel(cell string) bool { return t.states.Find(cell) >= 0 || t.isState(cell) }

// chooseLabels returns the column that gives each observation a state of the model, or nil.
func (t *table) chooseLabels(observed []*column) *column {
	fitting := slices.DeleteFunc(t.withRole(states), func(c *column) bool { return !allAre(c.cells, t.isLabel) })
	if len(fitting) > 1 {
		fitting = slices.DeleteFunc(fitting, func(c *column) bool { return !names.Among(c.heading, tagLabels) })
	}
	if len(fitting) != 1 || len(observed) > 1 || observed[0].holdsSequences() {
		return nil
	}
	return fitting[0]
}

func (t *table) readRow(row int, observed []*column, isTimed bool) error {
	at, holdsSequences := t.starts[row], len(observed) == 1 && observed[0].holdsSequences()
	for len(observed) > 1 && observed[len(observed)-1].cells[row] == "" {
		observed = observed[:len(observed)-1] // a shorter sequence
	}
	for _, c := range observed {
		cell, err := c.cells[row], error(nil)
		switch {
		case !holdsSequences && (isTimed || c.inSeries) && t.isLost(cell):
			err = t.add(at, cell, meaningOf(hmm.Missing))
		case holdsSequences && cell != "":
			err = t.Locate(at, t.readCell(cell))
		default:
			err = t.add(at, cell, t.lookUp(cell))
		}
		if err != nil {
			return err
		}
	}
	if t.labelled != nil {
		t.label(t.states.Label(t.labelled.cells[row]))
	}
	return nil
}

// countIn returns how many observations a cell holds, or 0 if it holds anything else.
func (t *table) countIn(cell string) int {
	t.Tick()
	if t.lookUp(cell).isValid {
		return 1
	}
	if !t.singleLetters && !strings.ContainsAny(cell, " ,;") || t.isLost(cell) {
		return 0
	}
	defer func(before gathered) { t.gathered = before }(t.gathered)
	t.gathered = gathered{}
	if t.readCell(cell) != nil {
		return 0
	}
	return len(t.observed)
}
