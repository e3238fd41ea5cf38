package modelfile

import (
	"fmt"
	"slices"
	"strings"
)

// part is something that a model file can hold, under its name in Trellis JSON.
type part string

const (
	titlePart        part = "title"
	statesPart       part = "states"
	symbolsPart      part = "symbols"
	initialPart      part = "initial"
	transitionPart   part = "transition"
	emissionPart     part = "emission"
	endPart          part = "end"
	endStatePart     part = "end_state" // the key under which the transitions hold end
	observationsPart part = "observations"
)

// partsByKey holds the names that hmmlearn, Wikipedia and the textbooks use, without underscores.
var partsByKey = func() map[string]part {
	parts := map[string]part{
		"title": titlePart, "states": statesPart, "statenames": statesPart, "hiddenstates": statesPart,
		"symbols": symbolsPart, "symbolnames": symbolsPart, "alphabet": symbolsPart,
		"observations": observationsPart, "obs": observationsPart,
		"endst": endStatePart, "endstate": endStatePart,
		"pi": initialPart, "π": initialPart, "a": transitionPart, "b": emissionPart,
		"transitions": transitionPart, "emissions": emissionPart,
	}
	for stem, p := range map[string]part{
		"initial": initialPart, "init": initialPart, "start": initialPart,
		"transition": transitionPart, "trans": transitionPart,
		"emission": emissionPart, "emit": emissionPart, "end": endPart,
	} {
		for _, suffix := range []string{"", "p", "prob", "probs", "probability", "probabilities", "mat", "matrix"} {
			parts[stem+suffix] = p
		}
	}
	return parts
}()

// usualKeys are what a misspelled key is compared with.
var usualKeys = []string{
	"title", "states", "symbols", "initial", "transition", "emission", "end", "observations",
	"startprob_", "transmat_", "emissionprob_", "start_p", "trans_p", "emit_p",
	"start_probability", "transition_probability", "emission_probability",
}

func partNamed(key string) (part, bool) {
	p, ok := partsByKey[strings.ReplaceAll(strings.ReplaceAll(fold(key), "_", ""), " ", "")]
	return p, ok
}

// parts are the literals of a JSON or Python file, by what they are for.
type parts struct {
	*source
	values     map[part]literal
	keys       map[part]string // as the file spells them
	misspelled map[part]literal
}

func (p *parts) has(name part) bool { return p.values[name].kind != absent }

// findParts collects the parts from the objects and `name = value` lines of a file.
// It passes over titles and other code, unless that code changes a part.
func findParts(file *source) (*parts, error) {
	found := &parts{file, map[part]literal{}, map[part]string{}, map[part]literal{}}
	variables := map[string]literal{}
	s := &scanner{source: file}
	for s.skip(); s.at < len(s.text); s.skip() {
		start := s.at
		key, value, isCode := s.statement(variables)
		name, isPart := partNamed(lastName(key.text))
		switch {
		case s.failure != "" && (isPart || key.kind != bare || strings.Contains(s.text[start:s.at], "\n")):
			return found, file.errorf(s.failedAt, "%s", s.failure)
		case isCode && isPart && name != observationsPart && name != titlePart:
			return found, file.errorf(key.at, "%s is computed by code, which is not run. Write its values out", cite(key.text))
		case isCode || s.failure != "":
			if isPart {
				file.notef(key.at, "skipped %s, which is computed by code", cite(key.text))
			}
			s.at, s.failure = s.lineEnd(s.at), ""
		default:
			if key.kind == bare {
				variables[key.text], key.text = value, lastName(key.text)
			}
			if err := found.add(key, value); err != nil {
				return found, err
			}
		}
	}
	return found, nil
}

// statement reads an object or an assignment of a literal. For anything else
// it reports isCode, with the name that the code assigns to, if any.
func (s *scanner) statement(variables map[string]literal) (key, value literal, isCode bool) {
	if s.peek() == '{' {
		value = s.value()
		s.accept(',')
		return literal{}, value, false
	}
	key, assigns := s.target()
	if !assigns {
		line := s.text[s.at:s.lineEnd(s.at)]
		if !strings.Contains(line, "=") || !strings.ContainsRune("[+-*/", s.peek()) {
			key.text = ""
		}
		return key, literal{}, true
	}
	s.skip()
	value = s.value()
	s.skipInLine()
	_, isPart := partNamed(lastName(key.text))
	if variable, ok := variables[value.text]; ok && isPart && value.kind == bare {
		// Rows are used as written, so the line that rescales them for hmmlearn is passed over.
		if rest := s.text[s.at:]; strings.HasPrefix(rest, "/ "+value.text+rescaling) {
			s.at += len("/ " + value.text + rescaling)
		}
		value = variable
	}
	ended := s.at == len(s.text) || s.accept('\n') || s.accept(';') || s.accept(',') && !value.isScalar() || key.kind == quoted
	return key, value, !ended || value.kind == call
}

// target reads what comes before a value: `name =`, or a member of an object whose braces were not copied.
func (s *scanner) target() (key literal, assigns bool) {
	key = literal{kind: bare, at: s.at}
	if name, length, ok := cutQuoted(s.text[s.at:]); ok {
		key.kind, key.text = quoted, name
		s.at += length
	} else {
		key.text = s.word()
	}
	if s.skipInLine(); slices.Contains([]string{"const", "let", "var"}, key.text) {
		key.text = s.word()
		s.skipInLine()
	}
	if s.accept(':') {
		s.skipInLine()
		return key, key.kind == quoted || s.peek() == '[' || s.peek() == '{'
	}
	return key, s.accept('=')
}

func (p *parts) add(key, value literal) error {
	name, isPart := partNamed(key.text)
	switch earlier := p.values[name]; {
	case value.kind == bare && (value.text == "null" || value.text == "None") && isPart:
	case isPart && earlier.kind != absent && earlier != value:
		return p.errorf(key.at, "%s is given twice, here as %s and on line %d as %s",
			name, cite(key.text), p.line(earlier.at), cite(p.keys[name]))
	case isPart:
		p.values[name], p.keys[name] = value, key.text
	case value.kind == dictionary && (key.kind == absent || p.holdsModel(value)):
		for key, value := range p.items(value) {
			if key.kind == absent {
				return p.errorf(value.at, "a key or its colon is missing before a value")
			}
			if err := p.add(key, value); err != nil {
				return err
			}
		}
	case key.kind != absent:
		p.skipUnknown(key)
	}
	return nil
}

// holdsModel reports whether a dictionary is a whole model, as in `model = {…}`.
func (p *parts) holdsModel(value literal) bool {
	for key, value := range p.items(value) {
		if name, _ := partNamed(key.text); name == initialPart && !value.isScalar() {
			return true
		}
	}
	return false
}

func (p *parts) skipUnknown(key literal) {
	hint := ""
	if len(p.notes) < maxNotes {
		if usual, isNear := nearest(key.text, usualKeys); isNear {
			name, _ := partNamed(usual)
			p.misspelled[name] = key
			hint = fmt.Sprintf(". Did you mean %s?", cite(usual))
		}
	}
	p.notef(key.at, "skipped the unknown key %s%s", cite(key.text), hint)
}

// missing is the error for a part that the file must have.
func (p *parts) missing(name part) error {
	if key, ok := p.misspelled[name]; ok {
		return p.errorf(key.at, "%q is missing. Is %s a misspelling of it?", name, cite(key.text))
	}
	if len(p.values) == 0 {
		return p.errorf(nowhere, `this is not a model. A model is JSON or Python with "initial", "transition" and "emission", or a UMDHMM file with M=, N=, A:, B: and pi:`)
	}
	return p.errorf(nowhere, "%q is missing", name)
}
