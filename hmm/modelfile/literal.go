package modelfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	absent kind = iota
	bare        // a number or an identifier
	quoted
	list       // also a tuple, a set or an array
	dictionary // also the keyword arguments of a call
	call
)

// literal is a value of JSON or Python. A list or dictionary keeps only its
// place and size, and is scanned again for its items, so that a file past the
// limits is refused without being stored.
type literal struct {
	kind  kind
	text  string // of a bare or quoted value; the function of a call
	at    int    // where it starts; for a list, dictionary or call, its bracket
	count int    // of its items
}

func (l literal) isScalar() bool { return l.kind == bare || l.kind == quoted }

// arrayMakers are the functions that only wrap the list they are given.
var arrayMakers = []string{"array", "asarray", "matrix", "tensor", "list", "tuple"}

// scanner reads literals. After an error it reads nothing more.
type scanner struct {
	*source
	at, depth int
	failedAt  int
	failure   string
}

// items yields the keys and values of a literal that was scanned without error.
func (s *source) items(of literal) iter.Seq2[literal, literal] {
	return func(yield func(key, value literal) bool) {
		if of.kind != absent && !of.isScalar() {
			(&scanner{source: s, at: of.at}).brackets(yield)
		}
	}
}

func (s *source) firstItem(of literal) literal {
	for _, item := range s.items(of) {
		return item
	}
	return literal{}
}

func (s *scanner) fail(at int, cause string) {
	if s.failure == "" {
		s.failedAt, s.failure = at, cause
	}
}

// peek returns the next character, or 0 at the end and after an error.
func (s *scanner) peek() rune {
	if s.at == len(s.text) || s.failure != "" {
		return 0
	}
	if c := s.text[s.at]; c < utf8.RuneSelf {
		return rune(c)
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	return narrow(r)
}

func (s *scanner) advance() {
	_, size := utf8.DecodeRuneInString(s.text[s.at:])
	s.at += size
}

func (s *scanner) accept(r rune) bool {
	found := s.peek() == r
	if found {
		s.advance()
	}
	return found
}

// skipInLine passes white space and a comment, up to the end of the line.
func (s *scanner) skipInLine() {
	for r := s.peek(); r != '\n' && unicode.IsSpace(r); r = s.peek() {
		s.advance()
	}
	if r := s.peek(); r == '#' || r == '/' && strings.HasPrefix(s.text[s.at:], "//") {
		s.at = s.lineEnd(s.at)
	}
}

func (s *scanner) skip() {
	for s.skipInLine(); s.accept('\n'); {
		s.skipInLine()
	}
}

func (s *scanner) value() literal {
	start := s.at
	switch r := s.peek(); {
	case r == '[' || r == '(' || r == '{':
		return s.brackets(nil)
	case closingQuote(r) != 0:
		content, length, ok := cutQuoted(s.text[start:])
		if !ok {
			s.fail(start, "a quotation mark is never closed")
		}
		s.at += length
		return literal{kind: quoted, text: content, at: start}
	}
	word := s.word()
	if word == "" {
		s.fail(start, "a value is missing before "+s.upcoming())
	}
	if s.peek() != '(' {
		return literal{kind: bare, text: word, at: start}
	}
	var first literal
	arguments := s.brackets(func(_, argument literal) bool {
		if first.kind == absent {
			first = argument
		}
		return true
	})
	if function := lastName(word); first.kind == list && slices.Contains(arrayMakers, function) || function == "float64" {
		return first
	}
	return literal{kind: call, text: word, at: arguments.at}
}

// word reads a number, a fraction such as 1 / 6, or a name such as model.transmat_.
func (s *scanner) word() string {
	start := s.at
	for s.at < len(s.text) && (isDigit(s.text[s.at]) || s.text[s.at] == '.') {
		s.at++
	}
	isNumber := s.at > start
	for isWordRune(s.peek()) {
		s.advance()
	}
	if rest := strings.TrimLeft(s.text[s.at:], " "); isNumber && strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "//") {
		s.at = len(s.text) - len(strings.TrimLeft(rest[1:], " "))
		for isWordRune(s.peek()) {
			s.advance()
		}
	}
	return s.text[start:s.at]
}

func isWordRune(r rune) bool {
	switch r {
	case 0, ',', ':', ';', '=', '[', ']', '(', ')', '{', '}', '#', '/', '"', '\'':
		return false
	}
	return !unicode.IsSpace(r)
}

// lastName returns transmat_ for model.transmat_.
func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// brackets reads a list or dictionary, and hands each item to visit, if there is one.
// Commas are optional, since NumPy prints none.
func (s *scanner) brackets(visit func(key, value literal) bool) literal {
	const maxDepth = 16
	result := literal{kind: list, at: s.at}
	opening := s.peek()
	closing := rune(")]}"[strings.IndexRune("([{", opening)])
	if s.depth++; s.depth > maxDepth {
		s.fail(s.at, "the brackets are nested too deeply")
	}
	s.advance()
	for s.skip(); s.failure == "" && !s.accept(closing); s.skip() {
		if r := s.peek(); s.at == len(s.text) || r == ')' || r == ']' || r == '}' {
			s.fail(result.at, "a "+string(opening)+" is never closed by "+string(closing))
		}
		key, value := literal{}, s.value()
		if s.skip(); s.accept(':') || s.accept('=') {
			if opening == '[' {
				s.fail(result.at, "a [ is not closed before "+cite(value.text))
			}
			s.skip()
			key, value = value, s.value()
			result.kind = dictionary
			s.skip()
		}
		if !s.accept(',') && value.kind == list {
			s.accept(';') // MATLAB's [[1 0]; [0 1]]
		}
		result.count++
		if visit != nil && !visit(key, value) {
			break
		}
	}
	s.depth--
	return result
}

func (s *scanner) upcoming() string {
	if rest := s.text[s.at:s.lineEnd(s.at)]; rest != "" {
		return cite(rest)
	}
	return "the end of the line"
}
