package hmm

import (
	"cmp"
	"runtime"
	"sync"
)

// worthACore is the number of cells from which a task takes longer than waking another thread.
const worthACore = 1 << 16

// isWorthACore is plainly false in WebAssembly, whose program then leaves out the code for a second core.
func isWorthACore(cells int) bool {
	return runtime.GOARCH != "wasm" && cells >= worthACore && runtime.GOMAXPROCS(0) > 1
}

// sideBySide gives two tasks over so many cells a core each, if that is worth it.
// Its error is that of a job that was stopped.
func sideBySide(cells int, first, second func()) error {
	if !isWorthACore(cells) {
		first()
		second()
		return nil
	}
	// Both get a goroutine, since Go makes an idle core wait before it takes the one that was started last.
	var errs [2]error
	var both sync.WaitGroup
	for i, task := range []func(){second, first} {
		both.Go(func() {
			defer catchStop(&errs[i])
			task()
		})
	}
	both.Wait()
	return cmp.Or(errs[0], errs[1])
}

// inHalves runs a task on the earlier and the later sequences, for so many passes, and returns the first error.
func (j Job) inHalves(sequences [][]int, passes int, task func(start, end int, progress *meter) error) error {
	length := totalLength(sequences)
	_, err := run(j, passes*length, func(progress *meter) (errs [2]error, err error) {
		err = inHalves(len(sequences), length*len(j.model.Initial), func(start, end int) { errs[min(start, 1)] = task(start, end, progress) })
		return errs, cmp.Or(err, errs[0], errs[1])
	})
	return err
}

// inHalves does a task for so many items, which have so many cells in all: half on each core, if that is worth it.
func inHalves(items, cells int, task func(start, end int)) error {
	if items < 2 || !isWorthACore(cells) {
		task(0, items)
		return nil
	}
	return sideBySide(cells, func() { task(0, items/2) }, func() { task(items/2, items) })
}
