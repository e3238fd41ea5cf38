package hmm

import "fmt"

// Counts says how often each entry of a model is expected to be used.
type Counts struct {
	Initial              []float64
	Transition, Emission [][]float64
	End                  []float64
	Likelihood           Number
}

// Expect is the E step of Baum-Welch, on the model as given.
func (m *Model) Expect(sequences [][]int) (*Counts, error) {
	zero := m.weighted(func() float64 { return 0 })
	counts := &Counts{zero.Initial, zero.Transition, zero.Emission, zero.End, Float(1)}
	for i, observations := range sequences {
		p, err := m.Posterior(observations)
		if err != nil {
			if len(sequences) > 1 {
				err = fmt.Errorf("sequence %d: %w", i+1, err)
			}
			return nil, err
		}
		counts.Likelihood = counts.Likelihood.Mul(p.Likelihood())
		for time, symbol := range observations {
			for from, gamma := range p.Column(time, nil) {
				counts.Emission[from][symbol] += gamma
				if time == 0 {
					counts.Initial[from] += gamma
				}
				if time+1 < len(observations) {
					for to := range m.Initial {
						counts.Transition[from][to] += p.Move(time, from, to).Float64()
					}
				} else if m.End != nil {
					counts.End[from] += gamma
				}
			}
		}
	}
	return counts, nil
}
