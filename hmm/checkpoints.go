package hmm

import (
	"slices"
	"sync/atomic"
)

// checkpoints stand for a long table of δ. They hold the first column of each
// piece, from which the piece is computed when one of its cells is first read.
type checkpoints struct {
	model        *Model
	observations []int
	emissions    *likelihoods // ready to gather any piece
	origins      []origin
	pieces       []atomic.Pointer[Table]
}

// newCheckpoints leaves the origins to the caller. It copies what its owner could change.
func newCheckpoints(m *Model, observations []int) *checkpoints {
	count := (len(observations) - 2 + pieceLength) / pieceLength
	c := &checkpoints{m.Clone(), slices.Clone(observations), new(likelihoods), make([]origin, count), make([]atomic.Pointer[Table], count)}
	c.emissions.prepare(c.model, observations)
	return c
}

func (c *checkpoints) newTable() *Table { return &Table{likelihoods: *c.emissions} }

// fill overwrites a table with a piece, whose last column is the first of the next.
func (c *checkpoints) fill(best *pass, t *Table, piece int) {
	start := piece * pieceLength
	t.gather(c.observations[start:min(start+pieceLength+1, len(c.observations))])
	best.fillFrom(&c.origins[piece], t)
}

// holding returns the table that holds a time's column and the one before, and the time within it.
func (t *Table) holding(time int) (*Table, int) {
	c := t.checkpoints
	if c == nil {
		return t, time
	}
	piece := (time - 1) / pieceLength
	if t = c.pieces[piece].Load(); t == nil {
		t = c.newTable()
		c.fill(newPass(c.model, viterbi, &meter{job: c.model.job()}), t, piece)
		c.pieces[piece].Store(t)
	}
	return t, time - piece*pieceLength
}

// adopt checks the origins from some piece on, which follow from a guess, against the true one of that piece.
// If the guess was right but for a factor, it multiplies them by that, and reports true.
func (c *checkpoints) adopt(piece int, truth origin) bool {
	guess := c.origins[piece]
	var factor Number
	for state := range truth.cells {
		factor = larger(factor, truth.at(state).Div(guess.at(state)))
	}
	for state := range truth.cells {
		if !guess.at(state).Mul(factor).Ties(truth.at(state)) {
			return false
		}
	}
	column := make([]Number, len(truth.cells))
	for i := range c.origins[piece:] {
		later := &c.origins[piece+i]
		for state := range column {
			column[state] = later.at(state).Mul(factor)
		}
		*later = newOrigin(column, later.power+truth.power-guess.power)
	}
	return true
}
