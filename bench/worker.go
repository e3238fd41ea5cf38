package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"trellis/hmm"
)

// algorithms do a job and return the answer that the libraries must agree on.
var algorithms = map[string]func(m *hmm.Model, observations []int) ([]float64, error){
	"likelihood": func(m *hmm.Model, observations []int) ([]float64, error) {
		return []float64{m.Likelihood(observations).Log()}, nil
	},
	"forward": func(m *hmm.Model, observations []int) ([]float64, error) {
		return []float64{m.Forward(observations).Total().Log()}, nil
	},
	"backward": func(m *hmm.Model, observations []int) ([]float64, error) {
		return []float64{m.Backward(observations).Total().Log()}, nil
	},
	// The paths themselves may differ, since rounding decides a peer's ties.
	"Viterbi": func(m *hmm.Model, observations []int) ([]float64, error) {
		return []float64{m.Viterbi(observations).Total().Log()}, nil
	},
	"posterior":  posterior,
	"Baum-Welch": baumWelch,
}

// posterior stores every γ, as hmmlearn does, and answers with every
// thousandth column.
func posterior(m *hmm.Model, observations []int) (answer []float64, err error) {
	p, err := m.Posterior(observations)
	if err != nil {
		return nil, err
	}
	gamma, states := p.Columns(0, len(observations), nil), len(m.Initial)
	for time := 0; time < len(observations); time += 1000 {
		answer = append(answer, gamma[time*states:][:states]...)
	}
	return answer, nil
}

// baumWelch runs one iteration, and answers with the new entries.
func baumWelch(m *hmm.Model, observations []int) ([]float64, error) {
	counts, err := m.Expect([][]int{observations})
	if err != nil {
		return nil, err
	}
	next := m.Reestimate(counts)
	return slices.Concat(next.Initial, slices.Concat(next.Transition...), slices.Concat(next.Emission...)), nil
}

func (j job) run() ([]float64, error) {
	algorithm, ok := algorithms[j.Algorithm]
	if !ok {
		return nil, fmt.Errorf("unknown algorithm %q", j.Algorithm)
	}
	return algorithm(&hmm.Model{Initial: j.Initial, Transition: j.Transition, Emission: j.Emission}, j.Observations)
}

// measure times a job as the peers' workers do: in batches long enough to
// include their share of garbage collection, of which the best counts.
func (j job) measure() (r result, err error) {
	const leastBatches, leastTime, batchTime = 3, 400 * time.Millisecond, 15 * time.Millisecond
	r = result{Library: "Trellis (" + runtime.Version() + ")", Seconds: math.Inf(1)}
	for batch, began := 0, time.Now(); batch < leastBatches || time.Since(began) < leastTime; batch++ {
		calls, start := 0.0, time.Now()
		for ; time.Since(start) < batchTime; calls++ {
			if r.Answer, err = j.run(); err != nil {
				return r, fmt.Errorf("%v: %w", j, err)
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
	results := make([]result, len(jobs))
	for i, j := range jobs {
		if results[i], err = j.measure(); err != nil {
			return err
		}
	}
	return json.NewEncoder(os.Stdout).Encode(results)
}
