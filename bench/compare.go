package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
)

// A comparison gives the same jobs to Trellis and to a peer.
type comparison struct {
	title         string
	jobs          []job
	trellis, peer worker
}

// A worker is a command that takes a file of jobs as its last argument.
type worker []string

func (c comparison) print(scratch string) error {
	file := filepath.Join(scratch, "jobs.json")
	// Each process does the jobs twice, since Node.js is still compiling at first.
	data, err := json.Marshal(slices.Repeat(c.jobs, 2))
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, data, 0o600); err != nil {
		return err
	}
	// Taking turns keeps a busy spell on the machine from falling on one side.
	var ours, theirs []result
	for range 2 {
		if ours, err = c.trellis.improve(ours, file, len(c.jobs)); err != nil {
			return err
		}
		if theirs, err = c.peer.improve(theirs, file, len(c.jobs)); err != nil {
			return err
		}
	}

	fmt.Printf("\n### %s\n\n| Algorithm | States | %s | %s | Times as fast |\n|---|--:|--:|--:|--:|\n", c.title, ours[0].Library, theirs[0].Library)
	for i, j := range c.jobs {
		if !agree(ours[i].Answer, theirs[i].Answer) {
			return fmt.Errorf("%v: Trellis answers %v, but %s answers %v", j, ours[i].Answer, theirs[i].Library, theirs[i].Answer)
		}
		fmt.Printf("| %s | %d | %s | %s | %.1f |\n", j.Algorithm, len(j.Initial),
			duration(ours[i].Seconds), duration(theirs[i].Seconds), theirs[i].Seconds/ours[i].Seconds)
	}
	fmt.Println("\nEvery answer agrees to nine digits.")
	return nil
}

// improve starts the worker once more, and keeps the best time of each job.
func (w worker) improve(earlier []result, file string, jobs int) ([]result, error) {
	printed, err := command(w[0], slices.Concat(w[1:], []string{file})...).Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w", w, err)
	}
	var results []result
	if err := json.Unmarshal(printed, &results); err != nil {
		return nil, fmt.Errorf("%v: %w", w, err)
	}
	if len(results) != 2*jobs {
		return nil, fmt.Errorf("%v: %d results for %d jobs", w, len(results), 2*jobs)
	}
	best := results[:jobs]
	for i, r := range slices.Concat(results[jobs:], earlier) {
		best[i%jobs].Seconds = min(best[i%jobs].Seconds, r.Seconds)
	}
	return best, nil
}

func agree(ours, theirs []float64) bool {
	return len(ours) > 0 && slices.EqualFunc(ours, theirs, func(a, b float64) bool {
		return math.Abs(a-b) <= 1e-9*math.Abs(b)
	})
}

func duration(seconds float64) string {
	if seconds < 1e-3 {
		return fmt.Sprintf("%.1f µs", seconds*1e6)
	}
	return fmt.Sprintf("%.1f ms", seconds*1e3)
}
