package hmm

import "fmt"

// A Cause is the reason why a sequence has probability 0.
type Cause int

const (
	// NoStateShows means that the symbol has probability 0 in every state.
	NoStateShows Cause = iota
	// Unreachable means that no path arrives at a state that shows the symbol.
	Unreachable
	// CannotEnd means that every path finishes in a state whose End is 0.
	CannotEnd
)

// An ImpossibleError says where and why a sequence's probability fell to 0.
type ImpossibleError struct {
	Time   int // the first observation that cannot be explained, from 0
	Cause  Cause
	Symbol string // the name of that observation
}

func (e *ImpossibleError) Error() string {
	var why string
	switch {
	case e.Cause == NoStateShows:
		why = "no state ever shows " + e.Symbol
	case e.Cause == CannotEnd:
		why = "the sequence ends there, but no state that it can be in is allowed to end"
	case e.Time == 0:
		why = "no state that shows " + e.Symbol + " can come first"
	default:
		why = "no state that shows " + e.Symbol + " can be reached after the observations before it"
	}
	return fmt.Sprintf("the sequence becomes impossible at observation %d (%s): %s", e.Time+1, e.Symbol, why)
}

// Impossibility explains why the observations have probability 0. It returns
// nil if they are possible.
func (m *Model) Impossibility(observations []int) *ImpossibleError {
	total := Float(1)
	for start, piece := range m.likelihoodPieces(observations) {
		if reach := piece.reach(); reach < piece.Len() {
			return m.impossibleAt(observations, start+reach)
		}
		total = piece.total
	}
	if total.IsZero() {
		return m.impossibleAt(observations, len(observations))
	}
	return nil
}

// impossibleAt explains a sequence whose paths get through only so many
// observations.
func (m *Model) impossibleAt(observations []int, explained int) *ImpossibleError {
	err := &ImpossibleError{Time: min(explained, len(observations)-1), Cause: NoStateShows}
	symbol := observations[err.Time]
	err.Symbol = fmt.Sprintf("symbol index %d", symbol)
	if symbol >= 0 && symbol < len(m.Symbols) {
		err.Symbol = m.Symbols[symbol]
	}
	for state := range m.Emission {
		if m.emits(state, symbol) > 0 {
			err.Cause = Unreachable
		}
	}
	if explained == len(observations) {
		err.Cause = CannotEnd
	}
	return err
}
