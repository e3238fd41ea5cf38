package hmm_test

import (
	"math"
	"slices"
	"testing"

	"trellis/hmm"
)

// logViterbi is the textbook's algorithm in logarithms. It returns δ and the best path's probability.
func logViterbi(m *hmm.Model, observations []int) (delta [][]float64, best float64) {
	for time, observation := range observations {
		column := make([]float64, len(m.Initial))
		for to := range column {
			cell := math.Log(m.Initial[to])
			if time > 0 {
				cell = math.Inf(-1)
				for from, earlier := range delta[time-1] {
					cell = max(cell, earlier+math.Log(m.Transition[from][to]))
				}
			}
			column[to] = cell + m.Emits(to, observation).Log()
		}
		delta = append(delta, column)
	}
	best = math.Inf(-1)
	for state, cell := range delta[len(delta)-1] {
		if m.End != nil {
			cell += math.Log(m.End[state])
		}
		best = max(best, cell)
	}
	return delta, best
}

func TestLongSequencesDecodeAsInOneTable(t *testing.T) {
	const length = 17_000 // with four states, enough for two cores
	drawn := func(m *hmm.Model, change func(observations []int)) (*hmm.Model, []int) {
		observations, _ := m.Sample(length, 1)
		change(observations)
		return m, observations
	}
	asDrawn := func([]int) {}
	dense := blank(4, 3).Random(1)
	bells := dense.Clone()
	bells.Kind, bells.Symbols, bells.Emission = hmm.Gaussian, nil, [][]float64{{0, 1e-4}, {0.02, 1e-4}, {1, 1}, {9, 4}}
	// Neither pair of states leads to the other, and only the second can show the last symbol.
	apart := blank(4, 3)
	apart.Initial = []float64{0.4, 0.3, 0.2, 0.1}
	apart.Transition = [][]float64{{0.7, 0.3, 0, 0}, {0.4, 0.6, 0, 0}, {0, 0, 0.2, 0.8}, {0, 0, 0.9, 0.1}}
	apart.Emission = [][]float64{{0.8, 0.2, 0}, {0.3, 0.7, 0}, {0.3, 0.1, 0.6}, {0.2, 0.3, 0.5}}
	twoSymbols, _ := blank(2, 2).Random(2).Sample(length, 1)

	for name, build := range map[string]func() (*hmm.Model, []int){
		"dense":         func() (*hmm.Model, []int) { return drawn(dense, asDrawn) },
		"all ties":      func() (*hmm.Model, []int) { return drawn(dense.Uniform(), asDrawn) },
		"left to right": func() (*hmm.Model, []int) { return drawn(leftToRight(dense), asDrawn) },
		"a long gap": func() (*hmm.Model, []int) {
			return drawn(dense, func(o []int) { copy(o[7000:], slices.Repeat([]int{hmm.Missing}, 3000)) })
		},
		"numbers":           func() (*hmm.Model, []int) { return drawn(bells, func(o []int) { o[512], o[9000] = 400, -400 }) },
		"the last decides":  func() (*hmm.Model, []int) { return apart, append(slices.Clone(twoSymbols), 2) },
		"the first decides": func() (*hmm.Model, []int) { return apart, append([]int{2}, twoSymbols...) },
		"an end": func() (*hmm.Model, []int) {
			ending := apart.Clone()
			ending.End = []float64{0, 0, 0, 0.01}
			return ending.Normalized(), twoSymbols[:32*512+1]
		},
		"impossible early": func() (*hmm.Model, []int) { return drawn(dense, func(o []int) { o[600] = 3 }) },
		"impossible late":  func() (*hmm.Model, []int) { return drawn(dense, func(o []int) { o[length-600] = 3 }) },
	} {
		t.Run(name, func(t *testing.T) {
			m, observations := build()
			delta, best := logViterbi(m, observations)
			changed, reused := m.Clone(), slices.Clone(observations)
			d := changed.Viterbi(reused)
			clear(reused)
			clear(changed.Transition[0])
			clear(changed.Emission[0])

			near(t, "ln P*", d.Total().Log(), best)
			if d.Len() != len(observations) || (d.Path == nil) != math.IsInf(best, -1) {
				t.Fatalf("the table has %d columns, and the path %d states", d.Len(), len(d.Path))
			}
			if d.Path != nil {
				near(t, "the path multiplied out", m.PathProbability(d.Path, observations).Log(), best)
			}
			for time, column := range delta {
				for state, want := range column {
					near(t, "ln δ", d.At(time, state).Log(), want)
				}
				if d.Path != nil && time > 0 && d.Pointers(time, d.Path[time])[0] != d.Path[time-1] {
					t.Fatalf("the path leaves the lowest pointer at time %d", time)
				}
			}
		})
	}
}

func TestALongSequenceWithAnOutlierTooFarToCount(t *testing.T) {
	m, after := twoBells(), twoBells()
	m.Initial, after.Initial = []float64{1, 0}, m.Transition[0]
	rest, _ := after.Sample(33_000, 1)
	if path := m.Viterbi(append(hmm.Numbers(1e30), rest...)).Path; !slices.Equal(path[1:], after.Viterbi(rest).Path) {
		t.Error("the outlier changes the path after it")
	}
}
