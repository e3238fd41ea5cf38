package hmm

// Evidence is the emission matrix as one sequence sees it: for each step, the
// probability that each state shows that step's observation.
type evidence struct {
	states int
	rows   []int32   // for each step, its row in exact and raised
	exact  []float64 // rows of one entry per state
	raised []float64 // the same, with each faint entry raised to the floor
	faint  bool      // whether that changed any
}

// gather fills e for some observations, reusing its memory.
func (e *evidence) gather(m *Model, observations []int) {
	symbols := len(m.Emission[0])
	e.states = len(m.Initial)
	e.rows = resize(e.rows, len(observations))
	e.exact = resize(e.exact, min(len(observations), symbols+1)*e.states+lanes)
	e.faint = false
	if len(observations) <= symbols {
		// A short sentence should not pay for the whole vocabulary.
		for step, symbol := range observations {
			e.rows[step] = int32(step)
			e.setRow(step, m, symbol)
		}
	} else {
		// The extra last row, of zeros, stands for every unknown symbol.
		for symbol := range symbols + 1 {
			e.setRow(symbol, m, symbol)
		}
		for step, symbol := range observations {
			e.rows[step] = int32(min(uint(symbol), uint(symbols)))
		}
	}
	e.raised = e.exact
	if e.faint {
		e.raised = make([]float64, len(e.exact))
		for i, p := range e.exact {
			if p > 0 {
				e.raised[i] = max(p, faintest)
			}
		}
	}
}

func (e *evidence) setRow(row int, m *Model, symbol int) {
	for state := range e.states {
		p := m.emits(state, symbol)
		e.exact[row*e.states+state] = p
		e.faint = e.faint || p > 0 && p < faintest
	}
}

// at returns each state's probability of showing a step's observation.
func (e *evidence) at(step int) []float64 {
	return e.exact[e.row(step):][:e.states]
}

// row returns where the entries of a step begin.
func (e *evidence) row(step int) int { return int(e.rows[step]) * e.states }

// resize returns a slice of some length, whose contents are left to the caller.
func resize[T any](slice []T, length int) []T {
	if cap(slice) < length {
		return make([]T, length)
	}
	return slice[:length]
}
