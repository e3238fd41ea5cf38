package hmm

import "slices"

// A sequence of fewer pieces than leastPieces is decoded whole.
const leastPieces = 8

// cellsOf counts the cells of a table as the inner loops take them, in whole quads.
func cellsOf(states, length int) int { return quadsFor(states) * lanes * length }

// A pieceSearch finds the best path of a long sequence in the memory of a few
// small tables. It relies on two things that nearly always hold, and checks both.
//
//   - The best paths into all the states of a column soon meet, going back. So a piece
//     can be traced while it is in the cache, from where the next piece's path starts.
//   - For the same reason a column soon stops depending on the first one, but
//     for a factor. So another core can take the later pieces, from a guess.
type pieceSearch struct {
	*checkpoints
	observations []int
	into         []float64
	progress     *meter

	path []int
	ends []int // for each piece, the state in its last column that it was traced from
}

// decodeInPieces leaves d without checkpoints if the observations are too far out for them.
func (d *Decoding) decodeInPieces(m *Model, best *pass, observations []int) error {
	s := pieceSearch{checkpoints: newCheckpoints(m, observations), observations: observations, into: d.into, progress: best.progress}
	s.path, s.ends = resize(d.Path, len(observations)), make([]int, len(s.pieces))
	if err := s.sweepAll(best.first); err != nil {
		return err
	}
	part, last := s.borrowPart(), len(s.pieces)-1
	defer part.giveBack()
	if s.pieces[last].fill(best, part.Table); part.isFarOut() {
		return nil
	}
	d.checkpoints, d.total, d.divided, d.Path = s.checkpoints, part.Total(), nil, nil
	if part.readPath(best); part.Path != nil {
		copy(s.path[last*pieceLength:], part.Path)
		s.mend(best, part)
		d.Path = s.path
	}
	return nil
}

// borrowPart returns a decoding for one piece after another.
func (s *pieceSearch) borrowPart() *Decoding {
	part := &Decoding{Table: borrowTable(), into: s.into}
	part.share(&s.emissions)
	return part
}

// piecesOf returns the observations of the pieces from first up to end.
func piecesOf(observations []int, first, end int) []int {
	return observations[first*pieceLength : min(end*pieceLength+1, len(observations))]
}

// sweepAll finds the true origin of every piece.
func (s *pieceSearch) sweepAll(first origin) error {
	count, cells := len(s.pieces), cellsOf(len(first.cells), s.length)
	if !isWorthACore(cells) {
		s.sweep(0, count, first)
		return nil
	}
	middle := (count + 1) / 2
	var truth origin
	err := sideBySide(cells, func() { truth = s.sweep(0, middle, first) }, func() { s.sweep(middle, count, s.guess(middle)) })
	if err == nil && !rescale(s.pieces[middle:], truth) {
		s.sweep(middle, count, truth)
	}
	return err
}

// guess returns what a piece's origin would be if every state were alike one piece earlier.
func (s *pieceSearch) guess(piece int) origin {
	t, alike := s.borrowPart().Table, newOrigin(slices.Repeat([]Number{Float(1)}, len(s.model.Initial)), 0)
	defer t.giveBack()
	t.gather(piecesOf(s.observations, piece-1, piece))
	newPass(s.model, viterbi, s.progress).fillFrom(&alike, t)
	return t.lastColumn().clone()
}

// sweep fills and traces the pieces from first up to end, and returns the origin of the next.
func (s *pieceSearch) sweep(first, end int, from origin) origin {
	best, current, earlier := newPass(s.model, viterbi, s.progress), s.borrowPart(), s.borrowPart()
	defer current.giveBack()
	defer earlier.giveBack()
	observations := slices.Clone(piecesOf(s.observations, first, end)) // since their owner could change them
	for piece := first; piece < end; piece++ {
		p := &s.pieces[piece]
		p.origin, p.observations = from.clone(), piecesOf(observations, piece-first, piece-first+1)
		p.fill(best, current.Table)
		from = current.lastColumn()
		if state, found := current.likeliestLast(); found {
			current.traceFrom(state, s.progress)
			if piece > first && s.ends[piece-1] >= 0 {
				earlier.retraceFrom(current.Path[0], s.progress)
				s.keep(earlier, piece-1)
			}
			s.keep(current, piece)
		} else {
			s.ends[piece] = -1
		}
		current, earlier = earlier, current
	}
	return from.clone()
}

// likeliestLast returns the state with the largest cell in the last column, if any path reaches that.
func (d *Decoding) likeliestLast() (best int, found bool) {
	var top Number
	for state := range d.states {
		if cell := d.leaving(d.Len()-1, state); cell.Cmp(top) > 0 {
			best, top = state, cell
		}
	}
	return best, !top.IsZero()
}

// keep takes a piece's path, but for the last state, which is the next piece's to give.
func (s *pieceSearch) keep(part *Decoding, piece int) {
	last := len(part.Path) - 1
	copy(s.path[piece*pieceLength:], part.Path[:last])
	s.ends[piece] = part.Path[last]
}

// mend goes back from the last piece, and traces again each that does not end where the next one starts.
func (s *pieceSearch) mend(best *pass, part *Decoding) {
	for piece := len(s.ends) - 2; piece >= 0; piece-- {
		if state := s.path[(piece+1)*pieceLength]; state != s.ends[piece] {
			s.pieces[piece].fill(best, part.Table)
			part.traceFrom(state, s.progress)
			s.keep(part, piece)
		}
	}
}
