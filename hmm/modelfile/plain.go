package modelfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// observationLabels are the words that are known to head a column or a row of observations.
// Any other lone word could be a symbol that the model lacks, and is refused as one.
var observationLabels = []string{
	"o", "x", "obs", "observation", "observations", "observed", "symbol", "symbols", "sequence", "seq",
	"emission", "emissions", "output", "value", "values", "data", "roll", "rolls",
}

func isObservationLabel(word string) bool {
	return slices.Contains(observationLabels, strings.Trim(fold(shorten(word)), `":`))
}

// readPlain reads observations that have no headings, apart from titles and labels before them.
func (r *sequenceReader) readPlain() error {
	const mostTitles = 10
	at, header := r.nextContent(0), ""
	for range mostTitles {
		line, next := r.text[at:r.lineEnd(at)], r.nextContent(r.lineEnd(at))
		if next == len(r.text) || !r.isTitle(line) {
			break
		}
		r.skipTitle(at)
		at, header = next, line
	}
	if separator, column, err := r.findColumn(at, header); err != nil {
		return err
	} else if separator != 0 {
		return r.readColumn(at, separator, column)
	}
	at = r.pass(blank, r.skipLabel(at), len(r.text))
	if strings.HasPrefix(r.text[at:], "|") && r.roles['|'] == bar {
		return r.errorf(at, "the observations start with |, which separates sequences. Put commas between the observations of one sequence")
	}
	if done, err := r.readCode(at); done {
		return err
	}
	return r.readSpan(at, len(r.text))
}

// isTitle reports whether a line holds no observations, not even misspelled ones.
func (r *sequenceReader) isTitle(line string) bool {
	const longest = 200
	words := strings.FieldsFunc(line[:min(len(line), longest)], isPadding)
	if len(line) > longest || len(words) == 0 || strings.ContainsAny(line, "[{") || strings.Contains(line, "c(") || strings.HasSuffix(line, "(") {
		return false
	}
	if len(words) == 1 && r.meaning(words[0]).symbol == unknown {
		return isObservationLabel(words[0]) || strings.HasSuffix(words[0], ":") || strings.HasPrefix(words[0], "sep=")
	}
	// Short words and numbers turn up in titles too, so a few of them are allowed.
	doubtful := 0
	for _, word := range words {
		word = strings.Trim(word, "'()")
		if _, isNumber := readWhole(word); isNumber || r.singleLetters {
			if r.isSymbolic(word) {
				doubtful++
			}
		} else if _, isNear := nearest(word, r.names); r.isSymbolic(word) || isNear && !isObservationLabel(word) && !isCorner(word) {
			return false
		}
	}
	return 2*doubtful <= len(words) && !r.isSymbolic(words[0]) || doubtful == 1 && len(words) > 1 && isCorner(words[0])
}

// isSymbolic reports whether a word is a symbol, starts a name, or is mostly symbols run together.
func (r *sequenceReader) isSymbolic(word string) bool {
	if m := r.meaning(word); m.symbol != unknown || m.continues || !r.singleLetters {
		return m.symbol != unknown || m.continues
	}
	known := 0
	for _, c := range word {
		if r.find(string(c)) != unknown {
			known++
		}
	}
	return 4*known >= 3*utf8.RuneCountInString(word) && !isObservationLabel(word)
}

// skipLabel passes the `obs =`, `obs <-`, `Rolls:` or spreadsheet cell "obs" that stands before the observations.
func (r *sequenceReader) skipLabel(at int) int {
	line := r.text[at:r.lineEnd(at)]
	if r.startsWithSymbol(line) || r.find("=") != unknown || r.find(":") != unknown {
		return at
	}
	if key, rest, ok := heading(line); ok && (isObservationLabel(key) || !r.isSymbolic(key)) {
		return at + len(line) - len(rest)
	}
	if name, _, ok := strings.Cut(line, "<-"); ok && len(strings.Fields(name)) == 1 && !strings.ContainsAny(name, `,;"`) && !r.isSymbolic(strings.TrimSpace(name)) {
		return at + len(name+"<-")
	}
	if end := strings.IndexAny(line, "\t,;"); end > 1 && isObservationLabel(line[:end]) && !r.isSymbolic(line[:end]) {
		return at + end
	}
	return at
}

// readCode reads np.array([…]), R's c(…), or a JSON object with "observations".
func (r *sequenceReader) readCode(at int) (done bool, err error) {
	s := &scanner{source: r.source, at: at}
	function := lastName(s.word())
	isCall := s.peek() == '(' && (function == "c" || slices.Contains(arrayMakers, function))
	if r.unquoted || !isCall && (function != "" || s.peek() != '{' || !strings.Contains(r.text, ":")) {
		return false, nil
	}
	s.at = at
	value := s.value()
	if s.failure != "" {
		return true, r.errorf(s.failedAt, "%s", s.failure)
	}
	after := strings.Join(strings.Fields(withoutComments(r.text[s.at:])), "")
	if !slices.Contains([]string{"", ";", ".T", ".reshape(-1,1)"}, after) {
		return true, r.errorf(s.at, "%v", computedError(after))
	}
	if value.kind == dictionary {
		found, err := findParts(&source{name: r.name, text: r.text})
		if err != nil {
			return true, err
		}
		if value = found.values[observationsPart]; value.kind == absent {
			return true, r.errorf(at, `this object has no "observations"`)
		}
		return true, r.readLiteral(value)
	}
	value.kind = list
	err = r.readLiteral(value)
	if r.joinColumn(); r.firstIsNumber && function != "c" {
		r.notef(at, "the numbers count the symbols from 1 here, though NumPy counts from 0")
	}
	return true, err
}

// findColumn recognizes a table, by its header or by a first column that counts
// the rows, and picks the column of observations. Any other text has no separator.
func (r *sequenceReader) findColumn(at int, header string) (separator rune, column int, err error) {
	const sample, longest = 8, 1000
	var rows [][]string
	for next := at; next < len(r.text) && len(rows) < sample; next = r.nextContent(r.lineEnd(next)) {
		line := r.text[next:r.lineEnd(next)]
		if len(line) > longest || r.unquoted {
			return 0, 0, nil
		}
		if separator == 0 {
			separator = separatorOf(line)
		}
		if rows = append(rows, trimmed(columnCells(line, separator))); len(rows[0]) < 2 {
			return 0, 0, nil
		}
	}
	if len(rows) < 2 {
		return 0, 0, nil
	}
	headings := trimmed(columnCells(header, separator))
	hasHeader := len(headings) == len(rows[0])
	isCounted := countsRows(rows) && (hasHeader || len(rows) > 2 || r.find(rows[0][1]) >= 0 && !r.hasNumbers)
	if !isCounted && (!hasHeader || separator == loose) {
		return 0, 0, nil
	}
	var candidates []int
	for i, cell := range rows[0] {
		if m := r.meaning(cell); m.symbol != unknown && (i > 0 || !isCounted) {
			candidates = append(candidates, i)
		}
	}
	if hasHeader && len(candidates) != 1 {
		if named := slices.IndexFunc(headings, isObservationLabel); named >= 0 && !slices.ContainsFunc(headings[named+1:], isObservationLabel) {
			candidates = []int{named}
		}
	}
	if last := rows[len(rows)-1][0]; !hasHeader && r.meaning(last).symbol != unknown && r.meaning(rows[0][0]).symbol != unknown && isNumber(rows[0][1]) {
		return 0, 0, r.errorf(at, "the first number of each line could be an observation or a line number. Write the observations on one line, or leave the line numbers out")
	}
	if len(candidates) > 1 {
		return 0, 0, r.errorf(at, `this table has several columns that could be the observations. Head the right one "obs", or leave the others out`)
	}
	if column = len(rows[0]) - 1; len(candidates) == 1 {
		column = candidates[0]
	}
	r.notef(nowhere, "read the observations from column %d", column+1)
	return separator, column, nil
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
		return strings.Fields(line)
	}
	return splitCells(line, separator)
}

// countsRows reports whether rows of one length start with 1, 2, 3 or 0, 1, 2.
func countsRows(rows [][]string) bool {
	first := 1
	if rows[0][0] == "0" {
		first = 0
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) || row[0] != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

func (r *sequenceReader) readColumn(at int, separator rune, column int) error {
	width := 0
	for ; at < len(r.text); at = r.nextContent(r.lineEnd(at)) {
		cells := columnCells(r.text[at:r.lineEnd(at)], separator)
		if width == 0 {
			width = len(cells)
		}
		if column >= len(cells) || cells[column] == "" {
			return r.refuse(at, "is missing")
		}
		if len(trimmed(cells)) > width {
			return r.errorf(at, "this row has %s, but the first has %d", counted(len(cells), "cell"), width)
		}
		if err := r.add(at, cells[column], r.meaning(cells[column])); err != nil {
			return err
		}
	}
	return nil
}
