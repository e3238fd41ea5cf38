package workspace

import (
	"slices"
	"testing"
	"time"
)

// A tab is a browser with a history, two stores and a clock that moves only when it is told to.
type tab struct {
	entries          []Entry
	at               int
	lasting, session Store
	languages        []string
	still            bool

	now    time.Time
	tick   time.Duration // that passes at each look at the clock
	timers []*timer
	writes []time.Time // Safari's count
}

type timer struct {
	due  time.Time
	then func()
}

type memory struct {
	items   map[string]string
	full    bool
	written int // bytes
}

func newMemory() *memory { return &memory{items: map[string]string{}} }

func (m *memory) Get(key string) (string, bool) {
	text, found := m.items[key]
	return text, found
}

func (m *memory) Set(key, text string) bool {
	if !m.full {
		m.items[key] = text
		m.written += len(text)
	}
	return !m.full
}

func (m *memory) Remove(key string) { delete(m.items, key) }

func newTab(link string) *tab {
	return &tab{entries: []Entry{{Link: link}}, lasting: newMemory(), session: newMemory(), now: time.Unix(1e9, 0)}
}

// load starts the app as a reload does: no timer is left to run.
func (b *tab) load() *Workspace {
	b.timers = nil
	w := New(b)
	w.Start()
	return w
}

// visit opens a link in a new tab of the same browser.
func (b *tab) visit(link string) *Workspace {
	other := newTab(link)
	other.lasting, other.languages = b.lasting, b.languages
	return other.load()
}

func (b *tab) move(w *Workspace, by int) {
	b.at += by
	w.Start()
}

// wait moves the clock, and runs the timers that come due.
func (b *tab) wait(duration time.Duration) {
	end := b.now.Add(duration)
	for b.runNextTimer(end) {
	}
	b.now = end
}

func (b *tab) runNextTimer(before time.Time) bool {
	slices.SortStableFunc(b.timers, func(x, y *timer) int { return x.due.Compare(y.due) })
	if len(b.timers) == 0 || b.timers[0].due.After(before) {
		return false
	}
	next := b.timers[0]
	b.timers, b.now = b.timers[1:], next.due
	next.then()
	return true
}

func (b *tab) Entry() Entry { return b.entries[b.at] }

func (b *tab) Push(entry Entry) {
	b.entries = append(b.entries[:b.at+1], entry)
	b.at++
}

// Replace ignores more than 100 calls in 30 seconds, as Safari does.
func (b *tab) Replace(entry Entry) {
	b.writes = slices.DeleteFunc(b.writes, func(then time.Time) bool { return b.now.Sub(then) > 30*time.Second })
	if len(b.writes) < 100 {
		b.entries[b.at], b.writes = entry, append(b.writes, b.now)
	}
}

func (b *tab) After(wait time.Duration, then func()) (cancel func()) {
	added := &timer{b.now.Add(wait), then}
	b.timers = append(b.timers, added)
	return func() { b.timers = slices.DeleteFunc(b.timers, func(t *timer) bool { return t == added }) }
}

func (b *tab) Now() time.Time {
	b.now = b.now.Add(b.tick)
	return b.now
}

func (b *tab) Lasting() Store         { return b.lasting }
func (b *tab) Session() Store         { return b.session }
func (b *tab) Languages() []string    { return b.languages }
func (b *tab) PrefersStillness() bool { return b.still }

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
