package hmm_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

// Links hold seeds, so these draws must never change. They come from a
// separate implementation, in Python's exact fractions.
func TestDrawsArePinned(t *testing.T) {
	observations, path := weather().Sample(30, 7)
	samePath(t, observations, "030203332311302113203103320022", "0123")
	samePath(t, path, "021200222121202212001201220121", "012")

	observations, path = spliceSite().Sample(26, 7)
	samePath(t, observations, "AGACCTTGCTACTCCGATTATAATTA", "ACGT")
	samePath(t, path, "EEEEEEEEEEEEEEE5IIIIIIIIII", "E5I")

	m := blank(2, 3)
	m.End = make([]float64, 2)
	m = m.Random(7)
	printed(t, "initial", "0.807476391625 0.192523608375", m.Initial...)
	printed(t, "transition", "0.447540794484 0.305406848852 0.259711320721 0.422125124461", slices.Concat(m.Transition...)...)
	printed(t, "end", "0.247052356663 0.318163554819", m.End...)
	printed(t, "emission", "0.246338843496 0.539603758042 0.214057398462 0.347587970724", slices.Concat(m.Emission...)...)
}

// Each pair of a path and its observations is drawn as often as its share of
// all the pairs of that length, to within five standard deviations.
func TestSamplesHaveTheModelsFrequencies(t *testing.T) {
	const draws = 1000
	check(t, func(t *rapid.T) {
		m := drawModel(t, 3, roundWeights)
		length := rapid.IntRange(1, 3).Draw(t, "length")
		expected, total := map[string]float64{}, 0.0
		for path := range sequences(len(m.States), length) {
			for observations := range sequences(len(m.Symbols), length) {
				expected[fmt.Sprint(observations, path)] = joint(m, path, observations)
				total += joint(m, path, observations)
			}
		}
		if total == 0 {
			t.Skip("the model has no sequence of this length")
		}
		seen := map[string]float64{}
		for seed := range uint64(draws) {
			seen[fmt.Sprint(m.Sample(length, seed))]++
		}
		for draw, p := range expected {
			if want := draws * p / total; math.Abs(seen[draw]-want) > 5*math.Sqrt(want)+2 || p == 0 && seen[draw] > 0 {
				t.Fatalf("%s came %v times in %d, want about %.1f", draw, seen[draw], draws, want)
			}
		}
	})
}

func TestALongSampleHasTheModelsFrequencies(t *testing.T) {
	m, seen := weather(), blank(3, 4)
	observations, path := m.Sample(200_000, 1)
	for time, state := range path[:len(path)-1] {
		seen.Transition[state][path[time+1]]++
		seen.Emission[state][observations[time]]++
	}
	seen.Initial = m.Initial
	if got, want := entries(seen.Normalized()), entries(m); !slices.EqualFunc(got, want, func(g, w float64) bool { return math.Abs(g-w) < 0.01 }) {
		t.Errorf("frequencies = %v, want %v", got, want)
	}
}

func TestALongerDrawExtendsAShorterOne(t *testing.T) {
	short, _ := weather().Sample(50, 3)
	if long, _ := weather().Sample(500, 3); !slices.Equal(short, long[:50]) {
		t.Errorf("%v does not begin %v", short, long)
	}
}

func TestSampleNormalizesFirst(t *testing.T) {
	short := iceCream()
	short.Transition[0], short.End[0] = []float64{0.4, 0.05}, 0.05
	got, _ := short.Sample(200, 1)
	if want, _ := iceCream().Sample(200, 1); !slices.Equal(got, want) {
		t.Errorf("halving a row changes the draw from %v to %v", want, got)
	}
}

func TestASampleWithEndIsPossible(t *testing.T) {
	m := spliceSite()
	for _, length := range []int{3, 4, 5, 9, 10, 26, 100, 20_000} {
		observations, path := m.Sample(length, 1)
		if len(observations) != length || m.PathProbability(path, observations).IsZero() {
			t.Errorf("a draw of %d is %d long, with probability %v", length, len(observations), m.PathProbability(path, observations))
		}
	}
}

func TestALengthThatTheModelCannotProduce(t *testing.T) {
	twoSteps := twoStates([]float64{1, 0}, [][]float64{{0, 1}, {0, 0}}, [][]float64{{1, 0}, {0, 1}})
	twoSteps.End = []float64{0, 1}
	for length, want := range map[int]string{-1: "", 0: "", 1: "a", 2: "ab", 5: "ababa"} {
		observations, _ := twoSteps.Sample(length, 1)
		samePath(t, observations, want, "ab")
	}
}

func entries(m *hmm.Model) []float64 {
	return slices.Concat(m.Initial, slices.Concat(m.Transition...), slices.Concat(m.Emission...), m.End)
}
