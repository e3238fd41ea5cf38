package hmm_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

// joint multiplies one path out in plain floats, which suffice for short ones.
func joint(m *hmm.Model, path, observations []int) float64 {
	p := m.Initial[path[0]]
	for time, state := range path {
		if time > 0 {
			p *= m.Transition[path[time-1]][state]
		}
		p *= m.Emission[state][observations[time]]
	}
	if m.End != nil {
		p *= m.End[path[len(path)-1]]
	}
	return p
}

func TestForwardIsTheSumOverAllPaths(t *testing.T) {
	check(t, func(t *rapid.T) {
		m := drawModel(t, 5, roundWeights)
		observations := drawObservations(t, m, 5)
		sum := 0.0
		for path := range sequences(len(m.States), len(observations)) {
			sum += joint(m, path, observations)
			near(t, "PathProbability", m.PathProbability(path, observations).Float64(), joint(m, path, observations))
		}
		near(t, "forward", m.Forward(observations).Total().Float64(), sum)
	})
}

func TestForwardAndBackwardAgreeInEveryColumn(t *testing.T) {
	check(t, func(t *rapid.T) {
		m := drawModel(t, 12, roundWeights)
		observations, _ := m.Sample(rapid.IntRange(1, 1000).Draw(t, "length"), 1)
		alpha, beta := m.Forward(observations), m.Backward(observations)
		matchNumber(t, beta.Total(), alpha.Total().Big(), "backward")
		for time := range observations {
			var sum hmm.Number
			for state := range m.States {
				sum = sum.Add(alpha.At(time, state).Mul(beta.At(time, state)))
			}
			matchNumber(t, sum, alpha.Total().Big(), "Σ α·β", time)
		}
	})
}

func TestAllSequencesOfALengthAddUpToOne(t *testing.T) {
	check(t, func(t *rapid.T) {
		m := drawModel(t, 6, roundWeights)
		length := rapid.IntRange(1, 5).Draw(t, "length")
		sum := 0.0
		for observations := range sequences(len(m.Symbols), length) {
			sum += m.Forward(observations).Sum(length - 1).Float64()
		}
		// With End, the rest belongs to the sequences that stopped sooner.
		for shorter := 1; shorter < length && m.End != nil; shorter++ {
			for observations := range sequences(len(m.Symbols), shorter) {
				sum += m.Likelihood(observations).Float64()
			}
		}
		near(t, "the sum", sum, 1)
	})
}

func TestViterbiIsTheBestPathAndTiesGoLow(t *testing.T) {
	check(t, func(t *rapid.T) {
		m := drawModel(t, 5, roundWeights)
		observations := drawObservations(t, m, 5)
		// Paths come ordered by their last state first, so the first best wins.
		var want []int
		best := 0.0
		for path := range sequences(len(m.States), len(observations)) {
			if p := joint(m, path, observations); p > best*(1+1e-12) {
				want, best = path, p
			}
		}
		got := m.Viterbi(observations)
		near(t, "the best probability", got.Total().Float64(), best)
		if !slices.Equal(got.Path, want) {
			t.Fatalf("path = %v, want %v", got.Path, want)
		}
	})
}

func TestPointersAreEveryBestPredecessor(t *testing.T) {
	for _, weights := range [][]float64{roundWeights, extremeWeights} {
		check(t, func(t *rapid.T) {
			m := drawModel(t, 5, weights)
			observations := drawObservations(t, m, 12)
			decoding, o := m.Viterbi(observations), newOracle(m, observations)
			for time, symbol := range observations {
				for to := range m.States {
					var want []int
					for from := 0; from < len(m.States) && time > 0 && o.delta[time][to].Sign() > 0; from++ {
						term := product(o.delta[time-1][from], m.Transition[from][to], m.Emission[to][symbol], 1+1e-12)
						if term.Cmp(o.delta[time][to]) >= 0 {
							want = append(want, from)
						}
					}
					if got := decoding.Pointers(time, to); !slices.Equal(got, want) {
						t.Fatalf("Pointers(%d, %d) = %v, want %v", time, to, got, want)
					}
				}
			}
		})
	}
}

func TestTrainingNeverLowersTheLikelihood(t *testing.T) {
	check(t, func(t *rapid.T) {
		m := drawModel(t, 5, roundWeights)
		var data [][]int
		for seed := range rapid.Uint64Range(1, 3).Draw(t, "sequences") {
			observations, _ := m.Sample(rapid.IntRange(1, 60).Draw(t, "length"), seed)
			data = append(data, observations)
		}
		for _, start := range []*hmm.Model{m, m.Random(1), m.Uniform()} {
			if slices.ContainsFunc(data, func(o []int) bool { return start.Impossibility(o) != nil }) {
				continue
			}
			training := train(t, start, 25, 0, data...)
			logs := training.LogLikelihoods
			for i := 1; i < len(logs); i++ {
				if logs[i] < logs[i-1]-1e-9 {
					t.Fatalf("iteration %d lowers the log-likelihood: %v", i, logs)
				}
			}
			if err := training.Model.Validate(); err != nil || !training.Model.IsNormalized() {
				t.Fatalf("the trained model %v is not normalized: %v", training.Model, err)
			}
		}
	})
}

func TestADifferenceInRoundingIsATie(t *testing.T) {
	m := blank(3, 1).Uniform()
	m.Initial = []float64{0.2, 0.4, 0.4 + 1e-14}
	samePath(t, posteriorOf(t, m, make([]int, 3)).BestStates(), "100", "012")
	samePath(t, m.Viterbi(make([]int, 3)).Path, "100", "012")
}
