package modelfile

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// loose stands for any mix of spaces and commas, with a semicolon to end a row.
const loose = ' '

// readTable reads rows of text. It takes the first separator that leaves only
// numbers in the cells, and failing that the first that the text uses.
func readTable(text string, names *nameIndex) (fallback Grid, fallbackErr error) {
	text, exponent := cutScale(decimalPoints(strings.Map(tablePunctuation, text)))
	tried := false
	for _, separator := range []rune{'\t', '|', ';', ',', loose} {
		if separator != loose && !strings.ContainsRune(text, separator) {
			continue
		}
		g, err := labelled(tableRows(text, separator, names), names)
		if err == nil && g.isClean() {
			return g.rewritten(func(cell string) string { return cell + exponent }), nil
		}
		if !tried || errors.Is(fallbackErr, errNoNumbers) {
			fallback, fallbackErr, tried = g, err, true
		}
	}
	return fallback, fallbackErr
}

// tablePunctuation makes full-width separators plain, and the pieces of a PDF's tall brackets blank.
func tablePunctuation(r rune) rune {
	switch {
	case r == '，' || r == '；' || r == '｜':
		return narrow(r)
	case '⎛' <= r && r <= '⎭' || '\uF8EB' <= r && r <= '\uF8FB' || r == '\u200B':
		return ' '
	}
	return r
}

func (g Grid) isClean() bool {
	for _, label := range g.RowLabels {
		if slices.ContainsFunc(strings.FieldsFunc(label, isPadding), isFractional) {
			return false
		}
	}
	return !slices.ContainsFunc(g.Cells, func(row []string) bool { return slices.ContainsFunc(row, isWord) })
}

// cutScale takes off the common factor that MATLAB prints above small numbers: "1.0e-03 *".
func cutScale(text string) (rest, exponent string) {
	for line := range strings.Lines(text) {
		factor, isFactor := strings.CutSuffix(strings.TrimSpace(line), " *")
		if exponent, ok := strings.CutPrefix(factor, "1.0"); ok && isFactor && strings.HasPrefix(exponent, "e") {
			return strings.Replace(text, line, "\n", 1), exponent
		}
	}
	return text, ""
}

func tableRows(text string, separator rune, names *nameIndex) (rows [][]string) {
	if separator == loose {
		text = strings.ReplaceAll(strings.ReplaceAll(text, ";", "\n"), " = ", "=")
	}
	for line := range strings.Lines(text) {
		isRule := strings.Contains(line, "--") && strings.Trim(line, "-=+:| \t\n") == ""
		content := strings.TrimSpace(line)
		if content == "" || isRule || strings.HasPrefix(content, "# ") || strings.HasSuffix(content, "=") || strings.HasSuffix(content, ":") {
			continue
		}
		if separator == loose {
			rows = append(rows, looseCells(line, names))
		} else {
			rows = append(rows, mapped(splitCells(line, separator), withoutMarkup))
		}
	}
	return rows
}

// splitCells splits a line of CSV or the like, and takes the quotes off its cells.
func splitCells(line string, separator rune) (cells []string) {
	start, inQuotes := 0, false
	for offset, r := range line + string(separator) {
		if r == '"' {
			inQuotes = !inQuotes
		} else if offset == len(line) || r == separator && !inQuotes {
			cell := strings.TrimSpace(line[start:offset])
			if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
				cell = strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
			}
			cells, start = append(cells, cell), offset+1
		}
	}
	return cells
}

// withoutMarkup takes Markdown's bold, code and math marks off a cell.
func withoutMarkup(cell string) string {
	for _, mark := range []string{"**", "`", "$"} {
		if len(cell) > 2*len(mark) && strings.HasPrefix(cell, mark) && strings.HasSuffix(cell, mark) {
			if cell = cell[len(mark) : len(cell)-len(mark)]; mark == "$" {
				cell = latexCell(cell)
			}
		}
	}
	return cell
}

// looseCells splits a line at white space and commas, but keeps together a name,
// the words of a row's label, and a number such as 2.5 × 10^-3 or 25 %.
func looseCells(line string, names *nameIndex) (cells []string) {
	if isRIndex(line) {
		return rPrintedCells(line)
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '"' })
	for len(words) > 0 {
		count := cellLength(words, names)
		cells, words = append(cells, strings.Join(words[:count], " ")), words[count:]
	}
	if label := slices.IndexFunc(cells, isNumber); label > 1 && slices.ContainsFunc(cells, isFractional) {
		cells = append([]string{strings.Join(cells[:label], " ")}, cells[label:]...)
	}
	return cells
}

// cellLength returns how many of the words belong to the first cell.
func cellLength(words []string, names *nameIndex) int {
	if len(words) > 1 && strings.ContainsAny(words[1], "×x*·/%") && !isNumber(words[1]) {
		for count := min(len(words), 3); count > 1; count-- {
			if isNumber(strings.Join(words[:count], " ")) {
				return count
			}
		}
	}
	for count := min(len(words), maxWords, names.mostWords); count > 1 && !isFractional(words[0]); count-- {
		if names.find(strings.Join(words[:count], " ")) != unknown {
			return count
		}
	}
	return 1
}

// isRIndex reports whether a line starts with one of the indices that R prints: [1], [1,] or [,1].
func isRIndex(line string) bool {
	index, rest, _ := strings.Cut(strings.TrimSpace(line), "]")
	index, ok := strings.CutPrefix(index, "[")
	number := strings.Trim(index, ",")
	return ok && number != "" && strings.Trim(number, digits) == "" && (number != index || strings.HasPrefix(rest, " "))
}

func rPrintedCells(line string) []string {
	return slices.DeleteFunc(strings.Fields(line), func(word string) bool { return isRIndex(word + " x") })
}

// decimalPoints turns the commas of 0,25 into points. It leaves a text such as
// "0,1\n1,0" alone, which is more likely to be CSV.
func decimalPoints(text string) string {
	if !strings.Contains(text, ",") {
		return text
	}
	changed, isSure := []byte(text), false
	start, onLine := 0, 0
	for offset, r := range text + "\n" {
		if r == ',' || r == '，' || !isPadding(r) && r != '|' {
			continue
		}
		whole, fraction, _ := strings.Cut(strings.TrimRight(text[start:offset], ","), ",")
		if whole != "" && strings.Trim(whole, "-−"+digits) == "" && fraction != "" && isDigit(fraction[0]) && strings.Trim(fraction, "eE+-%"+digits) == "" {
			changed[start+len(whole)] = '.'
			onLine++
			isSure = isSure || onLine > 1 || fraction != "0" && fraction != "1"
		}
		if start = offset + len(string(r)); r == '\n' {
			onLine = 0
		}
	}
	if !isSure {
		return text
	}
	return string(changed)
}
