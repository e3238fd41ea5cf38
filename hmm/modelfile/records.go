package modelfile

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// readFile tells the form of a text of observations, and reads it.
func (r *sequenceReader) readFile() error {
	read := r.readPlain
	if first := r.nextLine(0, r.isBlockStart); first < len(r.text) {
		read = r.readBlocks
	}
	if err := read(); err != nil {
		return err
	}
	if r.depth > 0 {
		return r.errorf(nowhere, "a bracket is never closed, so the observations may be cut short")
	}
	if r.endSequence(); r.deepest > 1 {
		r.joinColumn()
	}
	return nil
}

// nextLine returns the offset of the first line from at on that matches, or the end of the text.
func (s *source) nextLine(at int, matches func(line string) bool) int {
	for line := range strings.Lines(s.text[at:]) {
		if matches(line) {
			break
		}
		at += len(line)
	}
	return at
}

// isBlockStart reports a UMDHMM T= line or a FASTA header.
func (r *sequenceReader) isBlockStart(line string) bool {
	switch content := strings.TrimLeftFunc(line, isPadding); {
	case strings.HasPrefix(line, "T= "):
		return true
	case strings.HasPrefix(content, ">"):
		return r.letters['>'].symbol == unknown && !r.startsWithSymbol(line)
	case content == "" || content[0] != 'T' && content[0] != 't' && content[0] < utf8.RuneSelf:
		return false
	}
	key, _, _ := heading(line)
	return key == "t" && !r.startsWithSymbol(line)
}

// startsWithSymbol keeps a symbol such as ">5" or "t=1" from being taken for a heading or a label.
func (r *sequenceReader) startsWithSymbol(line string) bool {
	if name, _, ok := cutQuoted(line[:min(len(line), r.longestQuoted)]); ok && r.find(name) != unknown {
		return true
	}
	line = strings.TrimLeftFunc(line, isPadding)
	if end := strings.IndexFunc(line, isPadding); end >= 0 {
		line = line[:end]
	}
	m := r.meaning(line)
	return m.symbol != unknown && !m.isPosition && len(line) > 1 || m.continues
}

// readBlocks reads a sequence after each T= line or FASTA header.
func (r *sequenceReader) readBlocks() error {
	at := r.nextLine(0, r.isBlockStart)
	if err := r.skipPreamble(at); err != nil {
		return err
	}
	for at < len(r.text) {
		start := r.lineEnd(at)
		next := r.nextLine(start, r.isBlockStart)
		_, rest, isUMDHMM := heading(r.text[at:start])
		promised := 0
		if r.inBlock != isUMDHMM {
			clear(r.recent[:])
		}
		if r.inBlock = isUMDHMM; isUMDHMM {
			start = r.pass(blank, start-len(rest), next)
			end := r.pass(letter, start, next)
			if promised, _ = readWhole(strings.Trim(r.text[start:end], `"`)); promised < 1 {
				return r.errorf(at, "T= must be followed by the number of observations")
			}
			if err := r.checkLimit(at, promised, r.limit, "observations"); err != nil {
				return err
			}
			start = end
		}
		if err := r.readSpan(start, next); err != nil {
			return err
		}
		if got := len(r.observed) - r.start; isUMDHMM && got != promised {
			return r.errorf(at, "T= promises %s, but the sequence has %s", counted(promised, "observation"), grouped(got))
		} else if got == 0 {
			return r.errorf(at, "this FASTA record has no observations")
		}
		r.endSequence()
		at = next
	}
	return nil
}

// skipPreamble passes the titles and the R= line before the first block.
func (r *sequenceReader) skipPreamble(end int) error {
	for at := r.nextContent(0); at < end; at = r.nextContent(r.lineEnd(at)) {
		line := r.text[at:r.lineEnd(at)]
		key, rest, isHeading := heading(line)
		if promised, ok := readWhole(strings.TrimFunc(rest, isPadding)); ok && key == "r" {
			if blocks := r.countBlocks(); blocks != promised {
				return r.errorf(at, "R= promises %s, but the file has %s", counted(promised, "sequence"), grouped(blocks))
			}
			continue
		}
		if words := strings.FieldsFunc(line, isPadding); !isHeading && !slices.ContainsFunc(words, func(word string) bool { return !r.isSymbolic(word) }) {
			return r.errorf(at, "these observations stand before the first heading")
		}
		r.skipTitle(at)
	}
	return nil
}

func (r *sequenceReader) countBlocks() (count int) {
	for line := range strings.Lines(r.text) {
		if r.isBlockStart(line) {
			count++
		}
	}
	return count
}

// nextContent returns the offset of the next line that is neither empty nor a comment.
func (r *sequenceReader) nextContent(at int) int {
	return r.nextLine(at, func(line string) bool {
		first := strings.IndexFunc(line, func(c rune) bool { role := r.findRole(c); return role != blank && role != comma })
		return first >= 0 && (!isComment(line[first:]) || r.letters['#'].symbol != unknown || r.startsWithSymbol(line))
	})
}

// isComment tells a comment from a spreadsheet's #N/A or #DIV/0!, which stands for a lost observation.
func isComment(text string) bool {
	errors := []string{"#N/A", "#DIV/0", "#VALUE", "#REF", "#NAME", "#NUM", "#NULL"}
	return text[0] == '#' && !slices.ContainsFunc(errors, func(code string) bool { return strings.HasPrefix(text, code) })
}

func (r *sequenceReader) skipTitle(at int) {
	r.notef(at, "skipped the title %s", cite(strings.TrimFunc(r.text[at:r.lineEnd(at)], isPadding)))
}
