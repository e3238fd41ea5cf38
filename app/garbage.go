package app

import (
	"runtime"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

// drawingsPerCollection is few enough that their garbage fits in the heap's room.
const drawingsPerCollection = 8

// A collector collects garbage between frames. Left to itself, Go would do so in the middle of a step.
type collector struct {
	// Go collects when the heap has doubled. This untouched memory puts that off.
	ballast  []byte
	drawings int
	collect  ui.Func
}

func newCollector() *collector {
	collect := ui.FuncOf(func(ui.Value, []ui.Value) any {
		runtime.GC()
		return nil
	})
	afterPainting := ui.FuncOf(func(ui.Value, []ui.Value) any {
		ui.Window().Call("setTimeout", collect)
		return nil
	})
	return &collector{ballast: make([]byte, 16<<20), collect: afterPainting}
}

func (c *collector) countDrawing() {
	if c.drawings++; c.drawings%drawingsPerCollection == 0 {
		ui.Window().Call("requestAnimationFrame", c.collect)
	}
}
