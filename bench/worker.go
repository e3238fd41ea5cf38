package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"trellis/hmm"
)

// A call does a job once, and returns the answer that the libraries must agree on.
type call func() ([]float64, error)

var algorithms = map[string]func(m *hmm.Model, sequences [][]int) ([]float64, error){
	"likelihood": func(m *hmm.Model, sequences [][]int) ([]float64, error) {
		each, err := m.With(context.Background()).Likelihoods(sequences)
		if err != nil {
			return nil, err
		}
		return []float64{each[0].Log()}, nil
	},
	"forward": func(m *hmm.Model, sequences [][]int) ([]float64, error) {
		return []float64{m.Forward(sequences[0]).Total().Log()}, nil
	},
	"backward": func(m *hmm.Model, sequences [][]int) ([]float64, error) {
		return []float64{m.Backward(sequences[0]).Total().Log()}, nil
	},
	// The paths themselves may differ, since rounding decides a peer's ties.
	"Viterbi": func(m *hmm.Model, sequences [][]int) ([]float64, error) {
		_, each, err := m.With(context.Background()).ViterbiPaths(sequences)
		if err != nil {
			return nil, err
		}
		return []float64{each[0].Log()}, nil
	},
	"posterior":  posterior,
	"Baum-Welch": baumWelch,
}

// posterior stores every γ, as hmmlearn does, and answers with every
// thousandth column.
func posterior(m *hmm.Model, sequences [][]int) (answer []float64, err error) {
	each, err := m.With(context.Background()).Gammas(sequences)
	for at := 0; at < len(each[0]); at += 1000 * len(m.Initial) {
		answer = append(answer, each[0][at:][:len(m.Initial)]...)
	}
	return answer, err
}

// baumWelch runs one iteration, and answers with the new entries.
func baumWelch(m *hmm.Model, sequences [][]int) ([]float64, error) {
	counts, err := m.Expect(sequences)
	if err != nil {
		return nil, err
	}
	return entries(m.Reestimate(counts)), nil
}

func entries(m *hmm.Model) []float64 {
	return slices.Concat(m.Initial, slices.Concat(m.Transition...), slices.Concat(m.Emission...))
}

func (j job) prepare() (call, error) {
	m, sequences := j.model(), j.sequences()
	if j.Algorithm == "train" {
		return trainCommand(m, sequences[0])
	}
	algorithm, ok := algorithms[j.Algorithm]
	if !ok {
		return nil, fmt.Errorf("unknown algorithm %q", j.Algorithm)
	}
	return func() ([]float64, error) { return algorithm(m, sequences) }, nil
}

// measure times a job as the peers' workers do: in batches long enough to
// include their share of garbage collection, of which the best counts.
func (j job) measure() (r result, err error) {
	const leastBatches, leastTime, batchTime = 2, 200 * time.Millisecond, 15 * time.Millisecond
	call, err := j.prepare()
	if err != nil {
		return r, err
	}
	var before, after runtime.MemStats
	runtime.GC() // twice, which empties the pool of spare tables
	runtime.GC()
	runtime.ReadMemStats(&before)
	if r.Answer, err = call(); err != nil {
		return r, err
	}
	runtime.ReadMemStats(&after)
	r.Megabytes, r.Seconds = float64(after.TotalAlloc-before.TotalAlloc)/1e6, math.Inf(1)
	for batch, began := 0, time.Now(); batch < leastBatches || time.Since(began) < leastTime; batch++ {
		calls, start := 0.0, time.Now()
		for ; time.Since(start) < batchTime; calls++ {
			if _, err = call(); err != nil {
				return r, err
			}
		}
		r.Seconds = min(r.Seconds, time.Since(start).Seconds()/calls)
	}
	return r, nil
}

func work(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var jobs []job
	if err := json.Unmarshal(data, &jobs); err != nil {
		return err
	}
	if runtime.GOARCH == "wasm" { // Node.js is still compiling at first
		for _, j := range jobs {
			_, _ = j.measure() // its error comes again below
		}
	}
	results := make([]result, len(jobs))
	for i, j := range jobs {
		if results[i], err = j.measure(); err != nil {
			return fmt.Errorf("%v: %w", j, err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(results)
}
