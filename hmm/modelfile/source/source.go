// Package source holds a text while it is read, and words the errors, notes and questions about it.
package source

import (
	"strconv"
	"strings"
	"unicode"

	"trellis/internal/pause"
	"trellis/internal/words"
)

// A File is a text being read, with the notes made on it so far.
type File struct {
	Name, Text string
	Notes      []string

	ticks int
}

// Nowhere is the offset of a message that is about the whole text.
const Nowhere = -1

const mostNotes = 20

// New returns a text with plain line ends, and without Markdown's fences. The name is for messages.
func New(name, text string) *File {
	text = strings.TrimPrefix(text, "\uFEFF")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if strings.Contains(text, "```") {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimSpace(line), " ") {
				lines[i] = ""
			}
		}
		text = strings.Join(lines, "\n")
	}
	return &File{Name: name, Text: text}
}

// Long is the length from which a text takes a while to read.
const Long = 20_000

// Tick is for the loops of readers, which call it for each token, word or line.
func (f *File) Tick() {
	if f.ticks++; f.ticks%512 == 0 && len(f.Text) >= Long {
		pause.Hook()
	}
}

// Error returns an error that names the file, and the line that holds an offset.
func (f *File) Error(at int, phrase words.Phrase, arguments ...any) error {
	return f.Locate(at, words.Error(phrase, arguments...))
}

// Locate puts the file's name and a line before an error, if there is one.
func (f *File) Locate(at int, err error) error {
	hasLine := at != Nowhere && strings.Contains(strings.TrimSpace(f.Text), "\n")
	switch {
	case err == nil:
		return nil
	case f.Name != "" && hasLine:
		return words.Error("{1}, line {2}: {3}", f.Name, f.Line(at), err)
	case hasLine:
		return words.Error("line {1}: {2}", f.Line(at), err)
	case f.Name != "":
		return words.Error("{1}: {2}", f.Name, err)
	}
	return err
}

// Note records something that was skipped or assumed.
func (f *File) Note(at int, phrase words.Phrase, arguments ...any) {
	switch {
	case len(f.Notes) < mostNotes:
		f.Notes = append(f.Notes, f.Error(at, phrase, arguments...).Error())
	case len(f.Notes) == mostNotes:
		f.Notes = append(f.Notes, f.Error(Nowhere, "further notes are left out").Error())
	}
}

// SkipTitle notes that the line at an offset is left out.
func (f *File) SkipTitle(at int) {
	f.Note(at, "skipped the title {1}", Cite(strings.TrimFunc(f.LineAt(at), IsPadding)))
}

// Line returns the number of the line that holds an offset.
func (f *File) Line(at int) string { return strconv.Itoa(1 + strings.Count(f.Text[:at], "\n")) }

// LineAt returns the text from an offset to the end of its line.
func (f *File) LineAt(at int) string {
	f.Tick()
	line, _, _ := strings.Cut(f.Text[at:], "\n")
	return line
}

// LineEnd returns the offset at which the line that holds an offset ends.
func (f *File) LineEnd(at int) int { return at + len(f.LineAt(at)) }

// Narrow turns the full-width forms of East Asian keyboards into ASCII.
func Narrow(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '【':
		return '['
	case r == '】':
		return ']'
	}
	return r
}

// IsPadding reports what may stand around a value in a file that a spreadsheet has saved.
func IsPadding(r rune) bool {
	r = Narrow(r)
	return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"'
}

// Cite quotes a piece of the input for a message.
func Cite(text string) string { return strconv.Quote(Shorten(text)) }

// CitedLength is the most characters that a message quotes.
const CitedLength = 40

// Shorten cuts a text off at CitedLength.
func Shorten(text string) string {
	count := 0
	for offset := range text {
		count++
		if count > CitedLength {
			return text[:offset] + "…"
		}
	}
	return text
}
