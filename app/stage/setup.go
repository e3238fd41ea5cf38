package stage

import (
	"cmp"
	"slices"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/hmm/modelfile"
	"trellis/hmm/modelfile/source"
	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/internal/words"
)

// setup is what stands above the first figure: the views of this group, the view's question,
// the observations and the view's own controls. It is nil where there is none of them.
func (s *Stage) setup(look kit.Look) ui.UI {
	p, step := s.page, s.page.Step()
	question := kit.Holding("h2", step.Heading).Class("question")
	switch layout := step.Scene.Layout; {
	case layout == scene.Embed, look.Narrated:
		return nil
	case layout == scene.Present:
		return kit.Tag("div").Class("setup").Body(question)
	}
	var controls []ui.UI
	for _, c := range step.Controls {
		controls = append(controls, control(p, c))
	}
	tabs := viewTabs(p)
	setup, asking, settings := kit.Tag("div").Class("setup"), kit.Tag("div").Class("asking"), kit.Tag("div").Class("settings")
	if step.View.MakesObservations {
		return setup.Body(asking.DataSet("wraps", true).Body(tabs, question, settings.Body(controls...)))
	}
	controls = slices.Insert(controls, 0, s.observations.draw(look))
	return setup.DataSet("tabs", tabs != nil).Body(asking.Body(tabs, question), settings.Body(controls...))
}

// viewTabs chooses among the views of one group. A small screen has them all in its header's menu.
func viewTabs(p *kit.Page) ui.UI {
	var tabs []ui.UI
	for _, view := range explain.Views {
		if view.Group != p.Step().View.Group {
			continue
		}
		isCurrent := view == p.Step().View
		tab := p.Button("view-"+string(view.ID), view.Name, func() {
			if !isCurrent {
				p.Work.Show(p.Step().InView(view.ID))
			}
		})
		tabs = append(tabs, tab.Aria("current", isCurrent).DataSet("set", "view="+string(view.ID)))
	}
	if len(tabs) == 1 || p.Size != kit.Wide {
		return nil
	}
	return kit.Tag("div").Class("segments").Role("group").Aria("label", p.Step().View.Group.String()).Body(tabs...)
}

var switchValues = map[bool]string{true: "1", false: "0"}

// control draws one of the view's own settings.
func control(p *kit.Page, c explain.Control) ui.UI {
	set := func(value string) {
		next, err := c.Set(value)
		if err != nil {
			p.Work.SetProblem(err)
			return
		}
		p.Work.Show(next)
	}
	var widget ui.HTMLElem
	switch c.Kind {
	case explain.Button:
		return kit.Once(p.Button(c.Name, "", func() { set("") })).Body(kit.Words(c.Label)...)
	case explain.Switch:
		return p.SwitchSaying(c.Name, c.Label, c.Value == "1", func(on bool) { set(switchValues[on]) })
	case explain.ModelFile:
		return p.FileButtonSaying(c.Name, c.Label, func(files []kit.File, err error) { addModels(p, c.Name, files, err) })
	case explain.Menu:
		var options []kit.Option
		for _, option := range c.Options {
			options = append(options, kit.Option{Value: option.Value, Label: option.Label.String()})
		}
		widget = p.Menu(c.Name, "", c.Value, options, set).Attr("disabled", len(options) == 1)
	default:
		widget = controlField(p, c, set)
	}
	widget.Aria("label", c.Label.String())
	if !c.IsNamed {
		return widget
	}
	return kit.Tag("label").Class("labelled").Body(kit.Holding("span", c.Label), widget)
}

func controlField(p *kit.Page, c explain.Control, set func(string)) ui.HTMLElem {
	field := p.Field(c.Name, c.Value, nil).Attr("enterkeyhint", "go")
	if c.Kind == explain.NumberField {
		field.Class("short")
	}
	p.On(field, "keydown", func(event kit.Event) {
		if event.IsEnter() {
			set(event.Text())
			if p.Work.Problem() == nil {
				p.Focus("main")
			}
		}
	})
	return p.On(field, "change", func(event kit.Event) { set(event.Text()) })
}

// addModels gives a control each file's model in turn, under the file's name if it has no title.
func addModels(p *kit.Page, name string, files []kit.File, err error, answers ...source.Answer) {
	if err != nil || len(files) == 0 {
		p.Work.SetProblem(err)
		return
	}
	var next *scene.Scene
	p.Work.Jobs.Read(len(files[0].Text), func() {
		next, err = nil, nil
		controls := p.Step().Controls
		if i := slices.IndexFunc(controls, func(c explain.Control) bool { return c.Name == name }); i >= 0 {
			next = new(scene.Scene)
			*next, err = withModelFile(controls[i], files[0], answers)
		}
	}, func() {
		switch {
		case next == nil: // the view is another by now
		case p.Ask(err, func(answer source.Answer) { addModels(p, name, files, nil, append(answers, answer)...) }):
		case err != nil:
			p.Work.SetProblem(err)
		default:
			p.Work.Show(*next)
			p.Work.Jobs.WhenIdle(func() { addModels(p, name, files[1:], p.Work.Problem()) })
		}
	})
}

func withModelFile(c explain.Control, file kit.File, answers []source.Answer) (scene.Scene, error) {
	name := source.Shorten(file.Name)
	document, err := modelfile.ReadModel(name, file.Text, modelfile.PageLimits, answers...)
	if err != nil {
		return scene.Scene{}, err
	}
	if err := document.Model.Validate(); err != nil {
		return scene.Scene{}, words.Error("{1}: {2}", name, err)
	}
	return c.Set(scene.EncodeModel(modelfile.Document{Title: cmp.Or(document.Title, file.Name), Model: document.Model}))
}
