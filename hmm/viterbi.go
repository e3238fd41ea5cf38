package hmm

// A Decoding is the best path, with the table of δ that it was read from.
// At(t, j) is the probability of the best path that ends in j at time t,
// together with the observations so far:
//
//	At(t, j) = max_i At(t-1, i) × Transition[i][j] × Emission[j][o_t]
type Decoding struct {
	*Table
	// Path is the likeliest sequence of states, or nil if the observations are
	// impossible.
	Path []int

	transition [][]float64
}

// Viterbi finds the likeliest path. Paths within a relative 1e-12 tie, and
// each tie goes to the lower-numbered state, from the last time backwards.
func (m *Model) Viterbi(observations []int) *Decoding {
	table := m.newPass(viterbi, m.newMeter(1, len(observations))).table(observations)
	d := &Decoding{Table: table, transition: cloneMatrix(m.Transition)}
	if d.total.IsZero() {
		return d
	}
	d.Path = make([]int, len(observations))
	if len(observations) == 0 {
		return d
	}
	last, state := len(observations)-1, 0
	for !d.At(last, state).times(m.stops(state)).Ties(d.total) {
		state++
	}
	for time := last; time > 0; time-- {
		d.Path[time] = state
		state = d.nextPointer(time, state, 0)
	}
	d.Path[0] = state
	return d
}

// Pointers returns the best predecessors of a cell, ties included, lowest
// first. A cell that is zero or in the first column has none.
func (d *Decoding) Pointers(time, state int) (pointers []int) {
	if d.At(time, state).IsZero() || time == 0 {
		return nil
	}
	for from := d.nextPointer(time, state, 0); from < d.states; from = d.nextPointer(time, state, from+1) {
		pointers = append(pointers, from)
	}
	return pointers
}

// nextPointer returns the first state, from a given one on, whose term ties
// with the cell, or the number of states if none does. Finding a pointer again
// is cheaper than storing one for every cell.
func (d *Decoding) nextPointer(time, to, from int) int {
	column, emits, frame := d.column(time-1), d.at(time-1), d.frame(time-1)
	tie, exponent := d.column(time)[to]*(1-tieTolerance), d.frame(time)[to]
	for ; from < len(column); from++ {
		weight := d.transition[from][to]
		term := column[from] * emits[from] * weight
		if term >= 0x1p-1022 {
			term = shift(term, frame[from]-exponent)
		} else if weight > 0 {
			term = d.leaving(time-1, from).times(weight).over(exponent)
		}
		if term >= tie {
			break
		}
	}
	return from
}
