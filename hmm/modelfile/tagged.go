package modelfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"trellis/hmm/modelfile/code"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// A tagged is an observation with the label of its state, as they are written.
type tagged struct {
	at        int
	word, tag string // the tag is empty if there is none
	isQuoted  bool
	follows   boundary
}

// A boundary is the strongest break between two words.
type boundary uint8

const (
	noBreak boundary = iota
	lineBreak
	blankLine
	sequenceBreak
)

// taggedWords yields the words of "the/DT dog/NN | it/PRP", which stands between two offsets.
// If names may have spaces in them, commas part the words wherever that leaves each one label.
func (r reader) taggedWords(at, end int, mayHaveSpaces bool) iter.Seq[tagged] {
	return func(yield func(tagged) bool) {
		follows, goesOn := noBreak, false
		byCommas := mayHaveSpaces && r.partsByCommas(r.Text[at:end])
		for at, isLineStart := at, true; at < end; {
			c, size := utf8.DecodeRuneInString(r.Text[at:])
			isWord := strings.HasPrefix(r.Text[at+size:end], "/") // as in ,/, and |/SYM
			switch role := usualRole(c); {
			case role == lineEnd && isLineStart:
				follows = max(follows, blankLine)
			case role == lineEnd && !goesOn:
				follows = max(follows, lineBreak)
			case role == blank || role == lineEnd:
			case c == '<' && slices.Contains([]string{"<s>", "</s>"}, strings.ToLower(firstField(r.Text[at:min(at+5, end)]))):
				follows, size = sequenceBreak, strings.IndexByte(r.Text[at:], '>')+1
			case role == bar && !isWord:
				follows = sequenceBreak
			case role == comma && !isWord:
				goesOn = true
			case c == '#' && isLineStart && !strings.Contains(firstField(r.LineAt(at)), "/"):
				size = min(r.LineEnd(at)+1, end) - at
				c = '\n'
			default:
				r.Tick()
				var word tagged
				word, size = cutTagged(r.Text[at:end], byCommas)
				word.at, word.follows, follows, goesOn = at, follows, noBreak, false
				if !yield(word) {
					return
				}
			}
			isLineStart = c == '\n' || isLineStart && usualRole(c) == blank
			at += size
		}
	}
}

// isOrdinary marks the bytes that only ever spell a word, and are most of a text.
var isOrdinary = func() (ordinary [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		ordinary[c] = unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	return ordinary
}()

func firstField(line string) string {
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end]
	}
	return line
}

func endsPiece(c rune) bool { return usualRole(c) == comma || usualRole(c) == bar || c == '\n' }

func isSlash(c rune) bool { return source.Narrow(c) == '/' }

// partsByCommas reports a text with at most one label between any two separators, whose names may then have spaces in them.
func (r reader) partsByCommas(text string) bool {
	slashes := 0
	for at := 0; at < len(text); {
		if isOrdinary[text[at]] {
			at++
			continue
		}
		r.Tick()
		c, size := utf8.DecodeRuneInString(text[at:])
		if strings.HasPrefix(text[at:], `\"`) {
			size = 2
		} else if _, length, isQuoted := cutWholeQuoted(text[at:]); isQuoted {
			size = length
		} else if endsPiece(c) {
			slashes = 0
		} else if isSlash(c) {
			slashes++
		}
		if slashes > 1 || isSlash(c) && slashes == 1 && endsOrStartsPiece(text[:at], text[at+size:]) {
			return false
		}
		at += size
	}
	return true
}

// endsOrStartsPiece reports a separator on either side of a slash, which makes it a word or a tag.
func endsOrStartsPiece(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return endsPiece(last) || endsPiece(next)
}

// cutWholeQuoted reads a name in double quotes, but not the quotation mark of `"/PUNCT`.
func cutWholeQuoted(text string) (name string, length int, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0, false
	}
	name, length, ok = code.CutQuoted(text)
	next, _ := utf8.DecodeRuneInString(text[length:])
	isEnd := length == len(text) || isSlash(next) || usualRole(next) != letter
	isMark := strings.HasPrefix(name, "/") && strings.HasSuffix(name, " ") && strings.Count(name, "/") > 1
	return name, length, ok && isEnd && !isMark && strings.TrimSpace(name) != ""
}

// cutTagged reads the word that a text starts with. Its tag follows the last slash, so that 1/2/CD is a word too.
func cutTagged(text string, byCommas bool) (t tagged, length int) {
	slash, start := -1, 0
	if t.word, length, t.isQuoted = cutWholeQuoted(text); t.isQuoted {
		start = length
	} else {
		_, length = utf8.DecodeRuneInString(text)
	}
	for length < len(text) {
		if isOrdinary[text[length]] {
			length++
			continue
		}
		c, size := utf8.DecodeRuneInString(text[length:])
		if length == slash {
			if tag, quoted, ok := cutWholeQuoted(text[length:]); ok {
				t.tag, length = tag, length+quoted
				break
			}
		}
		isInWord := slash < 0 && !t.isQuoted && !byCommas && isDigitPair(text, length) // as in 1,000/CD
		if c == '\n' || usualRole(c) == blank && !byCommas || endsPiece(c) && length != slash && !isInWord {
			break
		}
		length += size
		if isSlash(c) {
			slash = length
			start = length - size
		}
	}
	switch {
	case slash < 0 || slash == length:
		start = length
	case t.tag == "":
		t.tag = strings.TrimSpace(text[slash:length])
	}
	if !t.isQuoted {
		t.word = strings.TrimSpace(text[:start])
	}
	return t, length
}

func isDigitPair(text string, at int) bool {
	return text[at] == ',' && startsWithDigit(text[at-1:at]) && startsWithDigit(text[at+1:min(at+2, len(text))])
}

// sentences divides words at bars, at blank lines and, if nothing else marks the sentences, at the ends of lines.
func (r reader) sentences(all iter.Seq[tagged]) (sentences [][]tagged, err error) {
	var list []tagged
	var counts [sequenceBreak + 1]int
	for word := range all {
		if len(list) == r.limits.Observations {
			return nil, r.tooMany()
		}
		if len(list) > 0 {
			counts[word.follows]++
		}
		list = append(list, word)
	}
	least := blankLine
	switch isColumn := counts[noBreak] == 0; {
	case counts[sequenceBreak] > 0 && !r.answers.Has(SeparateLines), r.answers.Has(JoinLines), isColumn && counts[lineBreak] == 0:
		least = sequenceBreak
	case isColumn || counts[lineBreak] == 0:
	case r.answers.Has(SeparateLines):
		least = lineBreak
	case counts[blankLine] > 0:
		_, err = r.separates(words.Say("blank lines end sentences here, and so may the other line breaks"))
	default:
		least = lineBreak
		r.Note(source.Nowhere, "took each of the {1} lines as a sequence of its own", counts[lineBreak]+1)
	}
	for i, word := range list {
		if i == 0 || word.follows >= least {
			sentences = append(sentences, list[i:i])
		}
		last := &sentences[len(sentences)-1]
		*last = (*last)[:len(*last)+1]
	}
	return sentences, err
}

func (r *sequenceReader) allTaggedWords() iter.Seq[tagged] {
	return r.taggedWords(0, len(r.Text), r.MostWords > 1 || r.states.MostWords > 1)
}

// isTagged reports whether the text has a run of words that are mostly written as word/TAG.
func (r *sequenceReader) isTagged() bool {
	if !strings.ContainsFunc(r.Text, isSlash) || r.states.Names == nil {
		return false
	}
	lead, fits := 0, false // of tagged words over others
	for word := range r.allTaggedWords() {
		if word.follows != noBreak && lead > 0 && fits {
			return true
		} else if word.follows != noBreak {
			lead, fits = 0, false
		}
		lead--
		if word.tag != "" {
			lead += 2
			fits = fits || r.fitsModel(word)
		}
	}
	return lead > 0 && fits
}

// hasSomeLabel reports whether any word is an observation with its state.
func (r *sequenceReader) hasSomeLabel() bool {
	if !strings.ContainsFunc(r.Text, isSlash) {
		return false
	}
	for word := range r.allTaggedWords() {
		if r.states.Has(word.tag) && r.lookUp(word.word).isValid {
			return true
		}
	}
	return false
}

// isTaggedByUnderscores rewrites a text such as dog_NN, if that makes it a tagged one.
func (r *sequenceReader) isTaggedByUnderscores() bool {
	text, first := r.Text, firstField(strings.TrimSpace(r.Text))
	if !strings.Contains(first, "_") || r.isSymbolic(strings.TrimRight(first, ",;")) {
		return false
	}
	r.Text = withSlashes(text)
	if r.isTagged() {
		return true
	}
	r.Text = text
	return false
}

// fitsModel tells an observation with its label from a date, a fraction or a symbol with a slash in it.
func (r *sequenceReader) fitsModel(t tagged) bool {
	whole := t.word + "/" + t.tag
	if !t.isQuoted && (r.Has(whole) && !r.lookUp(t.word).isValid || r.singleLetters && r.Has("/") || r.isLost(whole) && !r.states.Has(t.tag)) {
		return false
	}
	isObservation, isState := r.lookUp(t.word).isValid, r.stateOf(t.tag) != names.Unknown
	return isObservation && isState || isObservation && r.Has(t.word) && !numeral.Is(t.word) || r.states.Has(t.tag) && !numeral.Is(t.tag)
}

// stateOf also takes a state's initial, as in 6/L.
func (r *sequenceReader) stateOf(tag string) int {
	if utf8.RuneCountInString(tag) == 1 && !hasDigit(tag) {
		return r.states.Label(tag)
	}
	return r.states.Find(tag)
}

// readTagged adds labelled sentences.
func (r *sequenceReader) readTagged(all iter.Seq[tagged]) error {
	sentences, err := r.sentences(all)
	for i := 0; i < len(sentences) && err == nil; i++ {
		r.endSequence()
		for _, word := range sentences[i] {
			if err := r.addTagged(word); err != nil {
				return err
			}
		}
	}
	return err
}

func (r *sequenceReader) addTagged(t tagged) error {
	state := r.stateOf(t.tag)
	if number, isCode := numeral.Whole(t.tag); isCode && r.inBlock && 0 < number && number <= len(r.states.Names) {
		state = number - 1
	}
	switch {
	case t.tag == "":
		return r.addWord(t.at, t.word, r.lookUp(t.word))
	case state < 0:
		return r.refuse(t.at, words.Say("the label {1} is not a state of the model. {2}", source.Cite(t.tag), r.states.Hint(t.tag)))
	}
	err := r.add(t.at, t.word, r.lookUp(t.word))
	if err == nil {
		r.label(state)
	}
	return err
}

// withSlashes turns Stanford's dog_NN into dog/NN, if every word is written so.
func withSlashes(text string) string {
	changed, end := []byte(text), 0
	for field := range strings.FieldsSeq(text) {
		end += strings.Index(text[end:], field) + len(field)
		joint := strings.LastIndexByte(field, '_')
		if field != "|" && (joint < 1 || strings.ContainsAny(field[joint:], "/,;") && field[joint:] != "_," && field[joint:] != "_;") {
			return text
		} else if joint > 0 {
			changed[end-len(field)+joint] = '/'
		}
	}
	return string(changed)
}
