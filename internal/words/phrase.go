// Package words holds text that people read: whole phrases with gaps, which a
// catalogue can replace by their translations, and the styled text they become.
package words

import (
	"fmt"
	"strconv"
	"strings"
)

// A Phrase is a whole sentence or label in English, and its key in a catalogue. It may hold
//
//	**bold**, *italic*, _[subscript] and ^[superscript]
//	{1} to {9}, for its arguments
//	{1|row|rows}, for the word that suits a count
//	{α} and its like, for a letter, if the last argument is Letters
type Phrase string

// Letters gives the markup for each letter that a notation may write in its own way.
type Letters map[string]string

// Say translates a phrase and fills its gaps. An argument is a Text, a Phrase, a
// count or anything printable. Printed arguments are not searched for markup.
func Say(phrase Phrase, arguments ...any) Text { return Markup(Translate(phrase), arguments...) }

// String returns the translated words of a phrase that has no gaps.
func (p Phrase) String() string { return Say(p).String() }

// Markup is Say for text that belongs to no language, such as a formula.
func Markup(markup string, arguments ...any) Text {
	var text Text
	var style Style
	var letters Letters
	if last := len(arguments) - 1; last >= 0 {
		letters, _ = arguments[last].(Letters)
	}
	for rest := markup; rest != ""; {
		width := 1
		switch {
		case strings.HasPrefix(rest, "**"):
			style, width = style^Bold, 2
		case rest[0] == '*':
			style ^= Italic
		case strings.HasPrefix(rest, "_["):
			style, width = style|Subscript, 2
		case strings.HasPrefix(rest, "^["):
			style, width = style|Superscript, 2
		case rest[0] == ']' && style&(Subscript|Superscript) != 0:
			style &^= Subscript | Superscript
		case isGap(rest, len(arguments)):
			width = strings.IndexByte(rest, '}') + 1
			text = text.join(fill(rest[2:width-1], arguments[rest[1]-'1']), style)
		case rest[0] == '{' && letters[gapName(rest)] != "":
			width = len(gapName(rest)) + 2
			text = text.join(Markup(letters[gapName(rest)]), style)
		default:
			for width < len(rest) && !startsMarkup[rest[width]] {
				width++
			}
			text = text.add(rest[:width], style)
		}
		rest = rest[width:]
	}
	return text
}

var startsMarkup = [256]bool{'*': true, '_': true, '^': true, ']': true, '{': true}

func gapName(rest string) string {
	name, _, _ := strings.Cut(rest[1:], "}")
	return name
}

func isGap(rest string, arguments int) bool {
	return len(rest) >= 3 && rest[0] == '{' && rest[1] >= '1' && int(rest[1]-'1') < arguments && strings.Contains(rest, "}")
}

// fill returns an argument or, given forms such as "|row|rows", the one that suits it.
func fill(forms string, argument any) Text {
	if one, many, ok := strings.Cut(forms[min(1, len(forms)):], "|"); ok {
		if argument == 1 {
			return Plain(one)
		}
		return Plain(many)
	}
	switch argument := argument.(type) {
	case Text:
		return argument
	case Phrase:
		return Say(argument)
	case string:
		return Plain(argument)
	case int:
		return Plain(Count(argument))
	}
	return Plain(fmt.Sprint(argument))
}

// Count prints a count with commas: 100,000.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Error returns an error whose message is a phrase. It wraps any argument that is an error.
func Error(phrase Phrase, arguments ...any) error { return &phraseError{phrase, arguments} }

type phraseError struct {
	phrase    Phrase
	arguments []any
}

func (e *phraseError) Error() string { return Say(e.phrase, e.arguments...).String() }

func (e *phraseError) Unwrap() (causes []error) {
	for _, argument := range e.arguments {
		if cause, ok := argument.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}
