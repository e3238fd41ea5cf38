package workspace

import (
	"context"
	"time"
	"trellis/hmm/modelfile/source"
)

// longestTurn is how long a computation may keep the page to itself.
const longestTurn = 30 * time.Millisecond

// Jobs runs one computation at a time. WebAssembly has one thread, so a long one takes turns with the page.
type Jobs struct {
	browser Browser
	current *job
	waiting []func()
}

// A job's goroutine runs only while its caller waits, so the two never race.
type job struct {
	done, total int
	running     bool
	hasPaused   bool
	turnBegan   time.Time
	cancel      context.CancelFunc
	resume      chan bool
	finished    chan bool // at the end of each turn
}

// Run calls work in place of any other job, and then calls then. That usually
// happens before it returns. Long work must call Report often, and give up
// when its context is done; then is not called in that case.
func (j *Jobs) Run(work func(context.Context), then func()) {
	j.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	next := &job{cancel: cancel, resume: make(chan bool), finished: make(chan bool)}
	j.current = next
	go func() {
		defer close(next.finished)
		defer cancel()
		defer endIfAbandoned()
		<-next.resume
		work(ctx)
		next.finished <- true
	}()
	if j.giveTurn() {
		j.finish(then)
		return
	}
	j.continueLater(then)
}

func (j *Jobs) finish(then func()) {
	j.current = nil
	then()
	j.catchUp()
}

func (j *Jobs) giveTurn() (finished bool) {
	current := j.current
	current.running, current.turnBegan = true, j.browser.Now()
	current.resume <- true
	finished = <-current.finished
	current.running = false
	return finished
}

func (j *Jobs) continueLater(then func()) {
	j.inNextTask(func() {
		if !j.giveTurn() {
			j.continueLater(then)
			return
		}
		j.inNextTask(func() { j.finish(then) }) // drawing the result is a turn of its own
	})
}

// inNextTask lets the browser have its turn first, and does nothing if that stops the job.
func (j *Jobs) inNextTask(action func()) {
	current := j.current
	j.browser.After(0, func() {
		if j.current == current {
			action()
		}
	})
}

// Report is called from within a job. It gives the page a turn when one is due.
func (j *Jobs) Report(done, total int) {
	if current := j.current; current != nil && current.running && j.browser.Now().Sub(current.turnBegan) >= longestTurn {
		current.done, current.total = done, total
		current.pause()
	}
}

func (j *job) pause() {
	j.hasPaused = true
	j.finished <- false
	<-j.resume
}

// Pause is Report for the reading of a long text, which knows neither its progress nor its context. The first
// pause comes at once, since getting the text has taken a turn already. It does not return if the job is stopped.
func (j *Jobs) Pause() {
	current := j.current
	if current == nil || !current.running {
		return
	}
	if current.hasPaused {
		j.Report(current.done, current.total)
	} else {
		current.pause()
	}
	if j.current != current {
		panic(abandoned{})
	}
}

type abandoned struct{}

func endIfAbandoned() {
	if cause := recover(); cause != nil && cause != (abandoned{}) {
		panic(cause)
	}
}

// Read calls read and then then. For a long text it makes a job of that, after the one under way.
func (j *Jobs) Read(length int, read, then func()) {
	if length < source.Long {
		read()
		then()
		return
	}
	j.WhenIdle(func() {
		j.Run(func(context.Context) {
			j.Pause()
			read()
		}, then)
	})
}

// Stop abandons the job, if there is one, and waits for it to give up.
func (j *Jobs) Stop() {
	stopped := j.current
	if stopped == nil {
		return
	}
	j.current = nil
	stopped.cancel()
	close(stopped.resume)
	<-stopped.finished
}

// IsBusy reports whether a long job is under way.
func (j *Jobs) IsBusy() bool { return j.current != nil }

// Progress returns how far the job under way has come.
func (j *Jobs) Progress() (done, total int) { return j.current.done, j.current.total }

// WhenIdle calls action now, or once the job has finished.
func (j *Jobs) WhenIdle(action func()) {
	j.waiting = append(j.waiting, action)
	j.catchUp()
}

func (j *Jobs) catchUp() {
	for len(j.waiting) > 0 && !j.IsBusy() {
		action := j.waiting[0]
		j.waiting = j.waiting[1:]
		action()
	}
}
