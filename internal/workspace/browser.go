package workspace

import "time"

// A Browser is all that a workspace needs of one.
type Browser interface {
	// Entry returns the current entry of the history.
	Entry() Entry
	// Push adds an entry to the history, and Replace changes the current one. Either may be ignored.
	Push(Entry)
	Replace(Entry)

	// Lasting and Session return nil where the browser blocks storage.
	Lasting() Store
	Session() Store

	// After lets the browser draw and listen, then calls then, then draws the page. It does neither once it is cancelled.
	After(wait time.Duration, then func()) (cancel func())
	Now() time.Time

	Languages() []string
	PrefersStillness() bool
}

// An Entry is one stop of Back and Forward.
type Entry struct {
	ID   string // empty until the workspace has written the entry
	Link string
}

// A Timer is a call that waits. A nil Timer waits for nothing.
type Timer struct {
	cancel func() // nil once the call is no longer to come
}

func startTimer(browser Browser, wait time.Duration, then func()) *Timer {
	timer := new(Timer)
	timer.cancel = browser.After(wait, func() {
		timer.cancel = nil
		then()
	})
	return timer
}

// IsWaiting reports whether the call is yet to come.
func (t *Timer) IsWaiting() bool { return t != nil && t.cancel != nil }

// Stop cancels the call, and reports whether it was yet to come.
func (t *Timer) Stop() bool {
	if !t.IsWaiting() {
		return false
	}
	t.cancel()
	t.cancel = nil
	return true
}
