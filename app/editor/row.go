package editor

import (
	"slices"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/hmm"
	"trellis/internal/digits"
	"trellis/internal/draft"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/language"
)

// An entryRow is one row of a matrix. As a component it is drawn again only when an exported
// field changes, which spares most rows at a keystroke. Handlers last one drawing, so its table has them.
type entryRow struct {
	ui.Compo
	Draft             *draft.Draft // with this row alone
	Matrix            draft.Matrix
	Row               int
	Heading, Language string
	Columns, Lit      []int // in view, and in use

	page *kit.Page
}

func (c *card) row(d *draft.Draft, matrix draft.Matrix, row int, heading string, columns []int, lit explain.Lit) *entryRow {
	r := &entryRow{Draft: d.OnlyRow(matrix, row), Matrix: matrix, Row: row, Heading: heading, Language: language.Current(), Columns: columns, page: c.page}
	for _, column := range columns {
		if _, isLit := lit[r.entry(column)]; isLit {
			r.Lit = append(r.Lit, column)
		}
	}
	return r
}

type sumCell struct {
	row         int
	text        string
	label, hint string // of the button that normalizes, if the row needs it
	isRefused   bool
}

// Render asks for no decimal keypad, which on iOS has neither a slash nor a minus.
func (r *entryRow) Render() ui.UI {
	d, cells := r.Draft, []ui.UI{heading("row", r.Heading)}
	for _, column := range r.Columns {
		at := draft.Place{Matrix: r.Matrix, Row: r.Row, Column: column}
		entry, text := r.entry(column), d.Entries[r.Matrix][r.Row][column]
		cell := kit.Tag("td").DataSet("twin", entry.ID())
		if slices.Contains(r.Lit, column) {
			cell.DataSet("hue", explain.HueOf(entry))
		}
		_, err := d.Value(at)
		field := r.page.Field(entryField(at), text, nil).Attr("title", text)
		cells = append(cells, cell.Body(field.Aria("label", d.Describe(at)).Aria("invalid", err != nil)))
	}
	return kit.Tag("tr").Body(append(cells, sumOf(d, r.Matrix, r.Row).draw())...)
}

// draw keeps the button out of Tab's way, since a row is off while it is being typed. The message has a button too.
func (s sumCell) draw() ui.UI {
	cell := kit.Tag("td").Class("sum")
	if s.label == "" {
		return cell.Text(s.text)
	}
	button := kit.Tag("button").Attr("type", "button").Attr("name", "normalize").TabIndex(-1).Text(s.text)
	return cell.Body(button.DataSet("row", s.row).DataSet("refused", s.isRefused).Attr("title", s.hint).Aria("label", s.label))
}

func (r *entryRow) entry(column int) recipe.Entry {
	if r.Matrix == draft.Transition && column == len(r.Draft.Names[draft.States]) {
		return recipe.Entry{Kind: recipe.End, Row: r.Row}
	}
	return recipe.Entry{Kind: matrixWords[r.Matrix].kind, Row: r.Row, Column: column}
}

func sumOf(d *draft.Draft, matrix draft.Matrix, row int) sumCell {
	sum := draft.SumOf(d.Entries[matrix][row])
	switch {
	case !d.HoldsProbabilities(matrix):
		return sumCell{}
	case !sum.IsKnown():
		return sumCell{text: "?"}
	case sum.IsOne():
		return sumCell{text: "1"}
	}
	text := digits.Round(hmm.Float(float64(sum)), digits.InCell-1)
	if sum < 0.1 {
		text = strconv.FormatFloat(float64(sum), 'g', 1, 64) // which fits
	}
	if shown, _ := strconv.ParseFloat(text, 64); shown == 1 {
		text = "≈1"
	}
	if d.Excerpt && sum < 1 {
		return sumCell{text: text}
	}
	return sumCell{row, text, kit.Say("{1}: normalize this row", text), kit.Say("Normalize this row"), !sum.IsNearOne()}
}
