package hmm_test

import (
	"fmt"
	"slices"
	"testing"

	"trellis/hmm"
)

// algorithms are the calls that the benchmarks time.
var algorithms = []struct {
	name string
	run  func(m *hmm.Model, observations []int) error
}{
	{"likelihood", func(m *hmm.Model, observations []int) error { m.Likelihood(observations); return nil }},
	{"forward", func(m *hmm.Model, observations []int) error { m.Forward(observations); return nil }},
	{"backward", func(m *hmm.Model, observations []int) error { m.Backward(observations); return nil }},
	{"viterbi", func(m *hmm.Model, observations []int) error { m.Viterbi(observations); return nil }},
	{"posterior", func(m *hmm.Model, observations []int) error {
		posterior, err := m.Posterior(observations)
		if err == nil {
			posterior.Columns(0, len(observations), nil)
		}
		return err
	}},
	{"train", func(m *hmm.Model, observations []int) error {
		counts, err := m.Expect([][]int{observations})
		if err == nil {
			m.Reestimate(counts)
		}
		return err
	}},
	{"sample", func(m *hmm.Model, observations []int) error { m.Sample(len(observations), 1); return nil }},
}

// benchmark times the named algorithms, or all of them.
func benchmark(b *testing.B, label string, m *hmm.Model, length int, names ...string) {
	observations, _ := m.Sample(length, 1)
	for _, algorithm := range algorithms {
		if names != nil && !slices.Contains(names, algorithm.name) {
			continue
		}
		b.Run(fmt.Sprintf("%s/%s", label, algorithm.name), func(b *testing.B) {
			for b.Loop() {
				if err := algorithm.run(m, observations); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWeather(b *testing.B) {
	for _, length := range []int{3, 300, 100_000} {
		benchmark(b, fmt.Sprint("T=", length), weather(), length)
	}
}

// In a left-to-right model the states fall thousands of digits apart. That
// should not make it slower than a dense one.
func BenchmarkStates32(b *testing.B) {
	dense := blank(32, 6).Random(1)
	benchmark(b, "dense", dense, 100_000, "viterbi", "train")
	benchmark(b, "left-to-right", leftToRight(dense), 100_000, "viterbi", "train")
}
