package hmm_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

func countRows(c *hmm.Counts) []float64 {
	return slices.Concat(c.Initial, slices.Concat(c.Transition...), slices.Concat(c.Emission...), c.End)
}

// matchPooled compares the counts of some sequences together with the sum of the oracle's for each.
func matchPooled(t rapid.TB, m *hmm.Model, sequences [][]int) {
	got, err := m.Expect(sequences)
	each, _ := m.With(context.Background()).Likelihoods(sequences)
	var want []float64
	likelihood := exact(1)
	for i, observations := range sequences {
		if len(observations) == 0 {
			matchNumber(t, each[i], exact(1), "an empty sequence")
			continue
		}
		o := newOracle(m, observations)
		matchNumber(t, each[i], o.likelihood, "likelihood", i)
		if o.likelihood.Sign() == 0 {
			if err == nil || !strings.HasSuffix(err.Error(), m.Impossibility(observations).Error()) {
				t.Fatalf("sequence %d is impossible, but the error is %v", i+1, err)
			}
			return
		}
		likelihood.Mul(likelihood, o.likelihood)
		counts := countRows(o.counts())
		for entry, earlier := range want {
			counts[entry] += earlier
		}
		want = counts
	}
	if err != nil {
		t.Fatal(err)
	}
	matchNumber(t, got.Likelihood, likelihood, "the pooled likelihood")
	matchFloats(t, "the pooled counts", countRows(got), want)
}

// matchEach checks that nothing of one sequence is left in the memory of the next.
func matchEach(t rapid.TB, m *hmm.Model, sequences [][]int) {
	job := m.With(context.Background())
	paths, probabilities, err := job.ViterbiPaths(sequences)
	if err != nil {
		t.Fatal(err)
	}
	for i, observations := range sequences {
		if alone := m.Viterbi(observations); !slices.Equal(paths[i], alone.Path) || probabilities[i] != alone.Total() {
			t.Fatalf("sequence %d has the path %v, but alone %v", i+1, paths[i], alone.Path)
		}
	}
	gammas, err := job.Gammas(sequences)
	for i, observations := range sequences {
		if why := m.Impossibility(observations); why != nil {
			if err == nil || !strings.HasSuffix(err.Error(), why.Error()) {
				t.Fatalf("sequence %d is impossible, but the error is %v", i+1, err)
			}
			return
		}
		matchFloats(t, "γ", gammas[i], posteriorOf(t, m, observations).Columns(0, len(observations), nil))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestSequencesTogetherCountAsEachAlone(t *testing.T) {
	for _, weights := range [][]float64{roundWeights, extremeWeights} {
		check(t, func(t *rapid.T) {
			m := drawModel(t, 14, weights)
			sequences := [][]int{nil}
			for range rapid.IntRange(1, 5).Draw(t, "sequences") {
				sequences = append(sequences, drawObservations(t, m, 5))
			}
			matchPooled(t, m, sequences)
			matchEach(t, m, sequences)
		})
	}
}

// These are long enough to be split between two cores, and to fill several tables.
func TestLargeJobsMatchTheOracle(t *testing.T) {
	for name, m := range map[string]*hmm.Model{
		"dense": blank(13, 4).Random(1), "left to right": leftToRight(blank(13, 4).Random(1)), "all ties": blank(13, 4).Uniform(),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			observations, _ := m.Sample(11_000, 1)
			if name == "left to right" {
				matchPooled(t, m, slices.Collect(slices.Chunk(observations, 7)))
			}
			observations = observations[:5100]
			o := newOracle(m, observations)
			matchNumber(t, m.Likelihood(observations), o.likelihood, "likelihood")
			decoding := m.Viterbi(observations)
			matchNumber(t, m.PathProbability(decoding.Path, observations), o.best, "the best path multiplied out")
			gamma := posteriorOf(t, m, observations).Columns(0, len(observations), nil)
			for time := 1; time < len(observations); time++ {
				if state := decoding.Path[time]; decoding.Pointers(time, state)[0] != decoding.Path[time-1] {
					t.Fatalf("the path leaves the lowest pointer at time %d", time)
				}
				matchFloats(t, "γ", gamma[time*13+time%13:][:1], []float64{rounded(o.gamma(time, time%13))})
			}
		})
	}
}

func TestEverySizeMatchesTheOracle(t *testing.T) {
	for _, states := range []int{10, 11, 12, 13, 16, 17, 21, 25, 40, 70} {
		dense := blank(states, 3).Random(1)
		for _, m := range []*hmm.Model{dense, leftToRight(dense)} {
			observations, _ := m.Sample(2000/states/4, 1)
			matchOracle(t, m, observations)
		}
	}
}

// The first state is the only start, so an outlier there cannot be left to the wider one.
func TestAnOutlierThatOnlyAnUnlikelyStateCanShow(t *testing.T) {
	m, after := twoBells(), twoBells()
	m.Initial, after.Initial = []float64{1, 0}, m.Transition[0]
	rest := hmm.Numbers(0.5, 2, 4)
	want := slices.Concat([]float64{1, 0}, posteriorOf(t, after, rest).Columns(0, 3, nil))
	for _, far := range []float64{50, 1e4, 1e7, 1e9, 1e30, 1e140} {
		observations := append(hmm.Numbers(far), rest...)
		matchFloats(t, "γ", posteriorOf(t, m, observations).Columns(0, 4, nil), want)
		if log := m.Likelihood(observations).Log(); math.Abs(log/(-far*far/2)-1) > 1e-2 {
			t.Errorf("with %g, ln P = %g", far, log)
		}
		if path := m.Viterbi(observations).Path; !slices.Equal(path[1:], after.Viterbi(rest).Path) {
			t.Errorf("with %g, the best path is %v", far, path)
		}
	}
}
