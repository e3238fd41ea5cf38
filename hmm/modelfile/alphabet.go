package modelfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// role is what a character does in a text of observations.
type role uint8

const (
	letter role = iota
	blank
	comma
	bar
	opening
	closing
)

func usualRole(r rune) role {
	switch narrow(r) {
	case ',', ';', '、':
		return comma
	case '|':
		return bar
	case '[', '(', '{':
		return opening
	case ']', ')', '}':
		return closing
	case '\uFEFF', '\u200B': // invisible, and left behind by joining files or copying from a page
		return blank
	}
	if unicode.IsSpace(r) {
		return blank
	}
	return letter
}

// maxWords is the most words of a name that can be typed without quotes.
const maxWords = 8

// alphabet knows the ways in which a model's symbols may be written.
type alphabet struct {
	*nameIndex
	singleLetters bool            // so they may be run together
	hasNumbers    bool            // so a number is a name, not a position
	marks         string          // the separators that are symbols too
	longestQuoted int             // bytes that a name can take up, with every character escaped
	beginnings    map[string]bool // "no" for "no umbrella"
	meanings      map[string]meaning
}

// meaning is what a spelling stands for.
type meaning struct {
	symbol     int
	isPosition bool // a number that counts the symbols from 1
	continues  bool // a longer name starts with these words
}

func newAlphabet(symbols []string) *alphabet {
	a := &alphabet{nameIndex: newNameIndex(symbols), singleLetters: true, beginnings: map[string]bool{}, meanings: map[string]meaning{}}
	for _, name := range symbols {
		a.longestQuoted = max(a.longestQuoted, 6*len(name)+8)
		first, size := utf8.DecodeRuneInString(name)
		if size < len(name) {
			a.singleLetters = false
		} else if usualRole(first) != letter {
			a.marks += name
		}
		if _, isNumber := readDecimal(fold(name)); isNumber {
			a.hasNumbers = true
		}
		words := strings.Fields(fold(name))
		for count := 1; count < min(len(words), maxWords); count++ {
			a.beginnings[strings.Join(words[:count], " ")] = true
		}
	}
	return a
}

// meaning looks a spelling up, and remembers the answer, since a long text repeats a few spellings.
func (a *alphabet) meaning(spelling string) meaning {
	m, ok := a.meanings[spelling]
	if ok {
		return m
	}
	m = meaning{symbol: a.find(spelling), continues: a.beginnings[fold(spelling)]}
	if number, isNumber := readWhole(spelling); isNumber && m.symbol == unknown {
		if !a.hasNumbers {
			m.symbol, m.isPosition = a.atPosition(number), true
		} else if !a.singleLetters || strings.ContainsAny(spelling, ".+") { // else 01 is two symbols
			m.symbol = a.find(strconv.Itoa(number))
		}
	}
	if len(a.meanings) < 4*len(a.names)+1000 {
		a.meanings[spelling] = m
	}
	return m
}

func (a *alphabet) atPosition(number int) int {
	if number < 1 || number > len(a.names) {
		return unknown
	}
	return number - 1
}

// refusal says why a spelling is no symbol.
func (a *alphabet) refusal(spelling string, m meaning) string {
	if m.isPosition {
		return fmt.Sprintf("is %s, but the symbols are numbered from 1 to %d", shorten(spelling), len(a.names))
	}
	return fmt.Sprintf("is %s, which is not a symbol of the model. %s", cite(spelling), a.hint(spelling))
}

// isAlsoSeveral reports whether each word of a name is a symbol by itself.
func (a *alphabet) isAlsoSeveral(name string) bool {
	for word := range strings.FieldsSeq(name) {
		if a.meaning(word).symbol == unknown || a.meaning(word).isPosition {
			return false
		}
	}
	return true
}

// spelling returns a name as it is, or in quotes if it could be taken for anything else.
func (a *alphabet) spelling(name string) string {
	words := strings.Split(name, " ")
	isMarked := strings.ContainsFunc(name, func(r rune) bool {
		return r != ' ' && (usualRole(r) != letter || !unicode.IsPrint(r)) || strings.ContainsRune("=:", narrow(r))
	})
	first, _ := utf8.DecodeRuneInString(name)
	if a.marks != "" || isMarked || strings.Contains(name, "<-") || closingQuote(first) != 0 || strings.ContainsRune("#>`", first) ||
		slices.Contains(words, "") || len(words) > maxWords || len(words) > 1 && a.isAlsoSeveral(name) {
		return quote(name)
	}
	return name
}

// FormatObservations writes sequences as "Dry, Damp, Soggy | Dry".
// ReadObservations reads that back the same, whatever the names are.
func FormatObservations(sequences [][]int, symbols []string) string {
	spellings := mapped(symbols, newAlphabet(symbols).spelling)
	var b strings.Builder
	for i, sequence := range sequences {
		if i > 0 {
			b.WriteString(" | ")
		}
		for time, symbol := range sequence {
			if time > 0 {
				b.WriteString(", ")
			}
			b.WriteString(spellings[symbol])
		}
	}
	return b.String()
}
