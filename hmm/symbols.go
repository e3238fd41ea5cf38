package hmm

import (
	"fmt"
	"strings"
)

// WithSymbols returns the model with its symbols in the given order, so that it
// can read another model's observations. Names match exactly where they can,
// and otherwise in any letter case.
func (m *Model) WithSymbols(symbols []string) (*Model, error) {
	if len(m.Symbols) != len(symbols) {
		return nil, fmt.Errorf("it has %d, not %d", len(m.Symbols), len(symbols))
	}
	exact, folded := map[string]int{}, map[string]int{}
	for i, name := range m.Symbols {
		exact[name], folded[strings.ToLower(name)] = i, i
	}
	ordered, taken := m.Clone(), make([]bool, len(symbols))
	for place, name := range symbols {
		own, found := exact[name]
		if !found {
			own, found = folded[strings.ToLower(name)]
		}
		if !found || taken[own] {
			return nil, fmt.Errorf("it has no %q", name)
		}
		taken[own], ordered.Symbols[place] = true, name
		for state, row := range m.Emission {
			ordered.Emission[state][place] = row[own]
		}
	}
	return ordered, nil
}
