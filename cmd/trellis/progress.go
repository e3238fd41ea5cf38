package main

import (
	"fmt"
	"io"
	"io/fs"
	"time"
)

// A progress is a line on a terminal that is written over as work goes on.
// Where standard error is no terminal, it prints nothing.
type progress struct {
	terminal io.Writer // nil if there is none
	next     time.Time // so that a quick job shows nothing, and a slow one does not flicker
	width    int
}

const progressInterval = 200 * time.Millisecond

func newProgress(c *console) *progress {
	p := &progress{next: time.Now().Add(progressInterval)}
	if info := describe(c.err); info != nil && info.Mode()&fs.ModeCharDevice != 0 {
		p.terminal = c.err
	}
	return p
}

func (p *progress) show(format string, args ...any) {
	if p.terminal == nil || time.Now().Before(p.next) {
		return
	}
	line := fmt.Sprintf(format, args...)
	p.width, p.next = max(p.width, len(line)), time.Now().Add(progressInterval)
	_, _ = fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
}

func (p *progress) clear() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	}
}
