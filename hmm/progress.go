package hmm

// reportEvery is the number of multiplications between two reports.
const reportEvery = 1 << 20

// WithProgress returns a copy of m whose algorithms call report about every
// million multiplications, so never during a small job. Done and total count
// the columns of one call's passes over its observations. Models derived from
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
	done, total int // columns
	unreported  int // multiplications
}

// advance records that some columns are done, and what they cost.
func (m *meter) advance(columns, multiplications int) {
	m.done += columns
	m.unreported += multiplications
	if m.unreported >= reportEvery && m.report != nil {
		m.unreported = 0
		m.report(m.done, m.total)
	}
}
