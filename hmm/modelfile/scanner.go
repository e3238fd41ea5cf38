package modelfile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"trellis/hmm"
	"trellis/hmm/modelfile/code"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/source"
)

// A scanner goes quickly through a text of symbols, and hands them to its collector.
type scanner struct {
	collector
	roles   [256]role // by byte; those beyond ASCII count as letters
	letters [utf8.RuneSelf]meaning
	recent  [256]struct {
		word        string
		observation int
		form        form
	}
	unquoted  bool // the marks that are symbols stand for themselves
	hasCommas bool // which tell "very hot" from "very, hot"

	inBlock bool // after T= or a FASTA header

	breaks lineBreaks
}

func (s *scanner) prepareScanner() {
	s.hasCommas = s.MostWords > 1 && strings.ContainsAny(s.Text, ",;")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(s.Text, "[( \n"))
	s.unquoted = s.marks != "" && code.ClosingQuote(first) == 0
	clear(s.meanings)
	for c := range rune(utf8.RuneSelf) {
		s.roles[c], s.letters[c] = s.findRole(c), s.meaning(string(c))
	}
}

func (s *scanner) findRole(c rune) role {
	usual := usualRole(c)
	if s.unquoted && c != '\n' && (strings.ContainsRune(s.marks, c) || usual == comma && strings.Contains(s.marks, " ")) {
		return letter
	}
	return usual
}

// roleAt returns the role and the size of the character at an offset.
func (s *scanner) roleAt(at int) (role, int) {
	if c := s.Text[at]; c < utf8.RuneSelf {
		return s.roles[c], 1
	}
	c, size := utf8.DecodeRuneInString(s.Text[at:])
	return s.findRole(c), size
}

// pass returns where the run of characters with the given role ends.
func (s *scanner) pass(run role, at, end int) int {
	for at < end {
		if c := s.Text[at]; c < utf8.RuneSelf && s.roles[c] == run {
			at++
		} else if role, size := s.roleAt(at); role == run {
			at += size
		} else {
			break
		}
	}
	return at
}

// passSpace returns where the white space ends, on whichever line.
func (s *scanner) passSpace(at, end int) int {
	for at = s.pass(blank, at, end); at < end && s.Text[at] == '\n'; {
		at = s.pass(blank, at+1, end)
	}
	return at
}

// readSpan reads the observations between two offsets.
func (s *scanner) readSpan(at, end int) (err error) {
	for at < end && err == nil {
		switch role, size := s.roleAt(at); role {
		case letter:
			at, err = s.readWords(at, end)
		case opening, closing:
			at, err = s.readBracket(role, at, at+size)
		case lineEnd:
			s.endLine(at)
			at += size
		case bar:
			s.endSequence()
			s.breaks.areSettled = true
			at += size
		case comma:
			if s.isEmptyCell(at, end) {
				return s.refuse(at, s.refusal("", meaning{}))
			}
			at += size
		case blank:
			at += size
		}
	}
	return err
}

// isEmptyCell reports a doubled separator with an observation on either side.
func (s *scanner) isEmptyCell(at, end int) bool {
	if at == 0 || at+1 == end || s.Text[at+1] != s.Text[at] || s.roles[s.Text[at-1]] != letter || s.length() == 0 {
		return false
	}
	next := s.pass(comma, at, end)
	return next < end && s.roles[s.Text[next]] == letter && s.Text[next] != '#'
}

// readWords is the fast path: it adds words that were read before, and the separators
// after them, without looking anything up. It ends by reading one new word.
func (s *scanner) readWords(at, end int) (int, error) {
	const longest = 32
	text, mayAdd := s.Text[:end], s.depth > 0 || s.deepest == 0
	for {
		s.Tick()
		stop, hash := at, uint(0)
		for ; stop < min(len(text), at+longest) && s.roles[text[stop]] == letter; stop++ {
			hash = hash*31 + uint(text[stop])
		}
		word, slot, count := text[at:stop], &s.recent[hash%uint(len(s.recent))], len(s.observed)
		if slot.word != word || slot.form != s.form || count == cap(s.observed) || !mayAdd {
			next, err := s.readName(at, end)
			if next == stop && len(word) < longest && len(s.observed) == count+1 && s.observed[count] != hmm.Missing && !s.lookUp(word).continues {
				slot.word, slot.observation, slot.form = word, s.observed[count], s.form
			}
			return next, err
		}
		s.observed = append(s.observed, slot.observation)
		if at = stop; at+1 < len(text) && s.roles[text[at]] == comma && text[at+1] != text[at] {
			at++
		}
		for at < len(text) && s.roles[text[at]] == blank {
			at++
		}
		if at == len(text) || s.roles[text[at]] != letter || text[at] >= utf8.RuneSelf {
			return at, nil
		}
	}
}

// readBracket lets brackets stand around whole sequences, and nowhere else.
func (s *scanner) readBracket(bracket role, at, next int) (int, error) {
	if index := "[" + strconv.Itoa(len(s.observed)+1) + "] "; s.depth == 0 && strings.HasPrefix(s.Text[at:], index) {
		s.breaks = lineBreaks{areSettled: true} // as R prints a vector
		return at + len(index), nil
	}
	if bracket == opening && s.length() > 0 || bracket == closing && s.depth == 0 {
		return 0, s.Error(at, "there is a stray {1} after observation {2}", s.Text[at:next], s.length())
	}
	if bracket == closing {
		s.depth--
		s.endSequence()
	} else {
		s.depth++
		s.deepest = max(s.deepest, s.depth)
	}
	return next, nil
}

// readName reads the longest name at an offset, and returns where it ends.
func (s *scanner) readName(at, end int) (int, error) {
	if c := s.Text[at]; c == '"' || c == '\'' || c >= utf8.RuneSelf {
		if stop, err := s.readQuoted(at, end); stop > at || err != nil {
			return stop, err
		}
	}
	stop := s.pass(letter, at, end)
	m := s.lookUp(s.Text[at:stop])
	if !m.isValid && isComment(s.Text[at:stop]) && !s.letters['#'].isValid {
		return s.LineEnd(at), nil
	}
	for longer, next := m, stop; longer.continues; {
		word := s.passSpace(next, end)
		if next = s.pass(letter, word, end); next == word {
			break
		}
		name := s.Text[at:next]
		if longer = s.meaning(name); !longer.isKnown {
			continue
		}
		if s.isAlsoSeveral(name) && (!s.hasCommas || strings.Contains(name, "\n")) {
			return 0, s.Error(at, "{1} could be one symbol or several. Put commas between the observations", source.Cite(name))
		}
		m, stop = longer, next
	}
	if !m.isValid {
		if length, symbol := s.punctuatedName(at, end); length > 0 {
			return at + length, s.add(at, "", meaningOf(symbol))
		}
	}
	return stop, s.addWord(at, s.Text[at:stop], m)
}

// readQuoted reads a name in quotes, or a whole list that a spreadsheet has put in quotes.
// It stays at its offset if there is neither, since a name may start with an apostrophe.
func (s *scanner) readQuoted(at, end int) (int, error) {
	near := min(end, at+s.longestQuoted)
	name, length, ok := code.CutQuoted(s.Text[at:near])
	if ok && s.lookUp(name).isKnown {
		return at + length, s.add(at, name, s.lookUp(name))
	}
	if at > 0 && strings.HasPrefix(s.Text[at-1:end], "\n\"\"\n") && s.nextContent(at+2) < end { // as pandas writes a column's gap
		return at, s.refuse(at, s.refusal("", meaning{}))
	}
	mark, size := utf8.DecodeRuneInString(s.Text[at:])
	if code.ClosingQuote(mark) == 0 || s.Find(string(mark)) != names.Unknown || s.lookUp(s.Text[at:s.pass(letter, at, near)]).isKnown {
		return at, nil
	}
	if _, length, ok = code.CutQuoted(s.Text[at:end]); !ok {
		return at, nil
	}
	if s.depth > 0 && s.length() > 0 {
		s.breaks.hasStrings = true
		if s.breaks.separate {
			s.endSequence()
		}
	}
	return at + length, s.readSpan(at+size, at+length-size)
}

// punctuatedName finds a name with separators in it, such as "rain (light)".
func (s *scanner) punctuatedName(at, end int) (length, symbol int) {
	const longest = 60
	if s.singleLetters || s.kind != nil {
		return 0, names.Unknown
	}
	for stop := min(end, at+longest); stop > at; stop-- {
		if symbol := s.Find(s.Text[at:stop]); symbol >= 0 && s.Names[symbol] == s.Text[at:stop] && s.pass(letter, stop, min(stop+utf8.UTFMax, end)) == stop {
			return stop - at, symbol
		}
	}
	return 0, names.Unknown
}

func (s *scanner) lookUp(word string) meaning {
	if len(word) == 1 && word[0] < utf8.RuneSelf {
		return s.letters[word[0]]
	}
	if s.singleLetters && len(word) > 32 {
		return meaning{}
	}
	return s.meaning(word)
}

// addWord adds a symbol, or several that are run together.
func (s *scanner) addWord(at int, word string, m meaning) error {
	if m.isValid || !s.singleLetters || m.isCode && (s.inBlock || !s.hasNumbers) {
		return s.add(at, word, m)
	}
	for word != "" {
		_, size := utf8.DecodeRuneInString(word)
		m := s.lookUp(word[:size])
		if m.isCode && !s.hasNumbers {
			m = meaning{}
		}
		if err := s.add(at, word[:size], m); err != nil {
			return err
		}
		word = word[size:]
	}
	return nil
}

// endLine takes in the line that ends at an offset.
func (s *scanner) endLine(at int) {
	b, count := &s.breaks, len(s.observed)-s.breaks.before
	if count == 0 || s.deepest > 0 || s.inBlock {
		return
	}
	b.lines, b.before = b.lines+1, len(s.observed)
	b.hasLongLine, b.unmarked = b.hasLongLine || count > 1, b.unmarked || b.isOpen
	line := strings.TrimRight(s.Text[:at], " \t")
	last, size := utf8.DecodeLastRuneInString(line)
	b.isOpen = source.Narrow(last) != ',' && last != '、' || strings.HasSuffix(line[:len(line)-size], ",")
	if b.separate {
		s.endSequence()
	}
}

// nextContent returns the offset of the next line that is neither empty nor a comment.
func (s *scanner) nextContent(at int) int {
	if rest := s.Text[at:]; len(rest) > 1 && rest[0] == '\n' && rest[1] < utf8.RuneSelf && rest[1] != '#' && s.roles[rest[1]] == letter {
		return at + 1 // the usual case, which a long table meets several times for each row
	}
	return s.nextLine(at, func(line string) bool {
		first := strings.IndexFunc(line, func(c rune) bool { role := s.findRole(c); return role != blank && role != comma && role != lineEnd })
		return first >= 0 && (!isComment(line[first:]) || s.Has("#") || s.startsWithSymbol(line))
	})
}

// readCell reads a cell that holds several observations.
func (s *scanner) readCell(cell string) error {
	file := s.File
	defer func() { s.File, s.depth, s.deepest = file, 0, 0 }()
	s.File = &source.File{Text: cell}
	return s.readSpan(0, len(cell))
}
