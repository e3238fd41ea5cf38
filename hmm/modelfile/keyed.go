package modelfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"trellis/hmm"
)

// axis is the states or the symbols of the model being read.
type axis struct {
	*nameIndex
	noun string
}

// readKeyed reads the formats that name their parts: Trellis JSON, hmmlearn's
// attributes and nested dictionaries, each as JSON or as Python.
func readKeyed(file *source, limits Limits) (Document, error) {
	p, err := findParts(file)
	if err != nil {
		return Document{}, err
	}
	for _, name := range []part{initialPart, transitionPart, emissionPart} {
		if !p.has(name) {
			return Document{}, p.missing(name)
		}
		if value := p.values[name]; value.count == 0 {
			return Document{}, p.errorf(value.at, "%s must be a list of probabilities in [ ]", name)
		}
	}
	p.observationsAsSymbols()
	states, err := p.axis(statesPart, "state", limits.States, p.values[transitionPart])
	if err != nil {
		return Document{}, err
	}
	symbols, err := p.axis(symbolsPart, "symbol", limits.Symbols, p.emissionRows(len(states.names))...)
	if err != nil {
		return Document{}, err
	}
	document := Document{Title: p.values[titlePart].text}
	if document.Model, err = p.model(states, symbols); err != nil {
		return Document{}, err
	}
	if p.has(observationsPart) {
		document.Sequences, err = p.observations(symbols.names, limits)
	}
	return document, err
}

func (p *parts) isTrellis() bool { return p.keys[emissionPart] == string(emissionPart) }

func (p *parts) observations(symbols []string, limits Limits) ([][]int, error) {
	r := newSequenceReader(p.source, symbols, limits)
	value := p.values[observationsPart]
	if err := r.readLiteral(value); err != nil {
		return nil, err
	}
	if p.isTrellis() {
		return r.sequences, nil
	}
	if r.firstIsNumber {
		return nil, p.errorf(value.at, "the observations are numbers, which could count the symbols from 0 or from 1. Write their names")
	}
	if p.firstItem(p.firstItem(value)).kind == bare {
		r.joinColumn()
	}
	return r.sequences, nil
}

func (p *parts) model(states, symbols axis) (*hmm.Model, error) {
	m := &hmm.Model{States: states.names, Symbols: symbols.names}
	targets := states
	if p.has(endStatePart) && !p.has(endPart) {
		targets.nameIndex = newNameIndex(append(slices.Clone(states.names), p.values[endStatePart].text))
	}
	var initialErr, transitionErr, emissionErr, endErr error
	m.Initial, initialErr = p.row(p.values[initialPart], string(initialPart), states)
	m.Transition, transitionErr = p.matrix(transitionPart, states, targets)
	m.Emission, emissionErr = p.matrix(emissionPart, states, symbols)
	if p.has(endPart) {
		m.End, endErr = p.row(p.values[endPart], string(endPart), states)
	}
	for from, row := range m.Transition {
		if last := len(m.States); len(row) > last {
			m.Transition[from], m.End = row[:last], append(m.End, row[last])
		}
	}
	return m, cmp.Or(initialErr, transitionErr, emissionErr, endErr)
}

// observationsAsSymbols follows the tutorials that list the symbols under the name `observations`.
func (p *parts) observationsAsSymbols() {
	listed, row := p.values[observationsPart], p.emissionRows(1)[0]
	if p.has(symbolsPart) || p.isTrellis() || row.kind != list || listed.kind != list || listed.count != row.count {
		return
	}
	for _, name := range p.items(listed) {
		if _, isNumber := readWhole(name.text); name.kind != quoted || isNumber {
			return
		}
	}
	p.notef(listed.at, "took %s as the names of the symbols", cite(p.keys[observationsPart]))
	p.values[symbolsPart] = listed
	delete(p.values, observationsPart)
}

func (p *parts) emissionRows(most int) (rows []literal) {
	for _, row := range p.items(p.values[emissionPart]) {
		if rows = append(rows, row); len(rows) == most {
			break
		}
	}
	return rows
}

// axis takes the names from their own list, or else from the keys or the length of the users.
func (p *parts) axis(name part, noun string, limit int, users ...literal) (axis, error) {
	from := cmp.Or(p.values[name], users[0])
	if err := p.checkLimit(from.at, from.count, limit, string(name)); err != nil {
		return axis{}, err
	}
	var names []string
	var err error
	_, isMisspelled := p.misspelled[name]
	switch {
	case p.has(name):
		names, err = p.listedNames(name)
	case from.kind == dictionary:
		names, err = p.keyNames(noun, limit, users)
	case isMisspelled || p.isTrellis():
		err = p.missing(name)
	case from.count == 0:
		err = p.errorf(from.at, "emission must hold a row in [ ] for each state")
	default:
		names = numberNames(from.count, 0)
		if name == symbolsPart && p.keys[emissionPart] != "emissionprob_" {
			p.notef(nowhere, "the symbols have no names, so they are numbered from 0")
		}
	}
	return axis{newNameIndex(names), noun}, err
}

func (p *parts) listedNames(name part) ([]string, error) {
	value := p.values[name]
	if value.kind != list || value.count == 0 {
		return nil, p.errorf(value.at, `%s must be a list of names, such as ["Hot", "Cold"]`, name)
	}
	names := make([]string, 0, value.count)
	seen := make(map[string]bool, value.count)
	for _, item := range p.items(value) {
		switch {
		case !item.isScalar() || strings.TrimSpace(item.text) == "":
			return nil, p.errorf(item.at, "item %d of %s is not a name", len(names)+1, name)
		case seen[item.text]:
			return nil, p.errorf(item.at, "%s has the name %s twice", name, cite(item.text))
		}
		names, seen[item.text] = append(names, item.text), true
	}
	return names, nil
}

// keyNames gathers the keys of the dictionaries in the order in which they first appear.
func (p *parts) keyNames(noun string, limit int, dictionaries []literal) (names []string, err error) {
	seen := map[string]bool{}
	for _, d := range dictionaries {
		if d.kind != dictionary {
			continue
		}
		earlier := len(names)
		for key, value := range p.items(d) {
			if key.text == "" {
				return nil, p.errorf(value.at, "a %s has no name", noun)
			}
			if !seen[key.text] {
				names, seen[key.text] = append(names, key.text), true
			}
			if len(names) > limit {
				return nil, p.errorf(key.at, "there are too many %ss: the limit is %s", noun, grouped(limit))
			}
		}
		if err := p.checkSpelling(d, names[:earlier], names[earlier:]); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// checkSpelling refuses a row with a new key that is nearly a key it lacks.
// Left alone, the slip would become a symbol, and every row would still sum to 1.
func (p *parts) checkSpelling(row literal, earlier, added []string) error {
	const vocabulary = 100 // among this many words, some are alike by chance
	if len(added) == 0 || len(earlier)+len(added) > vocabulary {
		return nil
	}
	lacking := slices.Clone(earlier)
	for key := range p.items(row) {
		lacking = slices.DeleteFunc(lacking, func(name string) bool { return name == key.text })
	}
	for _, name := range added {
		if other, isNear := nearest(name, lacking); isNear {
			return p.errorf(row.at, `this emission row has %s where another has %s. Mend the spelling, or list both under "symbols"`, cite(name), cite(other))
		}
	}
	return nil
}

func (p *parts) matrix(name part, rows, columns axis) ([][]float64, error) {
	value := p.values[name]
	if value.kind == list && p.firstItem(value).isScalar() {
		return nil, p.errorf(value.at, "%s must hold a row in [ ] for each state", name)
	}
	matrix := make([][]float64, len(rows.names))
	err := p.each(value, string(name), "row", rows, func(state int, row literal) (err error) {
		matrix[state], err = p.row(row, rowName(name, rows.names[state]), columns)
		return err
	})
	if state := slices.IndexFunc(matrix, func(row []float64) bool { return row == nil }); err == nil && state >= 0 {
		err = p.errorf(value.at, "%s has no row for %s", name, cite(rows.names[state]))
	}
	return matrix, err
}

func rowName(matrix part, state string) string {
	return fmt.Sprintf("the %s row of %s", matrix, cite(state))
}

func (p *parts) row(value literal, what string, columns axis) ([]float64, error) {
	row := make([]float64, len(columns.names))
	err := p.each(value, what, "number", columns, func(column int, entry literal) (err error) {
		if !entry.isScalar() {
			return p.errorf(entry.at, "%s has brackets where a number should be", what)
		}
		if row[column], err = ReadEntry(entry.text); err != nil {
			return p.errorf(entry.at, "in %s, %v", what, err)
		}
		return nil
	})
	if left := len(row) - value.count; err == nil && left > 0 {
		p.notef(value.at, "%s leaves out %s, taken as 0", what, counted(left, columns.noun))
	}
	return row, err
}

// each visits the items of a list by position, or of a dictionary by name.
func (p *parts) each(value literal, what, item string, along axis, visit func(position int, item literal) error) error {
	if value.kind != list && value.kind != dictionary {
		return p.errorf(value.at, "%s must be a list in [ ]", what)
	}
	if value.kind == list && value.count != len(along.names) {
		return p.errorf(value.at, "%s has %s, but the model has %s", what, counted(value.count, item), counted(len(along.names), along.noun))
	}
	seen := make([]bool, len(along.names))
	position := -1
	for key, item := range p.items(value) {
		if position++; value.kind == dictionary {
			if position = along.find(key.text); position < 0 {
				return p.errorf(item.at, "%s has the key %s, which is not a %s. %s", what, cite(key.text), along.noun, along.hint(key.text))
			}
		}
		if seen[position] {
			return p.errorf(key.at, "%s has the key %s twice", what, cite(key.text))
		}
		seen[position] = true
		if err := visit(position, item); err != nil {
			return err
		}
	}
	return nil
}
