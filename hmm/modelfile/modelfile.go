// Package modelfile turns text into models, observations and matrices, and back.
//
// The readers take text as people save, paste and type it. Whatever could be
// read in two ways is refused, with the place and the cause.
package modelfile

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"trellis/hmm"
)

// Document is what a model file holds.
type Document struct {
	Title     string
	Model     *hmm.Model
	Sequences [][]int
	Notes     []string // what the reader skipped or assumed
}

// Decode turns the bytes of a file into text: UTF-8, or UTF-16 with a byte-order mark.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return "", errors.New("this is not text in UTF-8. Save it as plain text or CSV, with the encoding UTF-8")
	}
	return string(text), nil
}

// ReadModel reads a model in any format, which it tells by the content.
// It checks shapes, names and limits, but not the probabilities, so that the
// caller can mend them before calling Validate. The name is for messages.
func ReadModel(name, text string, limits Limits) (Document, error) {
	file := newSource(name, text)
	if strings.TrimSpace(file.text) == "" {
		return Document{}, file.errorf(nowhere, "there is no model: the text is empty")
	}
	read := readKeyed
	if isUMDHMM(file.text) {
		read = readUMDHMM
	}
	document, err := read(file, limits)
	if err != nil {
		return Document{}, err
	}
	document.Notes = file.notes
	return document, nil
}

// IsModel reports whether text is meant as a model rather than as observations.
// A damaged model counts, so that ReadModel gets to say what is wrong with it.
func IsModel(text string) bool {
	file := newSource("", text)
	if isUMDHMM(file.text) {
		return true
	}
	if !strings.ContainsAny(file.text, "=:") {
		return false
	}
	found, err := findParts(file)
	for _, p := range []part{initialPart, transitionPart, emissionPart} {
		if found.has(p) {
			return true
		}
	}
	return err != nil && strings.Contains(file.text, "{")
}

// source is a text being read, with the notes made on it so far.
type source struct {
	name, text string
	notes      []string
}

// nowhere is the offset of a message that is about the whole text.
const nowhere = -1

const maxNotes = 20

func newSource(name, text string) *source {
	text = strings.TrimPrefix(text, "\uFEFF")
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if strings.Contains(text, "```") { // Markdown's fences
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimSpace(line), " ") {
				lines[i] = ""
			}
		}
		text = strings.Join(lines, "\n")
	}
	return &source{name: name, text: text}
}

// errorf returns an error that names the file, and the line that holds the offset.
func (s *source) errorf(offset int, format string, args ...any) error {
	return errors.New(s.place(offset) + fmt.Sprintf(format, args...))
}

func (s *source) notef(offset int, format string, args ...any) {
	switch {
	case len(s.notes) < maxNotes:
		s.notes = append(s.notes, s.place(offset)+fmt.Sprintf(format, args...))
	case len(s.notes) == maxNotes:
		s.notes = append(s.notes, s.place(nowhere)+"further notes are left out")
	}
}

func (s *source) place(offset int) string {
	var parts []string
	if s.name != "" {
		parts = append(parts, s.name)
	}
	if offset != nowhere && strings.Contains(strings.TrimSpace(s.text), "\n") {
		parts = append(parts, fmt.Sprint("line ", s.line(offset)))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ", ") + ": "
}

func (s *source) line(offset int) int {
	return 1 + strings.Count(s.text[:offset], "\n")
}

// lineEnd returns the offset at which the line that holds offset ends.
func (s *source) lineEnd(offset int) int {
	if length := strings.IndexByte(s.text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(s.text)
}
