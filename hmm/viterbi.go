package hmm

// A Decoding is the Viterbi table and the best path through it.
type Decoding struct {
	*Table
	// Path is the likeliest sequence of states, or nil if there is none.
	Path []int

	transition [][]float64
}

// Viterbi finds the likeliest path. Ties go to the lower-numbered state.
func (m *Model) Viterbi(observations []int) *Decoding {
	d := &Decoding{Table: &Table{}, transition: cloneMatrix(m.Transition)}
	d.total = m.sweep(observations, larger, func(column []Number) { d.columns = append(d.columns, column) })
	if d.total.IsZero() {
		return d
	}
	d.Path = make([]int, len(observations))
	last := len(observations) - 1
	if last >= 0 {
		d.Path[last] = bestOf(len(m.Initial), func(state int) Number { return d.At(last, state).Mul(Float(m.stops(state))) })[0]
	}
	for time := last; time > 0; time-- {
		d.Path[time-1] = d.Pointers(time, d.Path[time])[0]
	}
	return d
}

// Pointers returns the best predecessors of a cell, ties included, lowest first.
func (d *Decoding) Pointers(time, state int) []int {
	if time == 0 || d.At(time, state).IsZero() {
		return nil
	}
	return bestOf(len(d.transition), func(from int) Number { return d.At(time-1, from).Mul(Float(d.transition[from][state])) })
}

func bestOf(states int, value func(state int) Number) (best []int) {
	var top Number
	for state := range states {
		top = larger(top, value(state))
	}
	for state := range states {
		if value(state).Ties(top) {
			best = append(best, state)
		}
	}
	return best
}

func larger(a, b Number) Number {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}
