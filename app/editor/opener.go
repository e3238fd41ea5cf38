package editor

import (
	"slices"

	"trellis/app/kit"
	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/source"
	"trellis/internal/draft"
	"trellis/internal/scene"
	"trellis/internal/words"
)

// An opener reads what is dropped, chosen or pasted.
type opener struct {
	page    *kit.Page
	session *session
	input   input        // what its dialog holds, also once that is closed
	loose   []draft.File // observations that came without a model, which may be next
}

func isCorpus(files ...draft.File) bool {
	_, _, err := draft.ReadCorpus(files)
	return err == nil || draft.IsQuestion(err)
}

// take opens the files of a drop or of the file chooser.
func (o *opener) take(files []kit.File, err error) {
	if err != nil {
		o.refuse(input{problem: err})
		return
	}
	texts := make([]draft.File, len(files))
	for i, file := range files {
		texts[i] = draft.File(file)
	}
	o.open(texts)
}

// read does the part of opening some files that changes nothing, and then the rest.
func (o *opener) read(files []draft.File, read, then func()) {
	length := 0
	for _, file := range files {
		length += len(file.Text)
	}
	o.page.Work.Jobs.Read(length, read, then)
}

// open edits the model among some files, with the others as its observations.
func (o *opener) open(files []draft.File) {
	var model *draft.File
	var observations []draft.File
	var err error
	o.read(files, func() { model, observations, err = draft.Sort(files) }, func() {
		switch {
		case err != nil:
			o.refuse(input{problem: err})
		case model != nil:
			o.openModel(*model, observations)
		default:
			o.openObservations(observations)
		}
	})
}

// A reading is what some files gave.
type reading struct {
	*draft.Draft
	notes []string
	err   error
}

func readingOf(d *draft.Draft, notes []string, err error) reading { return reading{d, notes, err} }

func (o *opener) openModel(model draft.File, observations []draft.File, answers ...source.Answer) {
	var r reading
	var isModelGood bool
	o.read(slices.Concat([]draft.File{model}, observations, o.loose), func() {
		r = o.withLoose(readingOf(draft.Read(model, observations, answers...)), answers)
		isModelGood = r.err == nil || observations != nil && isReadable(model, answers)
	}, func() {
		switch {
		case r.err == nil:
			o.accept()
			o.loose = nil
			o.session.replace(r.Draft, r.notes...)
		case o.page.Ask(r.err, func(answer source.Answer) { o.openModel(model, observations, append(answers, answer)...) }):
		case isModelGood:
			o.refuse(mendingLast(append([]draft.File{model}, observations...), r.err))
		default:
			o.refuse(mendingLast(append(observations, model), r.err))
		}
	})
}

// withLoose gives a model that has no observations those that came before it, if they fit.
func (o *opener) withLoose(model reading, answers []source.Answer) reading {
	if model.err != nil || model.Sequences != nil || o.loose == nil {
		return model
	}
	r := readingOf(model.Observing(o.loose, answers...))
	if r.err != nil && !draft.IsQuestion(r.err) {
		return model
	}
	r.notes = slices.Concat(model.notes, []string{kit.Say("The observations are those that you opened before.")}, r.notes)
	return r
}

func isReadable(model draft.File, answers []source.Answer) bool {
	_, err := modelfile.ReadModel("", model.Text, modelfile.PageLimits, answers...)
	return err == nil
}

// openObservations gives the present model other observations. Labelled ones
// that are not its own are a corpus to count, as any are in Count.
func (o *opener) openObservations(files []draft.File, answers ...source.Answer) {
	var r reading
	var mayBeCorpus bool
	isLabelled, isCounting := files[0].SaysItIsLabelled(), o.page.Scene().View == scene.Count
	o.read(files, func() {
		r = readingOf(o.session.current().Observing(files, answers...))
		mayBeCorpus = (r.err != nil || isLabelled && isCounting) && isCorpus(files...)
	}, func() {
		o.loose = files
		switch {
		case isLabelled && isCounting && mayBeCorpus:
			o.openCorpus(files, nil)
		case isLabelled && r.err != nil && !draft.IsQuestion(r.err):
			o.openCorpus(files, r.err)
		case r.err == nil && o.session.isOpen:
			o.accept()
			o.session.edit(r.Draft, r.notes...)
		case r.err == nil:
			o.accept()
			o.session.replace(r.Draft, r.notes...)
		case o.page.Ask(r.err, func(answer source.Answer) { o.openObservations(files, append(answers, answer)...) }):
		default:
			refused := mendingLast(files, words.Error("no model was found, so this was read as observations: {1}", r.err))
			refused.mayBeCorpus = mayBeCorpus
			o.refuse(refused)
		}
	})
}

// openCorpus shows how a model is counted from labelled observations. The misfit, if any, is why they are not the present model's.
func (o *opener) openCorpus(files []draft.File, misfit error, answers ...source.Answer) {
	var r reading
	var counted draft.Version
	o.read(files, func() {
		if r = readingOf(draft.ReadCorpus(files, answers...)); r.err == nil {
			counted, r.err = draft.Version{Draft: draft.Blank(), Input: scene.Default().Input}.Edited(r.Draft)
		}
	}, func() {
		if !o.page.Ask(r.err, func(answer source.Answer) { o.openCorpus(files, misfit, append(answers, answer)...) }) {
			o.showCorpus(files, counted.Input, r, misfit)
		}
	})
}

func (o *opener) showCorpus(files []draft.File, counted scene.Input, r reading, misfit error) {
	notes, err := r.notes, r.err
	if err != nil && misfit != nil {
		err = words.Error("as observations of this model: {1} As a corpus to count: {2}", words.Sentence(misfit.Error()), err)
	}
	if err != nil {
		o.refuse(mendingLast(files, err))
		return
	}
	if misfit != nil {
		notes = append(notes, kit.Say("The model that was on stage has other names, so a new one is counted."))
	}
	o.accept()
	o.session.close()
	next := o.page.Scene().WithExample(scene.Default().Example)
	next.Input, next.View = counted, scene.Count
	o.page.Work.Show(next)
	o.page.Work.Notices.Post(sentences(notes), nil)
}
