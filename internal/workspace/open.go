package workspace

import (
	"context"

	"trellis/hmm/modelfile/source"
	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/internal/words"
)

var (
	errOutOfRange = words.Error("the link points past the end of the table, so this is the nearest step")
	errStopped    = words.Error("the computation was stopped, so this is not the link’s scene")
)

// Start shows the scene of the browser's address: at start-up, and after Back or Forward.
func (w *Workspace) Start() {
	link := w.history.read()
	w.Jobs.StopAll()
	if len(link) < source.Long {
		w.open(link)
		return
	}
	// The browser has spent a turn on so long an address, so the page gets one before the link is read.
	w.Jobs.Run(func(context.Context) { w.Jobs.Pause() }, func() { w.open(link) })
}

// Open goes to a scene as if by its link: if it is refused, as much of it as works is shown.
func (w *Workspace) Open(wanted scene.Scene) {
	w.history.write(wanted, true)
	w.open(wanted.Link())
}

// OpenLink is Open for a link that may be damaged. It adds nothing to the history.
func (w *Workspace) OpenLink(link string) {
	wanted, _ := w.Parse(link)
	w.history.write(wanted, false)
	w.open(link)
}

// Opened returns the scene that the last link led to. In an embed, it is the author's figure.
func (w *Workspace) Opened() scene.Scene { return w.opened }

func (w *Workspace) open(link string) {
	wanted, damage := w.Parse(link)
	if link == "" {
		wanted = w.Settings.forBareAddress(wanted)
	}
	w.Playback.Stop()
	w.Notices.Clear()
	w.problem, w.refused = damage, nil
	w.openFirstThatWorks(wanted, standIns(wanted))
}

// standIns gives up more and more of a scene, and ends with one that always works.
func standIns(wanted scene.Scene) []scene.Scene {
	plainView, ownObservations, plain := wanted, wanted, scene.Default()
	plainView.Subject = plain.Subject
	ownObservations.Input = wanted.WithOwnObservations()
	plain.Display, plain.Lesson, plain.Slide = wanted.Display, wanted.Lesson, wanted.Slide
	return []scene.Scene{wanted, plainView, ownObservations, plain}
}

func (w *Workspace) openFirstThatWorks(wanted scene.Scene, scenes []scene.Scene) {
	w.explain(scenes[0], func(step *explain.Step, err error) {
		if err != nil {
			if w.refused == nil {
				w.problem, w.refused = err, &wanted
			}
			w.openFirstThatWorks(wanted, scenes[1:])
			return
		}
		if step.OutOfRange && w.problem == nil {
			w.problem = errOutOfRange
		}
		w.opened = step.Scene
		w.arrive(step, true)
		if step.Scene.Loop && !w.browser.PrefersStillness() {
			w.Playback.play()
		}
	})
}

// StopJob abandons a long job. If it came from a link, the stage no longer matches the address, and says so.
func (w *Workspace) StopJob() {
	w.Jobs.StopAll()
	w.Playback.Stop()
	if w.step == nil {
		w.open("")
	}
	linked, _ := w.Parse(w.Link())
	if w.step != nil && !SameSubject(linked, w.Scene()) {
		w.problem, w.refused = errStopped, &linked
	}
}
