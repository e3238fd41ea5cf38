package hmm

// Forward returns the table of α, the joint probability of the observations
// so far and the state:
//
//	At(t, j) = P(o_0 … o_t, q_t = j) = Σ_i At(t-1, i) × Transition[i][j] × Emission[j][o_t]
func (m *Model) Forward(observations []int) *Table { return must(m.job().Forward(observations)) }

// Forward is [Model.Forward].
func (j Job) Forward(observations []int) (*Table, error) { return j.table(forward, observations) }

func (j Job) table(r recurrence, observations []int) (*Table, error) {
	return run(j, len(observations), func(progress *meter) (*Table, error) {
		t := newTable(j.model, observations)
		newPass(j.model, r, progress).complete(t, observations)
		return t, nil
	})
}

// Likelihood returns P(observations), the total of [Model.Forward], in memory
// that does not grow with the sequence.
func (m *Model) Likelihood(observations []int) Number {
	return must(m.job().Likelihoods([][]int{observations}))[0]
}

// Likelihoods returns the [Model.Likelihood] of each sequence.
func (j Job) Likelihoods(sequences [][]int) ([]Number, error) {
	each := make([]Number, len(sequences))
	return each, j.inHalves(sequences, 1, func(start, end int, progress *meter) (err error) {
		if len(sequences) == 1 && len(sequences[0])*len(j.model.Initial) >= worthACore {
			each[0], err = fromBothEnds(j.model, sequences[0], progress)
			return err
		}
		forwards, piece := newPass(j.model, forward, progress), newTable(j.model, sequences[start:end]...)
		for i := start; i < end; i++ {
			each[i] = Float(1)
			for range forwards.pieces(piece, sequences[i]) {
				each[i] = piece.Total()
			}
		}
		return nil
	})
}

// fromBothEnds runs forward and backward on a core each, until they meet. There P = Σ α × β.
func fromBothEnds(m *Model, observations []int, progress *meter) (likelihood Number, err error) {
	lastPiece := func(r recurrence, observations []int) *Table {
		piece := newTable(m, observations)
		for range newPass(m, r, progress).pieces(piece, observations) {
			continue
		}
		return piece
	}
	var alpha, beta *Table
	middle := len(observations) / 2
	err = sideBySide(worthACore,
		func() { alpha = lastPiece(forward, observations[:middle+1]) },
		func() { beta = lastPiece(backward, observations[middle:]) })
	for state := 0; err == nil && state < alpha.states; state++ {
		likelihood = likelihood.Add(alpha.At(alpha.Len()-1, state).Mul(beta.At(0, state)))
	}
	return likelihood, err
}

func totalLength(sequences [][]int) (length int) {
	for _, observations := range sequences {
		length += len(observations)
	}
	return length
}

// RunningLogLikelihood returns ln P(o_0 … o_t) for each time t, without
// keeping a table. The last includes End, so it is the log of the likelihood.
func (m *Model) RunningLogLikelihood(observations []int) []float64 {
	return must(m.job().RunningLogLikelihood(observations))
}

// RunningLogLikelihood is [Model.RunningLogLikelihood].
func (j Job) RunningLogLikelihood(observations []int) ([]float64, error) {
	return run(j, len(observations), func(progress *meter) ([]float64, error) {
		logs, piece := make([]float64, len(observations)), newTable(j.model, observations)
		for start := range newPass(j.model, forward, progress).pieces(piece, observations) {
			// The next piece, if there is one, starts by overwriting the last entry.
			last := piece.Len() - 1
			for step := range last {
				logs[start+step] = piece.Sum(step).Log()
			}
			logs[start+last] = piece.Total().Log()
			progress.advance(0, 4*wideCost*last)
		}
		return logs, nil
	})
}
