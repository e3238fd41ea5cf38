package editor

import (
	"slices"
	"time"

	"trellis/app/kit"
	"trellis/internal/draft"
	"trellis/internal/scene"
	"trellis/internal/workspace"
)

const (
	// A draft of more numbers than this goes on stage after a pause, not at each keystroke.
	quickDraft  = 5000
	typingPause = 400 * time.Millisecond
)

// A session is the work on a model. Each draft that is a good model goes on
// stage. One that is not is kept on the shelf, and the stage is marked as not current.
type session struct {
	page     *kit.Page
	autosave *autosave

	isOpen  bool
	history draft.History
	problem error    // what keeps the present draft off the stage
	notes   []string // what the last change did, beyond what shows
	typed   *draft.Place
	shrank  bool // rows are short because a state or a symbol has gone
	pause   *workspace.Timer
	leaving *workspace.Timer // waits while the page may be on its way out
	inRun   bool             // the browser's history has an entry for this run of edits
	models  int              // counts those that have been edited, so that the card can tell when another comes

	// The draft that the stage gave, the last one sent to it, and the last one that it took.
	origin, sent, staged draft.Version
}

func newSession(page *kit.Page) *session {
	s := &session{page: page, autosave: newAutosave(page)}
	// A phone may close a hidden tab with no further event.
	kit.Listen("visibilitychange", func(kit.Event) { s.keep() })
	kit.Listen("beforeunload", func(event kit.Event) {
		s.keep()
		s.leaving = page.Work.After(time.Minute, s.keep)
		if s.autosave.wouldLoseWork() {
			event.PreventDefault()
		}
	})
	return s
}

func (s *session) present() *draft.Draft { return s.history.Present }
func (s *session) isShown() bool         { return s.isOpen && s.page.Scene().Layout == scene.Full }
func (s *session) isUnfinished() bool    { return s.isOpen && s.present() != s.staged.Draft }

// current is the model being edited, or else the one on stage.
func (s *session) current() *draft.Draft {
	if s.isOpen {
		return s.present()
	}
	return s.onStage().Draft
}

// onStage keeps the entries as they were typed, if the stage still shows them.
func (s *session) onStage() draft.Version {
	step := s.page.Step()
	if s.staged.Draft != nil && s.staged.Input == step.Scene.Input {
		return s.staged
	}
	return draft.OnStage(step.Scene.Input, step.Loaded.Data)
}

// open starts from the model on stage.
func (s *session) open() {
	s.page.Work.Playback.Stop()
	s.page.Focus(".editor")
	if !s.isOpen {
		s.isOpen = true
		s.adoptStage()
	}
}

// adoptStage makes the model on stage the present draft.
func (s *session) adoptStage() {
	s.pause.Stop()
	if onStage := s.onStage(); onStage != s.staged {
		s.origin, s.staged = onStage, onStage
	}
	s.history.Record(s.staged.Draft, "")
	s.problem, s.notes, s.typed, s.inRun = nil, nil, nil, false
	s.models++
}

func (s *session) close() {
	if !s.isOpen {
		return
	}
	if s.pause.IsWaiting() {
		s.stage()
	}
	s.putAside()
	s.isOpen = false
	s.page.Focus("[name=edit]", "[name=example]")
	if s.page.Work.Refused() != nil {
		s.page.Work.Dismiss()
	}
}

// keep puts the present draft on the shelf for as long as the link does not hold it.
// A reload that has set out holds an older link.
func (s *session) keep() {
	if s.isUnfinished() {
		s.autosave.keep(s.present())
	} else if !s.leaving.IsWaiting() {
		s.autosave.release()
	}
}

// putAside leaves an unfinished draft on the shelf, unless a job is still putting it on stage.
func (s *session) putAside() {
	if s.sent.Draft != nil && s.sent.Draft == s.present() && s.page.Work.Jobs.IsBusy() {
		s.autosave.release()
		return
	}
	s.keep()
	s.autosave.leave()
}

// resume goes on after a reload with the draft that was being edited.
func (s *session) resume() {
	if item, found := s.autosave.interrupted(); found {
		s.continueWith(item)
	}
}

func (s *session) continueWith(item draft.Item) {
	s.replace(item.Draft)
	s.autosave.shelf.Remove(item.ID)
}

// follow keeps the draft in step with a stage that something else has changed.
func (s *session) follow(arrival workspace.Arrival) {
	now := s.page.Scene()
	switch {
	case s.sent.Draft != nil && s.sent.Input == now.Input:
		s.staged, s.sent = s.sent, draft.Version{}
	case arrival.Previous == nil:
		return
	case arrival.Previous.Scene.Input == now.Input && arrival.Previous.Loaded != s.page.Step().Loaded && !s.isUnfinished():
		s.staged = draft.Version{} // its names are in another language now
		if s.isOpen {
			s.adoptStage()
		}
	case !s.isOpen:
		return
	case arrival.Previous.Scene.Input == now.Input:
		s.inRun = s.inRun && workspace.SameSubject(arrival.Previous.Scene, now)
	case arrival.Previous.Scene.WithOwnObservations() == now.WithOwnObservations():
		s.followObservations()
	default:
		s.putAside()
		s.adoptStage()
		s.page.RewriteFields()
	}
	s.keep()
}

func (s *session) followObservations() {
	wasFinished, onStage := !s.isUnfinished(), s.onStage()
	s.history.Record(s.present().WithObservationsOf(onStage.Draft), "observations")
	s.inRun, s.notes = false, nil
	if wasFinished {
		onStage.Draft = s.present()
		s.origin, s.staged = onStage, onStage
	}
}

// replace edits another model. Undo leads back to the one before.
func (s *session) replace(d *draft.Draft, notes ...string) {
	s.putAside()
	s.open()
	s.inRun = false
	s.models++
	s.edit(d, notes...)
	s.shrank = false
}

// edit makes a change that is undone on its own.
func (s *session) edit(d *draft.Draft, notes ...string) {
	for axis, names := range d.Names {
		s.shrank = s.shrank || len(names) < len(s.present().Names[axis])
	}
	s.history.Record(d, "")
	s.redraft()
	s.notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (s *session) undo() {
	s.history.Undo()
	s.redraft()
}

func (s *session) redo() {
	s.history.Redo()
	s.redraft()
}

func (s *session) redraft() {
	s.typed, s.notes = nil, nil
	s.page.RewriteFields()
	s.page.AfterDraw(selectFocusedField)
	s.stageAfter(0)
}

// typeInto makes the change of one keystroke in a field.
func (s *session) typeInto(field string, d *draft.Draft) {
	s.history.Record(d, field)
	s.notes, s.typed = nil, nil
	s.stageAfter(typingPause)
}

// stageAfter makes only a large draft wait.
func (s *session) stageAfter(pause time.Duration) {
	if s.present().Size() <= quickDraft {
		s.stage()
		return
	}
	s.pause.Stop()
	s.problem, s.pause = nil, s.page.Work.After(pause, s.stage)
}

// stage shows the present draft, if it is a good model.
func (s *session) stage() {
	work := s.page.Work
	s.pause.Stop()
	if s.sent, s.problem = s.origin.Edited(s.present()); s.problem != nil {
		s.keep()
		return
	}
	s.shrank = false
	next := work.Scene()
	if refused := work.Refused(); refused != nil {
		next = *refused
	}
	s.sent.Input.Sequence = max(min(next.Sequence, len(s.present().Sequences)), 1)
	next.Input, next.Guess = s.sent.Input, ""
	isNewEntry := !s.inRun && next != work.Scene()
	s.inRun = s.inRun || isNewEntry
	work.Change(next, isNewEntry)
	work.Jobs.WhenIdle(s.keep)
}

// wasInterrupted reports a good draft that is not on stage, nor on its way there.
func (s *session) wasInterrupted() bool {
	return s.isUnfinished() && s.problem == nil && !s.pause.IsWaiting() && !s.page.Work.Jobs.IsBusy()
}
