package hmm

import "fmt"

// Counts says how often each entry of a model is expected to be used, given
// some sequences. A count too small for a float64 is 0.
type Counts struct {
	Initial    []float64   // Σ γ at the first time of each sequence
	Transition [][]float64 // Σ ξ
	Emission   [][]float64 // Σ γ at the times that show the symbol
	End        []float64   // Σ γ at the last time; nil if the model has no End
	Likelihood Number      // of all the sequences together
}

// Expect is the E step of Baum-Welch, on the model as given. If a sequence is
// impossible, the error wraps an [*ImpossibleError].
func (m *Model) Expect(sequences [][]int) (*Counts, error) {
	length := 0
	for _, observations := range sequences {
		length += len(observations)
	}
	progress := m.newMeter(3, length)
	forwards, backwards := m.newPass(forward, progress), m.newPass(backward, progress)
	zero := m.weighted(func() float64 { return 0 })
	tally := tally{
		Counts:    &Counts{zero.Initial, zero.Transition, zero.Emission, zero.End, Float(1)},
		posterior: Posterior{transition: m.Transition},
		progress:  progress,
	}
	for i, observations := range sequences {
		if err := tally.posterior.compute(forwards, backwards, observations); err != nil {
			if len(sequences) > 1 {
				err = fmt.Errorf("sequence %d: %w", i+1, err)
			}
			return nil, err
		}
		tally.countStates(observations)
		tally.countMoves()
		tally.Likelihood = tally.Likelihood.Mul(tally.posterior.Likelihood())
	}
	return tally.Counts, nil
}

// A tally adds the posterior of one sequence after another to its counts.
type tally struct {
	*Counts
	posterior Posterior
	progress  *meter

	gamma         []float64
	before, after []float64 // [state][time] within a stretch
}

func (t *tally) countStates(observations []int) {
	for time, symbol := range observations {
		t.gamma = t.posterior.Column(time, t.gamma)
		for state, gamma := range t.gamma {
			t.Emission[state][symbol] += gamma
			if time == 0 {
				t.Initial[state] += gamma
			}
			if time == len(observations)-1 && t.End != nil {
				t.End[state] += gamma
			}
		}
	}
}

// countMoves cuts the moves into stretches over which neither table changes
// its frame.
func (t *tally) countMoves() {
	alpha, beta := t.posterior.alpha, t.posterior.beta
	const longest = 256 // keeps a stretch in the cache, and its sums finite
	for start, end := 0, 0; start < alpha.Len()-1; start = end {
		alphaFrame, betaFrame := alpha.frames[start], beta.frames[beta.step(start+1)]
		limit := min(start+longest, alpha.Len()-1)
		for end < limit && alpha.frames[end] == alphaFrame && beta.frames[beta.step(end+1)] == betaFrame {
			end++
		}
		t.countStretch(start, end)
	}
}

// countStretch adds up ξ from time start to end. Of the factors of
//
//	ξ = α_t(from) × Transition[from][to] × Emission[to][o_t+1] × β_t+1(to) / P
//
// the transition, P and the frames' exponents are the same throughout, and
// what is left is a dot product over time.
func (t *tally) countStretch(start, end int) {
	p, length := &t.posterior, end-start
	states := p.alpha.states
	t.before = p.alpha.leavingRows(t.before, start, length)
	t.after = p.beta.leavingRows(t.after, start+1, length)
	alphaFrame, betaFrame := p.alpha.frame(start), p.beta.frame(p.beta.step(start+1))

	for from, row := range p.transition {
		for to, weight := range row {
			if weight == 0 {
				continue
			}
			factor := scaled(weight, alphaFrame[from]+betaFrame[to]).Div(p.alpha.total)
			if p.alpha.faint && factor.exponent > -64 {
				// A product of two faint emissions may underflow, and a factor
				// this large could bring it back into range.
				for time := start; time < end; time++ {
					t.Transition[from][to] += p.Move(time, from, to).Float64()
				}
				continue
			}
			products := dot(t.before[from*length:][:length], t.after[to*length:][:length])
			t.Transition[from][to] += shift(products*factor.fraction, factor.exponent)
		}
		t.progress.advance(0, states*(length+wideCost))
	}
	t.progress.advance(length, 0)
}

// leavingRows copies the cells of some times, with their emissions and without
// their exponents, into a row for each state.
func (t *Table) leavingRows(rows []float64, start, length int) []float64 {
	rows = resize(rows, t.states*length)
	for i := range length {
		step := t.step(start + i)
		emits := t.at(step)
		for state, cell := range t.column(step) {
			rows[state*length+i] = cell * emits[state]
		}
	}
	return rows
}

// dot keeps four sums, so that no addition waits for the one before.
func dot(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	b = b[:len(a)]
	i := 0
	for ; i < len(a)-3; i += 4 {
		s0 += a[i] * b[i]
		s1 += a[i+1] * b[i+1]
		s2 += a[i+2] * b[i+2]
		s3 += a[i+3] * b[i+3]
	}
	for ; i < len(a); i++ {
		s0 += a[i] * b[i]
	}
	return s0 + s1 + s2 + s3
}
