package practice

import "trellis/app/explain"

// Why an answer cannot be read.
const (
	nothingTyped  explain.Phrase = "type a number, or the arithmetic for it"
	tooLong       explain.Phrase = "an answer may have at most {1} characters"
	endsEarly     explain.Phrase = "that ends early: a number or a closing bracket is missing"
	unreadable    explain.Phrase = "“{1}” is not a number or arithmetic. Write it like 0.25, 2.5e-3 or (0.2 + 0.1) × 0.5"
	badExponent   explain.Phrase = "after e comes a power of ten of up to nine digits, as in 2.5e-3"
	dividesByZero explain.Phrase = "that divides by 0"
	negativeLog   explain.Phrase = "a negative number has no logarithm, and no powers here"
	outOfRange    explain.Phrase = "that power is too large to compute"
)
