// Package code reads the literals of JSON, Python, R, MATLAB and Julia. It runs
// nothing: a value is wholly understood, or it carries the reason why not.
package code

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"trellis/hmm/modelfile/source"
)

type tokenKind uint8

const (
	sign   tokenKind = iota
	name             // with its dots, as in model.transmat_
	number           // with its percent sign
	quoted           // the text is what stands between the quotes
	group            // the text is the opening bracket
)

// A gap is the set of separators that stand before a token.
type gap uint8

const (
	space gap = 1 << iota
	lineBreak
	comma
	semicolon
)

type token struct {
	text  string
	inner *brackets // of a group
	at    int32
	kind  tokenKind
	gap   gap
}

type brackets struct {
	tokens   []token
	trailing gap
}

func (t token) is(signs ...string) bool {
	for _, text := range signs {
		if (t.kind == sign || t.kind == group) && t.text == text {
			return true
		}
	}
	return false
}

func (t token) isWord(words ...string) bool { return t.kind == name && slices.Contains(words, t.text) }

// splitAtCommas returns the tokens of each argument, or of each value of a tuple.
func splitAtCommas(tokens []token) (items [][]token) {
	for start, end := 0, 1; start < len(tokens); end++ {
		if end == len(tokens) || tokens[end].gap&comma != 0 {
			items, start = append(items, tokens[start:end]), end
		}
	}
	return items
}

// A Language is what a text shows itself to be, as far as that matters for reading it.
type Language uint8

// The languages.
const (
	Other Language = iota // MATLAB, Julia, or literals that could be in any
	JSON
	Python
	R
)

func languageOf(text string) Language {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if comment := strings.IndexAny(line, "#%"); comment >= 0 {
			line = line[:comment]
		}
		first, _, _ := strings.Cut(line, " ")
		switch {
		case strings.HasPrefix(line, "{") || strings.Contains(first, `":`):
			return JSON
		case first == "import" || first == "def" || (first == "for" || first == "if") && strings.HasSuffix(line, ":") || strings.Contains(line, "np.") || strings.Contains(line, " in range("):
			return Python
		case strings.Contains(line, "<-") || strings.Contains(line, " c(") || strings.Contains(line, "=c(") || strings.Contains(line, "(c("):
			return R
		}
	}
	return Other
}

type lexer struct {
	*source.File
	language   Language
	hasPrompts bool // Python's, as in a manual
	at         int
	room       int   // for further tokens
	badQuote   error // the likely cause of any later trouble with brackets
	err        error
}

const deepest = 40

// read returns the tokens up to the bracket that closes the one at an offset, or at depth 0 up to the end.
func (l *lexer) read(depth, openedAt int, closing rune) *brackets {
	b := &brackets{}
	for l.err == nil {
		b.trailing = l.skipGap(len(b.tokens) > 0)
		r, size := l.peek(0)
		isClosing := strings.ContainsRune(")]}", r)
		switch {
		case size == 0 && depth == 0:
			return b
		case depth > 0 && r == closing:
			l.at += size
			return b
		case size == 0 || depth > 0 && isClosing:
			if l.err = l.badQuote; l.err == nil {
				opening, _ := utf8.DecodeRuneInString(l.Text[openedAt:])
				l.err = l.Error(openedAt, "a {1} is never closed by {2}", string(opening), string(closing))
			}
		case depth > deepest:
			l.err = l.Error(l.at, "the brackets are nested too deeply")
		case l.room == 0:
			l.err = l.Error(source.Nowhere, "this holds more numbers than the limits allow")
		default:
			l.room--
			l.Tick()
			followsValue := b.trailing == 0 && len(b.tokens) > 0 && b.tokens[len(b.tokens)-1].endsValue()
			if count := len(b.tokens); count == cap(b.tokens) && count > 1000 {
				b.tokens = slices.Grow(b.tokens, min(4*count, l.room)) // append would copy a long list many times over
			}
			b.tokens = append(b.tokens, l.token(depth, b.trailing, followsValue))
		}
	}
	return b
}

// endsValue tells the A of A' from the f of f'{x}'.
func (t token) endsValue() bool {
	return t.kind != sign && (t.kind != name || !strings.Contains(" f r b u rb fr ", " "+t.text+" "))
}

// peek returns the character that lies some bytes ahead, and a size of 0 at the end.
func (l *lexer) peek(ahead int) (rune, int) {
	r, size := utf8.DecodeRuneInString(l.Text[min(l.at+ahead, len(l.Text)):])
	return source.Narrow(r), size
}

func (l *lexer) skipGap(afterToken bool) (g gap) {
	for {
		r, size := l.peek(0)
		switch {
		case r == '\n':
			g |= lineBreak
		case r == ',' && g&comma == 0:
			g |= comma
		case r == ';':
			g |= semicolon
		case unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B':
			g |= space
		default:
			if size = l.commentLength(g, afterToken && g&lineBreak == 0); size == 0 {
				return g
			}
			g |= space
		}
		l.at += size
	}
}

// commentLength measures a comment, or the mark that continues a line.
func (l *lexer) commentLength(g gap, inLine bool) int {
	rest := l.Text[l.at:]
	if l.hasPrompts && !inLine && (strings.HasPrefix(rest, ">>>") || strings.HasPrefix(rest, "...")) && g&space == 0 {
		return len(">>>")
	}
	if rest == "" || !strings.Contains(`#%/\.`, rest[:1]) {
		return 0
	}
	for _, block := range [][2]string{{"%{\n", "\n%}"}, {"#=\n", "=#"}, {"#= ", "=#"}, {"/*", "*/"}} {
		if strings.HasPrefix(rest, block[0]) && l.language != Python && l.language != R {
			if end := strings.Index(rest, block[1]); end >= 0 {
				return end + len(block[1])
			}
			return len(rest)
		}
	}
	switch isOperator := inLine && (l.language == Python || l.language == R); {
	case rest[0] == '#', rest[0] == '%' && !isOperator, strings.HasPrefix(rest, "//") && !isOperator && (g != 0 || !inLine):
		return len(l.LineAt(l.at))
	case strings.HasPrefix(rest, "\\\n"):
		return 2
	case strings.HasPrefix(rest, "...") && inLine && l.language != Python:
		if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest[3:], " \t")); next == '\n' || next == '%' || unicode.IsLetter(next) && g&semicolon != 0 {
			return min(len(l.LineAt(l.at))+1, len(rest))
		}
	}
	return 0
}

func (l *lexer) token(depth int, g gap, followsValue bool) token {
	t := token{at: int32(l.at), gap: g}
	r, size := l.peek(0)
	next, _ := l.peek(size)
	switch bracket := strings.IndexRune("([{", r); {
	case bracket >= 0:
		l.at += size
		t.kind, t.text = group, "([{"[bracket:bracket+1]
		t.inner = l.read(depth+1, int(t.at), rune(")]}"[bracket]))
	case unicode.IsDigit(r) || r == '.' && unicode.IsDigit(next):
		t.kind, t.text = number, l.number()
	case isLetter(r) || (r == '.' || r == '$') && isLetter(next):
		t.kind, t.text = name, l.name()
	case ClosingQuote(r) != 0 && (r != '\'' || !followsValue):
		t.text, t.kind = l.quoted()
	default:
		t.text = l.sign()
	}
	return t
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || r == '_' }

// span reads characters for as long as each is accepted, given the one after it.
func (l *lexer) span(accepts func(r, next rune) bool) string {
	start := l.at
	for r, size := l.peek(0); size > 0; {
		next, nextSize := l.peek(size)
		if !accepts(r, next) {
			break
		}
		l.at, r, size = l.at+size, next, nextSize
	}
	return l.Text[start:l.at]
}

func (l *lexer) number() string {
	previous := ' '
	text := l.span(func(r, next rune) bool {
		inExponent := previous == 'e' || previous == 'E'
		previous = r
		return unicode.IsDigit(r) || r == '.' && next != '.' || (r == '-' || r == '+') && inExponent || r == 'L' ||
			(r == 'e' || r == 'E') && (unicode.IsDigit(next) || next == '-' || next == '+') ||
			r == '%' && (source.IsPadding(next) || strings.ContainsRune(")]}", next))
	})
	return strings.TrimSuffix(text, "L") // R's mark of a whole number
}

func (l *lexer) name() string {
	return l.span(func(r, next rune) bool {
		return isLetter(r) || unicode.IsNumber(r) || (r == '.' || r == '$') && isLetter(next) || r == '!' && next == '('
	})
}

// quoted reads a string. A quote that is never closed may be an apostrophe in a title, so it is only a sign.
func (l *lexer) quoted() (string, tokenKind) {
	rest := l.Text[l.at:]
	for _, triple := range []string{`"""`, `'''`} {
		if inside, ok := strings.CutPrefix(rest, triple); ok {
			content, _, _ := strings.Cut(inside, triple)
			l.at = min(l.at+len(content)+2*len(triple), len(l.Text))
			return content, quoted
		}
	}
	if content, length, ok := CutQuoted(rest); ok {
		l.at += length
		return content, quoted
	}
	if l.badQuote == nil {
		l.badQuote = l.Error(l.at, "a quotation mark is never closed")
	}
	l.at = l.LineEnd(l.at)
	return rest[:1], sign
}

func (l *lexer) sign() string {
	rest := l.Text[l.at:]
	rest = rest[:min(len(rest), 3)]
	if strings.HasPrefix(rest, ".'") { // MATLAB's other transpose
		l.at += 2
		return "'"
	}
	for _, long := range []string{"...", "<<-", "<-", "->", "=>", "=="} {
		if strings.HasPrefix(rest, long) && (l.language != Python || long[0] != '<') {
			l.at += len(long)
			return long
		}
	}
	if operator, _, found := strings.Cut(rest, "="); found && strings.Trim(operator, "+-*/^@|&%.<>!~:") == "" {
		l.at += len(operator) + 1
		return rest[:len(operator)+1]
	}
	r, size := l.peek(0)
	l.at += size
	if r == '−' {
		return "-"
	}
	return string(r)
}
