//go:build !js

package web_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"trellis/hmm"
	"trellis/internal/examples"
	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/web"
)

// BenchmarkDownload reports sizes as sent: gzipped, in thousands of bytes.
func BenchmarkDownload(b *testing.B) {
	for _, overlay := range []string{"overlay=true", "overlay=false"} {
		b.Run(overlay, func(b *testing.B) {
			folder := b.TempDir()
			must(b, build("-site", folder, "-"+overlay))
			page, err := os.ReadFile(filepath.Join(folder, "index.html"))
			must(b, err)
			program, err := os.Stat(programFile(b, folder))
			must(b, err)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(web.Gzip(page)))/1000, "kB-first-paint")
			b.ReportMetric(float64(program.Size())/1000, "kB-wasm")
		})
	}
}

// stopwatch times each key or move of the pointer until the step or a figure has changed and the page is laid out.
// Painting waits for the display's next frame, and is left out. A key counts from the browser's receiving it.
// A move is held back until a frame begins, and is then painted in that frame, so it counts from there.
const stopwatch = `
	window.times = []
	addEventListener("keydown", event => window.actedAt = event.timeStamp, true)
	addEventListener("pointermove", () => window.actedAt = performance.now(), true)
	new MutationObserver(changes => {
		if (!window.actedAt || !changes.some(change => change.attributeName === "data-step" || change.target.parentElement?.closest(".figures"))) return
		document.body.getBoundingClientRect()
		times.push(performance.now() - actedAt)
		window.actedAt = 0
		window.timed?.()
	}).observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true})`

// timeActions acts again and again, each time two frames after the last took effect,
// which is about the rate of a key held down.
func timeActions(b *testing.B, p *tab, act func(turn int)) {
	const warmUp, turns = 12, 100
	p.run(stopwatch)
	call(p, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	var before map[string]float64
	for turn := range warmUp + turns {
		if turn == warmUp {
			before = processorSeconds(p)
		}
		act(turn)
		// Polling would disturb what is being timed.
		p.run(js(`new Promise(resolve => times.length > %s ? resolve() : window.timed = resolve)
			.then(() => new Promise(requestAnimationFrame)).then(() => new Promise(requestAnimationFrame))`, turn))
	}
	times := eval[[]float64](p, "times")[warmUp:]
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "ms-median")
	b.ReportMetric(times[len(times)*95/100], "ms-p95")
	after := processorSeconds(p)
	for _, part := range []string{"Script", "RecalcStyle", "Layout"} {
		b.ReportMetric((after[part]-before[part])*1000/turns, "ms-cpu-"+strings.ToLower(strings.TrimPrefix(part, "Recalc")))
	}
}

// processorSeconds returns what the page's thread has spent on each kind of work. A busy machine changes that little.
func processorSeconds(p *tab) map[string]float64 {
	seconds := map[string]float64{}
	for _, metric := range call(p, performance.GetMetrics, cdp.Empty{}).Metrics {
		seconds[strings.TrimSuffix(metric.Name, "Duration")] = metric.Value
	}
	return seconds
}

// forwardsAndBack turns before a short view ends.
var forwardsAndBack = slices.Concat(slices.Repeat([]string{"ArrowRight"}, 8), slices.Repeat([]string{"ArrowLeft"}, 8))

func timePresses(b *testing.B, p *tab, keys ...string) {
	timeActions(b, p, func(turn int) { p.press(keys[turn%len(keys)]) })
}

// randomModelLink returns a link to a random model, and to observations drawn from it.
func randomModelLink(states, symbols, length int) string {
	return fmt.Sprintf("model=%s&seed=1&length=%d", base64.RawURLEncoding.EncodeToString([]byte(randomModel(states, symbols))), length)
}

// randomModel returns the file of a model with no zeros and no ties.
func randomModel(states, symbols int) string {
	m := &hmm.Model{Initial: make([]float64, states)}
	for state := range states {
		m.States = append(m.States, fmt.Sprint("State ", state+1))
		m.Transition, m.Emission = append(m.Transition, make([]float64, states)), append(m.Emission, make([]float64, symbols))
	}
	for symbol := range symbols {
		m.Symbols = append(m.Symbols, fmt.Sprint("o", symbol+1))
	}
	m = m.Random(1)
	for _, row := range slices.Concat([][]float64{m.Initial}, m.Transition, m.Emission) {
		for i, p := range row {
			row[i], _ = strconv.ParseFloat(fmt.Sprintf("%.2g", p), 64)
		}
	}
	return js(`{"states": %s, "symbols": %s, "initial": %s, "transition": %s, "emission": %s}`, m.States, m.Symbols, m.Initial, m.Transition, m.Emission)

}

// inEveryView runs a benchmark on a link to the middle of each view.
func inEveryView(b *testing.B, states, length int, benchmark func(b *testing.B, link string)) {
	for _, view := range explain.Views {
		b.Run(fmt.Sprintf("N=%d/T=%d/%s", states, length, view.ID), func(b *testing.B) {
			link := randomModelLink(states, 6, length)
			if view.ID == scene.Compare {
				link = fmt.Sprintf("example=casino&dice=%d&seed=1&length=%d", min(states, examples.MaxDice), length)
			}
			position := fmt.Sprint("t=", length*2/5)
			switch view.ID {
			case scene.Count:
				position += "&phase=counts"
			case scene.Paths:
				position = "rank=1"
			}
			benchmark(b, fmt.Sprintf("%s&view=%s&%s", link, view.ID, position))
		})
	}
}

func BenchmarkKeyPress(b *testing.B) {
	for _, size := range [][2]int{{2, 300}, {8, 300}, {8, 100_000}} {
		inEveryView(b, size[0], size[1], func(b *testing.B, link string) {
			if size[1] > 300 && strings.Contains(link, "view=paths") {
				b.Skip("of so long a sequence only one path is listed")
			}
			p := open(b, link)
			p.waitGone(".progress")
			timePresses(b, p, forwardsAndBack...)
		})
	}
}

// BenchmarkEdit adds and removes the last digit of an entry, so that every draft is a good model.
func BenchmarkEdit(b *testing.B) {
	inEveryView(b, 8, 300, func(b *testing.B, link string) {
		if slices.ContainsFunc([]string{"run", "paths", "count"}, func(view string) bool { return strings.Contains(link, "view="+view) }) {
			b.Skip("so small a change of one entry leaves this step as it is")
		}
		p := openEditor(b, link)
		entry := editorField("transition-1-1")
		p.fill(entry, p.value(entry)+"1")
		timePresses(b, p, "9", "Backspace")
	})
}

func BenchmarkDrag(b *testing.B) {
	inEveryView(b, 8, 300, func(b *testing.B, link string) {
		p := open(b, link)
		p.waitGone(".progress")
		if p.count("[data-entry]") == 0 {
			b.Skip("the view has nothing to drag")
		}
		x, y := p.centre("[data-entry]", "")
		left := chromedp.ButtonType(input.MouseButtonLeft)
		p.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, left), chromedp.MouseEvent(chromedp.MouseMoved, x+10, y, left))
		timeActions(b, p, func(turn int) { p.do(chromedp.MouseEvent(chromedp.MouseMoved, x+20+float64(turn%10*6), y, left)) })
	})
}
