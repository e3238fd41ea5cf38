package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is a run of styled words. It is never markup, so a name in it stays a name.
type Text []Span

// A Span is a piece of Text in one style.
type Span struct {
	Words string
	Style Style
}

// A Style is a set of ways to set words apart.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Subscript
	Superscript
)

// Plain returns words with no style.
func Plain(words string) Text { return Text{{Words: words}} }

func (t Text) add(words string, style Style) Text {
	if last := len(t) - 1; last >= 0 && t[last].Style == style {
		t[last].Words += words
		return t
	}
	return append(t, Span{words, style})
}

func (t Text) join(more Text, style Style) Text {
	for _, span := range more {
		t = t.add(span.Words, span.Style|style)
	}
	return t
}

// Styled returns the text with one more style on all of it.
func (t Text) Styled(style Style) Text { return Text(nil).join(t, style) }

// Then returns t followed by another sentence.
func (t Text) Then(next Text) Text {
	if len(t) == 0 || len(next) == 0 {
		return slices.Concat(t, next)
	}
	return Say("{1} {2}", t, next)
}

// List joins some names with the language's commas.
func List(names ...string) string { return strings.Join(names, Say(", ").String()) }

// Sentence turns an error, which is a clause, into a sentence.
func Sentence(clause string) string {
	if first, size := utf8.DecodeRuneInString(clause); first < unicode.MaxASCII {
		clause = string(unicode.ToUpper(first)) + clause[size:]
	}
	if last, _ := utf8.DecodeLastRuneInString(clause); strings.ContainsRune(".?。？", last) {
		return clause
	}
	return Say("{1}.", clause).String()
}

// String returns the words alone, for a terminal or a screen reader.
func (t Text) String() string {
	if len(t) == 1 && t[0].Style&(Subscript|Superscript) == 0 {
		return t[0].Words
	}
	var b strings.Builder
	for _, span := range t {
		switch {
		case span.Style&Subscript != 0:
			b.WriteString(script(span.Words, subscripts, "_"))
		case span.Style&Superscript != 0:
			b.WriteString(script(span.Words, superscripts, "^"))
		default:
			b.WriteString(span.Words)
		}
	}
	return b.String()
}

var (
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉")
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
)

// script writes digits in their small forms, and anything else after a sign, as in "α_t".
func script(words string, digits []rune, sign string) string {
	if strings.Trim(words, "0123456789,") != "" {
		return sign + words
	}
	return strings.Map(func(r rune) rune {
		if r == ',' {
			return -1
		}
		return digits[r-'0']
	}, words)
}
