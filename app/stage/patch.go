package stage

import (
	"slices"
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

// patch gives an element new children. They are paired by their places, but for those that are the same
// at the end, and those that stand for the same number one place along, as when the trellis moves on.
func patch(parent element, olds, news []node) {
	for len(olds) != len(news) && min(len(olds), len(news)) > 0 && isSame(&olds[len(olds)-1], &news[len(news)-1]) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	done, removed, added := 0, 0, "" // children on the page that are right; after those, how many go and what comes
	replace := func(end int) {
		if removed > 0 || added != "" {
			parent.splice(done, removed, added)
		}
		done, removed, added = end, 0, ""
	}
	for i := 0; i < len(news); {
		switch next := &news[i]; {
		case len(olds) > 1 && takesPlace(&olds[1], &olds[0], next):
			olds, removed = olds[1:], removed+1
			continue
		case len(olds) == 0 || i+1 < len(news) && takesPlace(&news[i+1], next, &olds[0]):
			added += next.markup
		case update(parent, done+removed, &olds[0], next):
			olds = olds[1:]
			replace(i + 1)
		default:
			olds, removed, added = olds[1:], removed+1, added+next.markup
		}
		i++
	}
	removed += len(olds)
	replace(len(news))
}

// takesPlace reports whether a node stands for the same number as another, and the one before it does not.
func takesPlace(n, before, other *node) bool {
	if before.tag == other.tag || n.name != "g" {
		return false
	}
	id := other.sharedID()
	return id != "" && id != before.sharedID() && id == n.sharedID()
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
	if old.name != next.name || next.moves && next.hasMotion() || next.name == "text" && old.keepsSpaces() != next.keepsSpaces() {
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
