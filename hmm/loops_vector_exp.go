//go:build goexperiment.simd && amd64

package hmm

import (
	"math"
	"simd/archsimd"
)

// taylor holds 1/n! for the series of e^x. Within ln 2 / 2 of 0, the terms left out are below 10^-17.
var taylor = func() (terms [14]quad) {
	for n := range terms {
		terms[n] = fourOf(1 / math.Gamma(float64(n+1)))
	}
	return terms
}()

// twoTerms returns the terms n and n+1 of the series, over x^n.
func twoTerms(x vector, n int) vector { return x.MulAdd(load(&taylor[n+1]), load(&taylor[n])) }

// series adds the terms in pairs, so that few of the multiplications wait for one another.
func series(x vector) vector {
	square := x.Mul(x)
	sum := twoTerms(x, 12).MulAdd(square, twoTerms(x, 10)).MulAdd(square, twoTerms(x, 8))
	return sum.MulAdd(square, twoTerms(x, 6)).MulAdd(square, twoTerms(x, 4)).MulAdd(square, twoTerms(x, 2)).MulAdd(square, twoTerms(x, 0))
}

// exponentials splits each number into a power of two and a rest, for which it adds up the series.
func exponentials(logs []float64) (faint bool) {
	if hasVectors {
		log2E, high, low, faintBelow := all(math.Log2E), all(-ln2High), all(-ln2Low), all(faintLog)
		biased := all(3<<51 + 1023) // added to a number, this rounds it and leaves a float's exponent in the lowest bits
		for ; len(logs) >= lanes; logs = logs[lanes:] {
			log := load((*quad)(logs))

			power := log.MulAdd(log2E, biased)
			whole := power.Sub(biased)
			rest := whole.MulAdd(low, whole.MulAdd(high, log))
			number := series(rest).Mul(power.AsUint64x4().ShiftAllLeft(52).AsFloat64x4())
			if isLow := log.Less(faintBelow); isLow.ToBits() != 0 {
				isPossible := log.Greater(all(-math.MaxFloat64))
				number = number.Merge(all(tooSmall), log.GreaterEqual(all(leastLog))).Masked(isPossible)
				faint = faint || isLow.And(isPossible).ToBits() != 0
			}
			number.Store((*quad)(logs))
		}
		archsimd.ClearAVXUpperBits()
	}
	return scalarExponentials(logs) || faint
}
