package explain

import (
	"slices"

	"trellis/hmm"
	"trellis/internal/digits"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

// findClue works out how the mistake could have been noticed, and returns the way to say it.
func (v *mistakes) findClue() func(writer) words.Text {
	clue := func(phrase words.Phrase, arguments ...any) func(writer) words.Text {
		return func(w writer) words.Text { return w.say(phrase, arguments...) }
	}
	total, isViterbi := v.table.Total(), v.method.Algorithm == recipe.Viterbi
	switch {
	case v.firstSlip < 0 && v.mistake == recipe.Transposed && isSymmetric(v.Model.Transition):
		return clue("This {A} is **symmetric**: each row equals its column, so the mix-up changes nothing. A test on such a model would never catch it.")
	case v.firstSlip < 0:
		return clue("On this model and these observations the mistake **changes nothing**. A test like this one would never catch it.")
	case v.mistake == recipe.Applet && v.isAppletsRun():
		return clue("Both slips together give **{1}**: in 32-bit floats, the applet’s own **0.027386915**. The 0.675 is inferred from that arithmetic and appears in public copies of the model; the applet’s source was not seen.",
			digits.Round(v.wrong.table.Total(), 12))
	case isViterbi && v.wrongPath != nil && !slices.Equal(v.wrongPath, v.viterbi().Path):
		score := v.Model.PathProbability(v.wrongPath, v.Observations)
		return clue("It decodes **{1}**. To notice it, multiply that path out: it scores **{2}**, and the best scores **{3}**.",
			v.wrongRoute, digits.Round(score, digits.InCell), digits.Round(total, digits.InCell))
	case !v.differs(recipe.Total):
		return clue("Some cells differ, yet the totals agree. Only a check **cell by cell** would catch it here.")
	case isViterbi:
		return clue("To notice it, multiply out the decoded path: that gives **{1}**, not the table’s total.", digits.Round(total, digits.InFormula))
	case v.Model.End == nil && v.Model.Kind == nil && !v.Model.Excerpt && len(v.Model.Symbols) <= mostSequences: // so that all sequences of one length add up to 1
		if sequences, length, right, wrong := v.sumOverSequences(); differ(right, wrong) {
			return clue("To notice it, add up all {1} sequences of length {2}: the right answers make **{3}**, the wrong ones **{4}**.",
				sequences, length, digits.Round(right, 8), digits.Round(wrong, 8))
		}
	}
	return clue("To notice it, add up the paths of a short sequence, or run the other pass: that gives **{1}**.", digits.Round(total, digits.InFormula))
}

func isSymmetric(matrix [][]float64) bool {
	for from := range matrix {
		for to := range from {
			if matrix[from][to] != matrix[to][from] {
				return false
			}
		}
	}
	return true
}

const mostSequences = 256

// sumOverSequences adds the right and the wrong likelihoods of every sequence
// of one length: this sequence's, or the longest with few enough to try.
func (v *mistakes) sumOverSequences() (sequences, length int, right, wrong hmm.Number) {
	const longest, few = 8, 64 // pairs are always tried, since one observation shows nothing of A
	symbols := len(v.Model.Symbols)
	for sequences, length = symbols, 1; length < min(v.length(), longest) && (sequences*symbols <= few || length == 1 && sequences*symbols <= mostSequences); length++ {
		sequences *= symbols
	}
	method := v.wrong.method
	method.Observations = make([]int, length)
	for index := range sequences {
		v.job.report(index, sequences)
		digitsInBase(symbols, index, method.Observations)
		right = right.Add(v.Model.Likelihood(method.Observations))
		wrong = wrong.Add(v.fill(method).Total())
	}
	return sequences, length, right, wrong
}
