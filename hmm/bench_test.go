package hmm_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"trellis/hmm"
)

// algorithms are the calls that the benchmarks time.
var algorithms = []struct {
	name string
	run  func(j hmm.Job, observations []int) error
}{
	{"likelihood", func(j hmm.Job, observations []int) error { return errorOf(j.Likelihoods([][]int{observations})) }},
	{"forward", func(j hmm.Job, observations []int) error { return errorOf(j.Forward(observations)) }},
	{"backward", func(j hmm.Job, observations []int) error { return errorOf(j.Backward(observations)) }},
	{"viterbi", func(j hmm.Job, observations []int) error { return errorOf(j.Viterbi(observations)) }},
	{"posterior", func(j hmm.Job, observations []int) error {
		posterior, err := j.Posterior(observations)
		if err == nil {
			posterior.Columns(0, len(observations), nil)
		}
		return err
	}},
	{"train", func(j hmm.Job, observations []int) error { return errorOf(j.Expect([][]int{observations})) }},
	{"sample", func(j hmm.Job, observations []int) error {
		_, _, err := j.Sample(len(observations), 1)
		return err
	}},
}

func errorOf[T any](_ T, err error) error { return err }

// benchmark times the named algorithms, or all of them.
func benchmark(b *testing.B, label string, m *hmm.Model, length int, names ...string) {
	observations, _ := m.Sample(length, 1)
	for _, algorithm := range algorithms {
		if names != nil && !slices.Contains(names, algorithm.name) {
			continue
		}
		b.Run(fmt.Sprintf("%s/%s", label, algorithm.name), func(b *testing.B) {
			for b.Loop() {
				if err := algorithm.run(m.With(context.Background()), observations); err != nil {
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

func BenchmarkStates(b *testing.B) {
	for _, states := range []int{2, 5, 8, 9, 20, 32} {
		m := blank(states, 6).Random(1)
		benchmark(b, fmt.Sprint("symbols/N=", states), m, 100_000, "likelihood", "viterbi", "posterior", "train")
		m = m.Clone()
		m.Kind, m.Symbols = hmm.Gaussian, nil
		for state := range m.Emission {
			m.Emission[state] = []float64{float64(state), 1}
		}
		benchmark(b, fmt.Sprint("gaussian/N=", states), m, 100_000, "likelihood", "viterbi", "posterior", "train")
	}
}

func BenchmarkShortSequences(b *testing.B) {
	for _, states := range []int{2, 8} {
		m := blank(states, 6).Random(1)
		observations, _ := m.Sample(100_000, 1)
		for _, length := range []int{5, 100_000} {
			sequences, job := slices.Collect(slices.Chunk(observations, length)), m.With(b.Context())
			b.Run(fmt.Sprintf("N=%d/T=%d/likelihood", states, length), func(b *testing.B) {
				for b.Loop() {
					_, _ = job.Likelihoods(sequences)
				}
			})
			b.Run(fmt.Sprintf("N=%d/T=%d/viterbi", states, length), func(b *testing.B) {
				for b.Loop() {
					_, _, _ = job.ViterbiPaths(sequences)
				}
			})
			b.Run(fmt.Sprintf("N=%d/T=%d/train", states, length), func(b *testing.B) {
				for b.Loop() {
					_, _ = job.Expect(sequences)
				}
			})
		}
	}
}
