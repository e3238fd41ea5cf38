package hmm

const (
	reportEvery = 1 << 20 // multiplications between two reports
	wideCost    = 16      // what a multiplication of Numbers counts for
)

// WithProgress returns a copy of m whose algorithms call report about every
// million multiplications, so never during a small job. Done and total count
// the steps of one call's passes over its observations. Models derived from
// the copy report too.
//
// Report runs on the caller's goroutine, so it may sleep to let other work
// through, or abandon the job with [runtime.Goexit].
func (m *Model) WithProgress(report func(done, total int)) *Model {
	reporting := m.Clone()
	reporting.report = report
	return reporting
}

// A meter counts the work of one job.
type meter struct {
	report      func(done, total int)
	done, total int // steps
	unreported  int // multiplications
}

// newMeter measures a job that makes some passes over so many observations.
func (m *Model) newMeter(passes, observations int) *meter {
	return &meter{report: m.report, total: passes * observations}
}

// advance records that some steps are done, and what they cost.
func (m *meter) advance(steps, multiplications int) {
	if m.report == nil {
		return // and so two passes may share the meter
	}
	m.done += steps
	m.unreported += multiplications
	if m.unreported >= reportEvery {
		m.unreported = 0
		m.report(m.done, m.total)
	}
}
