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
	reads   []reading // the first may be the current job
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

// Pause is Report for the reading of a long text, which knows neither its progress nor its context. The first pause
// comes at once, since getting the text has taken a turn already. If the job is stopped, Pause ends it by a panic.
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

// A reading is what a user's text is waiting for.
type reading struct{ read, use func() }

// Read calls read, which must change nothing, and afterwards use. A long text is read as a job, once those before
// it are done. Another job only puts it off, and read then starts again. It is given up by [Jobs.StopAll] alone.
func (j *Jobs) Read(length int, read, use func()) {
	if length < source.Long && len(j.reads) == 0 {
		read()
		use()
		return
	}
	j.reads = append(j.reads, reading{read, use})
	j.catchUp()
}

func (j *Jobs) readNext() {
	next := j.reads[0]
	j.Run(func(context.Context) {
		j.Pause()
		next.read()
	}, func() {
		j.reads = j.reads[1:]
		next.use()
	})
}

// StopAll is Stop, and also forgets all that waits.
func (j *Jobs) StopAll() {
	j.Stop()
	j.reads, j.waiting = nil, nil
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
	if len(j.reads) > 0 && !j.IsBusy() {
		j.readNext()
	}
	for len(j.waiting) > 0 && !j.IsBusy() {
		action := j.waiting[0]
		j.waiting = j.waiting[1:]
		action()
	}
}
