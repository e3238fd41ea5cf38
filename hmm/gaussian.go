package hmm

import (
	"math"
	"strconv"

	"trellis/internal/words"
)

// Gaussian is the kind whose observations are numbers. A state's row is its mean and its variance.
// Its sums in [Counts] are the visits, the weighted observations, and the weighted squared distances from the new mean.
var Gaussian Kind = gaussian{}

// VarianceFloor is the least variance that training gives a state, as a share of the variance of
// all the observations. Without it, a state could shrink onto one of them, and the likelihood would have no bound.
const VarianceFloor = 1e-6

type gaussian struct{}

func (gaussian) String() string                      { return "gaussian" }
func (gaussian) Parameters() []string                { return []string{"mean", "variance"} }
func (gaussian) Accepts(x float64) bool              { return !math.IsInf(x, 0) }
func (gaussian) Spread(row []float64) (_, _ float64) { return row[0], math.Sqrt(row[1]) }
func (gaussian) statistics([]float64) int            { return 3 }

func (gaussian) Check(parameter int, value float64) error {
	if parameter == 1 && value <= 0 {
		return words.Error("a variance is above 0")
	}
	return nil
}

// A bell holds what a log density needs of a row.
type bell struct{ mean, perWidth, logPeak float64 }

func bellOf(row []float64) bell {
	return bell{row[0], 1 / math.Sqrt2 / math.Sqrt(row[1]), -(math.Log(2*math.Pi) + math.Log(row[1])) / 2}
}

func (b bell) log(x float64) float64 {
	if square := b.square(x); square < largestSquare {
		return b.logPeak - square
	}
	return b.farLog(x)
}

func (b bell) square(x float64) float64 {
	distance := (x - b.mean) * b.perWidth
	return distance * distance
}

// writeLogs is log for many values, to every so many places, and returns the lowest. It spares nearly all of them a call.
func (b bell) writeLogs(values, into []float64, stride int) (lowest float64) {
	var largest uint64 // squares are in the order of their bits, and NaN is above them
	for i, x := range values {
		square := b.square(x)
		into[i*stride], largest = b.logPeak-square, max(largest, math.Float64bits(square))
	}
	if largest < math.Float64bits(largestSquare) {
		return b.logPeak - math.Float64frombits(largest)
	}
	for i, x := range values {
		into[i*stride] = b.log(x)
	}
	return -largestSquare
}

// largestSquare is where a log density nears the end of what a Number holds.
const largestSquare = 1e280

// farLog stands in for a log density that is too low to hold. It still falls with the distance, so the nearest state still wins.
func (b bell) farLog(x float64) float64 {
	logDistance := math.Log(math.Abs(x/2-b.mean/2)) + math.Ln2 + math.Log(b.perWidth)
	if math.IsNaN(logDistance) { // no observation
		return -largestSquare
	}
	return -largestSquare * (1 + 2*logDistance - math.Log(largestSquare))
}

func (gaussian) likelihood(row []float64, observation int) Number {
	return Exp(bellOf(row).log(Value(observation)))
}

func (gaussian) columns(rows [][]float64) columnWriter {
	bells, top := make([]bell, len(rows)), math.Inf(-1)
	for state, row := range rows {
		bells[state] = bellOf(row)
		top = max(top, bells[state].logPeak)
	}
	// With the highest peak just under 1, the unit of the observations does not matter, and most need no power of their own.
	common, rest := splitLog(top)
	for state := range bells {
		bells[state].logPeak = bells[state].logPeak - top + rest
	}
	return func(observations []int, into, powers []float64) bool {
		values := powers // which are written last
		for i, observation := range observations {
			values[i] = Value(observation)
		}
		inRange := false
		for state, bell := range bells {
			inRange = bell.writeLogs(values, into[state:], len(bells)) > lowestTop || inRange
		}
		for i := range powers {
			powers[i] = common
		}
		if !inRange {
			bringInRange(into, powers)
		}
		return exponentials(into)
	}
}

// A draw is rounded to about a thousandth of the deviation, which keeps it short, and the same on every platform.
func (g gaussian) sampler(row []float64) func(float64) int {
	mean, deviation := g.Spread(row)
	decimals := max(3-int(math.Floor(math.Log10(deviation)+0.5)), 0)
	return func(point float64) int {
		x, _ := strconv.ParseFloat(strconv.FormatFloat(mean+deviation*normalQuantile(point), 'f', decimals, 64), 64)
		return Numbers(x)[0]
	}
}

func normalQuantile(point float64) float64 { return math.Sqrt2 * math.Erfinv(2*max(point, 0x1p-53)-1) }

func (gaussian) perturb(row []float64, random *generator) {
	row[0] += math.Sqrt(row[1]) * (4*random.uniform() - 2)
}

func (gaussian) tally(sums []float64, observations []int, weights []float64, stride int) {
	visits, total := weightedSum(observations, weights, stride)
	if visits == 0 {
		return
	}
	squares, mean := 0.0, total/visits
	for i, observation := range observations {
		if weight := weights[i*stride]; observation != Missing && weight > 0 {
			distance := Value(observation) - mean
			squares += weight * distance * distance
		}
	}
	mergeSums(sums, []float64{visits, total, squares})
}

func weightedSum(observations []int, weights []float64, stride int) (visits, total float64) {
	for i, observation := range observations {
		if observation != Missing {
			visits += weights[i*stride]
			total += weights[i*stride] * Value(observation)
		}
	}
	return visits, total
}

// mergeSums is Chan's update, which loses no digits to a large mean.
func mergeSums(sums, more []float64) {
	if sums[0] > 0 && more[0] > 0 {
		gap := more[1]/more[0] - sums[1]/sums[0]
		sums[2] += gap * (sums[0] / (sums[0] + more[0]) * more[0]) * gap
	}
	for i := range sums {
		sums[i] += more[i]
	}
}

func (gaussian) reestimate(rows, sums [][]float64) (floored []int) {
	all := make([]float64, 3)
	for _, state := range sums {
		mergeSums(all, state)
	}
	floor := VarianceFloor * all[2] / all[0]
	if rounding := 1e-13 * all[1] / all[0]; floor <= VarianceFloor*rounding*rounding { // the observations are all alike
		floor = VarianceFloor
	}
	for state, row := range rows {
		visits := sums[state][0]
		if visits == 0 {
			continue
		}
		// A variance that starts below the floor is not raised, which could lower the likelihood.
		variance, least := sums[state][2]/visits, min(floor, row[1])
		if variance < least {
			variance, floored = least, append(floored, state)
		}
		row[0], row[1] = sums[state][1]/visits, min(variance, math.MaxFloat64)
	}
	return floored
}
