package modelfile

import (
	"slices"
	"strconv"
	"strings"

	"trellis/hmm/modelfile/code"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// axis is the states or the symbols of the model being read.
type axis struct {
	*names.Index
	part part
}

// axis takes the names from their own list, or else from the keys or the length of the lists that use them.
func (p *parts) axis(name part, users ...code.Value) (axis, error) {
	var list []string
	var err error
	_, isMisspelled := p.misspelling(name)
	switch count := len(users[0].Items()); {
	case p.has(name):
		list, err = agreed(p, name, p.listedNames)
	case users[0].Keys() != nil:
		list, err = p.keyNames(users)
	case isMisspelled || p.isTrellis() && p.script.Language == code.JSON:
		err = p.missing(name)
	case count == 0:
		err = p.Error(users[0].At(), "{1} must hold a row in [ ] for each state", string(emissionPart))
	case p.countsFromOne():
		list = names.Numbered(count, 1)
	default:
		list = names.Numbered(count, 0)
		if name == symbolsPart && !strings.HasSuffix(p.first(emissionPart).key, "_") {
			p.Note(source.Nowhere, "the symbols have no names, so they are numbered from 0")
		}
	}
	return axis{names.New(list), name}, err
}

func (p *parts) listedNames(g given) ([]string, error) {
	if g.Keys() == nil {
		g.Value = g.Flat() // MATLAB's {'a'; 'b'}
	}
	if len(g.Items()) == 0 {
		return nil, p.Error(g.at, `{1} must be a list of names, such as ["Hot", "Cold"]`, g.key)
	}
	list, seen := g.Texts(), map[string]bool{}
	// A dictionary gives each name its number, or each number its name.
	for i, key := range g.Keys() {
		switch position := strconv.Itoa(i); {
		case list[i] == position:
			list[i] = key
		case key != position:
			return nil, p.Error(g.at, `{1} must be a list of names, such as ["Hot", "Cold"]`, g.key)
		}
	}
	for i, item := range g.Items() {
		switch {
		case !item.IsScalar() || strings.TrimSpace(list[i]) == "":
			return nil, p.Error(item.At(), "item {1} of {2} is not a name", i+1, g.key)
		case seen[list[i]]:
			return nil, p.Error(item.At(), "{1} has the name {2} twice", g.key, source.Cite(list[i]))
		}
		seen[list[i]] = true
	}
	return list, nil
}

// keyNames gathers the keys of some dictionaries in the order in which they first appear.
func (p *parts) keyNames(dictionaries []code.Value) (list []string, err error) {
	const vocabulary = 100 // among this many words, some are alike by chance
	seen := map[string]bool{}
	for _, d := range dictionaries {
		earlier := len(list)
		for i, key := range d.Keys() {
			if strings.TrimSpace(key) == "" {
				return nil, p.Error(d.Items()[i].At(), "a key or its colon is missing before a value")
			}
			if !seen[key] {
				list, seen[key] = append(list, key), true
			}
		}
		if len(list) > vocabulary {
			continue
		}
		// Left alone, a slip would become a symbol, and every row would still sum to 1.
		lacking := slices.DeleteFunc(slices.Clone(list[:earlier]), func(name string) bool { return slices.Contains(d.Keys(), name) })
		for _, added := range list[earlier:] {
			if other, isNear := names.Nearest(added, lacking); isNear {
				return nil, p.Error(d.At(), `this emission row has {1} where another has {2}. Mend the spelling, or list both under "symbols"`, source.Cite(added), source.Cite(other))
			}
		}
	}
	return list, nil
}

func (p *parts) vector(name part, along axis) ([]float64, error) {
	return agreed(p, name, func(g given) ([]float64, error) { return p.row(g.Flat(), words.Plain(string(name)), along) })
}

func (p *parts) matrix(name part, rows, columns axis) ([][]float64, error) {
	return agreed(p, name, func(g given) ([][]float64, error) {
		value := rowsOf(g.Value)
		if value.First().Kind != code.List {
			return nil, p.Error(g.at, "{1} must hold a row in [ ] for each state", string(name))
		}
		if count := len(value.Items()); value.Keys() == nil && count != len(rows.Names) {
			return nil, p.Error(g.at, "{1} has {2} {2|row|rows}, but the model has {3} {3|state|states}", string(name), count, len(rows.Names))
		}
		matrix := make([][]float64, len(rows.Names))
		err := p.each(value, words.Plain(string(name)), rows, func(state int, row code.Value) (err error) {
			matrix[state], err = p.row(row, words.Say("the {1} row of {2}", string(name), source.Cite(rows.Names[state])), columns)
			return err
		})
		if state := slices.IndexFunc(matrix, func(row []float64) bool { return row == nil }); err == nil && state >= 0 {
			err = p.Error(g.at, "{1} has no row for {2}", string(name), source.Cite(rows.Names[state]))
		}
		return matrix, err
	})
}

func (p *parts) row(value code.Value, what words.Text, columns axis) ([]float64, error) {
	row, count := make([]float64, len(columns.Names)), len(value.Items())
	switch {
	case value.Kind != code.List:
		return nil, p.Error(value.At(), "{1} must be a list of probabilities in [ ]", what)
	case count < len(row) && (value.Keys() != nil || count == 0):
		p.Note(value.At(), "{1} leaves out {2} {2|entry|entries}, taken as 0", what, len(row)-count)
	case count != len(row) && value.Keys() == nil && columns.part == statesPart:
		return nil, p.Error(value.At(), "{1} has {2} {2|number|numbers}, but the model has {3} {3|state|states}", what, count, len(row))
	case count != len(row) && value.Keys() == nil:
		return nil, p.Error(value.At(), "{1} has {2} {2|number|numbers}, but the model has {3} {3|symbol|symbols}", what, count, len(row))
	}
	return row, p.each(value, what, columns, func(column int, entry code.Value) (err error) {
		if entry.Kind == code.List {
			return p.Error(entry.At(), "{1} has brackets where a number should be", what)
		}
		if row[column], err = numeral.Float(entry.Text); err != nil {
			return p.Error(entry.At(), "in {1}, {2}", what, err)
		}
		return nil
	})
}

// each visits the items of a list by position, or of a dictionary by name.
func (p *parts) each(value code.Value, what words.Text, along axis, visit func(position int, item code.Value) error) error {
	seen := make([]bool, len(along.Names))
	for position, item := range value.Items() {
		p.Tick()
		if value.Keys() != nil {
			key := value.Keys()[position]
			switch position = along.Find(key); {
			case position < 0:
				return p.Error(item.At(), "{1} has the key {2}, which is not in the model. {3}", what, source.Cite(key), along.Hint(key))
			case seen[position]:
				return p.Error(item.At(), "{1} has the key {2} twice", what, source.Cite(key))
			}
			seen[position] = true
		}
		if err := visit(position, item); err != nil {
			return err
		}
	}
	return nil
}
