package modelfile

import (
	"slices"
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
	at, header := r.skipTitles()
	if t, err := r.findTable(at, header); err != nil {
		return err
	} else if t.separator != 0 {
		return r.readColumn(at, t)
	}
	at = r.pass(blank, r.skipLabel(at), len(r.text))
	if strings.HasPrefix(r.text[at:], "|") && r.roles['|'] == bar {
		return r.errorf(at, "the observations start with |, which separates sequences. Put commas between the observations of one sequence")
	}
	if done, err := r.readCode(at); done {
		return err
	}
	if rows, _, _ := strings.Cut(r.text[at:], "]"); strings.HasPrefix(rows, "[") && r.marks == "" && strings.Contains(rows, ";") {
		r.roles[';'] = bar // in MATLAB, each row is a sequence
		defer r.joinColumn()
	}
	return r.readSpan(at, len(r.text))
}

// skipTitles returns where the observations start, and the last line before that.
func (r *sequenceReader) skipTitles() (at int, header string) {
	const most = 10
	var lines []int
	count := 0
	for at := r.nextContent(0); at < len(r.text) && len(lines) <= most; at = r.nextContent(r.lineEnd(at)) {
		lines = append(lines, at)
	}
	if lines == nil {
		return len(r.text), ""
	}
	for i, at := range lines[:len(lines)-1] {
		line := r.text[at:r.lineEnd(at)]
		if word := strings.TrimFunc(line, isPadding); isObservationLabel(word) && !r.isSymbolic(word) || r.isPandasHeader(at) {
			count = i + 1
			break
		}
		if r.isTitle(line) && count == i {
			count++
		} else if slices.ContainsFunc(strings.FieldsFunc(shorten(line), isPadding), r.isSymbolic) {
			break
		}
	}
	for _, at := range lines[:count] {
		header = r.text[at:r.lineEnd(at)]
		r.skipTitle(at)
	}
	return lines[count], header
}

// isPandasHeader reports the line that pandas writes above its index and a column with no name.
func (r *sequenceReader) isPandasHeader(at int) bool {
	return strings.HasPrefix(r.text[at:], ",0\n0,") && !r.unquoted
}

// isTitle reports whether a line holds no observations, not even misspelled ones.
func (r *sequenceReader) isTitle(line string) bool {
	const longest = 200
	words := strings.FieldsFunc(line[:min(len(line), longest)], isPadding)
	if len(line) > longest || len(words) == 0 || strings.ContainsAny(line, "[{") || strings.Contains(line, "c(") || strings.HasSuffix(line, "(") {
		return false
	}
	if len(words) == 1 && r.meaning(words[0]).symbol == unknown {
		return strings.HasSuffix(words[0], ":") || strings.HasPrefix(words[0], "sep=")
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
	line, _, _ := strings.Cut(r.text[at:min(len(r.text), at+r.longestQuoted+100)], "\n")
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
