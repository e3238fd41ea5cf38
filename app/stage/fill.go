package stage

import (
	"slices"
	"strings"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
)

// A filling is what a card's figure element was last given.
type filling struct {
	holder ui.Value
	markup string
	nodes  []node
}

// Fill puts the figures into the cards that the last drawing has left empty for them.
func (s *Stage) Fill() {
	var fillings []filling
	for _, holder := range kit.FindAll("main figure[data-card]") {
		f := filling{holder: holder}
		if i := slices.IndexFunc(s.fillings, func(f filling) bool { return f.holder.Equal(holder) }); i >= 0 {
			f = s.fillings[i]
		}
		if markup := s.layout.markups[kit.NumberIn(holder, "data-card")]; markup != f.markup {
			nodes := readMarkup(markup)
			patch(&pageElement{holder}, f.nodes, nodes)
			f.markup, f.nodes = markup, nodes
		}
		fillings = append(fillings, f)
	}
	s.fillings = fillings
	s.scrollToCurrentCell()
}

type pageElement struct{ ui.Value }

func (e *pageElement) child(index int) element { return &pageElement{e.Get("children").Index(index)} }

func (e *pageElement) splice(index, count int, markup string) {
	children := e.Get("children")
	for range count {
		children.Index(index).Call("remove")
	}
	switch {
	case markup == "":
	case index == 0:
		e.Call("insertAdjacentHTML", "afterbegin", markup)
	default:
		children.Index(index-1).Call("insertAdjacentHTML", "afterend", markup)
	}
}

// handed holds short strings as the browser has them. Most come again, and handing one over costs more than a call.
var handed = map[string]ui.Value{}

func inBrowser(text string) any {
	const longest, most = 24, 4096
	if len(text) > longest {
		return text
	}
	value := handed[text]
	if value == nil {
		if len(handed) == most {
			clear(handed)
		}
		value = ui.ValueOf(text)
		handed[strings.Clone(text)] = value
	}
	return value
}

func (e *pageElement) setAttribute(name, value string) {
	e.Call("setAttribute", inBrowser(name), inBrowser(value))
}

func (e *pageElement) removeAttribute(name string) { e.Call("removeAttribute", inBrowser(name)) }

func (e *pageElement) setContent(markup string) {
	if strings.IndexByte(markup, '<') >= 0 {
		e.Set("innerHTML", markup)
	} else {
		e.Set("textContent", unescape(markup))
	}
}
