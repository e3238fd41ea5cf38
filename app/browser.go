package app

import (
	"strconv"
	"time"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

func document() ui.Value { return ui.Window().Get("document") }

// listen handles a window event for the life of the page. Unlike go-app's
// listeners it does not render afterwards.
func listen(event string, handle func(event ui.Value)) {
	ui.Window().Call("addEventListener", event, ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
		handle(args[0])
		return nil
	}))
}

// find returns the first element that matches a selector, and whether there is one.
func find(selector string) (ui.Value, bool) {
	element := document().Call("querySelector", selector)
	return element, element.Truthy()
}

func forEach(selector string, visit func(element ui.Value)) {
	elements := document().Call("querySelectorAll", selector)
	for i := range elements.Length() {
		visit(elements.Index(i))
	}
}

// closest returns the nearest element around an event's target that matches a selector.
func closest(event ui.Value, selector string) (ui.Value, bool) {
	target := event.Get("target")
	if !target.Truthy() || !target.Get("closest").Truthy() {
		return nil, false
	}
	element := target.Call("closest", selector)
	return element, element.Truthy()
}

func attribute(element ui.Value, name string) string {
	if value := element.Call("getAttribute", name); value.Truthy() {
		return value.String()
	}
	return ""
}

func numberIn(element ui.Value, name string) int {
	n, _ := strconv.Atoi(attribute(element, name))
	return n
}

// setAttribute removes the attribute for an empty value.
func setAttribute(element ui.Value, name, value string) {
	switch {
	case attribute(element, name) == value:
	case value == "":
		element.Call("removeAttribute", name)
	default:
		element.Call("setAttribute", name, value)
	}
}

// valueOf returns what the field that a handler is on now holds.
func valueOf(context ui.Context) string { return context.JSSrc().Get("value").String() }

// syncFields gives each field the value in its data-shows. go-app's own value
// attribute cannot undo a refused choice, and would trim text as it is typed.
func syncFields() {
	focused := document().Get("activeElement")
	forEach("[data-shows]", func(field ui.Value) {
		wanted := field.Call("getAttribute", "data-shows")
		if !field.Get("value").Equal(wanted) && (!field.Equal(focused) || !field.Call("matches", textFields).Bool()) {
			field.Set("value", wanted)
		}
	})
}

// download offers text as a file.
func download(name, mediaType, content string) {
	parts := ui.Window().Get("Array").New()
	parts.Call("push", content)
	downloadBlob(name, ui.Window().Get("Blob").New(parts, map[string]any{"type": mediaType}))
}

func downloadBlob(name string, blob ui.Value) {
	urls, link := ui.Window().Get("URL"), document().Call("createElement", "a")
	url := urls.Call("createObjectURL", blob).String()
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", url) })
}
