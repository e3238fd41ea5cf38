package hmm_test

import (
	"runtime"
	"slices"
	"testing"

	"trellis/hmm"
)

func TestLargeJobsReportProgress(t *testing.T) {
	m := blank(32, 40)
	m.End = make([]float64, 32)
	m = m.Random(1)
	observations, _ := m.Sample(10_000, 1)
	for _, algorithm := range algorithms {
		t.Run(algorithm.name, func(t *testing.T) {
			var shares []float64
			reporting := m.WithProgress(func(done, total int) { shares = append(shares, float64(done)/float64(total)) }).Normalized()
			if err := algorithm.run(reporting, observations[:30]); err != nil || len(shares) > 0 {
				t.Fatalf("a small job reports %v, with error %v", shares, err)
			}
			if err := algorithm.run(reporting, observations); err != nil {
				t.Fatal(err)
			}
			previous := 0.0
			for _, share := range append(shares, 1) {
				if share < previous || share > previous+0.2 {
					t.Fatalf("progress should rise to 1 in small steps, but is %v", shares)
				}
				previous = share
			}
		})
	}
}

func TestAReportCanAbandonTheJob(t *testing.T) {
	m := blank(32, 2).Uniform().WithProgress(func(int, int) { runtime.Goexit() })
	results := make(chan hmm.Number, 1)
	go func() {
		defer close(results)
		results <- m.Likelihood(make([]int, 10_000))
	}()
	if likelihood, finished := <-results; finished {
		t.Errorf("the job ran on to give %v", likelihood)
	}
}

// Without a report, long passes run side by side.
func TestReportingChangesNoPosterior(t *testing.T) {
	m := weather()
	observations, _ := m.Sample(30_000, 1)
	together, _ := m.Posterior(observations)
	inTurn, _ := m.WithProgress(func(int, int) {}).Posterior(observations)
	if !slices.Equal(together.Columns(0, len(observations), nil), inTurn.Columns(0, len(observations), nil)) {
		t.Error("the posteriors differ")
	}
}
