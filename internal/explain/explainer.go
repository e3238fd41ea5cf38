// Package explain turns a scene into a step: the cells revealed so far, the
// formula of the current one, what it reads, and a sentence on what it means.
// It knows nothing of pages or terminals, which both print the same Step.
package explain

import (
	"context"
	"errors"

	"trellis/hmm"
	"trellis/hmm/modelfile"
	"trellis/internal/language"
	"trellis/internal/notation"
	"trellis/internal/scene"
)

// An Explainer explains scenes. It keeps the tables of the last one, so that
// moving within a view computes nothing again.
type Explainer struct {
	Limits   modelfile.Limits
	AllTerms bool // for print: write every term of a long sum, and make no overview
	// Progress, if set, is called often during long computations, not always on the caller's goroutine.
	Progress func(done, total int)

	job      job
	language string // of the study
	study    *Study
	subject  scene.Subject
	onStage  *Study // the study, or the sample that the subject's view draws in its place
	view     view
}

// Explain returns the step that a scene shows.
func (e *Explainer) Explain(s scene.Scene) (*Step, error) {
	return e.ExplainContext(context.Background(), s)
}

// ExplainContext is Explain for a caller that may give up, and then gets the context's error.
func (e *Explainer) ExplainContext(ctx context.Context, s scene.Scene) (_ *Step, err error) {
	e.job = job{ctx, e.Progress}
	defer e.job.finish(&err)
	named := FindView(s.View)
	if err := e.open(named, s); err != nil {
		return nil, err
	}
	step := &Step{Scene: s, Study: e.onStage, Loaded: e.study, View: named, Notation: notation.Find(s.Notation), view: e.view, asked: s.Position}
	if s.Numbers == scene.Scaled && step.form() == scene.AsFormula {
		step.Notation = step.Notation.Scaled()
	}
	if step.Study.Model.StartsEarly {
		step.Notation = step.Notation.StartingEarly()
	}
	if varying, ok := e.view.(varyingView); ok {
		step.view = varying.forScene(s)
	}
	step.writer = writer{Study: e.onStage, numbers: s.Numbers, notation: step.Notation, allTerms: e.AllTerms}
	step.Heading = step.say(named.question, e.onStage.Seen, e.onStage.Hidden, e.onStage.Unit)
	step.addNotes()
	step.locate()
	step.addControls()
	step.view.explain(step)
	complete(step)
	return step, nil
}

// open loads the scene's input and opens its view, unless they are those of the last scene.
func (e *Explainer) open(named *View, s scene.Scene) error {
	if e.study == nil || e.study.Input != s.Input || e.language != language.Current() {
		var earlier scene.Data
		if e.study != nil && e.language == language.Current() {
			earlier = e.study.Data
		}
		data, err := s.LoadAfter(earlier, e.Limits)
		if err != nil {
			return err
		}
		e.job.report(0, 1) // reading and sampling do not report by themselves
		if err := e.Use(s.Input, data); err != nil {
			return err
		}
	}
	if e.view != nil && e.subject == s.Subject {
		return nil
	}
	study := e.study
	if named.study != nil {
		study = named.study(study)
	}
	opened, err := named.open(study, s.Subject)
	if err == nil {
		e.view, e.subject, e.onStage = opened, s.Subject, study
	}
	return err
}

// Use tells the explainer what an input stands for, when the caller has loaded
// it some other way, such as from files.
func (e *Explainer) Use(input scene.Input, data scene.Data) error {
	if err := e.Limits.CheckTable(len(data.Model.States), len(data.Observations)); err != nil {
		return err
	}
	study := &Study{Data: data, Input: input, job: &e.job, hasOverview: !e.AllTerms && len(data.Observations) > longestAtOnce}
	study.impossible, _ = errors.AsType[*hmm.ImpossibleError](e.job.on(data.Model).Impossibility(data.Observations))
	e.job.stopIfCancelled()
	e.study, e.view, e.language = study, nil, language.Current()
	return nil
}

func (s *Step) locate() {
	located := s.view.locate(s.asked) // first, since training lengthens to reach it
	s.Count = s.view.count()
	switch {
	case s.asked != scene.Position{}:
		s.Index = max(0, min(located, s.Count-1))
		s.Scene.Position = s.view.position(s.Index)
		s.OutOfRange = s.asked.T > s.length() || s.asked.State > s.states()
	case s.Scene.From > 0:
		s.Index, _ = s.Bounds()
		s.Scene.Position = s.view.position(s.Index)
	}
}

// complete adds what is the same in every view.
func complete(s *Step) {
	buildForms(s)
	tellForm(s)
	if s.Overview == nil && len(s.Panels) == 1 && s.Panels[0].Board != nil && s.hasOverview {
		s.Overview = s.ownOverview()
	}
}
