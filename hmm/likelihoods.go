package hmm

import (
	"math"
	"slices"
	"sync/atomic"
)

// likelihoods is the emissions as one sequence sees them: for each step, the likelihood of
// its observation in each state. A row is divided by a power of two that keeps it in range.
type likelihoods struct {
	states int
	rows   []int32   // for each step, its row in exact and raised
	exact  []float64 // rows of one entry per state
	raised []float64 // the same, with each faint entry raised to the floor
	faint  bool      // whether that changed any
	spare  []float64 // the memory of raised, where it differs

	// If span is above 0, each observation below it has a row, whichever steps show it.
	// Otherwise each step has a row of its own.
	span    int
	columns columnWriter

	// For a model with a Kind:
	powers       []float64 // that each row is divided by
	observations []int     // of each row, if any is faint
	source       *Model    // to compute again an entry that is too small
}

// prepare makes l ready to gather any part of some sequences, reusing its memory.
func (l *likelihoods) prepare(m *Model, sequences ...[]int) {
	l.states, l.columns = len(m.Initial), m.kind().columns(m.Emission)
	if m.Kind != nil {
		l.source = &Model{Kind: m.Kind, Emission: cloneMatrix(m.Emission)}
	}
	if l.span = spanOf(m, sequences); l.span == 0 {
		return
	}
	every := make([]int, l.span+2) // the last two stand for every unknown symbol, and for none
	for observation := range every {
		every[observation] = observation
	}
	every[l.span+1] = Missing
	l.compute(every)
}

// spanOf returns a bound on the observations, or 0 if a row for each value below it would be more work
// than a row for each step. A short sentence should not pay for the whole vocabulary.
func spanOf(m *Model, sequences [][]int) (span int) {
	const mostCounts = 1 << 16
	length := totalLength(sequences)
	if m.Kind == nil {
		span = len(m.Emission[0])
	}
	for i := 0; m.Kind != nil && i < len(sequences); i++ {
		for _, observation := range sequences[i] {
			if observation != Missing && uint(observation) >= mostCounts {
				return 0
			}
			span = max(span, observation+1)
		}
	}
	if span+2 >= length {
		return 0
	}
	return span
}

// gather finds the row of each observation.
func (l *likelihoods) gather(observations []int) {
	l.rows = resize(l.rows, len(observations))
	rows, span := l.rows[:len(observations)], uint(l.span)
	if span == 0 {
		for step := range rows {
			rows[step] = int32(step)
		}
		l.compute(observations)
		return
	}
	for step, observation := range observations {
		row := min(uint(observation), span)
		if observation == Missing {
			row++
		}
		rows[step] = int32(row)
	}
}

// compute writes a row for each observation.
func (l *likelihoods) compute(observations []int) {
	l.exact, l.powers = resize(l.exact, len(observations)*l.states+spareCells), resize(l.powers, len(observations))
	if isWorthACore(len(l.exact)) {
		var faint atomic.Bool
		_ = inHalves(len(observations), len(l.exact), func(start, end int) { // only a job can be stopped
			if l.computeRows(observations, start, end) {
				faint.Store(true)
			}
		})
		l.faint = faint.Load()
	} else {
		l.faint = l.computeRows(observations, 0, len(observations))
	}
	l.raiseFaint(observations)
}

func (l *likelihoods) raiseFaint(observations []int) {
	l.raised = l.exact
	if l.faint {
		l.observations = append(l.observations[:0], observations...)
		l.spare = append(l.spare[:0], l.exact...)
		l.raised = l.spare
		for i, p := range l.exact {
			if isFaint(p) {
				l.raised[i] = faintest
			}
		}
	}
}

func (l *likelihoods) computeRows(observations []int, start, end int) (faint bool) {
	const together = 256 // rows that stay in the cache while they are worked on
	for first := start; first < end; first += together {
		last := min(first+together, end)
		faint = l.columns(observations[first:last], l.exact[first*l.states:last*l.states], l.powers[first:last]) || faint
	}
	for i, observation := range observations[start:end] {
		if observation == Missing {
			l.powers[start+i] = 0
			for state := range l.states {
				l.exact[(start+i)*l.states+state] = 1
			}
		}
	}
	return faint
}

// isFaint reports whether 0 < p < faintest. In the bits that is one comparison, since 0 wraps round.
func isFaint(p float64) bool { return math.Float64bits(p)-1 < math.Float64bits(faintest)-1 }

func anyFaint(entries []float64) bool { return slices.ContainsFunc(entries, isFaint) }

// share makes l see the same steps as other.
func (l *likelihoods) share(other *likelihoods) {
	rows := append(l.rows[:0], other.rows...)
	*l = *other
	l.rows = rows
}

// at returns the row of a step.
func (l *likelihoods) at(step int) []float64 { return l.exact[l.row(step):][:l.states] }

// row returns where the entries of a step begin.
func (l *likelihoods) row(step int) int { return int(l.rows[step]) * l.states }

// entry returns one entry of a step's row, however small.
func (l *likelihoods) entry(step, state int) Number {
	if p := l.at(step)[state]; p != tooSmall || l.source == nil {
		return Float(p)
	}
	row := l.rows[step]
	whole := l.source.Emits(state, l.observations[row])
	return Number{whole.fraction, min(whole.exponent-l.powers[row], -1000)}
}

// resize returns a slice of some length, whose contents are left to the caller.
func resize[T any](slice []T, length int) []T {
	if cap(slice) < length {
		return make([]T, length)
	}
	return slice[:length]
}
