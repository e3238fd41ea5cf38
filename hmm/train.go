package hmm

// Reestimate is the M step of Baum-Welch: each entry becomes its count divided
// by the total of its row. A row with no expected visits keeps its values.
func (m *Model) Reestimate(c *Counts) *Model {
	next, _ := reestimate(m, c)
	return next
}

// Floored returns the states whose variance [Model.Reestimate] holds at the [VarianceFloor].
func (m *Model) Floored(c *Counts) []int {
	_, floored := reestimate(m, c)
	return floored
}

func reestimate(m *Model, c *Counts) (next *Model, floored []int) {
	next = m.Clone()
	rows, counts := next.distributions(), c.asModel().distributions()
	for i, row := range rows[:1+len(m.Transition)] {
		row.setFrom(counts[i])
	}
	return next, m.kind().reestimate(next.Emission, c.Emission)
}

// A Training is the outcome of [Model.Train].
type Training struct {
	Model *Model
	// LogLikelihoods[i] is ln P(sequences) after i iterations, so the first
	// belongs to the start and the last to Model.
	LogLikelihoods []float64
	// Converged is set if the last iteration gained less than the tolerance.
	Converged bool
	// Floored lists the states whose variance the last iteration held at the [VarianceFloor].
	Floored []int
}

// Train runs Baum-Welch from the normalized model. It stops after the given
// number of iterations, or once one raises the log-likelihood by less than
// tolerance. With a tolerance of 0 it runs them all. Its error is that of
// [Model.Expect], or [ErrExcerpt].
func (m *Model) Train(sequences [][]int, iterations int, tolerance float64) (*Training, error) {
	return m.TrainReporting(sequences, iterations, tolerance, func(*Training) {})
}

// TrainReporting is [Model.Train], and passes report the training so far before each iteration.
func (m *Model) TrainReporting(sequences [][]int, iterations int, tolerance float64, report func(*Training)) (*Training, error) {
	return m.job().TrainReporting(sequences, iterations, tolerance, report)
}

// TrainReporting is [Model.TrainReporting].
func (j Job) TrainReporting(sequences [][]int, iterations int, tolerance float64, report func(*Training)) (*Training, error) {
	if j.model.Excerpt {
		return nil, ErrExcerpt
	}
	training, tally := &Training{Model: j.model.Normalized()}, &tally{alpha: new(Table), beta: new(Table)}
	for done := 0; ; done++ {
		j.model = training.Model
		counts, err := tally.expect(j, sequences)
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
		training.Model, training.Floored = reestimate(training.Model, counts)
	}
}
