package stage

import (
	"slices"
	"strings"

	"trellis/app/kit"
)

// scrollToCurrentCell moves only a figure of many states, which scrolls within its card, and never the page or its host.
func (s *Stage) scrollToCurrentCell() {
	const headings, margin = 40, 8
	isTall := func(f filling) bool { return strings.HasPrefix(f.markup, "<div") }
	if s.scrolledTo == s.page.Step() || !slices.ContainsFunc(s.fillings, isTall) {
		return
	}
	s.scrolledTo = s.page.Step()
	for _, cell := range kit.FindAll("main .tall [aria-current]") {
		box := cell.Call("closest", ".tall")
		inner, outer := cell.Call("getBoundingClientRect"), box.Call("getBoundingClientRect")
		above := inner.Get("top").Float() - outer.Get("top").Float() - headings
		below := inner.Get("bottom").Float() - outer.Get("bottom").Float() + margin
		box.Set("scrollTop", box.Get("scrollTop").Float()+min(above, 0)+max(below, 0))
	}
}
