package code

import (
	"slices"
	"strconv"
	"strings"

	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// An evaluator turns the tokens of one expression into its value.
type evaluator struct {
	*Script
	shared []*Variable // whose lists the value holds without copying them
	depth  int
}

func (e *evaluator) unknown(at int32, phrase words.Phrase, arguments ...any) Value {
	// The line is counted only if the problem is reported: most code is not wanted.
	return Value{Kind: Unknown, at: at, rest: &details{problem: located{e.file, int(at), words.Error(phrase, arguments...)}}}
}

type located struct {
	file  *source.File
	at    int
	cause error
}

func (l located) Error() string { return l.file.Locate(l.at, l.cause).Error() }

func (e *evaluator) computed(at int32) Value {
	const enough = 4 * source.CitedLength
	code, _, _ := strings.Cut(e.file.Text[at:min(int(at)+enough, len(e.file.Text))], "\n")
	return e.unknown(at, "{1} is computed by code, which is not run. Write its values out", source.Cite(strings.TrimRight(code, "; ")))
}

// whole evaluates a statement's right side. Several values make a tuple.
func (e *evaluator) whole(tokens []token) Value {
	first := tokens[0]
	tokens = slices.Clone(tokens)
	tokens[0].gap = 0
	return e.list(token{at: first.at, text: "(", inner: &brackets{tokens: tokens}}, true)
}

// list evaluates a group. If unwraps is set, a lone value in round brackets is that value.
func (e *evaluator) list(g token, unwraps bool) Value {
	items := make([]Value, 0, len(g.inner.tokens))
	var keys []string
	var rowStarts []int
	var previous Value
	fromOne := false
	if g.is("[") {
		e.depth++
		defer func() { e.depth-- }()
	}
	for tokens := g.inner.tokens; len(tokens) > 0; {
		e.file.Tick()
		first, count := tokens[0], len(items)
		if first.is(",") || count == 0 && first.gap&comma != 0 {
			return e.unknown(first.at, "a value is missing before a comma")
		}
		var key string
		if len(tokens) > 2 && first.inner == nil && (tokens[1].is("=", "=>") || tokens[1].is(":") && g.text == "{") {
			key, tokens = first.text, tokens[2:]
			keys = append(keys, make([]string, count-len(keys))...)
		}
		var item Value
		item, tokens = e.expression(tokens, key == "" && g.text != "{")
		lacksComma := count > 0 && first.gap&(comma|semicolon) == 0
		mayFollowSpace := first.gap != 0 && (item.Kind == List) == (previous.Kind == List) && item.Kind != Word && previous.Kind != Word
		startsRow := first.gap&semicolon != 0 || first.gap&(lineBreak|comma) == lineBreak && e.depth == 1 && g.is("[")
		switch {
		case first.is("..."):
			return e.unknown(first.at, `"..." stands in place of some numbers. Print the whole table`)
		case lacksComma && !mayFollowSpace && key == "" && item.Kind != Unknown:
			return e.computed(g.at)
		case count > 0 && startsRow:
			rowStarts = append(rowStarts, count)
		}
		fromOne = fromOne || first.gap&semicolon != 0 || lacksComma && e.depth == 1 && item.Kind == Number
		items, previous = append(items, item), item
		if key != "" || keys != nil {
			keys = append(keys, key)
		}
	}
	if unwraps && len(items) == 1 && keys == nil && g.text == "(" && g.inner.trailing&comma == 0 {
		return items[0]
	}
	list := Value{at: g.at}.holding(items, keys)
	list.rest.fromOne = fromOne
	if rowStarts != nil && previous.Kind != List && keys == nil {
		return list.cutAt(rowStarts)
	}
	return list
}

// cutAt makes the rows of MATLAB's [1 2; 3 4].
func (v Value) cutAt(starts []int) Value {
	items, start := v.Items(), 0
	var rows []Value
	for _, end := range append(starts, len(items)) {
		rows = append(rows, items[start].holding(items[start:end], nil))
		start = end
	}
	v.rest.fromOne = true
	return v.holding(rows, nil)
}

// expression evaluates the first item of some tokens. Arithmetic is done on numbers alone.
// Where spaces may part items, [1 -2] holds two.
func (e *evaluator) expression(tokens []token, spacesPart bool) (Value, []token) {
	start := tokens[0]
	if e.Language == R && len(tokens) > 2 && tokens[1].is(":") && (len(tokens) == 3 || tokens[3].gap&comma != 0) {
		return e.counted(start, tokens[2]), tokens[3:]
	}
	var arithmetic strings.Builder
	isArithmetic := true
	for {
		for len(tokens) > 1 && tokens[0].is("-", "+") {
			arithmetic.WriteString(tokens[0].text)
			tokens = tokens[1:]
		}
		var operand Value
		operand, tokens = e.operand(tokens)
		goesOn := len(tokens) > 1 && tokens[0].kind == sign && tokens[0].gap&(comma|semicolon) == 0 && !tokens[0].is("...", ",") &&
			(!spacesPart || !tokens[0].is("-", "+") || tokens[0].gap == 0 || tokens[1].gap != 0)
		if !goesOn && arithmetic.Len() == 0 {
			return operand, tokens
		}
		isArithmetic = isArithmetic && (operand.Kind == Number || strings.EqualFold(operand.Text, "inf"))
		if strings.ContainsAny(operand.Text, "/-") && (arithmetic.Len() > 1 || goesOn) {
			operand.Text = "(" + operand.Text + ")"
		}
		arithmetic.WriteString(operand.Text)
		if !goesOn {
			break
		}
		isArithmetic = isArithmetic && (tokens[0].is("+", "-", "*", "/") || tokens[0].is("^") && e.Language != Python)
		if len(tokens) > 2 && tokens[0].is("*") && tokens[1].is("*") {
			arithmetic.WriteString("*")
			tokens = tokens[1:]
		}
		arithmetic.WriteString(tokens[0].text)
		tokens = tokens[1:]
	}
	text := arithmetic.String()
	if !isArithmetic {
		return e.computed(start.at), tokens
	}
	if strings.ContainsAny(text, "*^") || !numeral.Is(text) {
		result, err := numeral.Evaluate(strings.NewReplacer("**", "^", "*", "*+").Replace(text)) // so that 2*10-3 is no power of ten
		if err != nil {
			return e.computed(start.at), tokens
		}
		text = strconv.FormatFloat(result.Float(), 'g', -1, 64)
	}
	return Value{Kind: Number, Text: text, at: start.at}, tokens
}

// counted evaluates R's 1:6.
func (e *evaluator) counted(from, to token) Value {
	first, _ := e.operand([]token{from})
	last, _ := e.operand([]token{to})
	low, hasLow := numeral.Whole(first.Text)
	high, hasHigh := numeral.Whole(last.Text)
	if !hasLow || !hasHigh || high < low || !e.spend(high-low+1) {
		return e.computed(from.at)
	}
	return concatenated(scalars(Number, names.Numbered(high-low+1, low), from.at))
}

func scalars(kind Kind, texts []string, at int32) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Value{Kind: kind, Text: text, at: at}
	}
	return Value{at: at}.holding(items, nil)
}

// operand evaluates a token, and the calls, indices and transposes that cling to it.
func (e *evaluator) operand(tokens []token) (Value, []token) {
	first := tokens[0]
	length := 1
	for length < len(tokens) && tokens[length].gap == 0 && (isSuffix(tokens[length]) || tokens[length].is("'")) {
		length++
	}
	if length+1 < len(tokens) && tokens[length].is("^") && tokens[length+1].text == "T" {
		length += 2
	}
	suffixes, rest := tokens[1:length], tokens[length:]
	value := Value{Text: first.text, at: first.at}
	switch first.kind {
	case number:
		value.Kind = Number
	case quoted:
		value.Kind = String
	case group:
		value = e.list(first, true)
	case name:
		value, suffixes = e.named(first, suffixes)
	default:
		value = e.computed(first.at)
	}
	for len(suffixes) > 0 && value.Kind != Unknown {
		var ok bool
		if value, suffixes, ok = e.apply(value, suffixes); !ok || !e.spend(value.details().size) {
			value = e.computed(first.at)
		}
	}
	return value, rest
}

// isSuffix reports an index, the arguments of a call, or a method or field.
func isSuffix(t token) bool {
	return t.kind == group || t.kind == name && (t.text[0] == '.' || t.text[0] == '$')
}

// named evaluates a variable, a call or a bare word.
func (e *evaluator) named(t token, suffixes []token) (Value, []token) {
	variable, method := e.find(t.text)
	isCall := len(suffixes) > 0 && suffixes[0].is("(")
	switch {
	case variable != nil && (method != "" || !isCall):
		if method != "" {
			suffixes = append([]token{{kind: name, text: method}}, suffixes...)
		}
		if !e.spend(variable.Value.details().size) {
			return e.computed(t.at), suffixes
		}
		// The copy of a dictionary still shares its rows.
		if isCopy := (method == ".copy" || method == ".tolist") && variable.Value.First().Keys() == nil; variable.Value.Kind == List && !isCopy {
			e.shared = append(e.shared, variable)
		}
		return variable.Latest(), suffixes
	case isCall:
		shared := len(e.shared)
		value := e.call(t, e.list(suffixes[0], false))
		if !strings.HasSuffix(t.text, "asarray") && t.text != "dict" {
			e.shared = e.shared[:shared]
		}
		return value, suffixes[1:]
	case slices.Contains([]string{"null", "None", "NULL", "nothing"}, t.text):
		return Value{at: t.at, Text: t.text}, suffixes
	}
	return Value{Kind: Word, Text: t.text, at: t.at}, suffixes
}

// apply carries out the first of some suffixes, if it only turns or copies a list.
func (e *evaluator) apply(v Value, suffixes []token) (result Value, rest []token, ok bool) {
	method, rest := suffixes[0].text, suffixes[1:]
	var arguments Value
	switch {
	case method == "^":
		rest = rest[1:]
	case method == "[": // as in [:, None]
		index := suffixes[0].inner.tokens
		return v, rest, v.depth() == 1 && len(index) == 2 && index[0].is(":") && index[1].gap&comma != 0 && index[1].isWord("None", "np.newaxis")
	case len(rest) > 0 && rest[0].is("("):
		arguments, rest = e.list(rest[0], false).Flat(), rest[1:]
	}
	if method == ".reshape" {
		result, ok = v.Flat().reshaped(arguments.Texts())
		return result, rest, ok
	}
	switch method + strings.Join(arguments.Texts(), ",") {
	case "'", "^", ".T", ".transpose":
		result, ok = v.transposed()
		return result, rest, ok
	case ".copy", ".tolist", ".astypeint", ".astypefloat":
		return v, rest, v.Kind == List
	case ".flatten", ".ravel":
		return v.Flat(), rest, v.Flat().depth() == 1
	}
	return v, rest, false
}

// reshaped gives a flat list two sizes, one of which may be -1. A single row or column stays flat.
func (v Value) reshaped(sizes []string) (Value, bool) {
	if len(sizes) == 3 && sizes[1] == "1" && sizes[2] == "1" { // hmmlearn's full covariances, in one dimension
		sizes = sizes[:2]
	}
	if len(sizes) != 2 || v.depth() != 1 {
		return v, false
	}
	count := len(v.Items())
	rows, _ := numeral.Whole(sizes[0])
	columns, _ := numeral.Whole(sizes[1])
	if columns == -1 && rows > 0 {
		columns = count / rows
	}
	switch {
	case columns < 1 || count%columns != 0 || rows != -1 && rows != count/columns:
		return v, false
	case columns == 1 || columns == count:
		return v, true
	}
	return v.chunked(columns), true
}
