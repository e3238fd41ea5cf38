package explain

import (
	"math"
	"slices"

	"trellis/hmm"
	"trellis/internal/digits"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

// A Working is a formula with its numbers filled in. Its Terms are added, or
// the largest is taken; that is multiplied by Times and divided by Over.
type Working struct {
	Rule        words.Text // the formula in symbols
	Name        words.Text
	Terms       []Term
	Max         bool
	Combined    Value // the terms' sum, or the largest of them
	Times, Over []Value
	Result      Value
	Log         bool // every value is printed as its logarithm
	Exact       bool // Result is printed without rounding

	Written  int  // how many terms are written out so far
	Products bool // the written terms are multiplied out
	Finished bool // the result is shown
}

// A Term is a product within a Working.
type Term struct {
	Factors []Value
	Product Value
	Role    Role   // in a max: Chosen, Tied or Losing
	Merged  []Term // the small terms that this one stands for
}

// A Value is a number on screen, and where it came from.
type Value struct {
	Number     hmm.Number // as printed, so scaled if the scene is
	IsNegative bool       // as only a Gaussian's observations and means can be
	Text       string
	Full       string // with every digit
	Caption    words.Text
	Hue        Hue
	ID         string // shared by everything on screen that stands for the same number
	Factor     recipe.Factor
	Entry      recipe.Entry
	// Observed is the number whose likelihood this is, in a model with a Kind. Entry is then the state's first parameter.
	Observed float64
	Wrong    bool // a mistake put it here
}

func (v Value) negated(isNegative bool) Value {
	if isNegative && !v.Number.IsZero() {
		v.IsNegative, v.Text, v.Full = true, "−"+v.Text, "-"+v.Full
	}
	return v
}

// about ties a value to the entry that it reads or gives.
func (v Value) about(entry recipe.Entry) Value {
	v.Entry, v.ID = entry, entry.ID()
	return v
}

// Used lists the factors that are in play so far: the ones to light up.
func (w *Working) Used() []Value {
	used := make([]Value, 0, 2*w.Written+len(w.Times))
	for _, term := range w.Terms[:w.Written] {
		used = append(used, term.Factors...)
		for _, merged := range term.Merged {
			used = append(used, merged.Factors...)
		}
	}
	if w.showsTail() {
		used = append(used, w.Times...)
	}
	return used
}

// showsTail reports whether the factors after the terms are written yet.
func (w *Working) showsTail() bool {
	return w.Finished || !w.Products && w.Written == len(w.Terms)
}

// HasArithmetic reports whether the terms are anything more than the result itself.
func (w *Working) HasArithmetic() bool {
	return len(w.Terms) > 1 || len(w.Terms[0].Factors) > 1 || w.hasTail()
}

// product returns the terms of a working that has only one.
func product(factors ...Value) []Term { return []Term{{Factors: factors}} }

// finish does a working's arithmetic up to its result, which is given rather
// than derived, so that the formula and the trellis cannot disagree unnoticed.
func (w writer) finish(working *Working, result hmm.Number, hue Hue, places int) *Working {
	var combined hmm.Number
	for i := range working.Terms {
		product, isNegative := one, false
		for _, factor := range working.Terms[i].Factors {
			product, isNegative = product.Mul(factor.Number), isNegative != factor.IsNegative
		}
		working.Terms[i].Product = w.value(product, Neutral, nil).negated(isNegative)
		combined = working.combination().Of(combined, product)
	}
	working.Combined = w.value(combined, Neutral, words.Say("their sum"))
	if working.Max {
		working.Combined.Caption = words.Say("the largest")
		markWinners(working.Terms, combined)
	}
	w.mergeSmallTerms(working)
	// A sum is zero only when all its parts are, and then there is nothing to divide.
	working.Over = slices.DeleteFunc(working.Over, func(divisor Value) bool { return divisor.Number.IsZero() })

	working.Log, working.Name = w.numbers.IsLog(), w.name(working.Name)
	working.Result = w.value(result, hue, working.Name)
	working.Result.Text = w.print(result, places)
	working.Exact = digits.IsExact(result, places) && (!working.Log || result.IsZero() || result.Ties(one))
	working.Written, working.Products, working.Finished = len(working.Terms), true, true
	return working
}

// finishEntry is finish for a working that gives one of a model's entries, or its count.
func (w writer) finishEntry(working *Working, entry recipe.Entry, result float64) *Working {
	w.finish(working, hmm.Float(math.Abs(result)), HueOf(entry), digits.InCell)
	working.Result = working.Result.negated(result < 0).about(entry)
	return working
}

func (w *Working) combination() recipe.Combination {
	if w.Max {
		return recipe.Max
	}
	return recipe.Sum
}

func markWinners(terms []Term, best hmm.Number) {
	winner := Chosen
	for i := range terms {
		terms[i].Role = Losing
		if !best.IsZero() && terms[i].Product.Number.Ties(best) {
			terms[i].Role, winner = winner, Tied
		}
	}
}

// MostTerms is how many terms fit on screen.
const MostTerms = 8

// mergeSmallTerms keeps the largest terms of a long sum, in their order, and
// writes the others as one.
func (w writer) mergeSmallTerms(working *Working) {
	if w.allTerms || len(working.Terms) <= MostTerms {
		return
	}
	order := make([]int, len(working.Terms))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if x, y := working.Terms[a].Product.Number, working.Terms[b].Product.Number; !x.Ties(y) {
			return y.Cmp(x)
		}
		return 0
	})
	var kept []Term
	var rest Term
	var combined hmm.Number
	for i, term := range working.Terms {
		if slices.Contains(order[:MostTerms-1], i) {
			kept = append(kept, term)
		} else {
			rest.Merged = append(rest.Merged, term)
			combined = working.combination().Of(combined, term.Product.Number)
		}
	}
	caption := words.Say("the other {1} together", len(rest.Merged))
	if working.Max {
		caption, rest.Role = words.Say("the best of the other {1}", len(rest.Merged)), Losing
	}
	rest.Factors = []Value{w.value(combined, Neutral, caption)}
	rest.Product = w.value(combined, Neutral, nil)
	working.Terms = append(kept, rest)
}
