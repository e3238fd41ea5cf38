package app

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/hmm"
	"trellis/hmm/modelfile"
)

// sequenceFormat is UMDHMM's second file.
var sequenceFormat = modelfile.Format{
	Name: "UMDHMM observations", Extension: ".seq",
	Write: func(d modelfile.Document) string { return modelfile.UMDHMMSequences(d.Sequences) },
	Loses: func(modelfile.Document) []string {
		return []string{"Only the observations, with symbols numbered from 1."}
	},
}

func (p *Page) saveButton() ui.UI { return p.button(p.showSaveDialog).Text("Save…") }

// showSaveDialog saves what is being edited. A draft whose sums are wrong can be saved to be mended later.
func (p *Page) showSaveDialog() {
	document, problem := documentOf(p.step.Study), error(nil)
	if p.editor.isUnfinished() {
		document, problem = p.editor.history.Present.Document()
	}
	var formats []modelfile.Format
	_, onlySums := errors.AsType[*hmm.SumError](problem)
	for i, format := range modelfile.Formats {
		if problem == nil || onlySums && i == 0 {
			formats = append(formats, format)
		}
		if problem == nil && format.ID == "umdhmm" && document.Sequences != nil {
			formats = append(formats, sequenceFormat)
		}
	}
	p.openDialog("Save the model", "save-model", func() []ui.UI {
		var rows []ui.UI
		if problem != nil {
			rows = append(rows, alert(errors.New("the model is not finished: "+problem.Error())))
		}
		for _, format := range formats {
			losses := cmp.Or(strings.Join(format.Loses(document), " "), "Holds the whole model and its observations.")
			save := p.button(func() { download(modelFileName(document.Title)+format.Extension, "text/plain", format.Write(document)) })
			rows = append(rows, tag("div").Class("save-format").Body(
				tag("div").Body(tag("h3").Text(format.Name), tag("p").Text(losses)),
				save.Text("Save "+format.Extension),
			))
		}
		return rows
	})
}

func modelFileName(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words[:min(len(words), 6)], "-"), "model")
}
