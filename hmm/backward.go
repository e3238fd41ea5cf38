package hmm

// Backward returns the table of β: At(t, i) = P(o_t+1…o_last | q_t = i).
func (m *Model) Backward(observations []int) *Table {
	if len(observations) == 0 {
		return &Table{total: Float(1)}
	}
	table := &Table{columns: make([][]Number, len(observations))}
	last := len(observations) - 1
	for time := last; time >= 0; time-- {
		column := make([]Number, len(m.Initial))
		for from := range column {
			if time == last {
				column[from] = Float(m.stops(from))
				continue
			}
			for to, cell := range table.columns[time+1] {
				column[from] = column[from].Add(cell.Mul(Float(m.emits(to, observations[time+1]))).Mul(Float(m.Transition[from][to])))
			}
		}
		table.columns[time] = column
	}
	for state, cell := range table.columns[0] {
		table.total = table.total.Add(cell.Mul(Float(m.emits(state, observations[0]))).Mul(Float(m.Initial[state])))
	}
	return table
}
