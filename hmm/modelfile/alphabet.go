package modelfile

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"trellis/hmm"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// role is what a character does in a text of observations.
type role uint8

const (
	letter role = iota
	blank
	lineEnd
	comma
	bar
	opening
	closing
)

func usualRole(r rune) role {
	switch source.Narrow(r) {
	case ',', ';', '、':
		return comma
	case '\n':
		return lineEnd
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

// alphabet knows the ways in which a model's observations may be written.
type alphabet struct {
	*names.Index
	kind          hmm.Kind // of the numbers that are observed in place of symbols
	gap           string   // the spelling of no observation
	codes         codes
	singleLetters bool            // so they may be run together
	areBases      bool            // so N is an unread one
	hasNumbers    bool            // so a number is a name, not a position
	marks         string          // the separators that are symbols too
	longestQuoted int             // bytes that a name can take up, with every character escaped
	beginnings    map[string]bool // "no" for "no umbrella"
	meanings      map[string]meaning
}

// codes are the numbers that may stand for the symbols. There is one too many while it is open where they start.
type codes struct {
	least, most int
	overNames   bool // a number is a code even if some symbol is named by a number
}

func usualCodes(symbols int) codes { return codes{least: 1, most: symbols} }

// meaning is what a spelling stands for.
type meaning struct {
	observation int  // or the code, as it is written
	isKnown     bool // it fits some observation
	isValid     bool // and no other
	isCode      bool
	continues   bool // a longer name starts with these words
}

func meaningOf(observation int) meaning {
	return meaning{observation: observation, isKnown: true, isValid: true}
}

func meaningAt(position int) meaning {
	return meaning{observation: position, isKnown: position != names.Unknown, isValid: position >= 0}
}

func newAlphabet(d Document) *alphabet {
	symbols := d.Model.Symbols
	a := &alphabet{
		Index: names.New(symbols).WithAliases(d.Aliases), kind: d.Model.Kind, gap: "?", codes: usualCodes(len(symbols)),
		singleLetters: d.Model.Kind == nil, hasNumbers: d.Model.Kind != nil,
		longestQuoted: 48, beginnings: map[string]bool{}, meanings: map[string]meaning{},
	}
	for a.Has(a.gap) {
		a.gap += "?"
	}
	a.areBases = len(symbols) == 4 && a.Has("A") && a.Has("C") && a.Has("G") && (a.Has("T") || a.Has("U"))
	for _, name := range symbols {
		a.longestQuoted = max(a.longestQuoted, 6*len(name)+8)
		first, size := utf8.DecodeRuneInString(name)
		if size < len(name) {
			a.singleLetters = false
		} else if usualRole(first) != letter {
			a.marks += name
		}
		if _, err := strconv.ParseFloat(names.Fold(name), 64); err == nil && strings.ContainsAny(names.Fold(name), "0123456789") {
			a.hasNumbers = true
		}
	}
	if a.gap != "?" && a.singleLetters {
		a.gap = "null" // since ?? is two symbols
	}
	for name := range a.Spellings() {
		fields := strings.Fields(name)
		for count := 1; count < min(len(fields), maxWords); count++ {
			a.beginnings[strings.Join(fields[:count], " ")] = true
		}
	}
	return a
}

// meaning looks a spelling up, and remembers the answer, since a long text repeats a few spellings.
func (a *alphabet) meaning(spelling string) meaning {
	m, ok := a.meanings[spelling]
	if !ok {
		m = a.findMeaning(spelling)
		if len(a.meanings) < 4*len(a.Names)+1000 {
			a.meanings[spelling] = m
		}
	}
	return m
}

func (a *alphabet) findMeaning(spelling string) meaning {
	if a.kind != nil {
		if value, ok := observedNumber(spelling, a.kind); ok {
			return meaning{observation: hmm.Numbers(value)[0], isKnown: true, isValid: a.kind.Accepts(value)}
		}
	}
	folded, m := names.Fold(spelling), meaningAt(a.Find(spelling))
	switch number, isNumber := numeral.Whole(spelling); {
	case folded == a.gap, a.areBases && folded == "n":
		m = meaningOf(hmm.Missing)
	case !isNumber || a.kind != nil:
	case a.codes.overNames || !a.hasNumbers && !m.isKnown:
		isInRange := a.codes.least <= number && number <= a.codes.most
		return meaning{observation: number, isKnown: isInRange, isValid: isInRange, isCode: true}
	case !m.isKnown && (!a.singleLetters || strings.ContainsAny(spelling, ".+")): // else 01 is two symbols
		m = meaningAt(a.Find(strconv.Itoa(number)))
	}
	m.continues = a.beginnings[folded]
	return m
}

// lostValues are what R, pandas and spreadsheets write for a value that is not there.
const lostValues = "na n/a #n/a <na> nan np.nan numpy.nan null none missing"

// mayStartLost marks the bytes that one of those may start with, which spares most cells the folding of their letters.
var mayStartLost = func() (may [256]bool) {
	for first := range may {
		may[first] = !isOrdinary[first] || strings.Contains(" "+lostValues, " "+strings.ToLower(string(rune(first))))
	}
	return may
}()

func (a *alphabet) isLost(cell string) bool {
	return cell == "" || len(cell) <= len("numpy.nan") && mayStartLost[cell[0]] && names.Among(cell, lostValues) && !a.Has(cell)
}

// refusal says why a spelling is no observation.
func (a *alphabet) refusal(spelling string, m meaning) words.Text {
	switch cited := source.Cite(spelling); {
	case spelling == "":
		return words.Say("the cell is empty. Write {1} for a time with no observation", a.gap)
	case m.isCode:
		return words.Say("there is no symbol {1}: they are numbered from {2} to {3}", source.Shorten(spelling), a.codes.least, a.codes.least+len(a.Names)-1)
	case a.isLost(spelling):
		return words.Say("{1} is not an observation. Write {2} for a time with none", cited, a.gap)
	case a.kind != nil && isDigits(strings.NewReplacer(",", "", ".", "", " ", "", "\u00a0", "").Replace(spelling)) && len(spelling) > 4 && !m.isKnown:
		return words.Say("{1} is not a plain number. Leave out what parts the thousands", cited)
	case a.kind == hmm.Poisson:
		return words.Say("{1} is not a count: 0, 1, 2 and so on", cited)
	case a.kind != nil:
		return words.Say("{1} is not a number", cited)
	case len(a.Names) > 4 && !a.singleLetters && !a.isNear(spelling) && !m.isKnown:
		return words.Say("{1} is not a symbol of the model, so no state can show it. Add it to the model, or write {2} to leave that time unobserved. {3}", cited, a.gap, a.Hint(spelling))
	default:
		return words.Say("{1} is not a symbol of the model. {2}", cited, a.Hint(spelling))
	}
}

func (a *alphabet) isNear(word string) bool {
	_, isNear := names.Nearest(word, a.Names)
	return isNear
}

// isAlsoSeveral reports whether each word of a name is a symbol by itself.
func (a *alphabet) isAlsoSeveral(name string) bool {
	for word := range strings.FieldsSeq(name) {
		if m := a.meaning(word); !m.isKnown || m.isCode {
			return false
		}
	}
	return true
}
