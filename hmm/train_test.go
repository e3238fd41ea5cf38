package hmm_test

import (
	"math"
	"slices"
	"testing"
)

// Where each state shows its own symbol, training is plain counting.
func TestTrainingPoolsItsSequences(t *testing.T) {
	m := blank(3, 3)
	m.End = make([]float64, 3)
	m = m.Uniform()
	m.Emission = [][]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	got := train(t, m, 1, 0, spell("aab", "abc"), nil, spell("abba", "abc"), spell("b", "abc"))

	matchFloats(t, "initial", got.Model.Initial, []float64{2.0 / 3, 1.0 / 3, 0})
	matchFloats(t, "from a", got.Model.Transition[0], []float64{0.25, 0.5, 0})
	matchFloats(t, "from b", got.Model.Transition[1], []float64{0.25, 0.25, 0})
	matchFloats(t, "from c, which is never visited", got.Model.Transition[2], m.Transition[2])
	matchFloats(t, "emission of c", got.Model.Emission[2], m.Emission[2])
	matchFloats(t, "end", got.Model.End, []float64{0.25, 0.5, 0.25})
	near(t, "the first log-likelihood", got.LogLikelihoods[0], -3*math.Log(3)-8*math.Log(4))
}

func TestTrainingStops(t *testing.T) {
	eaten := spell("233232322313311121113121112332322", "123")
	for _, iterations := range []int{0, 60} {
		if got := train(t, iceCream(), iterations, 0, eaten); len(got.LogLikelihoods) != iterations+1 || got.Converged {
			t.Errorf("%d iterations without a tolerance give %v", iterations, got)
		}
	}
	// In Eisner's spreadsheet, the eighth iteration is the first to gain under 1%.
	got := train(t, iceCream(), 60, 0.01, eaten)
	if len(got.LogLikelihoods) != 9 || !got.Converged {
		t.Errorf("a tolerance of 0.01 gives %v", got)
	}
	near(t, "the last log-likelihood", slices.Max(got.LogLikelihoods), got.Model.Likelihood(eaten).Log())
}
