package hmm

import "sync/atomic"

// checkpoints stand for a long table of δ, which they cut into pieces. The last column of each piece is the first of the next.
type checkpoints struct {
	model     *Model      // a copy, since its owner could change it
	emissions likelihoods // ready to gather any piece
	length    int
	pieces    []piece
}

// A piece holds what its columns are computed from when one of them is first read.
type piece struct {
	origin
	observations []int
	table        atomic.Pointer[Table]
}

// newCheckpoints leaves the pieces to the caller.
func newCheckpoints(m *Model, observations []int) *checkpoints {
	c := &checkpoints{model: m.Clone(), length: len(observations), pieces: make([]piece, (len(observations)-2)/pieceLength+1)}
	c.emissions.prepare(c.model, observations)
	return c
}

func (p *piece) fill(best *pass, t *Table) {
	t.gather(p.observations)
	best.fillFrom(&p.origin, t)
}

// holding returns the table that holds a time's column and the one before, and the time within it.
func (t *Table) holding(time int) (*Table, int) {
	c := t.checkpoints
	if c == nil {
		return t, time
	}
	index := (time - 1) / pieceLength
	p := &c.pieces[index]
	if t = p.table.Load(); t == nil {
		t = &Table{likelihoods: c.emissions}
		p.fill(newPass(c.model, viterbi, &meter{job: c.model.job()}), t)
		p.table.Store(t)
	}
	return t, time - index*pieceLength
}

// rescale checks pieces that follow from a guess against the true origin of the first.
// If the guess was right but for a factor, it multiplies them all by that, and reports true.
func rescale(pieces []piece, truth origin) bool {
	guess := pieces[0].origin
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
	for i := range pieces {
		p := &pieces[i]
		for state := range column {
			column[state] = p.at(state).Mul(factor)
		}
		chooseFrame(column, p.cells, p.frame)
		p.power += truth.power - guess.power
	}
	return true
}
