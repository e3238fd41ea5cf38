package hmm

import (
	"slices"
	"sort"
	"sync"
)

// A Table holds a probability for each time and state. It takes about 8 bytes
// a cell and 8 a column. Values that swing by hundreds of digits at every step
// add 8 more a cell.
type Table struct {
	// cells holds a column for each step of the pass that filled the table,
	// as it was before that step's emission.
	cells []float64
	// A cell stands for cell × 2^exponent. A frame is one exponent for each
	// state, and a run of columns shares one.
	frames    []int32   // for each step
	exponents []float64 // for each frame and state

	likelihoods
	// divided holds, for each step and the end, the power of two that the likelihoods before it were
	// divided by. Kept apart from the frames, a far outlier costs the shares of a column no digits.
	divided  []float64
	backward bool   // the steps run from the last observation to the first
	total    Number // without those powers
	// joins marks the steps that end a sequence with another after it. It is empty in a table of one sequence.
	joins []bool

	// checkpoints, if set, stand for all but the total.
	checkpoints *checkpoints
}

// newTable returns a table that is ready to gather any part of some sequences.
func newTable(m *Model, sequences ...[]int) *Table {
	t := new(Table)
	t.prepare(m, sequences...)
	return t
}

// spareTables holds the memory of tables that a call needed only for itself. For a few
// thousand observations, getting and collecting new memory takes as long as the pass.
var spareTables = sync.Pool{New: func() any { return new(Table) }}

func borrowTable() *Table { return spareTables.Get().(*Table) }

// giveBack ends the use of a borrowed table.
func (t *Table) giveBack() {
	const mostKept = 1 << 22 // cells; a larger table is not worth the memory that it would hold
	if cap(t.cells) > mostKept {
		return
	}
	*t = Table{cells: t.cells, frames: t.frames, exponents: t.exponents, likelihoods: likelihoods{rows: t.rows}}
	spareTables.Put(t)
}

// begin makes room for the steps that the table has gathered, and writes the first column.
func (t *Table) begin(from *origin) {
	steps := len(t.rows)
	t.cells = resize(t.cells, steps*t.states+spareCells)
	t.frames = resize(t.frames, steps)
	if steps == 0 {
		t.divided = nil
		return
	}
	t.exponents = resize(t.exponents, (2+steps/64)*t.states)[:t.states] // the usual need
	t.frames[0] = 0
	for state, cell := range from.cells {
		t.cells[state], t.exponents[state] = cell, from.frame[state]
	}
	if t.source != nil {
		t.addUpPowers(from.power)
	}
}

// lastColumn returns where a table that carries on from this one starts. It shares this one's memory.
func (t *Table) lastColumn() origin {
	last := t.Len() - 1
	column := origin{cells: t.column(last), frame: t.frame(last)}
	if t.divided != nil {
		column.power = t.divided[last]
	}
	return column
}

func (t *Table) isJoin(step int) bool { return uint(step) < uint(len(t.joins)) && t.joins[step] }

// Len returns the number of columns, one for each observation.
func (t *Table) Len() int {
	if t.checkpoints != nil {
		return t.checkpoints.length
	}
	return len(t.frames)
}

// At returns one cell. It panics if either index is out of range.
func (t *Table) At(time, state int) Number {
	t, time = t.holding(time)
	return t.restored(t.cell(time, state), time)
}

// Before returns a cell of the forward or the Viterbi table as it was before that time's emission.
func (t *Table) Before(time, state int) Number {
	t, time = t.holding(time)
	return t.restored(t.arriving(time, state), time-1)
}

// Sum returns the sum of a column.
func (t *Table) Sum(time int) Number {
	t, time = t.holding(time)
	return t.restored(t.sum(time), time)
}

// Share returns a cell over the sum of its column.
func (t *Table) Share(time, state int) Number {
	t, time = t.holding(time)
	return t.cell(time, state).Div(t.sum(time))
}

// addUpPowers fills divided from a first power on.
func (t *Table) addUpPowers(power float64) {
	t.divided = resize(t.divided, len(t.rows)+1)
	t.divided[0] = power
	after, powers := t.divided[1:], t.powers
	for step, row := range t.rows {
		power += powers[row]
		after[step] = power
	}
}

// restored multiplies a number of some time by the power that it was divided by.
func (t *Table) restored(n Number, time int) Number {
	if t.divided == nil {
		return n
	}
	if t.backward {
		return scaled(n.fraction, n.exponent+t.divided[t.step(time)])
	}
	return scaled(n.fraction, n.exponent+t.divided[time+1])
}

func (t *Table) cell(time, state int) Number {
	if t.backward {
		return t.arriving(t.step(time), state)
	}
	return t.leaving(time, state)
}

func (t *Table) sum(time int) (sum Number) {
	if t.faint {
		for state := range t.states {
			sum = sum.Add(t.cell(time, state))
		}
		return sum
	}
	step := t.step(time)
	frame, emits := t.frame(step), t.at(step)
	// Neighbours with the same exponent, as most are, add up as plain floats.
	plain := 0.0
	for state, cell := range t.column(step) {
		if !t.backward {
			cell *= emits[state]
		}
		plain += cell
		if state+1 == t.states || frame[state+1] != frame[state] {
			sum, plain = sum.Add(scaled(plain, frame[state])), 0
		}
	}
	return sum
}

// Total returns the likelihood or, for Viterbi, the best path's probability.
// It includes [Model.End].
func (t *Table) Total() Number {
	if t.divided == nil {
		return t.total
	}
	return scaled(t.total.fraction, t.total.exponent+t.divided[t.Len()])
}

// step turns a time into the step of the pass that dealt with it.
func (t *Table) step(time int) int {
	if t.backward {
		return t.Len() - 1 - time
	}
	return time
}

func (t *Table) column(step int) []float64 {
	return t.cells[step*t.states:][:t.states]
}

func (t *Table) frame(step int) []float64 {
	return t.exponents[int(t.frames[step])*t.states:][:t.states]
}

// arriving is the probability of a cell before its state emits.
func (t *Table) arriving(step, state int) Number {
	return scaled(t.column(step)[state], t.frame(step)[state])
}

// leaving is the probability of a cell after its state emits.
func (t *Table) leaving(step, state int) Number {
	if t.faint {
		return t.arriving(step, state).Mul(t.entry(step, state))
	}
	// A cell is never below lowest, so this product cannot underflow.
	return scaled(t.column(step)[state]*t.at(step)[state], t.frame(step)[state])
}

// put stores a column in a new frame.
func (t *Table) put(step int, column []Number) {
	t.frames[step] = int32(len(t.exponents) / t.states)
	t.exponents = slices.Grow(t.exponents, t.states)[:len(t.exponents)+t.states]
	chooseFrame(column, t.column(step), t.frame(step))
}

// chooseFrame splits a column into cells and a frame that leaves them room to fall.
// The states share one exponent unless they are too far apart.
func chooseFrame(column []Number, cells, frame []float64) {
	var top Number
	for _, value := range column {
		if top.IsZero() || !value.IsZero() && value.exponent > top.exponent {
			top = value
		}
	}
	for state, value := range column {
		behind := top.exponent - value.exponent
		if value.IsZero() {
			cells[state], frame[state] = 0, top.exponent-startBits
		} else if behind > sharedBits {
			cells[state], frame[state] = value.fraction*twoTo(startBits), value.exponent-startBits
		} else {
			cells[state], frame[state] = value.fraction*twoTo(startBits-int64(behind)), top.exponent-startBits
		}
	}
}

// isUniform reports whether all the states of a frame share one exponent.
func isUniform(frame []float64) bool {
	return !slices.ContainsFunc(frame, func(exponent float64) bool { return exponent != frame[0] })
}

// isFarOut reports whether the exponents have grown too large to count every bit. That takes
// an outlier which no path can leave to the state that suits it best.
func (t *Table) isFarOut() bool { return t.source != nil && !t.backward && t.total.exponent < -1<<40 }

// gatherReached gathers again, with each row in the range of the states that the table has reached.
// The others get 0, which changes no path.
func (t *Table) gatherReached(observations []int) {
	t.span = 0
	t.gather(observations)
	clear(t.exact)
	entries := make([]Number, t.states)
	for step, observation := range observations {
		clear(entries)
		var top Number
		for state, cell := range t.column(step) {
			if cell > 0 {
				entries[state] = t.source.Emits(state, observation)
			}
			top = larger(top, entries[state])
		}
		t.powers[step] = top.exponent
		for state, entry := range entries {
			if !entry.IsZero() {
				t.at(step)[state] = max(entry.over(top.exponent), tooSmall)
			}
		}
	}
	t.faint = true
	t.raiseFaint(observations)
}

// reach returns the number of steps that some path gets through.
func (t *Table) reach() int {
	return sort.Search(t.Len(), func(step int) bool { return t.sum(step).IsZero() })
}
