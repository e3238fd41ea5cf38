package main

import (
	"fmt"

	"trellis/hmm"
)

// A job is one call to time. Every worker gets the same ones.
type job struct {
	Algorithm    string      `json:"algorithm"`
	Initial      []float64   `json:"initial"`
	Transition   [][]float64 `json:"transition"`
	Emission     [][]float64 `json:"emission"`
	Observations []int       `json:"observations"`
}

// A result is what a worker prints for a job.
type result struct {
	Library string    `json:"library"` // with its version
	Seconds float64   `json:"seconds"`
	Answer  []float64 `json:"answer"` // as in algorithms
}

// newJobs draws a model and its observations for each number of states.
func newJobs(algorithms []string, sizes []int, length int) (jobs []job) {
	const symbols, seed = 6, 1
	for _, algorithm := range algorithms {
		for _, states := range sizes {
			shape := &hmm.Model{Initial: make([]float64, states)}
			for range states {
				shape.Transition = append(shape.Transition, make([]float64, states))
				shape.Emission = append(shape.Emission, make([]float64, symbols))
			}
			m := shape.Random(seed)
			observations, _ := m.Sample(length, seed)
			jobs = append(jobs, job{algorithm, m.Initial, m.Transition, m.Emission, observations})
		}
	}
	return jobs
}

func (j job) String() string { return fmt.Sprintf("%s with %d states", j.Algorithm, len(j.Initial)) }
