package modelfile

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzReadModel checks that whatever is accepted has the right shape, and survives being saved.
func FuzzReadModel(f *testing.F) {
	for _, c := range loadCases(f, "models.txtar") {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		isModel := IsModel(text)
		d, err := ReadModel("", text, PageLimits)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		d.Notes = nil
		again, err := ReadModel("", JSON(d), PageLimits)
		if err != nil || !reflect.DeepEqual(again, d) || !isModel {
			t.Fatalf("%s\nopens as %+v, %v; IsModel = %v", JSON(d), again, err, isModel)
		}
	})
}

func FuzzReadObservations(f *testing.F) {
	for _, c := range loadCases(f, "observations.txtar") {
		f.Add(c.input, strings.Join(c.names["symbols"], "/"))
	}
	f.Fuzz(func(t *testing.T, text, names string) {
		symbols := slices.Compact(slices.Sorted(strings.SplitSeq(names, "/")))
		if !utf8.ValidString(names) || slices.ContainsFunc(symbols, func(name string) bool { return strings.TrimSpace(name) == "" }) {
			return
		}
		sequences, _, err := ReadObservations("", text, symbols, PageLimits)
		if err != nil {
			return
		}
		written := FormatObservations(sequences, symbols)
		if again, _, err := ReadObservations("", written, symbols, PageLimits); err != nil || !reflect.DeepEqual(again, sequences) {
			t.Fatalf("%s\nreads as %v, %v, want %v", written, again, err, sequences)
		}
	})
}

// FuzzReadGrid covers ReadMatrix and ReadEntry too.
func FuzzReadGrid(f *testing.F) {
	for _, c := range append(loadCases(f, "matrices.txtar"), loadCases(f, "grids.txtar")...) {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := ReadGrid(text); err == nil {
			if g.checkRectangle() != nil || g.RowLabels != nil && len(g.RowLabels) != len(g.Cells) || g.ColumnLabels != nil && len(g.ColumnLabels) != len(g.Cells[0]) {
				t.Fatalf("%q is not a labelled rectangle", g)
			}
		}
		names := []string{"Hot", "Cold"}
		if matrix, err := ReadMatrix(text, names, names); err == nil {
			entries := slices.Concat(matrix...)
			if len(entries) != 4 || slices.ContainsFunc(entries, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				t.Fatalf("%v is not a 2 by 2 matrix of numbers", matrix)
			}
		}
	})
}
