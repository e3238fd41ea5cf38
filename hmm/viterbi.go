package hmm

import "sort"

// A Decoding is the best path, with the table of δ that it was read from.
// At(t, j) is the probability of the best path that ends in j at time t,
// together with the observations so far:
//
//	At(t, j) = max_i At(t-1, i) × Transition[i][j] × Emission[j][o_t]
type Decoding struct {
	*Table
	// Path is the likeliest sequence of states, or nil if the observations are
	// impossible.
	Path []int

	into []float64 // [to][from]: the transition matrix, column by column
}

// Viterbi finds the likeliest path. Paths within a relative 1e-12 tie, and
// each tie goes to the lower-numbered state, from the last time backwards.
// Of a long table it keeps only some columns, and computes the others again when they are first read.
func (m *Model) Viterbi(observations []int) *Decoding { return must(m.job().Viterbi(observations)) }

// Viterbi is [Model.Viterbi].
func (j Job) Viterbi(observations []int) (*Decoding, error) {
	return run(j, len(observations), func(progress *meter) (*Decoding, error) {
		d := newDecoding(j.model, new(Table), observations)
		return d, d.decode(j.model, newPass(j.model, viterbi, progress), observations)
	})
}

// ViterbiPaths returns the path and the total of [Model.Viterbi] for each sequence, without the cost of a call for each.
func (j Job) ViterbiPaths(sequences [][]int) (paths [][]int, probabilities []Number, err error) {
	paths, probabilities = make([][]int, len(sequences)), make([]Number, len(sequences))
	err = j.inHalves(sequences, 1, func(start, end int, progress *meter) error {
		d, best := newDecoding(j.model, borrowTable(), sequences[start:end]...), newPass(j.model, viterbi, progress)
		defer d.giveBack()
		room := make([]int, totalLength(sequences[start:end]))
		for i := start; i < end; i++ {
			length := len(sequences[i])
			d.Path, room = room[:length:length], room[length:]
			if err := d.decode(j.model, best, sequences[i]); err != nil {
				return err
			}
			paths[i], probabilities[i] = d.Path, d.Total()
		}
		return nil
	})
	return paths, probabilities, err
}

// newDecoding returns one that is ready to decode any part of some sequences.
func newDecoding(m *Model, t *Table, sequences ...[]int) *Decoding {
	t.prepare(m, sequences...)
	states := len(m.Initial)
	d := &Decoding{Table: t, into: make([]float64, states*states+spareCells)}
	for from, row := range m.Transition {
		for to, move := range row {
			d.into[to*states+from] = move
		}
	}
	return d
}

// decode overwrites d, in the same memory if that has room.
func (d *Decoding) decode(m *Model, best *pass, observations []int) error {
	d.checkpoints = nil
	if len(observations) >= leastPieces*pieceLength && cellsOf(d.states, len(observations)) >= worthACore {
		if err := d.decodeInPieces(m, best, observations); err != nil || d.checkpoints != nil {
			return err
		}
	}
	d.decodeWhole(best, observations)
	return nil
}

func (d *Decoding) decodeWhole(best *pass, observations []int) {
	best.complete(d.Table, observations)
	d.readPath(best)
}

// readPath follows the pointers back from the state that wins the termination.
func (d *Decoding) readPath(best *pass) {
	switch {
	case d.total.IsZero():
		d.Path = nil
	case d.Len() == 0:
		d.Path = []int{}
	default:
		d.traceFrom(d.firstTie(best), best.progress)
	}
}

// traceFrom makes the path the best of those that end in a state.
func (d *Decoding) traceFrom(state int, progress *meter) {
	last := d.Len() - 1
	d.Path = resize(d.Path, last+1)
	d.Path[last] = state
	d.backtrack(last, 0, progress)
}

// retraceFrom is traceFrom where there is a path already. The new one soon meets it, and from there back they are the same.
func (d *Decoding) retraceFrom(state int, progress *meter) {
	const stride = 16
	time := d.Len() - 1
	old := d.Path[time]
	for d.Path[time] = state; time > 0 && d.Path[time] != old; {
		until := max(time-stride, 0)
		old = d.Path[until]
		d.backtrack(time, until, progress)
		time = until
	}
}

// firstTie returns the first state whose last cell, with its closing factor, ties with the total.
func (d *Decoding) firstTie(best *pass) (state int) {
	last, closing := d.Len()-1, best.closing
	if best.closesPlainly(d.Table) {
		cells, emits, tie := d.column(last), d.at(last), d.total.over(d.frame(last)[0])*(1-tieTolerance)
		for from := len(cells) - 1; from >= 0; from-- { // all of them, since a branch could not be predicted
			if cells[from]*emits[from]*closing[from] >= tie {
				state = from
			}
		}
		return state
	}
	for !d.leaving(last, state).times(closing[state]).Ties(d.total) {
		state++
	}
	return state
}

// backtrack follows the pointers from the path's state at some time, and fills in the path back to an earlier one.
func (d *Decoding) backtrack(time, until int, progress *meter) {
	for ; time > until; time-- {
		if time = d.backtrackPlainly(time, until); time > until {
			d.Path[time-1] = d.bestPointer(time, d.Path[time])
			progress.advance(0, wideCost*d.states)
		}
	}
}

// bestPointer returns the first of the best predecessors of a cell.
func (d *Decoding) bestPointer(time, to int) (best int) {
	if best = d.nextPointer(time, to, 0); best < d.states {
		return best
	}
	var top Number // no term ties where the exponents are too far out to count every bit
	for from := range d.states {
		if term := d.leaving(time-1, from).times(d.into[to*d.states+from]); term.Cmp(top) > 0 {
			best, top = from, term
		}
	}
	return best
}

// Pointers returns the best predecessors of a cell, ties included, lowest
// first. A cell that is zero or in the first column has none.
func (d *Decoding) Pointers(time, state int) (pointers []int) {
	if d.At(time, state).IsZero() || time == 0 {
		return nil
	}
	piece := Decoding{into: d.into}
	piece.Table, time = d.holding(time)
	for from := piece.nextPointer(time, state, 0); from < d.states; from = piece.nextPointer(time, state, from+1) {
		pointers = append(pointers, from)
	}
	return pointers
}

// nextPointer returns the first state, from a given one on, whose term ties
// with the cell, or the number of states if none does. Finding a pointer again
// is cheaper than storing one for every cell.
func (d *Decoding) nextPointer(time, to, from int) int {
	cell := d.arriving(time, to)
	for ; from < d.states; from++ {
		if weight := d.into[to*d.states+from]; weight > 0 && d.leaving(time-1, from).times(weight).Ties(cell) {
			break
		}
	}
	return from
}

// backtrackPlainly follows the pointers back from a time for as long as all
// the cells share one exponent, so that they compare as plain floats. It
// returns the time that it reached.
func (d *Decoding) backtrackPlainly(time, until int) int {
	if !isUniform(d.frame(time)) {
		return time
	}
	frame := d.frames[time]
	first := until + sort.Search(time-until, func(i int) bool { return d.frames[until+i] >= frame })
	d.follow(d.Path, time, first)
	return first
}
