package hmm

// A Table holds a probability for each time and state.
type Table struct {
	columns [][]Number
	total   Number
}

// Len returns the number of columns, one per observation.
func (t *Table) Len() int { return len(t.columns) }

// At returns one cell.
func (t *Table) At(time, state int) Number { return t.columns[time][state] }

// Sum returns the sum of a column.
func (t *Table) Sum(time int) (sum Number) {
	for _, cell := range t.columns[time] {
		sum = sum.Add(cell)
	}
	return sum
}

// Total returns the likelihood or, for Viterbi, the best path's probability.
func (t *Table) Total() Number { return t.total }
