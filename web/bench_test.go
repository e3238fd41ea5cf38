//go:build !js

package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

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

// stopwatch times each key from the browser's receiving it until the page is
// changed and laid out. Painting waits for the display's next frame, and is left out.
const stopwatch = `
	window.times = []
	addEventListener("keydown", event => window.pressedAt = event.timeStamp, true)
	new MutationObserver(() => {
		document.body.getBoundingClientRect()
		times.push(performance.now() - pressedAt)
		window.timed?.()
	}).observe(document.body, {subtree: true, attributeFilter: ["data-step"]})`

// BenchmarkKeyPress steps to and fro from the middle of the casino's rolls.
func BenchmarkKeyPress(b *testing.B) {
	const warmUp, presses = 12, 120
	keys := []string{"ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"}
	for _, view := range []string{"paths", "forward", "backward", "posterior", "viterbi", "train", "compare", "mistakes"} {
		for _, length := range []int{3, 300, 100_000} {
			if view == "paths" && length > 3 {
				continue // with too many paths to list, the view is a single step
			}
			b.Run(fmt.Sprintf("%s/T=%d", view, length), func(b *testing.B) {
				p := open(b, fmt.Sprintf("example=casino&seed=1&length=%d&view=%s&t=%d", length, view, length/2+1))
				p.run(stopwatch)
				for i := range warmUp + presses {
					p.press(keys[i%len(keys)])
					// Polling would disturb what is being timed.
					p.run(js(`new Promise(resolve => times.length > %s ? resolve() : window.timed = resolve)`, i))
				}
				times := eval[[]float64](p, "times")[warmUp:]
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[len(times)/2], "ms-median")
				b.ReportMetric(times[len(times)*95/100], "ms-p95")
			})
		}
	}
}
