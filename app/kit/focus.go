package kit

import ui "github.com/maxence-charriere/go-app/v9/pkg/app"

// focus moves the keyboard's focus after a drawing, and keeps fields showing what they should.
type focus struct {
	wanted  []string
	rewrite bool
	before  ui.Value // the element that had the focus when the drawing began
	name    string   // and its name then
}

// lastResort takes the focus from a control that is gone.
const lastResort = "dialog[open] .dialog-body, main"

// Focus moves the focus after the next drawing, to the first of the selectors that matches something.
func (p *Page) Focus(selectors ...string) { p.focus.wanted = selectors }

// RewriteFields makes even the field that is being typed in show its text again, at the next drawing.
func (p *Page) RewriteFields() { p.focus.rewrite = true }

func (f *focus) remember() {
	if ui.IsClient {
		f.before = Document().Get("activeElement")
		f.name = ""
		if f.before.Truthy() {
			f.name = Attribute(f.before, "name")
		}
	}
}

func (f *focus) settle() {
	wanted := f.wanted
	f.wanted = nil
	if wanted == nil && f.isLost() {
		wanted = []string{`[name="` + f.name + `"]`, lastResort}
	}
	f.syncFields(wanted != nil)
	for _, selector := range wanted {
		if element, found := Find(selector); found {
			element.Call("focus", map[string]any{"preventScroll": selector == lastResort})
			if element.Equal(Document().Get("activeElement")) {
				return
			}
		}
	}
}

// isLost reports whether the focused control is gone, disabled, or has been made into another by go-app.
func (f *focus) isLost() bool {
	switch {
	case f.before == nil || !f.before.Truthy():
		return false
	case !f.before.Get("isConnected").Bool():
		return Document().Get("activeElement").Equal(Document().Get("body"))
	}
	stillFocused := f.before.Equal(Document().Get("activeElement"))
	return stillFocused && (f.before.Get("disabled").Truthy() || Attribute(f.before, "name") != f.name)
}

// unsynced marks the text fields that may not show what they should, since looking at all of an editor's
// would take a quarter of a frame. go-app sets it whenever the text changes, and so does typing.
const unsynced = "data-unsynced"

func markTypedFields() {
	listen("input", true, func(event Event) {
		if field, found := event.Closest("[data-shows]"); found {
			SetAttribute(field, unsynced, "typed")
		}
	})
}

// syncFields gives each field the value in its data-shows. go-app's own value
// attribute cannot undo a refused choice, and would trim text as it is typed.
func (f *focus) syncFields(focusMoves bool) {
	focused := Document().Get("activeElement")
	spared := func(field ui.Value) bool {
		return !f.rewrite && field.Equal(focused) && field.Call("matches", TextFields).Bool()
	}
	for _, field := range FindAll("[data-shows]:is(select, [type=range], [" + unsynced + "])") {
		if wanted := field.Call("getAttribute", "data-shows"); !field.Get("value").Equal(wanted) {
			if spared(field) && (!focusMoves || f.keepsName(field)) {
				continue
			}
			field.Set("value", wanted)
		}
		field.Call("removeAttribute", unsynced)
	}
	for _, box := range FindAll("[data-ticked]") {
		box.Set("checked", Attribute(box, "data-ticked") == "true")
	}
	f.rewrite = false
}

func (f *focus) keepsName(field ui.Value) bool { return Attribute(field, "name") == f.name }
