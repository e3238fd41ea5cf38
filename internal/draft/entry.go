package draft

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"trellis/hmm"
	"trellis/hmm/modelfile/numeral"
	"trellis/internal/digits"
	"trellis/internal/words"
)

// Value reads an entry.
func (d *Draft) Value(at Place) (float64, error) {
	text := d.Entries[at.Matrix][at.Row][at.Column]
	value, err := numeral.Float(text)
	switch {
	case err != nil:
		return 0, err
	case !d.HoldsProbabilities(at.Matrix):
		return value, d.kind().Check(at.Column, value)
	case value < 0 || value > 1:
		return 0, words.Error("{1} is not between 0 and 1", strings.TrimSpace(text))
	}
	return value, nil
}

// OnlyRow returns as much of the draft as it takes to read and to describe the entries of one row.
func (d *Draft) OnlyRow(matrix Matrix, row int) *Draft {
	only := &Draft{Names: d.Names, Kind: d.Kind, HasEnd: d.HasEnd, Excerpt: d.Excerpt}
	only.Entries[matrix] = append(make([][]string, row, row+1), d.Entries[matrix][row])
	return only
}

// Describe names an entry, as in "transition from Sunny to Rainy".
func (d *Draft) Describe(at Place) string {
	state, names := d.Names[States][at.Row], d.Names[at.Matrix.Across()]
	switch {
	case at.Matrix == Initial:
		return words.Say("start in {1}", names[at.Column]).String()
	case at.Matrix == Transition && at.Column == len(names):
		return words.Say("transition from {1} to end", state).String()
	case at.Matrix == Transition:
		return words.Say("transition from {1} to {2}", state, names[at.Column]).String()
	case d.Kind != "":
		return words.Say("{1} of {2}", d.Headings(Emission)[at.Column], state).String()
	}
	return words.Say("emission of {1} by {2}", names[at.Column], state).String()
}

type entryError struct {
	error
	at Place
}

// Locate returns the entry that an error from Document is about, or the first of its row.
func (d *Draft) Locate(err error) (at Place, found bool) {
	if entry, ok := errors.AsType[*entryError](err); ok {
		return entry.at, true
	}
	sum, ok := errors.AsType[*hmm.SumError](err)
	if !ok {
		return Place{}, false
	}
	matrix := slices.IndexFunc(Matrices[:], func(m Matrix) bool { return m.String() == sum.Matrix })
	return Place{Matrix: Matrix(matrix), Row: max(slices.Index(trimmed(d.Names[States]), sum.Row), 0)}, true
}

// How far, relatively, a spelling may be from its number.
const (
	exactly      = 0
	butForNoise  = 1e-14 // what a sum and a division leave behind
	shortDecimal = len("0.12345")
)

// spell writes a number as a short decimal, or else as a small fraction if it is one.
func spell(value, tolerance float64) string {
	if rounded := math.Round(value*1e5) / 1e5; math.Abs(rounded-value) <= tolerance*value {
		value = rounded
	}
	decimal := strconv.FormatFloat(value, 'g', -1, 64)
	if len(decimal) <= shortDecimal || value < 0 || value > 1 {
		return decimal
	}
	if fraction, ok := digits.Fraction(value, tolerance, 999); ok {
		return fraction
	}
	return decimal
}

func spelled(row []float64) []string {
	entries := make([]string, len(row))
	for column, value := range row {
		entries[column] = spell(value, exactly)
	}
	return entries
}

func evenRow(length int) []string {
	return slices.Repeat([]string{spell(1/float64(length), exactly)}, length)
}
