package kit

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/internal/words"
)

// Every control has a name, by which tests and scripts find it in any language.

// Button calls action. With an empty label, give it a Body or a Text.
func (p *Page) Button(name string, label words.Phrase, action func()) ui.HTMLElem {
	button := Tag("button").Attr("type", "button").Attr("name", name)
	if label != "" {
		button.Text(label.String())
	}
	return p.On(button, "click", func(Event) { action() })
}

// IconButton is a button whose label is a tooltip.
func (p *Page) IconButton(name, icon string, action func(), label words.Phrase, arguments ...any) ui.HTMLElem {
	said := Say(label, arguments...)
	return p.Button(name, "", action).Class("icon").Aria("label", said).Attr("title", said).Body(Icon(icon))
}

// An Option is one choice of a menu. Its label and its group are already translated.
type Option struct{ Value, Label, Group string }

// Menu offers options. Those that follow one another in the same group stand under its heading.
func (p *Page) Menu(name string, label words.Phrase, current string, options []Option, choose func(value string)) ui.HTMLElem {
	var entries, group []ui.UI
	for i, option := range options {
		group = append(group, Tag("option").Attr("value", option.Value).Attr("selected", option.Value == current).Text(option.Label))
		if i+1 < len(options) && options[i+1].Group == option.Group {
			continue
		}
		if option.Group != "" {
			group = []ui.UI{Tag("optgroup").Attr("label", option.Group).Body(group...)}
		}
		entries, group = append(entries, group...), nil
	}
	menu := Tag("select").Attr("name", name).Aria("label", label.String()).DataSet("shows", current).Body(entries...)
	return p.On(menu, "change", func(event Event) { choose(event.Text()) })
}

// Field shows text, except while it is typed in: see [Page.RewriteFields]. typed may be nil.
func (p *Page) Field(name, text string, typed func(text string)) ui.HTMLElem {
	return p.textField(Tag("input").Attr("type", "text"), name, text, typed)
}

// TextArea is a Field of several lines.
func (p *Page) TextArea(name, text string, typed func(text string)) ui.HTMLElem {
	return p.textField(Tag("textarea"), name, text, typed)
}

func (p *Page) textField(field ui.HTMLElem, name, text string, typed func(string)) ui.HTMLElem {
	field.Attr("name", name).DataSet("shows", text).Attr(unsynced, "="+text).Attr("autocomplete", "off").Attr("autocapitalize", "off").Attr("spellcheck", "false")
	if typed == nil {
		return field
	}
	return p.On(field, "input", func(event Event) { typed(event.Text()) })
}

// Switch is a checkbox with its label.
func (p *Page) Switch(name string, label words.Phrase, on bool, set func(on bool)) ui.HTMLElem {
	return p.SwitchSaying(name, words.Say(label), on, set)
}

// SwitchSaying is a Switch whose label is already said.
func (p *Page) SwitchSaying(name string, label words.Text, on bool, set func(on bool)) ui.HTMLElem {
	box := Tag("input").Attr("type", "checkbox").Attr("name", name).DataSet("ticked", on)
	p.On(box, "change", func(event Event) { set(event.Element.Get("checked").Bool()) })
	return Tag("label").Class("switch").Body(box, Holding("span", label))
}

// Form calls submit on Enter in one of its fields, or on its submit button.
func (p *Page) Form(submit func()) ui.HTMLElem {
	return p.On(Tag("form"), "submit", func(event Event) {
		event.PreventDefault()
		submit()
	})
}

// Notice shows the workspace's latest notice, with its Undo. The shell puts it above the stage, or in the dialog.
func (p *Page) Notice() ui.UI {
	notices := &p.Work.Notices
	notice, found := notices.Latest()
	if !found {
		return nil
	}
	return Tag("div").Class("banner notice").Body(
		Holding("p", notice.Text).Role("status"),
		When(notice.Undo != nil, func() ui.UI { return p.Button("undo-notice", "Undo", notices.Undo) }),
		p.IconButton("dismiss-notice", CloseIcon, notices.Clear, "Dismiss"),
	)
}
