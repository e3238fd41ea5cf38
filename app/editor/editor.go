// Package editor makes, changes, opens and saves models.
package editor

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/source"
	"trellis/internal/draft"
	"trellis/internal/scene"
	"trellis/internal/words"
	"trellis/internal/workspace"
)

type feature struct {
	kit.Idle
	page    *kit.Page
	session *session
	card    *card
	opener  *opener

	// The text of the Observations field is kept, since a long one is slow to write.
	observed     *draft.Draft
	observations string
}

// New returns the feature.
func New(page *kit.Page) kit.Feature {
	s := newSession(page)
	opener := &opener{page: page, session: s}
	f := &feature{page: page, session: s, opener: opener, card: &card{page: page, session: s, opener: opener}}
	f.card.listen()
	opener.listen()
	return f
}

func (f *feature) Follow(arrival workspace.Arrival) {
	f.session.follow(arrival)
	if arrival.ByLink {
		f.mendRefused()
	}
	if arrival.Previous == nil {
		f.session.resume()
	}
}

// mendRefused opens a link's model in the editor, if only its numbers are wrong.
func (f *feature) mendRefused() {
	refused := f.page.Work.Refused()
	if refused == nil || refused.Model == "" || refused.Layout != scene.Full {
		return
	}
	document, err := scene.DecodeModel(refused.Model, modelfile.PageLimits)
	if err != nil {
		return
	}
	needsObservations := document.Model.Excerpt && document.Sequences == nil && !refused.Typed
	if document.Model.Validate() == nil && !needsObservations {
		return
	}
	wrong, notes := draft.Of(document), document.Notes
	if refused.Typed {
		if observing, _, err := wrong.Observing([]draft.File{{Text: refused.Obs}}, modelfile.JoinLines); err == nil {
			wrong = observing
		} else {
			notes = append(notes, kit.Say("The link’s observations are left out: {1}", err))
		}
	}
	f.page.Work.SetProblem(nil)
	f.session.replace(wrong, notes...)
}

func (f *feature) Adjust(look *kit.Look) {
	look.Modes["drop-hint"] = kit.Say("Drop a model, its observations, or both")
	s := f.session
	if !s.isShown() {
		return
	}
	look.OwnModelCard, look.Modes["editing"] = true, "true"
	if s.isUnfinished() {
		look.Stale, look.Observations = true, f.draftObservations()
	}
}

// draftObservations reads the Observations field by the draft's names, which the stage does not have yet.
func (f *feature) draftObservations() *kit.Observations {
	s := f.session
	if d := s.present(); d != f.observed {
		if f.observed, f.observations = d, ""; d.Count() <= kit.MostListed {
			f.observations = d.Observations()
		}
	}
	read := func(text string, answers ...source.Answer) (func(), error) {
		d, _, err := s.present().Observing([]draft.File{{Text: text}}, answers...)
		return func() { s.typeInto("observations", d) }, err
	}
	return &kit.Observations{Text: f.observations, Count: s.present().Count(), Symbols: s.present().Names[draft.Symbols], Read: read}
}

func (f *feature) Draw(slot kit.Slot) ui.UI {
	switch s := f.page.Scene(); {
	case slot == kit.ModelButton:
		return f.page.Button("edit", "Edit", f.session.open).Class("edit-model")
	case slot == kit.ModelCard && f.session.isShown():
		return f.card.draw()
	case slot == kit.Banner && s.Layout == scene.Full && s.Lesson == "":
		return f.session.autosave.banner(f.session.continueWith)
	}
	return nil
}

func (f *feature) Handle(request any) bool {
	switch request := request.(type) {
	case kit.EditModel:
		f.session.open()
	case kit.StopEditing:
		f.session.close()
	case kit.SaveModel:
		openSaveDialog(f.page, f.session)
	case kit.OpenFiles:
		f.opener.take(request.Files, request.Err)
	default:
		return false
	}
	return true
}

// sentences joins a reader's notes, which are clauses.
func sentences(notes []string) (text words.Text) {
	for _, note := range notes {
		text = text.Then(words.Plain(words.Sentence(note)))
	}
	return text
}
