package hmm_test

import (
	"fmt"
	"math"
	"testing"

	"trellis/hmm"
)

func TestRank(t *testing.T) {
	never := math.Inf(-1)
	for want, logs := range map[string][]float64{
		"[]": nil,
		"[{0.1 4 false} {0.2 2 true} {0.5 1 false} {0.2 2 true}]": {math.Log(1), math.Log(2), math.Log(5), math.Log(2) + 1e-14},
		"[{0 2 false} {1 1 false}]":                               {never, -1e6},
		"[{0 1 true} {0 1 true}]":                                 {never, never},
		"[{1 1 false} {3.296831478089e-434295 2 false}]":          {-1, -1e6 - 1},
	} {
		if got := fmt.Sprint(hmm.Rank(logs)); got != want {
			t.Errorf("Rank(%v) = %s, want %s", logs, got, want)
		}
	}
}

func TestFairDiceTieWhateverTheDealer(t *testing.T) {
	var logs []float64
	for seed := range uint64(3) {
		m := blank(5, 6).Uniform()
		m.Transition = m.Random(seed).Transition
		rolls, _ := m.Sample(100_000, 1)
		logs = append(logs, m.Likelihood(rolls).Log())
	}
	near(t, "ln P", logs[0], -100_000*math.Log(6))
	for _, standing := range hmm.Rank(logs) {
		if !standing.Tied || standing.Rank != 1 {
			t.Errorf("%v do not tie", logs)
		}
	}
}
