package modelfile

import (
	"cmp"
	"io"
	"strconv"
	"strings"
	"unicode"

	"trellis/hmm"
)

// heading reads the start of a line such as "N= 3" or "pi:". The key is in lower case.
func heading(line string) (key, rest string, ok bool) {
	line = strings.TrimLeftFunc(line, isPadding)
	for offset, r := range line {
		switch plain := narrow(r); {
		case plain == '=' || plain == ':':
			return fold(line[:offset]), line[offset+len(string(r)):], offset > 0
		case offset > 24 || !unicode.IsLetter(r) && (offset == 0 || !unicode.IsDigit(r) && r != '_' && !unicode.IsSpace(r)):
			return "", "", false
		}
	}
	return "", "", false
}

// isPadding reports what may stand around the values of a UMDHMM file, which a spreadsheet may have saved.
func isPadding(r rune) bool {
	r = narrow(r)
	return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"'
}

// isUMDHMM looks for a matrix heading that no nested brackets follow, as they would in Python or JSON.
func isUMDHMM(text string) bool {
	sized, end := false, 0
	for line := range strings.Lines(text) {
		end += len(line)
		if strings.Contains(line, "{") && !strings.HasPrefix(line, "#") {
			return false
		}
		switch key, rest, _ := heading(line); key {
		case "m", "n":
			sized = true
		case "a", "b", "pi":
			if !strings.ContainsAny(rest, "[({") && (sized || strings.TrimFunc(rest, isPadding) == "") || key != "pi" && isMATLAB(text[end-len(rest):]) {
				return true
			}
		}
	}
	return sized && !strings.ContainsAny(text, "[({")
}

// isMATLAB reports whether text starts with numbers in one pair of square brackets.
func isMATLAB(text string) bool {
	inside, ok := strings.CutPrefix(strings.TrimSpace(text), "[")
	inside = strings.TrimSpace(inside)
	return ok && inside != "" && (isDigit(inside[0]) || inside[0] == '.')
}

// section is a heading of a UMDHMM file with the text up to the next one.
type section struct{ at, start, end int }

// readUMDHMM also reads its headings without M= and N=, and as MATLAB's assignments.
func readUMDHMM(file *source, limits Limits) (Document, error) {
	sections, err := findSections(file)
	if err != nil {
		return Document{}, err
	}
	symbols, symbolsErr := readSize(file, sections, "M=", "B:", "symbols", limits.Symbols)
	states, statesErr := readSize(file, sections, "N=", "A:", "states", limits.States)
	if err := cmp.Or(symbolsErr, statesErr); err != nil {
		return Document{}, err
	}
	transition, transitionErr := readSection(file, sections, "A:", transitionPart, states, states)
	emission, emissionErr := readSection(file, sections, "B:", emissionPart, states, symbols)
	initial, initialErr := readSection(file, sections, "pi:", initialPart, 1, states)
	if err := cmp.Or(transitionErr, emissionErr, initialErr); err != nil {
		return Document{}, err
	}
	return Document{Model: &hmm.Model{
		States: numberNames(states, 1), Symbols: numberNames(symbols, 1),
		Initial: initial[0], Transition: transition, Emission: emission,
	}}, nil
}

var umdhmmHeadings = map[string]string{"m": "M=", "n": "N=", "a": "A:", "b": "B:", "pi": "pi:", "π": "pi:"}

func findSections(file *source) (map[string]*section, error) {
	sections := map[string]*section{}
	current := &section{}
	for at, end := 0, 0; at < len(file.text); at = end + 1 {
		end = file.lineEnd(at)
		key, rest, isHeading := heading(file.text[at:end])
		if matrix, _, isIndexed := strings.Cut(file.text[at:end], "("); isIndexed && sections[umdhmmHeadings[fold(shorten(matrix))]] != nil {
			return nil, file.errorf(at, "%v", computedError(file.text[at:end]))
		}
		if !isHeading {
			current.end = end
			continue
		}
		current = &section{at, end - len(rest), end}
		switch name, ok := umdhmmHeadings[key]; {
		case !ok:
			file.notef(at, "skipped the unknown section %s", cite(strings.TrimFunc(file.text[at:current.start], isPadding)))
		case sections[name] != nil:
			return nil, file.errorf(at, "%s is given twice, here and on line %d", name, file.line(sections[name].at))
		default:
			sections[name] = current
		}
	}
	return sections, nil
}

// eachLine visits the values on each line of a section that has any. In MATLAB, a semicolon ends a line too.
func (s *section) eachLine(file *source, visit func(at int, values []string) error) error {
	at, text, rowEnd := s.start, file.text[s.start:s.end], "\n"
	if isMATLAB(text) {
		text, rowEnd = strings.Replace(strings.Replace(text, "[", " ", 1), "]", " ", 1), ";"
		text = strings.ReplaceAll(text, "...\n", "    ") // as long, so that offsets hold
	} else {
		text = decimalPoints(text)
	}
	for line := range strings.Lines(text) {
		for _, row := range strings.Split(withoutComments(line), rowEnd) {
			if values := strings.FieldsFunc(row, isPadding); len(values) > 0 {
				if err := visit(at, values); err != nil {
					return err
				}
			}
		}
		at += len(line)
	}
	return nil
}

// readSize reads M= or N=. Without it, the size is the length of a matrix's first line.
func readSize(file *source, sections map[string]*section, name, matrix, things string, limit int) (size int, err error) {
	s := cmp.Or(sections[name], sections[matrix])
	if s == nil {
		return 0, file.errorf(nowhere, "the section %s is missing", matrix)
	}
	if sections[name] == nil {
		_ = s.eachLine(file, func(_ int, values []string) error {
			size = len(values)
			return io.EOF
		})
	} else {
		size, _ = readWhole(strings.TrimFunc(withoutComments(file.text[s.start:s.end]), isPadding))
		if size < 1 {
			return 0, file.errorf(s.at, "%s must be followed by the number of %s, not by %s", name, things, cite(strings.TrimSpace(file.text[s.start:s.end])))
		}
	}
	return max(size, 1), file.checkLimit(s.at, size, limit, things) // an empty matrix is refused for its lack of rows
}

// readSection reads a matrix. A row may be wrapped and a line may hold whole
// rows, but a row may not end inside a line that started in another row: that
// is how a short row would shift the numbers after it.
func readSection(file *source, sections map[string]*section, name string, p part, rows, columns int) ([][]float64, error) {
	s := sections[name]
	if s == nil {
		return nil, file.errorf(nowhere, "the section %s is missing, which holds the %s probabilities", name, p)
	}
	var matrix [][]float64
	var row []float64
	rowAt, firstLine := s.at, 0
	wrongRow := func() error {
		what := name
		if rows > 1 {
			what = "row " + strconv.Itoa(len(matrix)+1) + " of " + name
		}
		return file.errorf(rowAt, "%s (%s) has %s, but needs %d", strings.TrimSuffix(what, ":"), p, counted(firstLine, "number"), columns)
	}
	err := s.eachLine(file, func(at int, values []string) error {
		if len(row) == 0 {
			rowAt, firstLine = at, len(values)
		}
		holdsAll := len(row) == 0 && len(values) == rows*columns
		for _, text := range values {
			entry, err := ReadEntry(text)
			if err != nil {
				return file.errorf(at, "in section %s %v", name, err)
			}
			row = append(row, entry)
		}
		if len(row) > columns && !holdsAll {
			return wrongRow()
		}
		for ; len(row) >= columns; row = row[columns:] {
			matrix = append(matrix, row[:columns:columns])
		}
		if len(matrix) > rows {
			return file.errorf(at, "%s has more than the %s that it needs", strings.TrimSuffix(name, ":"), counted(rows, "row"))
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(row) > 0:
		return nil, wrongRow()
	case len(matrix) < rows:
		return nil, file.errorf(s.at, "%s (%s) has %s, but needs %d", strings.TrimSuffix(name, ":"), p, counted(len(matrix), "row"), rows)
	}
	return matrix, nil
}
