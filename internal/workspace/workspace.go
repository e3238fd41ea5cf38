// Package workspace holds what a link does not: the step on stage, the history,
// playback, long jobs, notices and remembered settings. It reaches the browser
// only through [Browser], so all of it runs under go test.
package workspace

import (
	"context"
	"time"

	"trellis/hmm/modelfile"
	"trellis/internal/explain"
	"trellis/internal/scene"
)

// A Workspace shows one scene at a time. Features propose scenes to it, and follow what it shows.
type Workspace struct {
	Jobs     Jobs
	Playback Playback
	Notices  Notices
	Settings Settings

	// Lasting storage outlives the tab. Session storage outlives only a reload.
	Lasting, Session Storage

	// Parse reads a link. Lessons replace it, since a link may name a slide and no scene.
	Parse func(link string) (scene.Scene, error)

	browser   Browser
	history   history
	explainer explain.Explainer
	followers []func(Arrival)

	step      *explain.Step
	revealed  bool        // when predicting, the result has been asked for
	opened    scene.Scene // by the last link
	problem   error
	refused   *scene.Scene
	owesEntry bool // the change under way is to be a new entry in the history
}

// An Arrival tells followers how the present step was reached.
type Arrival struct {
	Previous *explain.Step // nil at start-up
	ByLink   bool          // by an address, Back, Forward or [Workspace.Open]
}

// New returns a workspace that shows nothing until [Workspace.Start].
func New(browser Browser) *Workspace {
	w := &Workspace{browser: browser, Parse: scene.Parse}
	w.Lasting, w.Session = Storage{browser.Lasting()}, Storage{browser.Session()}
	w.Jobs = Jobs{browser: browser}
	w.Playback = Playback{work: w}
	w.Settings = Settings{work: w}
	w.history = history{browser: browser, latest: latestLinks{session: w.Session}, linker: scene.Linker{}}
	w.forgetTables()
	return w
}

func (w *Workspace) forgetTables() {
	w.explainer = explain.Explainer{Limits: modelfile.PageLimits, Progress: w.Jobs.Report}
}

// Step returns the last good scene, explained. It is nil until the first one is ready.
func (w *Workspace) Step() *explain.Step { return w.step }

// Scene returns the scene on stage.
func (w *Workspace) Scene() scene.Scene { return w.step.Scene }

// Explainer returns the explainer with the tables on stage. Use it within a job.
func (w *Workspace) Explainer() *explain.Explainer { return &w.explainer }

// Follow calls follower after each change of the step.
func (w *Workspace) Follow(follower func(Arrival)) { w.followers = append(w.followers, follower) }

// After calls then once, unless the timer is stopped first.
func (w *Workspace) After(wait time.Duration, then func()) *Timer {
	return startTimer(w.browser, wait, then)
}

// Show moves to a scene. Another model, sequence or view is a new entry in the
// history, and another position is not.
func (w *Workspace) Show(next scene.Scene) { w.Change(next, !SameSubject(w.Scene(), next)) }

// SameSubject reports whether two scenes differ at most in their position and their look.
func SameSubject(a, b scene.Scene) bool {
	return a.Input == b.Input && a.Subject == b.Subject && a.Layout == b.Layout && a.Lesson == b.Lesson
}

// Change moves to a scene, or else sets the Problem. Edits in a run share an
// entry in the history by asking for a new one only the first time.
func (w *Workspace) Change(next scene.Scene, newEntry bool) {
	// An edit that overtakes the first of its run, which is still being computed, adds the entry in its place.
	w.owesEntry = newEntry || w.owesEntry && w.Jobs.IsBusy()
	w.explain(next, func(step *explain.Step, err error) {
		if err != nil {
			w.problem = err
			return
		}
		// A refused link holds someone's work, so Back must still lead to it.
		w.history.write(step.Scene, w.owesEntry || w.refused != nil)
		w.problem, w.refused = nil, nil
		w.arrive(step, false)
	})
}

func (w *Workspace) explain(s scene.Scene, then func(*explain.Step, error)) {
	var step *explain.Step
	var err error
	w.Jobs.Stop()
	w.Settings.useLanguage(s)
	w.Jobs.Run(func(ctx context.Context) {
		if step, err = w.explainer.ExplainContext(ctx, s); err == nil && len(s.Model)+len(s.Obs) > longLink {
			w.history.linker.Pairs(step.Scene) // so that escaping a long link does not add to the turn that draws it
		}
	}, func() { then(step, err) })
}

func (w *Workspace) arrive(step *explain.Step, byLink bool) {
	previous := w.step
	w.step, w.revealed, w.owesEntry = step, false, false
	if previous == nil || !SameSubject(previous.Scene, step.Scene) {
		w.Playback.Stop()
	}
	for _, follower := range w.followers {
		follower(Arrival{previous, byLink})
	}
}

// Problem says why a scene was refused, or what was wrong with its link.
func (w *Workspace) Problem() error { return w.problem }

// SetProblem shows an error above the stage until the next scene. With nil, it takes the error away.
func (w *Workspace) SetProblem(err error) { w.problem = err }

// Refused returns the link's scene if another stands in for it, and else nil.
func (w *Workspace) Refused() *scene.Scene { return w.refused }

// Dismiss accepts the scene on stage in place of one that was refused.
func (w *Workspace) Dismiss() { w.Show(w.Scene()) }

// IsStale reports whether the stage shows something other than what was last asked for.
func (w *Workspace) IsStale() bool { return w.refused != nil || w.Jobs.IsBusy() }
