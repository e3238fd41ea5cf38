package workspace

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"trellis/internal/scene"
)

// Safari refuses more than 100 changes of the address in 30 seconds, and a long
// address is slow to change. Past either limit, the address waits for a pause.
const (
	writesInABurst = 50
	burstPeriod    = 30 * time.Second
	longLink       = 8000
	addressPause   = 700 * time.Millisecond
)

// A change of the address costs the browser as much as a step does. So after some
// scenes in quick succession, as from a held key or a drag, it waits for their end.
const (
	quickScenes = 8
	quickPause  = 150 * time.Millisecond
)

// A history keeps the browser's address in step with the scene. While the address
// waits, the latest link is in the session's storage, which has no rate limit.
type history struct {
	browser Browser
	latest  latestLinks
	linker  scene.Linker

	entry    Entry    // as it will be once it is written
	pairs    []string // of its link
	pending  *Timer
	writes   int
	burstEnd time.Time
	quick    int // scenes in quick succession
	quickEnd time.Time
}

// read returns the latest link of the entry that the browser is at.
func (h *history) read() string {
	h.pending.Stop()
	h.entry = h.browser.Entry()
	if latest, found := h.latest.get(h.entry.ID); found {
		h.entry.Link, h.pairs = latest, strings.Split(latest, "&")
		h.replace()
	}
	return h.entry.Link
}

// write records a scene. An embed never adds to its host's history.
func (h *history) write(s scene.Scene, newEntry bool) {
	pairs := h.linker.Pairs(s)
	link := strings.Join(pairs, "&")
	switch {
	case newEntry && s.Layout != scene.Embed:
		h.flush()
		h.entry, h.pairs = Entry{newID(), link}, pairs
		h.browser.Push(h.entry)
	case h.entry.ID == "":
		h.entry, h.pairs = Entry{newID(), link}, pairs
		h.replace()
	case link != h.entry.Link:
		h.entry.Link, h.pairs = link, pairs
		h.replaceSoon()
	}
}

func newID() string { return strconv.FormatUint(rand.Uint64(), 36) }

func (h *history) replaceSoon() {
	h.pending.Stop()
	pause := h.pause()
	if pause == 0 {
		h.replace()
		return
	}
	if h.latest.set(h.entry.ID, h.pairs) != nil {
		h.replace() // the address is the only place left, so try it now as well
	}
	h.pending = startTimer(h.browser, pause, h.writePending)
}

// writePending keeps the stored link a while longer, for a reload that has already set out with the old address.
func (h *history) writePending() {
	const slowestReload = time.Minute
	h.writes++
	h.browser.Replace(h.entry)
	h.pending = startTimer(h.browser, slowestReload, h.replace)
}

// pause counts a scene, and returns how long its address has to wait.
func (h *history) pause() time.Duration {
	now := h.browser.Now()
	if now.After(h.burstEnd) {
		h.writes, h.burstEnd = 0, now.Add(burstPeriod)
	}
	if now.After(h.quickEnd) {
		h.quick = 0
	}
	h.quick, h.quickEnd = h.quick+1, now.Add(quickPause)
	switch {
	case h.writes >= writesInABurst || len(h.entry.Link) > longLink:
		return addressPause
	case h.quick > quickScenes:
		return quickPause
	}
	return 0
}

func (h *history) replace() {
	h.writes++
	h.browser.Replace(h.entry)
	if h.browser.Entry() == h.entry {
		h.latest.remove(h.entry.ID)
	} else {
		_ = h.latest.set(h.entry.ID, h.pairs) // there is no third place to try
	}
}

func (h *history) flush() {
	if h.pending.Stop() {
		h.replace()
	}
}

// Link returns the link that a reload would open.
func (w *Workspace) Link() string { return w.history.entry.Link }

// FlushAddress brings the address up to date, for a reader who is about to copy it.
func (w *Workspace) FlushAddress() { w.history.flush() }
