package hmm

import (
	"cmp"
	"math"
	"slices"
)

// A Standing is one model's place among several that explain the same data.
type Standing struct {
	// Probability is P(model | data) under equal priors. It is 0 for all if no
	// model can explain the data.
	Probability Number
	// Rank counts from 1. Tied models share one, as in 1, 2, 2, 4.
	Rank int
	Tied bool
}

// Rank compares models by their log-likelihoods, and returns their standings
// in the same order. Rounding grows with the length of the data, so two models
// tie when their logarithms differ by at most 1e-12 × max(1, |logarithm|).
func Rank(logLikelihoods []float64) []Standing {
	order := make([]int, len(logLikelihoods))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(logLikelihoods[b], logLikelihoods[a]) })

	standings := make([]Standing, len(order))
	var total Number
	for place, leader := 0, 0; place < len(order); place++ {
		model := order[place]
		if place > 0 && logsTie(logLikelihoods[order[leader]], logLikelihoods[model]) {
			standings[order[leader]].Tied = true
			standings[model] = standings[order[leader]]
		} else {
			leader = place
			standings[model] = Standing{Probability: Exp(logLikelihoods[model] - logLikelihoods[order[0]]), Rank: place + 1}
		}
		total = total.Add(standings[model].Probability)
	}
	for i := range standings {
		standings[i].Probability = standings[i].Probability.Div(total)
	}
	return standings
}

func logsTie(higher, lower float64) bool {
	return higher == lower || higher-lower <= tieTolerance*max(1, math.Abs(higher))
}
