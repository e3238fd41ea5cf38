package hmm

// Reestimate is the M step of Baum-Welch: each entry becomes its count divided
// by the total of its row. A row with no expected visits keeps its values.
func (m *Model) Reestimate(c *Counts) *Model {
	next := m.Clone()
	counted := (&Model{Initial: c.Initial, Transition: c.Transition, Emission: c.Emission, End: c.End}).distributions()
	for i, row := range next.distributions() {
		if total := counted[i].sum(); total > 0 {
			copy(row.entries, counted[i].entries)
			copy(row.end, counted[i].end)
			row.update(func(count float64) float64 { return count / total })
		}
	}
	return next
}

// A Training is the outcome of [Model.Train].
type Training struct {
	Model *Model
	// LogLikelihoods[i] is ln P(sequences) after i iterations, so the first
	// belongs to the start and the last to Model.
	LogLikelihoods []float64
	// Converged is set if the last iteration gained less than the tolerance.
	Converged bool
}

// Train runs Baum-Welch from the normalized model. It stops after the given
// number of iterations, or once one raises the log-likelihood by less than
// tolerance. With a tolerance of 0 it runs them all. Its error is that of
// [Model.Expect].
func (m *Model) Train(sequences [][]int, iterations int, tolerance float64) (*Training, error) {
	return m.TrainReporting(sequences, iterations, tolerance, func(*Training) {})
}

// TrainReporting is [Model.Train], and passes report the training so far before each iteration.
func (m *Model) TrainReporting(sequences [][]int, iterations int, tolerance float64, report func(*Training)) (*Training, error) {
	training := &Training{Model: m.Normalized()}
	for done := 0; ; done++ {
		counts, err := training.Model.Expect(sequences)
		if err != nil {
			return nil, err
		}
		log := counts.Likelihood.Log()
		training.Converged = tolerance > 0 && done > 0 && log-training.LogLikelihoods[done-1] < tolerance
		training.LogLikelihoods = append(training.LogLikelihoods, log)
		if training.Converged || done >= iterations {
			return training, nil
		}
		report(training)
		training.Model = training.Model.Reestimate(counts)
	}
}
