package stage

import (
	"time"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/internal/workspace"
)

// A word that is half typed is not yet a mistake.
const typingPause = 800 * time.Millisecond

// observations is the Observations field.
type observations struct {
	page *kit.Page

	draft     *string // what was typed, until it is a sequence on stage
	problem   error
	complaint *workspace.Timer
	tries     int  // counts the texts given, of which only the last matters
	inRun     bool // the history has an entry for this run of edits
	draws     string

	study    *explain.Study // that text and count are of
	labelled bool
	text     string
	count    int
}

func (o *observations) follow(arrival workspace.Arrival) {
	work := o.page.Work
	if arrival.ByLink || arrival.Previous.Study != work.Step().Study {
		o.dropDraft()
	}
	if !arrival.ByLink {
		if arrival.Previous.Scene.Model != work.Scene().Model && hasCaret() {
			o.page.RewriteFields() // a file has brought another model
		}
		return
	}
	o.inRun = false
	// Observations that a link had wrong are offered for mending.
	refused, shown := work.Refused(), work.Scene()
	if refused != nil && refused.Typed && !shown.Typed && refused.Model == shown.Model && shown.Layout == scene.Full {
		o.draft, o.problem = &refused.Obs, work.Problem()
		work.SetProblem(nil)
	}
}

func hasCaret() bool {
	focused := kit.Document().Get("activeElement")
	return focused.Truthy() && kit.Attribute(focused, "name") == "obs"
}

func (o *observations) dropDraft() {
	o.complaint.Stop()
	o.draft, o.problem = nil, nil
}

// onStage returns the stage's own observations, under the names that it shows.
func (o *observations) onStage() *kit.Observations {
	study := o.page.Step().Study
	if labelled := showsLabels(o.page.Step()); o.study != study || o.labelled != labelled {
		o.study, o.labelled, o.text, o.count = study, labelled, "", 0
		for _, sequence := range study.Sequences {
			o.count += len(sequence)
		}
		if o.count <= kit.MostListed {
			document := study.OnScreen()
			if !labelled {
				document.Paths = nil
			}
			o.text = document.FormatObservations()
		}
	}
	return &kit.Observations{Text: o.text, Count: o.count, Symbols: study.Model.Symbols, Read: o.readForStage}
}

// showsLabels keeps the true states of a sample or an example out of the field, where they would give
// the answer away. It shows those that are the user's own, or are being counted.
func showsLabels(step *explain.Step) bool {
	s := step.Scene
	return s.Typed || s.Model != "" && !step.Study.IsDrawn || step.Corpus != nil
}

func (o *observations) draw(look kit.Look) ui.UI {
	p, target := o.page, look.Observations
	placeholder := kit.Say("Type the observations")
	if target == nil {
		target = o.onStage()
	}
	if target.Count > kit.MostListed {
		placeholder = kit.Say("{1} observations; type to replace them", target.Count)
	}
	text := target.Text
	if o.draft != nil {
		text = *o.draft
	}
	field := p.Field("obs", text, func(text string) { o.read(target, text, typingPause) }).
		Attr("placeholder", placeholder).Attr("enterkeyhint", "done").Aria("invalid", o.problem != nil)
	p.On(field, "keydown", func(event kit.Event) {
		if event.IsEnter() {
			o.finish(target)
		}
	})
	p.On(field, "paste", func(event kit.Event) { o.paste(target, event) })
	p.On(field, "focusout", func(kit.Event) {
		if o.complaint.IsWaiting() {
			o.read(target, *o.draft, 0)
		}
		o.inRun = false
	})
	return kit.Tag("div").Class("observations").TabIndex(-1).Body(
		kit.Labelled("Observations", field),
		kit.Tag("div").Class("field-extras").Body(o.tray(target, text), kit.Alert(o.problem)),
	)
}
