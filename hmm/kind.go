package hmm

import (
	"math"
	"slices"
)

// A Kind is a family of emissions. A state's row of [Model.Emission] picks one of the family.
type Kind interface {
	// String is the kind's name in a model file.
	String() string
	// Parameters names the entries of a row. It is nil where they are the symbols' probabilities.
	Parameters() []string
	// Check says why a row's entry cannot have a value.
	Check(parameter int, value float64) error
	// Accepts reports whether a number can be observed at all.
	Accepts(value float64) bool
	// Spread returns the mean and the standard deviation of what a row shows.
	Spread(row []float64) (mean, deviation float64)

	likelihood(row []float64, observation int) Number
	columns(rows [][]float64) columnWriter
	// sampler returns a function that turns a point in [0, 1) into an observation.
	sampler(row []float64) func(point float64) int
	// perturb moves a row to a random start for training.
	perturb(row []float64, random *generator)

	// statistics says how many sums a row needs. Tally adds to them, with the weight of observation i at weights[i*stride].
	statistics(row []float64) int
	tally(sums []float64, observations []int, weights []float64, stride int)
	// reestimate writes the rows that best fit the sums, and returns those that it held at a floor.
	reestimate(rows, sums [][]float64) (floored []int)
}

// A columnWriter writes the likelihood of each observation in each state, as [observation][state],
// over a power of two for each observation, and reports whether any may be faint. What it writes for [Missing] is ignored.
type columnWriter func(observations []int, into, powers []float64) (faint bool)

// Kinds lists the kinds whose observations are numbers.
var Kinds = []Kind{Gaussian, Poisson}

func (m *Model) kind() Kind {
	if m.Kind == nil {
		return categorical{}
	}
	return m.Kind
}

// lowestTop is how low the largest logarithm of an observation may be without a power of its own.
const lowestTop = -32

// bringInRange takes a power of two out of each observation's logarithms that needs it, and adds it to the observation's power.
func bringInRange(logs, powers []float64) {
	states := len(logs) / len(powers)
	for i := range powers {
		if row := logs[i*states:][:states]; !isInRange(row) {
			top := max(slices.Max(row), -maxPower)
			power, rest := splitLog(top)
			for state, log := range row {
				row[state] = log - top + rest
			}
			powers[i] += power
		}
	}
}

// isInRange reports whether the largest logarithm lies between lowestTop and 0. It compares bits, which takes
// no branch: those of a negative float grow with its size, and are above those of any positive one.
func isInRange(logs []float64) bool {
	least := uint64(math.MaxUint64)
	for _, log := range logs {
		least = min(least, math.Float64bits(log))
	}
	return 1<<63 <= least && least < math.Float64bits(lowestTop)
}

// The natural logarithm of 2 in two parts, of which the first has so few digits that its multiples are exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// splitLog rewrites e^log as 2^power × e^rest, with a rest between -ln 2 and 0.
func splitLog(log float64) (power, rest float64) {
	if math.Abs(log) > 1e6 {
		number := Exp(log)
		return number.exponent, math.Log(number.fraction)
	}
	power = math.Ceil(log * math.Log2E)
	return power, log - power*ln2High - power*ln2Low
}

// A likelihood whose logarithm is below leastLog is written as tooSmall, and has to be computed again as a Number.
const (
	faintLog = -381 // just above ln(faintest)
	leastLog = -700
	tooSmall = 0x1p-1020
)
