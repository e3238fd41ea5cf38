package hmm

import (
	"math"

	"trellis/internal/words"
)

// Poisson is the kind whose observations are counts. A state's row is its rate.
// Its sums in [Counts] are the visits and the weighted counts.
var Poisson Kind = poisson{}

type poisson struct{}

func (poisson) String() string                      { return "poisson" }
func (poisson) Parameters() []string                { return []string{"rate"} }
func (poisson) Accepts(x float64) bool              { return x >= 0 && x == math.Trunc(x) && !math.IsInf(x, 0) }
func (poisson) Spread(row []float64) (_, _ float64) { return row[0], math.Sqrt(row[0]) }
func (poisson) statistics([]float64) int            { return 2 }

func (poisson) Check(_ int, rate float64) error {
	if rate < 0 {
		return words.Error("a rate is 0 or more")
	}
	return nil
}

// countPart returns the part of a log probability that is the same at every rate.
func countPart(count float64) float64 {
	if count < stirlingFrom {
		logFactorial, _ := math.Lgamma(count + 1)
		return -logFactorial
	}
	return -(math.Log(2*math.Pi)+math.Log(count))/2 - 1/(12*count) + 1/(360*count*count*count)
}

// ratePart returns the rest of a log probability.
func ratePart(rate, logRate, count float64) float64 {
	switch {
	case count == 0:
		return -rate
	case count < stirlingFrom:
		return count*logRate - rate
	case rate > count/2:
		return count*math.Log1p((rate-count)/count) + (count - rate)
	}
	return count*(logRate-math.Log(count)) + (count - rate)
}

// From this count on, Stirling's series lets the large terms cancel before they are rounded.
const stirlingFrom = 1000

// logs writes the log probability of a count at each rate.
func (p poisson) logs(rates, logRates []float64, count float64, into []float64) {
	common, accepted := countPart(count), p.Accepts(count)
	for state, rate := range rates {
		into[state] = math.Inf(-1)
		if accepted && (rate > 0 || count == 0) {
			into[state] = max(ratePart(rate, logRates[state], count)+common, -maxPower)
		}
	}
}

func (p poisson) log(rate, count float64) float64 {
	var log [1]float64
	p.logs([]float64{rate}, []float64{math.Log(rate)}, count, log[:])
	return log[0]
}

func (p poisson) likelihood(row []float64, observation int) Number {
	return Exp(p.log(row[0], Value(observation)))
}

func (p poisson) columns(rows [][]float64) columnWriter {
	var rates, logRates []float64
	for _, row := range rows {
		rates, logRates = append(rates, row[0]), append(logRates, math.Log(row[0]))
	}
	return func(observations []int, into, powers []float64) bool {
		for i, observation := range observations {
			p.logs(rates, logRates, Value(observation), into[i*len(rates):])
		}
		clear(powers)
		bringInRange(into, powers)
		return exponentials(into)
	}
}

func (p poisson) sampler(row []float64) func(float64) int {
	rate, deviation := p.Spread(row)
	if rate > 1e6 { // the bell curve with a term for skew is then off by far less than one count
		return func(point float64) int {
			z := normalQuantile(point)
			return Numbers(math.Round(rate + deviation*z + (z*z-1)/6))[0]
		}
	}
	least := max(int(rate-9*deviation), 0)
	totals := make([]float64, int(rate+9*deviation)+20-least)
	for i := range totals {
		totals[i] = math.Exp(p.log(rate, float64(least+i)))
	}
	accumulate(totals)
	return func(point float64) int { return least + choose(totals, point) }
}

func (poisson) perturb(row []float64, random *generator) {
	row[0] = (row[0] + 0.1) * (0.5 + random.uniform())
}

func (poisson) tally(sums []float64, observations []int, weights []float64, stride int) {
	visits, total := weightedSum(observations, weights, stride)
	sums[0], sums[1] = sums[0]+visits, sums[1]+total
}

func (poisson) reestimate(rows, sums [][]float64) []int {
	for state, row := range rows {
		if visits := sums[state][0]; visits > 0 {
			row[0] = sums[state][1] / visits
		}
	}
	return nil
}
