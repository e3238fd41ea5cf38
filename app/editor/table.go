package editor

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/hmm"
	"trellis/hmm/modelfile/source"
	"trellis/internal/draft"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

var matrixWords = [...]struct {
	kind       recipe.Kind
	letter     string
	name, hint words.Phrase
}{
	draft.Initial:    {recipe.Initial, "{π}", "Start", ""},
	draft.Transition: {recipe.Transition, "{A}", "Transition", "from the row to the column"},
	draft.Emission:   {recipe.Emission, "{B}", "Emission", "what each state shows"},
}

// letterOf returns a matrix's letter in the notation on stage.
func letterOf(p *kit.Page, matrix draft.Matrix) words.Text {
	return p.Step().Notation.Markup(matrixWords[matrix].letter)
}

func heading(scope, name string) ui.UI {
	return kit.Tag("th").Attr("scope", scope).Attr("title", name).Text(source.Shorten(name))
}

func table(label string, head, rows []ui.UI) ui.HTMLElem {
	return kit.Tag("table").Aria("label", label).Body(kit.Tag("thead").Body(kit.Tag("tr").Body(head...)), kit.Tag("tbody").Body(rows...))
}

// table is a matrix as fields, with the entries that the step uses lit.
func (c *card) table(d *draft.Draft, matrix draft.Matrix, lit explain.Lit) ui.UI {
	w, said := &c.window, matrixWords[matrix]
	rows, rowNames := w.rows.shown(), d.Names[draft.States]
	if w.numbersStates {
		rowNames = numbered(rowNames)
	}
	if matrix == draft.Initial {
		rows, rowNames = []int{0}, []string{c.startTime(d.StartsEarly)}
	}
	// The window's columns come before those that have no name on an axis: end, or a kind's parameters.
	headings, across := d.Headings(matrix), &w.columns[matrix.Across()]
	columns := across.shown()
	for column := across.total; column < len(headings); column++ {
		columns = append(columns, column)
	}

	head := []ui.UI{kit.Tag("td").Body(kit.When(matrix == draft.Transition, func() ui.UI { return ui.Text(kit.Say(`from \ to`)) }))}
	for _, column := range columns {
		name := headings[column]
		if w.numbersStates && matrix.Across() == draft.States && column < across.total {
			head = append(head, kit.Tag("th").Attr("scope", "col").Attr("title", name).Text(column+1))
		} else {
			head = append(head, heading("col", name))
		}
	}
	sumHeading := kit.Tag("td")
	if d.HoldsProbabilities(matrix) {
		sumHeading = kit.Saying("th", "sum").Attr("scope", "col")
	}
	var body []ui.UI
	for _, row := range rows {
		body = append(body, c.row(d, matrix, row, rowNames[row], columns, lit))
	}
	entries := table(said.name.String(), append(head, sumHeading), body)
	c.page.On(entries, "input", c.onEntryTyped)
	c.page.On(entries, "click", func(event kit.Event) {
		if button, found := event.Closest("[name=normalize]"); found {
			c.session.edit(d.Normalized(matrix, kit.NumberIn(button, "data-row")))
		}
	})
	return kit.Tag("div").Class("entries").DataSet("matrix", matrix).DataSet("numbered", w.numbersStates).Body(
		c.tableHead(d, matrix),
		entries,
		kit.When(matrix != draft.Initial, func() ui.UI { return c.pager(&w.rows, "rows {1}–{2} of {3}") }),
		c.pager(across, "columns {1}–{2} of {3}"),
	)
}

func numbered(names []string) (labels []string) {
	for i, name := range names {
		labels = append(labels, strconv.Itoa(i+1)+" "+name)
	}
	return labels
}

// startTime names the time that π is about, in the book's own counting.
func (c *card) startTime(isEarly bool) string {
	n := c.page.Step().Notation
	time := n.At(0)
	if isEarly {
		time = time.Plus(-1)
	}
	return n.Markup("{t} = {1}", time).String()
}

func (c *card) tableHead(d *draft.Draft, matrix draft.Matrix) ui.UI {
	p, s, said := c.page, c.session, matrixWords[matrix]
	hint := said.hint
	var control ui.UI
	switch {
	case matrix == draft.Initial:
		current := "1"
		if d.StartsEarly {
			current = "0"
		}
		options := []kit.Option{{Value: "1", Label: kit.Say("The belief at the first observation")}, {Value: "0", Label: kit.Say("The belief a step earlier (day 0)")}}
		control = p.Menu("initial-time", "When the start applies", current, options, func(time string) { s.edit(d.WithEarlyStart(time == "0")) })
	case matrix == draft.Transition:
		var label words.Phrase = "Add end"
		if d.HasEnd {
			label = "Remove end"
		}
		control = kit.Once(p.Button("end", label, func() { s.edit(d.WithEnd(!d.HasEnd)) })).Attr("title", kit.Say("Each state’s probability of stopping"))
	case d.Kind == hmm.Gaussian.String():
		hint = "a Gaussian for each state"
	case d.Kind != "":
		hint = "a Poisson count for each state"
	}
	return kit.Tag("div").Class("entries-head").Body(
		kit.Holding("em", letterOf(p, matrix)), kit.Saying("strong", said.name), kit.Saying("span", hint), control)
}

func (c *card) onEntryTyped(event kit.Event) {
	s, name := c.session, kit.Attribute(event.Get("target"), "name")
	at, _ := placeOf(name)
	s.typeInto(name, s.present().WithEntry(at, event.Text()))
	s.typed = &at
}
