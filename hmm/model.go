package hmm

import (
	"math"
	"slices"
)

// A Model is a hidden Markov model with discrete observations.
//
// The algorithms use its entries as written, whatever the rows sum to. They
// need the shapes to agree and the entries to be probabilities, which
// [Model.Validate] checks.
type Model struct {
	States  []string
	Symbols []string

	// Initial[state] is π, the probability of starting in a state.
	Initial []float64
	// Transition[from][to] is A, the probability of the next state.
	Transition [][]float64
	// Emission[state][symbol] is B, the probability that a state shows a symbol.
	Emission [][]float64
	// End[state] is the probability of stopping instead of moving on, so a
	// transition row and its End sum to 1 together. It is nil in a model that
	// says nothing about the length of a sequence.
	End []float64

	report func(done, total int)
}

// Clone returns a copy that shares no memory with m.
func (m *Model) Clone() *Model {
	return &Model{
		States:     slices.Clone(m.States),
		Symbols:    slices.Clone(m.Symbols),
		Initial:    slices.Clone(m.Initial),
		Transition: cloneMatrix(m.Transition),
		Emission:   cloneMatrix(m.Emission),
		End:        slices.Clone(m.End),
		report:     m.report,
	}
}

// Transposed returns a copy with the rows and columns of Transition swapped.
func (m *Model) Transposed() *Model {
	turned := m.Clone()
	for from, row := range m.Transition {
		for to, p := range row {
			turned.Transition[to][from] = p
		}
	}
	return turned
}

// Normalized returns a copy in which each row is divided by its sum. A row of
// zeros stays as it is.
func (m *Model) Normalized() *Model {
	normalized := m.Clone()
	for _, row := range normalized.distributions() {
		// Dividing by 0.9999999999999999 would only spoil round entries.
		if total := row.sum(); total > 0 && math.Abs(total-1) > 1e-14 {
			row.update(func(p float64) float64 { return p / total })
		}
	}
	return normalized
}

// IsNormalized reports whether every row sums to 1, to nine digits.
func (m *Model) IsNormalized() bool {
	return !slices.ContainsFunc(m.distributions(), func(row distribution) bool {
		return !row.sumsToOne(0)
	})
}

// Uniform returns a model of the same names and shape in which the entries of
// a row are all equal. Stopping counts as one more entry of a transition row.
func (m *Model) Uniform() *Model {
	return m.weighted(func() float64 { return 1 })
}

// Random returns a model of the same names and shape with random entries, as
// a start for training. None is zero, since training could never raise it. A
// seed gives the same model on every platform.
func (m *Model) Random(seed uint64) *Model {
	random := generator(seed)
	return m.weighted(func() float64 { return 0.1 + random.uniform() })
}

func (m *Model) weighted(weight func() float64) *Model {
	weights := m.Clone()
	for _, row := range weights.distributions() {
		row.update(func(float64) float64 { return weight() })
	}
	return weights.Normalized()
}

// emits is Emission[state][symbol], or 0 for a symbol the model does not have.
func (m *Model) emits(state, symbol int) float64 {
	if row := m.Emission[state]; symbol >= 0 && symbol < len(row) {
		return row[symbol]
	}
	return 0
}

// stops is the factor that a path gets for finishing in a state.
func (m *Model) stops(state int) float64 {
	if m.End == nil {
		return 1
	}
	return m.End[state]
}

// A distribution is a view of entries that should sum to 1.
type distribution struct {
	matrix  string
	state   int // whose row it is; -1 for Initial
	entries []float64
	end     []float64 // the one entry of End that completes a transition row
}

func (m *Model) distributions() []distribution {
	rows := []distribution{{matrix: "initial", state: -1, entries: m.Initial}}
	for from, entries := range m.Transition {
		row := distribution{matrix: "transition", state: from, entries: entries}
		if m.End != nil {
			row.end = m.End[from : from+1]
		}
		rows = append(rows, row)
	}
	for state, entries := range m.Emission {
		rows = append(rows, distribution{matrix: "emission", state: state, entries: entries})
	}
	return rows
}

func (d distribution) sum() float64 { return sum(d.entries) + sum(d.end) }

func (d distribution) sumsToOne(tolerance float64) bool {
	const rounding = 1e-9
	return math.Abs(d.sum()-1) <= tolerance+rounding
}

func (d distribution) update(change func(float64) float64) {
	for _, part := range [][]float64{d.entries, d.end} {
		for i, p := range part {
			part[i] = change(p)
		}
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func cloneMatrix(matrix [][]float64) [][]float64 {
	clone := slices.Clone(matrix)
	for i, row := range matrix {
		clone[i] = slices.Clone(row)
	}
	return clone
}
