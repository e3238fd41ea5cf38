package hmm

import (
	"slices"
	"sync"
)

// A Posterior holds what the observations say about the hidden states.
type Posterior struct {
	alpha, beta *Table
	transition  [][]float64
}

// Posterior runs forward and backward. An impossible sequence has no
// posterior, and gives an [*ImpossibleError].
func (m *Model) Posterior(observations []int) (*Posterior, error) {
	progress := m.newMeter(2, len(observations))
	p := &Posterior{transition: cloneMatrix(m.Transition)}
	if err := p.compute(m.newPass(forward, progress), m.newPass(backward, progress), observations); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Posterior) compute(forwards, backwards *pass, observations []int) error {
	// The passes are independent, so long ones take a core each. Reports have to come from the caller's goroutine.
	var passes sync.WaitGroup
	if states := len(p.transition); forwards.progress.report == nil && len(observations)*states >= worthACore {
		passes.Go(func() { p.beta = backwards.table(observations) })
	} else {
		p.beta = backwards.table(observations)
	}
	p.alpha = forwards.table(observations)
	passes.Wait()
	if p.alpha.total.IsZero() {
		return forwards.model.impossibleAt(observations, p.alpha.reach())
	}
	return nil
}

// worthACore is the number of cells from which a pass takes longer than waking another thread.
const worthACore = 1 << 16

// Likelihood returns P(observations).
func (p *Posterior) Likelihood() Number { return p.alpha.total }

// State returns γ = P(q_time = state | all observations) = α × β / P.
func (p *Posterior) State(time, state int) Number {
	return p.alpha.At(time, state).Mul(p.beta.At(time, state)).Div(p.alpha.total)
}

// Move returns ξ = P(q_time = from, q_time+1 = to | all observations). There
// is no move from the last time.
func (p *Posterior) Move(time, from, to int) Number {
	onward := p.beta.leaving(p.beta.step(time+1), to)
	return p.alpha.At(time, from).times(p.transition[from][to]).Mul(onward).Div(p.alpha.total)
}

// Filtered returns P(q_time = state | o_0 … o_time), the belief without
// hindsight.
func (p *Posterior) Filtered(time, state int) Number {
	return p.alpha.At(time, state).Div(p.alpha.Sum(time))
}

// Columns returns γ from time start up to end, one column after another, in
// the memory of into if that has room. It is many times quicker than
// [Posterior.State], but gives 0 for what a float64 cannot hold.
func (p *Posterior) Columns(start, end int, into []float64) []float64 {
	states, likelihood := p.alpha.states, p.alpha.total
	into = resize(into, (end-start)*states)
	for time := start; time < end; {
		length, step := p.stretch(time, end, 0), p.beta.step(time)
		alphaFrame, betaFrame := p.alpha.frame(time), p.beta.frame(step)
		gamma, alpha, beta := into[(time-start)*states:], p.alpha.cells[time*states:], p.beta.cells
		for state := range states {
			root, rest := cubeRoot(alphaFrame[state] + betaFrame[state] - likelihood.exponent)
			rest /= likelihood.fraction
			for i, row := range p.alpha.rows[time : time+length] {
				joint := alpha[i*states+state] * p.alpha.exact[int(row)*states+state] * beta[(step-i)*states+state]
				gamma[i*states+state] = joint * root * root * rest
			}
		}
		time += length
	}
	return into
}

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
