package modelfile

import (
	"slices"
	"strings"

	"trellis/hmm/modelfile/numeral"
)

// findHeader returns the offset of the header or else of the first row, and the headings if there are any.
// Of the lines above the first observation, the header is the one with the most signs of being it.
func (t *table) findHeader() (start int, headings []string) {
	start = t.nextContent(0)
	mostSigns := -1
	for at, count := start, 0; count < mostTitles && t.nextRow(at) < len(t.Text); at, count = t.nextRow(at), count+1 {
		cells, below := numberedIfDates(t.cells(at)), t.cells(t.nextRow(at))
		signs := t.headerSigns(cells, below)
		isNarrow := filled(cells) < 2 && filled(below) > 1
		isUnlike := isNarrow || len(cells) < len(below)-1 || t.separator == ' ' && len(cells) != len(below)
		switch {
		case signs > mostSigns && t.fitsAbove(cells, below):
			start, headings, mostSigns = at, cells, signs
		case signs >= 0 || isNarrow && !t.holdsObservations(cells) || isUnlike && t.isTitle(t.LineAt(at)):
			if start == at {
				start = t.nextRow(at)
			}
		case t.holdsObservations(cells):
			return start, headings
		}
	}
	return start, headings
}

// fitsAbove reports whether there is a heading for each column, except perhaps that of the row numbers.
func (t *table) fitsAbove(cells, below []string) bool {
	_, isNumbered := numeral.Whole(cellAt(below, 0))
	switch {
	case len(cells) == len(below)-1:
		return isNumbered && (len(cells) > 1 && (t.separator != ' ' || t.kind != nil) || isObservationLabel(cells[0]))
	case filled(cells) < 2:
		return cellAt(cells, 0) == "" && filled(below) == 2 || t.separator == '|' && len(below) == 1
	}
	return len(cells) == len(below) || len(cells) > len(below) && t.separator != ' '
}

func (t *table) holdsObservations(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return t.countIn(cell) > 0 || t.resemblesSymbol(cell) })
}

// headerSigns counts the usual headings among some cells, and the words that stand above numbers.
// It returns -1 for cells that are no headings.
func (t *table) headerSigns(cells, below []string) (signs int) {
	if t.numbersTheColumns(cells, below) {
		return 2 * len(cells)
	}
	if allAre(cells, t.Has) {
		return -1
	}
	isLikeRow := false
	for i, cell := range cells {
		switch under := cellAt(below, i); {
		case cell == "":
		case startsWithDigit(cell) || t.MostWords > 1 && t.Has(cell):
			return -1
		case isKnownHeading(cell) && !t.Has(cell) && cell != under:
			signs += 2 // which a row of units below cannot outweigh
		case startsWithDigit(under) && (t.singleLetters || !t.resemblesSymbol(cell)):
			signs++
		case !t.singleLetters && !isKnownHeading(cell) && t.holdsObservations(cells[i:i+1]):
			return -1
		default: // a heading such as "y" or "cat" may be spelled with the symbols
			isLikeRow = isLikeRow || cell == under || t.isState(cell) || t.countIn(cell) > 0
		}
	}
	if isLikeRow && signs == 0 {
		return -1
	}
	return signs
}

func startsWithDigit(cell string) bool { return strings.IndexAny(cell, "0123456789") == 0 }

// numbersTheColumns reports a header of times, such as "id,1,2,3".
func (t *table) numbersTheColumns(cells, below []string) bool {
	label, numbers := "", cells
	switch last := len(cells) - 1; {
	case last < 1 || len(below) == 0:
		return false
	case !startsWithDigit(cells[0]):
		label, numbers = cells[0], cells[1:]
	case !startsWithDigit(cells[last]):
		label, numbers = cells[last], cells[:last]
	}
	isIndexed := cells[0] == "" && below[0] != "" // as pandas writes
	isLabelled := (isIDHeading(label) || isKnownHeading(label) && !isObservationLabel(label)) && !t.Has(label) && !slices.Contains(below, label)
	isAboveNames := !t.Has(label) && t.countIn(cellAt(below, 1)) > 0 && !startsWithDigit(below[1])
	areYears := t.kind != nil && label != "" && len(numbers[0]) == len("1900") && !startsWithDigit(below[0])
	return areConsecutive(numbers) && (isIndexed || len(numbers) > 1 && (isLabelled || isAboveNames || areYears))
}
