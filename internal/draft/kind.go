package draft

import (
	"slices"

	"trellis/hmm"
	"trellis/hmm/modelfile/grid"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/internal/words"
)

// kind returns nil for a model of symbols.
func (d *Draft) kind() hmm.Kind {
	for _, kind := range hmm.Kinds {
		if kind.String() == d.Kind {
			return kind
		}
	}
	return nil
}

// HoldsProbabilities reports whether a matrix's rows are to sum to 1. Those of a kind's parameters are not.
func (d *Draft) HoldsProbabilities(matrix Matrix) bool { return matrix != Emission || d.Kind == "" }

// WithKind returns the draft with other emissions: one of hmm.Kinds, or nil for symbols.
// It keeps the observations if the kind can show them all, and else says that they are gone.
func (d *Draft) WithKind(kind hmm.Kind) (changed *Draft, note string) {
	next := *d
	states := len(d.Names[States])
	if kind == nil {
		next.Kind, next.Names[Symbols] = "", Blank().Names[Symbols]
		next.Entries[Emission] = slices.Repeat([][]string{evenRow(len(next.Names[Symbols]))}, states)
	} else {
		next.Kind, next.Names[Symbols], next.Entries[Emission] = kind.String(), nil, nil
		for state := range states {
			next.Entries[Emission] = append(next.Entries[Emission], firstParameters(kind, state))
		}
	}
	next.mapObservations(func(observation int) (int, bool) {
		value, isNumber := d.numberOf(observation)
		return hmm.Numbers(value)[0], isNumber && kind != nil && kind.Accepts(value)
	})
	if next.Count() < d.Count() {
		next.Observed = Observed{}
	}
	return &next, lossesBetween(d, &next).String()
}

// firstParameters set the states apart: each has a mean of 5 more than the one before.
func firstParameters(kind hmm.Kind, state int) []string {
	const variance = 4
	return spelled([]float64{5 * float64(state+1), variance}[:len(kind.Parameters())])
}

// numberOf returns the number that an observation is, or that its symbol is named by.
func (d *Draft) numberOf(observation int) (value float64, isNumber bool) {
	if d.Kind != "" {
		return hmm.Value(observation), true
	}
	value, err := numeral.Float(d.Names[Symbols][observation])
	return value, err == nil
}

// withParameters fills the emissions of a kind from a block with a row or a column for each state.
func withParameters(d *Draft, at Place, block grid.Grid) (*Draft, error) {
	states, parameters := d.Names[States], d.Columns(Emission)
	isDeviation := func(label string) bool {
		return names.Among(label, "sd s.d. std stdev stddev sigma σ deviation standard_deviation")
	}
	if slices.ContainsFunc(slices.Concat(block.RowLabels, block.ColumnLabels), isDeviation) {
		return nil, words.Error("this has standard deviations, but the model needs variances. Square them first")
	}
	isParameter := func(label string) bool {
		return names.New(parameters).Label(label) >= 0 && !names.New(states).Has(label)
	}
	height, width := block.Size()
	switch {
	case slices.ContainsFunc(block.RowLabels, isParameter), names.New(states).MatchesAll(block.ColumnLabels),
		width > 1 && width != len(parameters) && (height == len(parameters) || height == 1):
		block = block.Transposed()
	case height == 1:
		return withLine(d, at, block)
	}
	if height, width = block.Size(); width == 1 {
		if named, ok := names.New(parameters).Match(block.ColumnLabels); ok {
			at.Column = named[0]
		}
		block.ColumnLabels, parameters = nil, []string{""}
	} else {
		at.Column = 0
	}
	d, err := sized(d, States, height, block.RowLabels)
	if err != nil {
		return nil, err
	}
	return filled(d, Place{Emission, 0, at.Column}, block, d.Names[States], parameters)
}
