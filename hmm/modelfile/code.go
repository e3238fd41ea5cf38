package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// findCode finds a matrix written as code, past any titles and the `A =` before it.
func findCode(file *source) (start int, ok bool) {
	for at, end := 0, 0; at < len(file.text); at = end + 1 {
		end = file.lineEnd(at)
		line := file.text[at:end]
		bracket := strings.IndexAny(line, "[({")
		if bracket < 0 || isRIndex(line) || strings.Contains(line[:bracket], "#") {
			if slices.ContainsFunc(strings.FieldsFunc(line, isPadding), isFractional) && !strings.Contains(line, "#") {
				return 0, false
			}
			continue
		}
		function := strings.TrimSpace(line[strings.LastIndexAny(line[:bracket], "=:-")+1 : bracket])
		inside := strings.TrimLeft(file.text[at+bracket+1:], " \t\n")
		nests := strings.IndexAny(inside[:min(1, len(inside))], "[({#%") == 0 || strings.HasPrefix(inside, "c(") || strings.HasPrefix(inside, "matrix(")
		switch first, _, _ := strings.Cut(strings.Map(asSpace, inside[:min(40, len(inside))]), " "); {
		case function == "" && (nests || line[bracket] == '{' || isNumber(first)):
			return at + bracket, true
		case line[bracket] == '(' && function != "" && (nests || slices.Contains(rFunctions, function)):
			return at + strings.LastIndex(line[:bracket], function), true
		}
	}
	return 0, false
}

func asSpace(r rune) rune {
	if usualRole(r) != letter {
		return ' '
	}
	return r
}

var rFunctions = []string{"c", "matrix", "rbind", "cbind"}

func computedError(code string) error {
	return fmt.Errorf("%s is part of a computation, which is not run. Paste the numbers themselves", cite(code))
}

func readCode(file *source, start int) (g Grid, err error) {
	rest := file.text[start:]
	inside, after, isFlat := cutFlat(rest)
	if isFlat {
		g.Cells = flatRows(inside)
	} else {
		if after != "" { // each row has brackets of its own, and none stand around them all
			file, start = &source{text: "[" + rest + "\n]"}, 0
		}
		s := &scanner{source: file, at: start}
		value := s.value()
		if s.failure != "" {
			return Grid{}, errors.New(s.failure)
		}
		if g, err = file.grid(value); err != nil {
			return Grid{}, err
		}
		after = file.text[s.at:]
	}
	if err := g.checkRectangle(); err != nil {
		return Grid{}, err
	}
	g = g.rewritten(respelled)
	switch after = strings.Trim(withoutComments(after), ";,. \t\n"); after {
	case "":
		return g, nil
	case "'", "T":
		return g.transposed(), nil
	}
	return Grid{}, computedError(after)
}

// cutFlat cuts off a matrix with one pair of brackets around it, as in MATLAB.
// If more brackets follow such a pair, it is not flat, and after is not empty.
func cutFlat(code string) (inside, after string, ok bool) {
	if code[0] != '[' && code[0] != '(' {
		return "", "", false
	}
	code = withoutComments(code)
	end := 1 + strings.IndexAny(code[1:], "[]()")
	if end == 0 || code[end] == '[' || code[end] == '(' {
		return "", "", false
	}
	return code[1:end], code[end+1:], !strings.HasPrefix(strings.TrimLeft(code[end+1:], ",; \t\n"), code[:1])
}

// flatRows splits at semicolons and line breaks, except where a line is marked as going on.
func flatRows(inside string) (rows [][]string) {
	if !strings.Contains(inside, ";") {
		inside = strings.ReplaceAll(inside, ",\n", ", ")
	}
	inside = strings.ReplaceAll(strings.ReplaceAll(inside, "...\n", " "), ";", "\n")
	for line := range strings.Lines(inside) {
		rows = append(rows, looseCells(line, &nameIndex{}))
	}
	return withoutMargins(rows)
}

// withoutComments drops the comments of Python, R and MATLAB, but not the sign of 25%.
func withoutComments(code string) string {
	var b strings.Builder
	for line := range strings.Lines(code) {
		line, _, _ = strings.Cut(line, "#")
		if before, comment, _ := strings.Cut(line, "%"); strings.ContainsFunc(comment, isASCIILetter) {
			line = before
		}
		b.WriteString(strings.TrimSpace(line) + "\n")
	}
	return b.String()
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// grid reads nested lists or dictionaries, or one of R's ways to build a matrix.
func (s *source) grid(value literal) (Grid, error) {
	if value.kind == call {
		switch value.text {
		case "matrix":
			return s.rMatrix(value)
		case "rbind":
			return s.stack(value)
		case "cbind":
			return turned(s.stack(value))
		case "t":
			return turned(s.grid(s.firstItem(value)))
		}
	} else if !s.firstItem(value).isScalar() {
		return s.stack(value)
	}
	labels, cells, err := s.vector(value)
	return Grid{ColumnLabels: labels, Cells: [][]string{cells}}, err
}

func turned(g Grid, err error) (Grid, error) {
	if err = cmp.Or(err, g.checkRectangle()); err != nil {
		return Grid{}, err
	}
	return g.transposed(), nil
}

// stack reads a row from each item. Rows with keys are put in the order of the first.
func (s *source) stack(rows literal) (g Grid, err error) {
	var columns *nameIndex
	for key, row := range s.items(rows) {
		labels, cells, err := s.vector(row)
		if err != nil {
			return Grid{}, err
		}
		if g.Cells == nil {
			g.ColumnLabels, columns = labels, newNameIndex(labels)
		}
		ordered := slices.Clone(cells)
		if !slices.Equal(labels, g.ColumnLabels) {
			order, ok := columns.permutation(labels)
			if !ok {
				return Grid{}, fmt.Errorf("row %d does not have the same keys as row 1", len(g.Cells)+1)
			}
			for i, column := range order {
				ordered[column] = cells[i]
			}
		}
		if g.Cells = append(g.Cells, ordered); key.kind != absent {
			g.RowLabels = append(g.RowLabels, key.text)
		}
	}
	if g.RowLabels != nil && len(g.RowLabels) != len(g.Cells) {
		return Grid{}, errors.New("only some of the rows have names")
	}
	return g, nil
}

// vector reads a list, a dictionary, or R's c(…) and rep(x, times).
func (s *source) vector(value literal) (labels, cells []string, err error) {
	switch {
	case value.isScalar():
		return nil, []string{value.text}, nil
	case value.kind == call && value.text == "rep":
		arguments := s.arguments(value, "x", "times")
		times, _ := readWhole(arguments["times"].text)
		if len(arguments) == 2 && arguments["x"].isScalar() && times > 0 && times <= 100 {
			return nil, slices.Repeat([]string{arguments["x"].text}, times), nil
		}
		fallthrough
	case value.kind == call && value.text != "c":
		return nil, nil, computedError(value.text + "(…)")
	}
	for key, item := range s.items(value) {
		if item.kind == list || item.kind == dictionary {
			return nil, nil, errors.New("the brackets are nested more deeply than rows and columns")
		}
		_, more, err := s.vector(item)
		if err != nil {
			return nil, nil, err
		}
		if cells = append(cells, more...); key.kind != absent {
			labels = append(labels, key.text)
		}
	}
	if labels != nil && len(labels) != len(cells) {
		return nil, nil, errors.New("only some of the numbers have names")
	}
	return labels, cells, nil
}

// arguments matches the arguments of a call to its parameters as R does: by name, then by position.
func (s *source) arguments(of literal, parameters ...string) map[string]literal {
	arguments := map[string]literal{}
	var positional []literal
	for key, value := range s.items(of) {
		name := key.text
		if i := slices.IndexFunc(parameters, func(p string) bool { return strings.HasPrefix(p, name) }); name == "" {
			positional = append(positional, value)
		} else if i >= 0 {
			arguments[parameters[i]] = value
		} else {
			arguments[name] = value
		}
	}
	for _, name := range parameters {
		if _, given := arguments[name]; !given && len(positional) > 0 {
			arguments[name], positional = positional[0], positional[1:]
		}
	}
	return arguments
}

// rMatrix reads matrix(c(…), …), which R fills by column unless byrow is set.
func (s *source) rMatrix(value literal) (g Grid, err error) {
	arguments := s.arguments(value, "data", "nrow", "ncol", "byrow", "dimnames")
	if arguments["data"].kind == absent {
		return Grid{}, errNoNumbers
	}
	_, cells, err := s.vector(arguments["data"])
	if err != nil {
		return Grid{}, err
	}
	rows, _ := readWhole(arguments["nrow"].text)
	columns, _ := readWhole(arguments["ncol"].text)
	if rows > 0 && arguments["ncol"].kind == absent {
		columns = len(cells) / rows
	} else if columns > 0 && arguments["nrow"].kind == absent {
		rows = len(cells) / columns
	}
	if rows < 1 || columns < 1 || len(cells)%rows != 0 || len(cells)/rows != columns {
		return Grid{}, fmt.Errorf("matrix(…) has %s, and needs a number for nrow or ncol that fits them", counted(len(cells), "number"))
	}
	switch byRow := arguments["byrow"].text; byRow {
	case "TRUE", "T", "1":
		g.Cells = slices.Collect(slices.Chunk(cells, columns))
	case "FALSE", "F", "0", "":
		g = Grid{Cells: slices.Collect(slices.Chunk(cells, rows))}.transposed()
	default:
		return Grid{}, computedError("byrow = " + byRow)
	}
	if names := arguments["dimnames"]; names.kind == call {
		var both [][]string
		for _, labels := range s.items(names) {
			_, texts, _ := s.vector(labels)
			both = append(both, texts)
		}
		if len(both) == 2 && len(both[0]) == rows {
			g.RowLabels = both[0]
		}
		if len(both) == 2 && len(both[1]) == columns {
			g.ColumnLabels = both[1]
		}
	}
	return g, nil
}
