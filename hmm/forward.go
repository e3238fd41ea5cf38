package hmm

import "iter"

// Forward returns the table of α, the joint probability of the observations
// so far and the state:
//
//	At(t, j) = P(o_0 … o_t, q_t = j) = Σ_i At(t-1, i) × Transition[i][j] × Emission[j][o_t]
func (m *Model) Forward(observations []int) *Table {
	return m.newPass(forward, m.newMeter(1, len(observations))).table(observations)
}

// Likelihood returns P(observations), the total of [Model.Forward], in memory
// that does not grow with the sequence.
func (m *Model) Likelihood(observations []int) Number {
	likelihood := Float(1)
	for _, piece := range m.likelihoodPieces(observations) {
		likelihood = piece.total
	}
	return likelihood
}

// RunningLogLikelihood returns ln P(o_0 … o_t) for each time t, without
// keeping a table. The last includes End, so it is the log of the likelihood.
func (m *Model) RunningLogLikelihood(observations []int) []float64 {
	logs := make([]float64, len(observations))
	for start, piece := range m.likelihoodPieces(observations) {
		// The next piece, if there is one, starts by overwriting the last entry.
		last := piece.Len() - 1
		for step := range last {
			logs[start+step] = piece.Sum(step).Log()
		}
		logs[start+last] = piece.total.Log()
	}
	return logs
}

func (m *Model) likelihoodPieces(observations []int) iter.Seq2[int, *Table] {
	return m.newPass(forward, m.newMeter(1, len(observations))).pieces(observations)
}
