package hmm

import "slices"

// A Posterior holds what the observations say about the hidden states.
type Posterior struct {
	alpha, beta *Table
	transition  [][]float64
}

// Posterior runs forward and backward. An impossible sequence has no
// posterior, and gives an [*ImpossibleError].
func (m *Model) Posterior(observations []int) (*Posterior, error) {
	return m.job().Posterior(observations)
}

// Posterior is [Model.Posterior].
func (j Job) Posterior(observations []int) (only *Posterior, err error) {
	sequences := [][]int{observations}
	err = j.inHalves(sequences, 2, func(start, end int, progress *meter) error {
		p := &Posterior{new(Table), new(Table), cloneMatrix(j.model.Transition)}
		return p.computeEach(j.model, sequences, start, end, progress, func(int) { only = p })
	})
	return only, err
}

// Gammas returns the [Posterior.Columns] of each whole sequence, without the cost of a call for each.
func (j Job) Gammas(sequences [][]int) ([][]float64, error) {
	each := make([][]float64, len(sequences))
	return each, j.inHalves(sequences, 2, func(start, end int, progress *meter) error {
		room := make([]float64, totalLength(sequences[start:end])*len(j.model.Initial))
		p := &Posterior{alpha: borrowTable(), beta: borrowTable()}
		defer p.alpha.giveBack()
		defer p.beta.giveBack()
		return p.computeEach(j.model, sequences, start, end, progress, func(i int) {
			each[i] = slices.Clip(p.Columns(0, len(sequences[i]), room))
			room = room[len(each[i]):]
		})
	})
}

// computeEach takes the sequences from start up to end, one after another. It stops at an impossible one.
func (p *Posterior) computeEach(m *Model, sequences [][]int, start, end int, progress *meter, visit func(sequence int)) error {
	p.alpha.prepare(m, sequences[start:end]...)
	forwards, backwards := newPass(m, forward, progress), newPass(m, backward, progress)
	for i := start; i < end; i++ {
		if err := p.compute(forwards, backwards, sequences[i]); err != nil {
			return err
		}
		if p.alpha.total.IsZero() {
			return inSequence(i, len(sequences), impossibleAt(m, sequences[i], p.alpha.reach()))
		}
		visit(i)
	}
	return nil
}

func (p *Posterior) compute(forwards, backwards *pass, observations []int) error {
	fill := func() error {
		p.beta.share(&p.alpha.likelihoods)
		if !isWorthACore(len(observations) * p.alpha.states) { // which spares a short sequence the closures
			forwards.fill(p.alpha)
			backwards.fill(p.beta)
			return nil
		}
		return sideBySide(worthACore, func() { forwards.fill(p.alpha) }, func() { backwards.fill(p.beta) })
	}
	p.alpha.gather(observations)
	if err := fill(); err != nil || !p.alpha.isFarOut() {
		return err
	}
	p.alpha.gatherReached(observations)
	return fill()
}

// Forward returns the table of α.
func (p *Posterior) Forward() *Table { return p.alpha }

// Backward returns the table of β.
func (p *Posterior) Backward() *Table { return p.beta }

// Likelihood returns P(observations).
func (p *Posterior) Likelihood() Number { return p.alpha.Total() }

// State returns γ = P(q_time = state | all observations) = α × β / P.
func (p *Posterior) State(time, state int) Number {
	return p.alpha.cell(time, state).Mul(p.beta.cell(time, state)).Div(p.alpha.total)
}

// Move returns ξ = P(q_time = from, q_time+1 = to | all observations). There
// is no move from the last time.
func (p *Posterior) Move(time, from, to int) Number {
	onward := p.beta.leaving(p.beta.step(time+1), to)
	return p.alpha.cell(time, from).times(p.transition[from][to]).Mul(onward).Div(p.alpha.total)
}

// Filtered returns P(q_time = state | o_0 … o_time), the belief so far.
func (p *Posterior) Filtered(time, state int) Number { return p.alpha.Share(time, state) }

// Columns returns γ from time start up to end, one column after another, in
// the memory of into if that has room. It is many times quicker than
// [Posterior.State], but gives 0 for what a float64 cannot hold.
func (p *Posterior) Columns(start, end int, into []float64) []float64 {
	states := p.alpha.states
	columns := resize(into, (end-start)*states)
	if !isWorthACore(len(columns)) {
		p.writeColumns(start, end, columns)
		return columns
	}
	_ = inHalves(end-start, len(columns), func(first, last int) { // only a job can be stopped
		p.writeColumns(start+first, start+last, columns[first*states:])
	})
	return columns
}

func (p *Posterior) writeColumns(start, end int, into []float64) {
	states, likelihood := p.alpha.states, p.alpha.total
	var room [2 * bandStates]float64
	factors := resize(room[:], 2*states)
	roots, rests := factors[:states], factors[states:]
	for time := start; time < end; {
		length := p.stretch(time, end, 0)
		gamma := into[(time-start)*states:][:length*states]
		alphaFrame, betaFrame := p.alpha.frame(time), p.beta.frame(p.beta.step(time))
		exponent := func(state int) float64 { return alphaFrame[state] + betaFrame[state] - likelihood.exponent }
		for state := range states {
			root, rest := cubeRoot(exponent(state))
			roots[state], rests[state] = root, rest/likelihood.fraction
		}
		p.gammas(time, roots, rests, gamma)
		for state := 0; p.alpha.faint && state < states; state++ {
			for i := 0; exponent(state) > revives && i < length; i++ {
				gamma[i*states+state] = p.State(time+i, state).Float64()
			}
		}
		time += length
	}
}

// revives is the exponent from which a product with a faint likelihood, lost in a float, could matter again.
const revives = -64

// longestStretch keeps a stretch in the cache, and its sums finite.
const longestStretch = 256

// stretch returns for how many times, from start and before end, neither α nor
// the β of lag times later changes its frame.
func (p *Posterior) stretch(start, end, lag int) int {
	alpha := p.alpha.frames[start:min(start+longestStretch, end)]
	beta, step := p.beta.frames, p.beta.step(start+lag)
	for i, frame := range alpha {
		if frame != alpha[0] || beta[step-i] != beta[step] {
			return i
		}
	}
	return len(alpha)
}

// BestStates returns the likeliest state of each time, the lower one in a tie.
// Together they need not be a possible path; [Model.Viterbi] finds that.
func (p *Posterior) BestStates() []int {
	best := make([]int, 0, p.alpha.Len())
	var columns []float64
	for start := 0; start < p.alpha.Len(); start += longestStretch {
		columns = p.Columns(start, min(start+longestStretch, p.alpha.Len()), columns)
		for gamma := range slices.Chunk(columns, p.alpha.states) {
			tie := slices.Max(gamma) * (1 - tieTolerance)
			best = append(best, slices.IndexFunc(gamma, func(g float64) bool { return g >= tie }))
		}
	}
	return best
}
