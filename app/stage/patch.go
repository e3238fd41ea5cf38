package stage

import (
	"slices"
	"strings"
)

// Most of a step's time would go to the browser's making, styling and laying out of SVG, and most of a
// figure stays as it was. So elements are kept, and given the values that differ. go-app's own
// comparison would need an object and a map for each of a thousand elements.

// An element is a node's counterpart on the page.
type element interface {
	child(index int) element
	splice(index, count int, markup string)
	setAttribute(name, value string)
	removeAttribute(name string)
	setContent(markup string)
}

// patch gives an element new children.
func patch(parent element, olds, news []node) {
	// Children are paired by their places: from the end as far as they are the same, and from the start before that.
	for len(olds) != len(news) && min(len(olds), len(news)) > 0 && isSame(&olds[len(olds)-1], &news[len(news)-1]) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	unpaired := 0 // the first child of those that have to be replaced
	replace := func(oldEnd, end int) {
		if unpaired < max(oldEnd, end) {
			var markup strings.Builder
			for i := unpaired; i < end; i++ {
				markup.WriteString(news[i].markup)
			}
			parent.splice(unpaired, oldEnd-unpaired, markup.String())
		}
	}
	for i := range min(len(olds), len(news)) {
		if update(parent, i, &olds[i], &news[i]) {
			replace(i, i)
			unpaired = i + 1
		}
	}
	replace(len(olds), len(news))
}

func updateAttributes(e element, olds, news []attribute) {
	for _, a := range news {
		i := slices.IndexFunc(olds, func(old attribute) bool { return old.name == a.name })
		if i < 0 || olds[i].value != a.value {
			e.setAttribute(a.name, unescape(a.value))
		}
		if i >= 0 {
			olds[i], olds = olds[0], olds[1:]
		}
	}
	for _, a := range olds {
		e.removeAttribute(a.name)
	}
}

// isSame is false for an element that moves. That is always replaced, so that its motion starts again.
func isSame(old, next *node) bool { return !next.moves && old.markup == next.markup }

// update makes one child into another, and reports whether that was possible.
func update(parent element, index int, old, next *node) bool {
	if isSame(old, next) {
		next.onPage = old.onPage
		return true
	}
	if old.name != next.name || next.moves && next.hasMotion() || next.name == "text" && old.isCode() != next.isCode() {
		return false
	}
	if next.onPage = old.onPage; next.onPage == nil {
		next.onPage = parent.child(index)
	}
	if old.tag != next.tag {
		var olds, news [12]attribute
		updateAttributes(next.onPage, old.attributes(olds[:0]), next.attributes(news[:0]))
	}
	if next.isGroup() {
		patch(next.onPage, old.children, next.children)
	} else if content := next.content(); content != old.content() {
		next.onPage.setContent(content)
	}
	return true
}
