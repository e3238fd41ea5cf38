package editor

import (
	"slices"
	"strings"
	"unicode"

	"trellis/app/kit"
	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/draft"
	"trellis/internal/scene"
)

func (o *opener) listen() {
	p := o.page
	kit.Listen("paste", func(event kit.Event) {
		if p.Step() == nil || p.Scene().Layout != scene.Full || p.DialogName() != "" || event.Is("defaultPrevented") {
			return
		}
		if action := o.pasteAction(event); action != nil {
			event.PreventDefault()
			action()
			p.Redraw()
		}
	})
}

// pasteAction returns what a paste does, or nil to leave it to the browser.
func (o *opener) pasteAction(event kit.Event) func() {
	field, inEditor := event.Closest(draftFields)
	if event.Within(kit.TextFields) && !inEditor {
		return nil
	}
	text := event.Pasted()
	if len(text) > kit.LargestInput {
		return func() { o.refuse(input{problem: kit.ErrTooLarge}) }
	}
	if inEditor && !numeral.Is(text) && strings.ContainsFunc(text, unicode.IsDigit) {
		if at, isEntry := placeOf(kit.Attribute(field, "name")); isEntry {
			return func() { o.pasteBlock(at, text) }
		}
	}
	files, isWhole := []draft.File{{Text: text}}, false
	check := func() {
		isWhole = modelfile.IsModel(text) || !inEditor && files[0].SaysItIsLabelled() && isCorpus(files...)
	}
	openIfWhole := func() {
		if isWhole {
			o.open(files)
		}
	}
	if !inEditor { // where the browser would do nothing with it
		return func() { o.read(files, check, openIfWhole) }
	}
	if check(); isWhole {
		return openIfWhole
	}
	return nil
}

// pasteBlock fills a matrix, unless the text is a whole model.
func (o *opener) pasteBlock(at draft.Place, text string, answers ...source.Answer) {
	var r reading
	var notAModel error
	var isMeantAsModel bool
	files := []draft.File{{Text: text}}
	o.read(files, func() {
		_, notAModel = modelfile.ReadModel("", text, modelfile.PageLimits)
		if notAModel != nil && !draft.IsQuestion(notAModel) {
			r = readingOf(o.session.present().Pasted(at, text, answers...))
			isMeantAsModel = modelfile.IsModel(text) && strings.Count(text, "=")+strings.Count(text, ":") > len(draft.Matrices)
		}
	}, func() {
		switch {
		case notAModel == nil || draft.IsQuestion(notAModel):
			o.open(files)
		case r.err == nil:
			o.accept()
			o.session.edit(r.Draft, r.notes...)
			cameShort := slices.ContainsFunc(r.Entries[at.Matrix], func(row []string) bool { return draft.SumOf(row) < draft.WellShort })
			o.session.shrank = o.session.shrank && !cameShort
		case o.page.Ask(r.err, func(answer source.Answer) { o.pasteBlock(at, text, append(answers, answer)...) }):
		case isMeantAsModel:
			o.refuse(input{text: text, problem: notAModel})
		default:
			o.refuse(input{text: text, into: &at, problem: r.err})
		}
	})
}
