package stage

import (
	"slices"
	"strings"
	"time"

	"trellis/app/kit"
	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

func (o *observations) readForStage(text string, answers ...source.Answer) (use func(), err error) {
	p, step := o.page, o.page.Step()
	before := step.Study.Document()
	read, err := step.Study.OnScreen().Observe("", text, modelfile.PageLimits, answers...)
	if err != nil {
		return nil, err
	}
	if err := modelfile.PageLimits.CheckTable(len(before.Model.States), len(read.Sequences[0])); err != nil {
		return nil, err
	}
	if !o.labelled {
		before.Paths = nil
	}
	isSame := slices.EqualFunc(read.Sequences, before.Sequences, slices.Equal) && slices.EqualFunc(read.Paths, before.Paths, slices.Equal)
	after, next := before, step.Scene
	after.Sequences, after.Paths = read.Sequences, read.Paths
	next.Input, next.Guess = next.WithObservations(after), ""
	return func() {
		o.tellWhatWasRead(read, strings.Contains(text, "\n"))
		if !isSame || p.Work.Refused() != nil {
			p.Work.Change(next, !o.inRun)
			o.inRun = true
		}
	}, nil
}

// tellWhatWasRead passes on the reader's notes, and for a pasted text also how much it found.
func (o *observations) tellWhatWasRead(read modelfile.Observations, pasted bool) {
	if !pasted && read.Notes == nil {
		return
	}
	var said words.Text
	for _, clause := range append([]string{read.Summary}, read.Notes...) {
		said = said.Then(words.Plain(words.Sentence(clause)))
	}
	o.page.Work.Notices.Post(said, nil)
}

// try puts a text to use if it is good. Otherwise it calls refuse, and says whether the text is a corpus for another model.
func (o *observations) try(target *kit.Observations, text string, answers []source.Answer, accept func(), refuse func(err error, isCorpus bool)) {
	var use func()
	var err error
	var isCorpus bool
	o.complaint.Stop()
	o.tries++
	try := o.tries
	o.page.Work.Jobs.Read(len(text), func() {
		if try == o.tries {
			use, err = target.Read(text, answers...)
			isCorpus = err != nil && o.isNewCorpus(text)
		}
	}, func() {
		if try != o.tries {
			return
		}
		if err != nil {
			refuse(err, isCorpus)
			return
		}
		use()
		o.dropDraft()
		accept()
	})
}

// read applies a text if it is good, and else complains after a while.
func (o *observations) read(target *kit.Observations, text string, patience time.Duration) {
	o.try(target, text, nil, func() {}, func(err error, isCorpus bool) {
		o.draft = &text
		if isCorpus {
			err = words.Error("these are not this model’s names. Press Enter to count a new model from them")
		}
		if patience == 0 {
			o.problem = err
			return
		}
		o.complaint = o.page.Work.After(patience, func() { o.problem = err })
	})
}

// finish hands the keys back to the stage, unless the text needs mending.
func (o *observations) finish(target *kit.Observations) {
	jobs := &o.page.Work.Jobs
	jobs.WhenIdle(func() { // a long text may still be on its way
		if o.draft != nil {
			o.readAsking(target, *o.draft)
		}
		jobs.WhenIdle(func() {
			if o.draft == nil {
				o.page.Focus("main")
			}
		})
	})
}

// paste takes a model, a text of several lines, which the field itself would run together, or one that it would be slow to show.
func (o *observations) paste(target *kit.Observations, event kit.Event) {
	text := event.Pasted()
	switch {
	case len(text) > kit.LargestInput:
		o.problem = kit.ErrTooLarge
	case len(text) >= source.Long || strings.ContainsAny(strings.TrimSpace(text), "\r\n") || modelfile.IsModel(text):
		var isModel bool
		o.page.Work.Jobs.Read(len(text), func() { isModel = modelfile.IsModel(text) }, func() {
			if isModel {
				o.page.Send(kit.OpenFiles{Files: []kit.File{{Text: text}}})
				return
			}
			o.inRun = false
			o.readAsking(target, text)
		})
	default:
		return
	}
	event.PreventDefault()
}

func (o *observations) readAsking(target *kit.Observations, text string, answers ...source.Answer) {
	o.try(target, text, answers, o.page.RewriteFields, func(err error, isCorpus bool) {
		switch {
		case o.page.Ask(err, func(answer source.Answer) { o.readAsking(target, text, append(answers, answer)...) }):
		case isCorpus:
			o.dropDraft()
			o.page.Send(kit.OpenFiles{Files: []kit.File{{Text: text}}})
		default:
			o.problem = err
		}
	})
}

// isNewCorpus reports whether a text that the model has refused is labelled observations for another.
// Except while counting, one that uses a state of this model is more likely to hold a slip.
func (o *observations) isNewCorpus(text string) bool {
	if !strings.Contains(text, "/") {
		return false
	}
	corpus, err := modelfile.ReadCorpus("", text, modelfile.PageLimits, modelfile.SeparateLines)
	if err != nil {
		return false
	}
	step := o.page.Step()
	isState := func(label string) bool {
		return slices.ContainsFunc(step.Study.Model.States, func(state string) bool { return strings.EqualFold(state, label) })
	}
	return step.Corpus != nil || !slices.ContainsFunc(corpus.Model.States, isState)
}
