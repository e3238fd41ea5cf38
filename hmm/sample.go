package hmm

// Sample draws exactly length observations, and the path that showed them.
func (m *Model) Sample(length int, seed uint64) (observations, path []int) {
	m = m.Normalized()
	length = max(length, 0)
	observations, path = make([]int, length), make([]int, length)
	var finishing *Table
	if m.End != nil {
		blind := m.Clone()
		for state := range blind.Emission {
			blind.Emission[state] = []float64{1}
		}
		if table := blind.Backward(observations); !table.total.IsZero() {
			finishing = table
		}
	}
	random := generator(seed)
	entering := m.Initial
	for time := range length {
		if finishing != nil {
			var total Number
			for state, p := range entering {
				total = total.Add(Float(p).Mul(finishing.At(time, state)))
			}
			weights := make([]float64, len(entering))
			for state, p := range entering {
				weights[state] = Float(p).Mul(finishing.At(time, state)).Div(total).Float64()
			}
			entering = weights
		}
		state := random.choose(entering)
		path[time], observations[time] = state, random.choose(m.Emission[state])
		if entering = m.Transition[state]; sum(entering) == 0 {
			entering = m.Initial
		}
	}
	return observations, path
}
