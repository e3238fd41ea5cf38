// Package draft holds a model while it is being edited: its entries as they
// were typed, what can be done to it, and undo.
//
// A Draft never changes. An edit returns another one that shares the rows it
// did not touch, so remembering a large model's past costs little.
package draft

import (
	"slices"
	"strings"

	"trellis/hmm"
	"trellis/hmm/modelfile"
	"trellis/internal/words"
)

// A Matrix is one of a model's three tables.
type Matrix int

// The matrices. Initial has one row.
const (
	Initial Matrix = iota
	Transition
	Emission
)

// Matrices lists the tables in the order that they are filled in.
var Matrices = [...]Matrix{Initial, Transition, Emission}

func (m Matrix) String() string { return [...]string{"initial", "transition", "emission"}[m] }

// An Axis is a list of names.
type Axis int

// The axes.
const (
	States Axis = iota
	Symbols
)

func (a Axis) String() string { return [...]string{"state", "symbol"}[a] }

// Across returns the axis that names the matrix's columns.
func (m Matrix) Across() Axis {
	if m == Emission {
		return Symbols
	}
	return States
}

// A Place is where an entry stands.
type Place struct {
	Matrix      Matrix
	Row, Column int
}

// A Draft is a model that may not be right yet. Only its shapes always agree. It can be stored as JSON.
type Draft struct {
	Title   string
	Names   [2][]string   // by Axis; there are no symbols where observations are numbers
	Entries [3][][]string // by Matrix, row and column
	Kind    string        // the name of one of hmm.Kinds, whose parameters are then the columns of Emission
	HasEnd  bool          // end is then one more column of Transition

	// These are as in [hmm.Model].
	StartsEarly, Excerpt bool
	Groups               []hmm.Group

	Observed

	// These are as in [modelfile.Document].
	Aliases  map[string]string
	IsPython bool
}

// Of returns a document as a draft that gives back the same numbers, to the last bit.
func Of(document modelfile.Document) *Draft {
	model := document.Model
	d := &Draft{
		Title: document.Title, Names: [2][]string{model.States, model.Symbols}, HasEnd: model.End != nil,
		StartsEarly: model.StartsEarly, Excerpt: model.Excerpt, Groups: model.Groups,
		Observed: Observed{document.Sequences, document.Paths}, Aliases: document.Aliases, IsPython: document.IsPython,
	}
	if model.Kind != nil {
		d.Kind = model.Kind.String()
	}
	for matrix, rows := range [...][][]float64{{model.Initial}, model.Transition, model.Emission} {
		for state, row := range rows {
			if Matrix(matrix) == Transition && d.HasEnd {
				row = append(slices.Clip(row), model.End[state])
			}
			d.Entries[matrix] = append(d.Entries[matrix], spelled(row))
		}
	}
	return d
}

// Blank returns a small model to start from, in which everything is equally likely.
func Blank() *Draft {
	even := evenRow(2)
	return &Draft{
		Names:   [2][]string{{"S1", "S2"}, {"a", "b"}},
		Entries: [3][][]string{{even}, {even, even}, {even, even}},
	}
}

// Columns returns the names of a matrix's columns.
func (d *Draft) Columns(matrix Matrix) []string {
	names := d.Names[matrix.Across()]
	switch {
	case matrix == Transition && d.HasEnd:
		return append(slices.Clip(names), "end")
	case !d.HoldsProbabilities(matrix):
		return d.kind().Parameters()
	}
	return names
}

// Headings is Columns for people to read.
func (d *Draft) Headings(matrix Matrix) []string {
	headings := slices.Clone(d.Columns(matrix))
	for i := len(d.Names[matrix.Across()]); i < len(headings); i++ {
		headings[i] = ownHeadings[headings[i]].String()
	}
	return headings
}

var ownHeadings = map[string]words.Phrase{"end": "end", "mean": "mean", "variance": "variance", "rate": "rate"}

// Size counts the numbers that a change makes the page read and compute again.
func (d *Draft) Size() int {
	states := len(d.Names[States])
	return states * (states + len(d.Names[Symbols]) + d.Count())
}

// sameNumbers reports whether two drafts differ at most in their names, groups and observations.
func sameNumbers(d, other *Draft) bool {
	return d.Kind == other.Kind && d.StartsEarly == other.StartsEarly && d.Excerpt == other.Excerpt &&
		slices.EqualFunc(d.Entries[:], other.Entries[:], sameRows)
}

func sameModel(d, other *Draft) bool {
	sameGroup := func(a, b hmm.Group) bool { return a.Name == b.Name && slices.Equal(a.States, b.States) }
	return d.Title == other.Title && sameRows(d.Names[:], other.Names[:]) && slices.EqualFunc(d.Groups, other.Groups, sameGroup) && sameNumbers(d, other)
}

func sameRows[T comparable](a, b [][]T) bool { return slices.EqualFunc(a, b, slices.Equal) }

// WithEarlyStart returns the draft with π as a belief about the time before the first observation, or about that observation's own.
func (d Draft) WithEarlyStart(isEarly bool) *Draft {
	d.StartsEarly = isEarly
	return &d
}

// WithExcerpt returns the draft as part of a larger model, whose rows are used as written, or as a whole one.
func (d Draft) WithExcerpt(isExcerpt bool) *Draft {
	d.Excerpt = isExcerpt
	return &d
}

// WithTitle returns the draft under another title.
func (d Draft) WithTitle(title string) *Draft {
	d.Title = title
	return &d
}

// WithEntry returns the draft with one entry as it was typed.
func (d *Draft) WithEntry(at Place, text string) *Draft {
	return d.withRow(at.Matrix, at.Row, replaced(d.Entries[at.Matrix][at.Row], at.Column, text))
}

func (d Draft) withRow(matrix Matrix, row int, entries []string) *Draft {
	d.Entries[matrix] = replaced(d.Entries[matrix], row, entries)
	return &d
}

func replaced[T any](items []T, i int, item T) []T {
	items = slices.Clone(items)
	items[i] = item
	return items
}

// Document returns what the draft stands for, and the first thing wrong with
// it. A row with a wrong sum is an [*hmm.SumError], and leaves the document whole.
func (d *Draft) Document() (modelfile.Document, error) {
	var numbers [3][][]float64
	for _, matrix := range Matrices {
		for row, entries := range d.Entries[matrix] {
			values := make([]float64, len(entries))
			for column := range entries {
				at := Place{matrix, row, column}
				var err error
				if values[column], err = d.Value(at); err != nil {
					return modelfile.Document{}, &entryError{words.Error("{1}: {2}", d.Describe(at), err), at}
				}
			}
			numbers[matrix] = append(numbers[matrix], values)
		}
	}
	document := d.outline()
	model := document.Model
	model.Initial, model.Transition, model.Emission = numbers[Initial][0], numbers[Transition], numbers[Emission]
	if d.HasEnd {
		states := len(model.States)
		for from, row := range model.Transition {
			model.Transition[from], model.End = row[:states], append(model.End, row[states])
		}
	}
	return document, model.Validate()
}

// outline is the document without its numbers, which is enough to read and write observations.
func (d *Draft) outline() modelfile.Document {
	model := &hmm.Model{
		States: trimmed(d.Names[States]), Symbols: trimmed(d.Names[Symbols]), Kind: d.kind(),
		StartsEarly: d.StartsEarly, Excerpt: d.Excerpt,
	}
	for _, group := range d.Groups {
		model.Groups = append(model.Groups, hmm.Group{Name: strings.TrimSpace(group.Name), States: group.States})
	}
	return modelfile.Document{
		Title: strings.TrimSpace(d.Title), Model: model,
		Sequences: d.Sequences, Paths: d.Paths, Aliases: d.Aliases, IsPython: d.IsPython,
	}
}

// Observations returns the observations as they are typed, under the draft's own names and without their labels.
func (d *Draft) Observations() string {
	document := d.outline()
	document.Paths = nil
	return document.FormatObservations()
}

func trimmed(names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}
