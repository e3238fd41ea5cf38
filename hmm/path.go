package hmm

// PathProbability returns P(path, observations): the probability that the
// model walks through these states and shows these symbols. It is 0 if the
// two differ in length, or if the path has a state that the model lacks.
func (m *Model) PathProbability(path, observations []int) Number {
	if len(path) != len(observations) {
		return Number{}
	}
	product := Float(1)
	entering := m.Initial
	for time, state := range path {
		if state < 0 || state >= len(entering) {
			return Number{}
		}
		product = product.times(entering[state]).times(m.emits(state, observations[time]))
		entering = m.Transition[state]
	}
	if len(path) > 0 {
		product = product.times(m.stops(path[len(path)-1]))
	}
	return product
}
