package hmm

// Forward returns the table of α: At(t, j) = P(o_0…o_t, q_t = j).
func (m *Model) Forward(observations []int) *Table {
	table := &Table{}
	table.total = m.sweep(observations, Number.Add, func(column []Number) { table.columns = append(table.columns, column) })
	return table
}

// Likelihood returns P(observations), without keeping a table.
func (m *Model) Likelihood(observations []int) Number {
	return m.sweep(observations, Number.Add, func([]Number) {})
}

// RunningLogLikelihood returns ln P(o_0…o_t) for each t. The last includes End.
func (m *Model) RunningLogLikelihood(observations []int) []float64 {
	logs := make([]float64, 0, len(observations))
	total := m.sweep(observations, Number.Add, func(column []Number) {
		logs = append(logs, (&Table{columns: [][]Number{column}}).Sum(0).Log())
	})
	if len(logs) > 0 {
		logs[len(logs)-1] = total.Log()
	}
	return logs
}

func (m *Model) sweep(observations []int, combine func(a, b Number) Number, visit func([]Number)) (total Number) {
	if len(observations) == 0 {
		return Float(1)
	}
	progress := meter{report: m.report, total: len(observations)}
	var previous []Number
	for time, symbol := range observations {
		column := make([]Number, len(m.Initial))
		for to := range column {
			if time == 0 {
				column[to] = Float(m.Initial[to])
			}
			for from, cell := range previous {
				column[to] = combine(column[to], cell.Mul(Float(m.Transition[from][to])))
			}
			column[to] = column[to].Mul(Float(m.emits(to, symbol)))
		}
		visit(column)
		previous = column
		progress.advance(1, len(column)*len(column))
	}
	for state, cell := range previous {
		total = combine(total, cell.Mul(Float(m.stops(state))))
	}
	return total
}
