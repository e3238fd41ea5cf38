package hmm

import "slices"

// A Posterior holds what the observations say about the hidden states.
type Posterior struct {
	model        *Model
	observations []int
	alpha, beta  *Table
}

// Posterior runs forward and backward. Its error is an [*ImpossibleError].
func (m *Model) Posterior(observations []int) (*Posterior, error) {
	alpha := m.Forward(observations)
	if alpha.total.IsZero() {
		return nil, m.Impossibility(observations)
	}
	return &Posterior{m.Clone(), slices.Clone(observations), alpha, m.Backward(observations)}, nil
}

// Likelihood returns P(observations).
func (p *Posterior) Likelihood() Number { return p.alpha.total }

// State returns γ = P(q_time = state | all observations).
func (p *Posterior) State(time, state int) Number {
	return p.alpha.At(time, state).Mul(p.beta.At(time, state)).Div(p.alpha.total)
}

// Move returns ξ = P(q_time = from, q_time+1 = to | all observations).
func (p *Posterior) Move(time, from, to int) Number {
	return p.alpha.At(time, from).Mul(Float(p.model.Transition[from][to])).
		Mul(Float(p.model.emits(to, p.observations[time+1]))).Mul(p.beta.At(time+1, to)).Div(p.alpha.total)
}

// Filtered returns P(q_time = state | o_0…o_time).
func (p *Posterior) Filtered(time, state int) Number {
	return p.alpha.At(time, state).Div(p.alpha.Sum(time))
}

// Column returns γ of every state at one time, reusing into if it has room.
func (p *Posterior) Column(time int, into []float64) []float64 {
	into = into[:0]
	for state := range p.model.Initial {
		into = append(into, p.State(time, state).Float64())
	}
	return into
}

// BestStates returns the likeliest state of each time, the lower one in a tie.
func (p *Posterior) BestStates() []int {
	states := make([]int, p.alpha.Len())
	for time := range states {
		states[time] = bestOf(len(p.model.Initial), func(state int) Number { return p.State(time, state) })[0]
	}
	return states
}
