package hmm_test

import (
	"flag"
	"fmt"
	"iter"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

// blank returns a model of some size whose entries are all 0.
func blank(states, symbols int) *hmm.Model {
	m := &hmm.Model{Initial: make([]float64, states)}
	for state := range states {
		m.States = append(m.States, fmt.Sprint("S", state))
		m.Transition = append(m.Transition, make([]float64, states))
		m.Emission = append(m.Emission, make([]float64, symbols))
	}
	for symbol := range symbols {
		m.Symbols = append(m.Symbols, fmt.Sprint("v", symbol))
	}
	return m
}

// leftToRight returns a copy in which a state can only stay or go to the next.
func leftToRight(m *hmm.Model) *hmm.Model {
	m = m.Clone()
	clear(m.Initial[1:])
	for from, row := range m.Transition {
		clear(row[:from])
		clear(row[min(from+2, len(row)):])
	}
	return m.Normalized()
}

// twoStates returns a model with two states and as many symbols as it needs.
func twoStates(initial []float64, transition, emission [][]float64) *hmm.Model {
	m := blank(2, len(emission[0]))
	m.Initial, m.Transition, m.Emission = initial, transition, emission
	return m
}

// spell turns one character for each index into the indices.
func spell(text, alphabet string) []int {
	indices := make([]int, len(text))
	for i := range text {
		indices[i] = strings.IndexByte(alphabet, text[i])
	}
	return indices
}

// sequences yields every sequence of a length over so many values.
func sequences(values, length int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for code := range int(math.Round(math.Pow(float64(values), float64(length)))) {
			sequence := make([]int, length)
			for i := range sequence {
				sequence[i], code = code%values, code/values
			}
			if !yield(sequence) {
				return
			}
		}
	}
}

// Round weights make zeros and exact ties common. Extreme ones straddle the
// limits of a float64.
var (
	roundWeights   = []float64{1, 0, 2, 3, 5, 0}
	extremeWeights = []float64{1, 0, 0.3, 0.7, 1e-3, 1e-20, 1e-60, 1e-110, 1e-165, 1e-167, 1e-300, 3e-310, 5e-324}
)

// drawModel draws a normalized model, with or without End.
func drawModel(t *rapid.T, maxStates int, weights []float64) *hmm.Model {
	states := rapid.IntRange(1, maxStates).Draw(t, "states")
	m := blank(states, rapid.IntRange(1, 3).Draw(t, "symbols"))
	row := func(label string, length int) []float64 {
		entries := rapid.SliceOfN(rapid.SampledFrom(weights), length, length).Draw(t, label)
		entries[rapid.IntRange(0, length-1).Draw(t, "certain to be used")] = 1
		return entries
	}
	m.Initial = row("initial", states)
	hasEnd := rapid.Bool().Draw(t, "has end")
	for state := range states {
		m.Emission[state] = row("emission", len(m.Symbols))
		if hasEnd {
			entries := row("transition and end", states+1)
			m.Transition[state], m.End = entries[:states], append(m.End, entries[states])
		} else {
			m.Transition[state] = row("transition", states)
		}
	}
	return m.Normalized()
}

// drawObservations draws symbols with no regard to whether they are possible.
func drawObservations(t *rapid.T, m *hmm.Model, maxLength int) []int {
	length := rapid.IntRange(1, maxLength).Draw(t, "length")
	return rapid.SliceOfN(rapid.IntRange(0, len(m.Symbols)-1), length, length).Draw(t, "observations")
}

// check runs a property on the same cases every time, unless -rapid.seed asks
// for others.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// near fails unless got is within a relative 1e-9 of want.
func near(t rapid.TB, what string, got, want float64) {
	t.Helper()
	if isNear := math.Abs(got-want) <= 1e-9*math.Abs(want); !isNear && got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func posteriorOf(t rapid.TB, m *hmm.Model, observations []int) *hmm.Posterior {
	t.Helper()
	posterior, err := m.Posterior(observations)
	if err != nil {
		t.Fatal(err)
	}
	return posterior
}

func train(t rapid.TB, m *hmm.Model, iterations int, tolerance float64, sequences ...[]int) *hmm.Training {
	t.Helper()
	training, err := m.Train(sequences, iterations, tolerance)
	if err != nil {
		t.Fatal(err)
	}
	return training
}
