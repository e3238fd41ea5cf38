//go:build !js

package web_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"trellis/internal/explain"
)

// watchFreezes does something, and returns the time until the page is at rest and the longest task on the way.
func watchFreezes(b *testing.B, p *tab, action, hasArrived string) {
	times := eval[[]float64](p, `new Promise(resolve => {
		const start = performance.now()
		let freeze = 0, last = start;
		`+action+`
		const watch = setInterval(() => {
			const now = performance.now()
			freeze = Math.max(freeze, now - last)
			last = now
			if (`+hasArrived+` && !document.querySelector(".progress, main[data-stale=true]")) clearInterval(watch), resolve([now - start, freeze])
		})
	})`)
	if p.count("[role=alert]") > 0 {
		b.Fatal(p.text("[role=alert]"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[0], "ms-to-open")
	b.ReportMetric(times[1], "ms-longest-freeze")
}

// BenchmarkOpening follows a link to a scene at the page's limits.
func BenchmarkOpening(b *testing.B) {
	for _, size := range [][3]int{{2, 6, 100_000}, {20, 6, 100_000}, {64, 1000, 31_250}} {
		link := randomModelLink(size[0], size[1], size[2])
		for _, view := range explain.Views {
			b.Run(fmt.Sprintf("N=%d/M=%d/T=%d/%s", size[0], size[1], size[2], view.ID), func(b *testing.B) {
				p := open(b, "")
				p.run(js(`window.link = %s; addEventListener("hashchange", () => window.arrived = true)`, link+"&view="+string(view.ID)))
				watchFreezes(b, p, "location.hash = link", "window.arrived")
			})
		}
	}
}

// rows writes a line for each of 100,000 times. The format is given the time, a symbol's number and a state's.
func rows(format string) string {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for time := range 100_000 {
		fmt.Fprintf(&text, format, time+1, 1+random.IntN(6), 1+random.IntN(8))
	}
	return text.String()
}

// BenchmarkFile drops a file at the page's limits on a model of eight states, and then steps.
func BenchmarkFile(b *testing.B) {
	for _, file := range [][2]string{
		{"symbols", rows("o%[2]d ")}, {"labelled", rows("o%[2]d/State %[3]d, ")},
		{"table", "day,observation,state\n" + rows("%d,o%d,State %d\n")}, {"model", randomModel(64, 1000)},
	} {
		drop := func(b *testing.B) *tab {
			p := open(b, randomModelLink(8, 6, 20))
			p.run(js(`window.dataTransfer = new DataTransfer; dataTransfer.items.add(new File([%s], "file.txt"))`, file[1]))
			watchFreezes(b, p, `document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}))`, `document.querySelector(".editor")`)
			return p
		}
		b.Run(file[0], func(b *testing.B) { drop(b) })
		b.Run(file[0]+"/then keys", func(b *testing.B) {
			p := drop(b)
			p.click("[name=done]")
			timePresses(b, p, forwardsAndBack...)
		})
	}
}
