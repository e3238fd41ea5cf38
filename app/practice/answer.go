// Package practice checks a student's work: one typed answer, or a whole pasted
// table. It also makes the exercises that worksheets print. Every diagnosis
// comes from explain's catalogue of mistakes.
package practice

import (
	"math"

	"trellis/hmm"
)

const (
	// enoughDigits is how many significant digits always make an answer.
	enoughDigits = 3
	// noise is the relative gap between two orders of the same arithmetic.
	noise = 1e-9
	// single is the relative error of a program that uses 32-bit floats.
	single = 1e-6
	// drift is how far a result moves when a step on the way is rounded to three digits.
	drift = 0.005
)

// An Answer is a typed number, with the precision that it was given to.
type Answer struct {
	value      signed
	calculated bool // it is arithmetic, so nothing was rounded at the end
	digits     int  // of a lone number, the significant ones
	lastPlace  int  // the power of ten of the last of them
}

// Matches reports whether the answer is want, honestly rounded to two digits or
// more, or computed from numbers rounded to three. One digit must be right to
// three, and a count must be exact.
func (a Answer) Matches(want hmm.Number) bool {
	log := want.Log()
	if count := want.Float64(); count > 1 && count < 1e9 && math.Abs(count-math.Round(count)) < count*1e-12 {
		return a.exactly(plain).holds(log, 0)
	}
	return a.padded(plain).holds(log, 0) || a.isNear(plain, log) || a.isBrief(plain) && a.rounded(plain).holds(log, 0)
}

// A base says how a number stands for a probability: as its logarithm to a base
// whose own natural logarithm this is, or else plainly.
type base float64

const (
	plain   base = 0
	natural base = 1
	binary  base = math.Ln2
	decimal base = math.Ln10
)

// A span is a range of probabilities, held as natural logarithms so that it
// serves for any size and any base.
type span struct{ low, high float64 }

var nowhere = span{math.Inf(1), math.Inf(-1)}

func (s span) holds(log, slack float64) bool { return s.meets(span{log, log}, slack) }

func (s span) meets(other span, slack float64) bool {
	return s.low-slack-noise <= other.high && other.low <= s.high+slack+noise
}

// exactly is the answer taken at its word.
func (a Answer) exactly(b base) span { return a.value.upTo(a.value, b) }

// rounded is everything that rounds to the answer.
func (a Answer) rounded(b base) span { return a.roundedAt(a.lastPlace, b) }

// padded is everything that rounds to the answer at three digits or more: 0.3 is read as 0.300.
func (a Answer) padded(b base) span {
	if a.value.size.IsZero() {
		return a.exactly(b)
	}
	return a.roundedAt(a.lastPlace-max(enoughDigits-a.digits, 0), b)
}

func (a Answer) roundedAt(place int, b base) span {
	if a.calculated {
		return a.exactly(b)
	}
	half := signed{size: powerOfTen(place).Mul(hmm.Float(0.5))}
	low := a.value.plus(half.negated())
	if b == plain && low.negative {
		low = signed{}
	}
	return low.upTo(a.value.plus(half), b)
}

func (a Answer) isPrecise() bool { return a.calculated || a.digits >= enoughDigits }

// isBrief reports a number that is short of enough digits but still says
// something: two of a probability, or two decimals of its logarithm.
func (a Answer) isBrief(b base) bool {
	return !a.isPrecise() && (b == plain && a.digits == 2 || b != plain && a.lastPlace <= -2)
}

// isNear allows for rounding on the way to the answer.
func (a Answer) isNear(b base, log float64) bool {
	return a.isPrecise() && a.exactly(b).holds(log, drift)
}

func powerOfTen(power int) hmm.Number { return hmm.Exp(float64(power) * math.Ln10) }

// A signed number extends hmm.Number below zero, where logarithms are.
type signed struct {
	size     hmm.Number
	negative bool
}

// endless stands for infinity, so that −∞ can be the logarithm of 0.
var endless = hmm.Exp(1e6)

func signedFloat(x float64) signed {
	if math.IsInf(x, 0) {
		return signed{endless, x < 0}
	}
	return signed{hmm.Float(math.Abs(x)), x < 0}
}

func (s signed) float() float64 {
	if s.negative {
		return -s.size.Float64()
	}
	return s.size.Float64()
}

func (s signed) negated() signed { return signed{s.size, !s.negative && !s.size.IsZero()} }

func (s signed) times(other signed) signed {
	product := s.size.Mul(other.size)
	return signed{product, s.negative != other.negative && !product.IsZero()}
}

func (s signed) plus(other signed) signed {
	if s.negative == other.negative {
		return signed{s.size.Add(other.size), s.negative}
	}
	if s.size.Cmp(other.size) < 0 {
		s, other = other, s
	}
	return s.times(signedFloat(1 - other.size.Div(s.size).Float64()))
}

// upTo returns the probabilities that the numbers from s to high stand for.
func (s signed) upTo(high signed, b base) span {
	switch {
	case b != plain:
		return span{s.float() * float64(b), high.float() * float64(b)}
	case high.negative:
		return nowhere
	}
	return span{s.size.Log(), high.size.Log()}
}
