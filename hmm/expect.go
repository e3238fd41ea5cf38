package hmm

import "slices"

// Counts says how often each entry of a model is expected to be used, given
// some sequences. A count too small for a float64 is 0.
type Counts struct {
	Initial    []float64   // Σ γ at the first time of each sequence
	Transition [][]float64 // Σ ξ
	Emission   [][]float64 // Σ γ at the times that show the symbol; with a Kind, that kind's sums
	End        []float64   // Σ γ at the last time; nil if the model has no End
	Likelihood Number      // of all the sequences together
}

// Expect is the E step of Baum-Welch, on the model as given. If a sequence is
// impossible, the error wraps an [*ImpossibleError].
// In a model that starts early, the time before the first counts as one with no observation.
func (m *Model) Expect(sequences [][]int) (*Counts, error) { return m.job().Expect(sequences) }

// Expect is [Model.Expect].
func (j Job) Expect(sequences [][]int) (*Counts, error) {
	t := &tally{alpha: borrowTable(), beta: borrowTable()}
	defer t.alpha.giveBack()
	defer t.beta.giveBack()
	return t.expect(j, sequences)
}

// WithEarlyTime returns a model that starts early as one that does not, for which
// a sequence with [Missing] before it has the same posterior.
func (m *Model) WithEarlyTime(observations []int) (*Model, []int) {
	if !m.StartsEarly || len(observations) == 0 {
		return m, observations
	}
	plain := *m
	plain.StartsEarly = false
	return &plain, append([]int{Missing}, observations...)
}

// A tally adds up counts. It joins short sequences end to end and takes them as
// one, so that they cost no more than a long one. Its memory serves one E step after another.
type tally struct {
	*Counts
	kind     Kind
	moves    *matrix
	progress *meter

	joined      []int
	alpha, beta *Table
	posterior   Posterior

	gamma         []float64
	before, after []quad // the two ends of a stretch's moves
}

func (t *tally) expect(j Job, sequences [][]int) (*Counts, error) {
	m := j.model
	return run(j, 3*totalLength(sequences), func(progress *meter) (*Counts, error) {
		plain, _ := m.WithEarlyTime([]int{Missing})
		forwards, backwards := newPass(plain, forward, progress), newPass(plain, backward, progress)
		if len(sequences) > 1 {
			forwards.allowJoins()
			backwards.allowJoins()
		}
		t.Counts, t.kind, t.moves, t.progress = zeroCounts(m), m.kind(), &forwards.kernel.moves, progress
		t.posterior = Posterior{t.alpha, t.beta, m.Transition}
		t.alpha.prepare(m, sequences...)
		for rest := sequences; len(rest) > 0; {
			rest = t.join(m, rest)
			if err := t.posterior.compute(forwards, backwards, t.joined); err != nil {
				return nil, err
			}
			if t.alpha.total.IsZero() {
				return nil, firstImpossible(m, sequences)
			}
			t.Likelihood = t.Likelihood.Mul(t.posterior.Likelihood())
			if err := sideBySide(len(t.alpha.cells), t.countStates, t.countMoves); err != nil {
				return nil, err
			}
		}
		return t.Counts, nil
	})
}

// join takes as many sequences as are worth two cores, and returns the rest.
func (t *tally) join(m *Model, sequences [][]int) (rest [][]int) {
	joined, joins := t.joined[:0], t.alpha.joins[:0]
	for rest = sequences; len(rest) > 0 && len(joined)*len(m.Initial) < 2*worthACore; rest = rest[1:] {
		if len(rest[0]) == 0 {
			continue
		}
		if len(joined) > 0 {
			joins = append(joins, make([]bool, len(joined)-len(joins))...)
			joins[len(joined)-1] = true
		}
		if m.StartsEarly {
			joined = append(joined, Missing)
			t.Likelihood = t.Likelihood.Div(Float(m.GoesOn()))
		}
		joined = append(joined, rest[0]...)
	}
	t.joined, t.alpha.joins, t.beta.joins = joined, joins, t.beta.joins[:0]
	if len(joins) > 0 {
		t.alpha.joins = append(joins, make([]bool, len(joined)-1-len(joins))...)
		t.beta.joins = append(t.beta.joins, t.alpha.joins...)
		slices.Reverse(t.beta.joins)
	}
	return rest
}

// firstImpossible explains the first of some sequences whose probability is 0. One must be.
func firstImpossible(m *Model, sequences [][]int) error {
	i := slices.IndexFunc(must(m.job().Likelihoods(sequences)), Number.IsZero)

	return inSequence(i, len(sequences), m.Impossibility(sequences[i]))
}

func (t *tally) countStates() {
	states, length := len(t.Initial), len(t.joined)
	for start := 0; start < length; start += longestStretch {
		end := min(start+longestStretch, length)
		t.gamma = t.posterior.Columns(start, end, t.gamma)
		for state, sums := range t.Emission {
			t.kind.tally(sums, t.joined[start:end], t.gamma[state:], states)
		}
		for time := start; time < end; time++ {
			if time == 0 || t.alpha.isJoin(time-1) {
				addTo(t.Initial, t.gamma[(time-start)*states:])
			}
			if time == length-1 || t.alpha.isJoin(time) {
				addTo(t.End, t.gamma[(time-start)*states:])
			}
		}
	}
}

func addTo(sums, more []float64) {
	for i := range sums {
		sums[i] += more[i]
	}
}

func (t *tally) countMoves() {
	for start, moves := 0, t.alpha.Len()-1; start < moves; {
		end := start + t.posterior.stretch(start, moves, 1)
		t.countStretch(start, end)
		start = end
	}
}

// countStretch adds up ξ from time start to end. Of the factors of
//
//	ξ = α_t(from) × Transition[from][to] × Emission[to][o_t+1] × β_t+1(to) / P
//
// the transition, P and the frames' exponents are the same throughout, and
// what is left is a dot product over time.
func (t *tally) countStretch(start, end int) {
	states, length := t.alpha.states, end-start
	t.before = t.alpha.leavingByQuads(t.before, start, length)
	t.after = t.beta.leavingByQuads(t.after, start+1, length)
	for time := start; time < min(end, len(t.alpha.joins)); time++ {
		for at := time - start; t.alpha.joins[time] && at < len(t.before); at += length {
			t.before[at] = quad{} // no move leads from one sequence into the next
		}
	}
	for to := range quadsFor(states) {
		band := t.moves.bands[to/bandQuads]
		for from := band.first; from < band.first+len(band.tiles); from++ {
			sums := products(t.before[from*length:][:length], t.after[to*length:][:length], states-from*lanes)
			t.countTile(&sums, from*lanes, to*lanes, start, end)
		}
	}
	t.progress.advance(length, states*states*length)
}

// countTile multiplies the dot products of some states by the rest of ξ.
func (t *tally) countTile(sums *tile, firstFrom, firstTo, start, end int) {
	alphaFrame, betaFrame := t.alpha.frame(start), t.beta.frame(t.beta.step(start+1))
	likelihood, states := t.alpha.total, t.alpha.states
	for from := firstFrom; from < min(firstFrom+lanes, states); from++ {
		counts := t.Transition[from]
		for to := firstTo; to < min(firstTo+lanes, states); to++ {
			weight := t.moves.weight(from, to)
			exponent := alphaFrame[from] + weight.exponent + betaFrame[to] - likelihood.exponent
			switch {
			case weight.IsZero():
			case t.alpha.faint && exponent > revives:
				counts[to] += t.wideMoves(from, to, start, end)
			default:
				counts[to] += shift(sums[from-firstFrom][to-firstTo]*weight.fraction/likelihood.fraction, exponent)
			}
		}
	}
}

// wideMoves adds up ξ in Numbers.
func (t *tally) wideMoves(from, to, start, end int) (count float64) {
	for time := start; time < end; time++ {
		if !t.alpha.isJoin(time) {
			count += t.posterior.Move(time, from, to).Float64()
		}
	}
	t.progress.advance(0, (end-start)*wideCost)
	return count
}

// leavingByQuads copies the cells of some times, with their emissions and
// without their exponents, as [state/lanes][time][state%lanes].
func (t *Table) leavingByQuads(into []quad, start, length int) []quad {
	into = resize(into, quadsFor(t.states)*length)
	cells, exact, rows, states := t.cells, t.exact, t.rows, t.states
	direction := t.step(1) - t.step(0)
	for q := range quadsFor(states) {
		step, leaving := t.step(start), into[q*length:][:length]
		for i := range leaving {
			c, e, x := quadAt(cells, step*states+q*lanes), quadAt(exact, int(rows[step])*states+q*lanes), &leaving[i]
			x[0], x[1], x[2], x[3] = c[0]*e[0], c[1]*e[1], c[2]*e[2], c[3]*e[3]
			step += direction
		}
	}
	return into
}
