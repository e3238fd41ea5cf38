package modelfile

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

func (r *sequenceReader) findRole(c rune) role {
	usual := usualRole(c)
	if r.unquoted && c != '\n' && (strings.ContainsRune(r.marks, c) || usual == comma && strings.Contains(r.marks, " ")) {
		return letter
	}
	return usual
}

// roleAt returns the role and the size of the character at an offset.
func (r *sequenceReader) roleAt(at int) (role, int) {
	if c := r.text[at]; c < utf8.RuneSelf {
		return r.roles[c], 1
	}
	c, size := utf8.DecodeRuneInString(r.text[at:])
	return r.findRole(c), size
}

// pass returns where the run of characters with the given role ends.
func (r *sequenceReader) pass(run role, at, end int) int {
	for at < end {
		if c := r.text[at]; c < utf8.RuneSelf && r.roles[c] == run {
			at++
		} else if role, size := r.roleAt(at); role == run {
			at += size
		} else {
			break
		}
	}
	return at
}

// readSpan reads the observations between two offsets.
func (r *sequenceReader) readSpan(at, end int) (err error) {
	for at < end && err == nil {
		switch role, size := r.roleAt(at); role {
		case letter:
			at, err = r.readWords(at, end)
		case opening, closing:
			at, err = r.readBracket(role, at, at+size)
		case bar:
			r.endSequence()
			at += size
		case comma:
			if r.isEmptyCell(at, end) {
				return r.refuse(at, "is missing between two separators")
			}
			at += size
		case blank:
			at += size
		}
	}
	return err
}

// isEmptyCell reports a doubled separator with an observation on either side.
func (r *sequenceReader) isEmptyCell(at, end int) bool {
	if at == 0 || at+1 == end || r.text[at+1] != r.text[at] || r.roles[r.text[at-1]] != letter || len(r.observed) == r.start {
		return false
	}
	next := r.pass(comma, at, end)
	return next < end && r.roles[r.text[next]] == letter && r.text[next] != '#'
}

// readWords is the fast path: it adds words that were read before, and the separators
// after them, without looking anything up. It ends by reading one new word.
func (r *sequenceReader) readWords(at, end int) (int, error) {
	const longest = 32
	text, mayAdd := r.text[:end], r.depth > 0 || r.deepest == 0
	for {
		stop, hash := at, uint(0)
		for ; stop < min(len(text), at+longest) && r.roles[text[stop]] == letter; stop++ {
			hash = hash*31 + uint(text[stop])
		}
		word, slot, count := text[at:stop], &r.recent[hash%uint(len(r.recent))], len(r.observed)
		if slot.word != word || count == cap(r.observed) || !mayAdd {
			next, err := r.readName(at, end)
			if next == stop && len(word) < longest && len(r.observed) == count+1 && !r.lookUp(word).continues {
				slot.word, slot.symbol = word, r.observed[count]
			}
			return next, err
		}
		r.observed = append(r.observed, slot.symbol)
		if at = stop; at+1 < len(text) && r.roles[text[at]] == comma && text[at+1] != text[at] {
			at++
		}
		for at < len(text) && r.roles[text[at]] == blank {
			at++
		}
		if at == len(text) || r.roles[text[at]] != letter || text[at] >= utf8.RuneSelf {
			return at, nil
		}
	}
}

// readBracket lets brackets stand around whole sequences, and nowhere else.
func (r *sequenceReader) readBracket(bracket role, at, next int) (int, error) {
	if index := "[" + strconv.Itoa(len(r.observed)+1) + "] "; r.depth == 0 && strings.HasPrefix(r.text[at:], index) {
		return at + len(index), nil // as R prints a vector
	}
	if bracket == opening && len(r.observed) > r.start || bracket == closing && r.depth == 0 {
		return 0, r.errorf(at, "there is a stray %s after observation %s", r.text[at:next], grouped(len(r.observed)-r.start))
	}
	if bracket == closing {
		r.depth--
		r.endSequence()
	} else {
		r.depth++
		r.deepest = max(r.deepest, r.depth)
	}
	return next, nil
}

// readName reads the longest name at an offset, and returns where it ends.
func (r *sequenceReader) readName(at, end int) (int, error) {
	if c := r.text[at]; c == '"' || c == '\'' || c >= utf8.RuneSelf {
		if stop, err := r.readQuoted(at, end); stop > at || err != nil {
			return stop, err
		}
	}
	stop := r.pass(letter, at, end)
	m := r.lookUp(r.text[at:stop])
	if m.symbol < 0 && isComment(r.text[at:stop]) && r.letters['#'].symbol < 0 {
		return r.lineEnd(at), nil
	}
	for longer, next := m, stop; longer.continues; {
		word := r.pass(blank, next, end)
		if next = r.pass(letter, word, end); next == word {
			break
		}
		name := r.text[at:next]
		if longer = r.meaning(name); longer.symbol == unknown {
			continue
		}
		if r.isAlsoSeveral(name) && (!r.hasCommas || strings.Contains(name, "\n")) {
			return 0, r.errorf(at, "%s could be one symbol or several. Put commas between the observations", cite(name))
		}
		m, stop = longer, next
	}
	if m.symbol < 0 {
		if length, symbol := r.punctuatedName(at, end); length > 0 {
			return at + length, r.add(at, "", meaning{symbol: symbol})
		}
	}
	return stop, r.addWord(at, r.text[at:stop], m)
}

// readQuoted reads a name in quotes, or a whole list that a spreadsheet has put in quotes.
// It stays at its offset if there is neither, since a name may start with an apostrophe.
func (r *sequenceReader) readQuoted(at, end int) (int, error) {
	near := min(end, at+r.longestQuoted)
	name, length, ok := cutQuoted(r.text[at:near])
	if ok && r.lookUp(name).symbol != unknown {
		return at + length, r.add(at, name, r.lookUp(name))
	}
	mark, size := utf8.DecodeRuneInString(r.text[at:])
	if closingQuote(mark) == 0 || r.find(string(mark)) != unknown || r.lookUp(r.text[at:r.pass(letter, at, near)]).symbol != unknown {
		return at, nil
	}
	if _, length, ok = cutQuoted(r.text[at:end]); !ok {
		return at, nil
	}
	return at + length, r.readSpan(at+size, at+length-size)
}

// punctuatedName finds a name with separators in it, such as "rain (light)".
func (r *sequenceReader) punctuatedName(at, end int) (length, symbol int) {
	const longest = 60
	if r.singleLetters {
		return 0, unknown
	}
	for stop := min(end, at+longest); stop > at; stop-- {
		if symbol, ok := r.exact[r.text[at:stop]]; ok && r.pass(letter, stop, min(stop+utf8.UTFMax, end)) == stop {
			return stop - at, symbol
		}
	}
	return 0, unknown
}

func (r *sequenceReader) lookUp(word string) meaning {
	if r.inBlock && r.hasNumbers {
		if len(word) == 1 && isDigit(word[0]) {
			return meaning{symbol: r.atPosition(int(word[0] - '0')), isPosition: true}
		}
		if number, ok := readWhole(word); ok {
			return meaning{symbol: r.atPosition(number), isPosition: true}
		}
	}
	if len(word) == 1 && word[0] < utf8.RuneSelf {
		return r.letters[word[0]]
	}
	if r.singleLetters && len(word) > 32 {
		return meaning{symbol: unknown}
	}
	return r.meaning(word)
}

// addWord adds a symbol, or several that are run together.
func (r *sequenceReader) addWord(at int, word string, m meaning) error {
	if m.symbol >= 0 || m.isPosition || !r.singleLetters {
		return r.add(at, word, m)
	}
	for word != "" {
		_, size := utf8.DecodeRuneInString(word)
		m := r.lookUp(word[:size])
		if m.isPosition {
			m = meaning{symbol: unknown}
		}
		if err := r.add(at, word[:size], m); err != nil {
			return err
		}
		word = word[size:]
	}
	return nil
}
