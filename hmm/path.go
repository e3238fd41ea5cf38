package hmm

import (
	"math"
	"slices"
	"sort"
)

// PathProbability returns P(path, observations): the probability that the
// model walks through these states and shows these symbols. It is 0 if the
// two differ in length, or if the path has a state that the model lacks.
func (m *Model) PathProbability(path, observations []int) Number {
	if must(m, m.checkShape()); len(path) != len(observations) {
		return Number{}
	}
	product := Float(1)
	entering := m.Start()
	for time, state := range path {
		if state < 0 || state >= len(entering) {
			return Number{}
		}
		product = product.times(entering[state]).Mul(m.Emits(state, observations[time]))
		entering = m.Transition[state]
	}
	if len(path) > 0 {
		product = product.times(m.stops(path[len(path)-1]))
	}
	return product
}

// PossiblePaths returns how many paths can show the observations.
func (m *Model) PossiblePaths(observations []int) Number {
	return must(m.job().PossiblePaths(observations))
}

// PossiblePaths is [Model.PossiblePaths]. It is the likelihood with 1 for every factor that is not 0.
func (j Job) PossiblePaths(observations []int) (Number, error) {
	if err := j.model.checkShape(); err != nil {
		return Number{}, err
	}
	m := j.model
	allowed := &Model{Initial: m.Start(), Transition: cloneMatrix(m.Transition), End: slices.Clone(m.End), Emission: make([][]float64, len(m.Initial))}
	symbols, symbolOf := make([]int, len(observations)), map[int]int{}
	for time, observation := range observations {
		if _, seen := symbolOf[observation]; !seen {
			symbolOf[observation] = len(symbolOf)
			for state, row := range allowed.Emission {
				allowed.Emission[state] = append(row, m.Emits(state, observation).fraction)
			}
		}
		symbols[time] = symbolOf[observation]
	}
	for _, row := range allowed.distributions() {
		row.update(math.Ceil)
	}
	j.model = allowed
	each, err := j.Likelihoods([][]int{symbols})
	if err != nil {
		return Number{}, err
	}
	return each[0], nil
}

// BestPaths returns the likeliest paths, best first: so many, or all that are possible.
func (m *Model) BestPaths(observations []int, count int) [][]int {
	return must(m.job().BestPaths(observations, count))
}

// A detour is an earlier path from some time on, with another state at that time and the best way there.
type detour struct {
	of          []int
	time, state int
	probability Number
}

// BestPaths is [Model.BestPaths]. Each path after Viterbi's is the best detour from one before it.
func (j Job) BestPaths(observations []int, count int) ([][]int, error) {
	d, err := run(j, len(observations), func(progress *meter) (*Decoding, error) {
		d := newDecoding(j.model, new(Table), observations)
		d.decodeWhole(newPass(j.model, viterbi, progress), observations)
		return d, nil
	})
	if err != nil || len(d.Path) == 0 {
		return nil, err
	}
	last := len(observations) - 1
	term := func(path []int, time, state int) Number {
		if time == last {
			return d.leaving(time, state).times(j.model.stops(state))
		}
		return d.leaving(time, state).times(j.model.Transition[state][path[time+1]])
	}
	return run(j, count, func(progress *meter) (paths [][]int, _ error) {
		for waiting := []detour{{d.Path, last + 1, 0, Float(1)}}; len(waiting) > 0 && len(paths) < count; {
			next := waiting[0]
			waiting = waiting[1:]
			path := slices.Clone(next.of)
			if next.time <= last {
				path[next.time], d.Path = next.state, path
				d.backtrack(next.time, 0, progress)
			}
			paths = append(paths, path)
			for time := range next.time {
				rest := next.probability.Div(term(path, time, path[time]))
				for state := range d.states {
					if probability := rest.Mul(term(path, time, state)); state != path[time] && !probability.IsZero() {
						waiting = enqueue(waiting, detour{path, time, state, probability}, count-len(paths))
					}
				}
				progress.advance(0, 4*wideCost*d.states)
			}
			progress.advance(1, 0)
		}
		return paths, nil
	})
}

// enqueue keeps the best few detours in order. Of two that tie, the earlier stays ahead.
func enqueue(waiting []detour, d detour, room int) []detour {
	at := sort.Search(len(waiting), func(i int) bool {
		return waiting[i].probability.Cmp(d.probability) < 0 && !waiting[i].probability.Ties(d.probability)
	})
	if at >= room {
		return waiting
	}
	waiting = slices.Insert(waiting, at, d)
	return waiting[:min(len(waiting), room)]
}
