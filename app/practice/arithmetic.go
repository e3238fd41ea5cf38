package practice

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"trellis/app/explain"
	"trellis/hmm"
)

const (
	longestAnswer = 4000 // bytes: enough for a sum of 64 terms
	largestPower  = 1e9
	decimalDigits = "0123456789"
)

// Evaluate reads a number or some arithmetic, as people type it: 0,25, 25%,
// 1/4, 2.5×10⁻⁷, (0.24*0.8 + 0.12*0.4) × 0.1, ln(0.3), max(0.1, 0.2).
// Of "a = b" it reads b.
func Evaluate(text string) (Answer, error) {
	if len(text) > longestAnswer {
		return Answer{}, refusal(tooLong, longestAnswer)
	}
	text = respell(text)
	r := reader{rest: strings.TrimSpace(text[strings.LastIndex(text, "=")+1:])}
	if r.rest == "" {
		return Answer{}, refusal(nothingTyped)
	}
	answer := r.sum()
	if r.rest != "" {
		r.stumble()
	}
	if r.err != nil {
		return Answer{}, r.err
	}
	return answer, nil
}

func refusal(reason explain.Phrase, arguments ...any) error {
	return errors.New(reason.With(arguments...).String())
}

// respell brings typeset and full-width signs to those of a keyboard.
func respell(text string) string {
	const typeset, typed = "×·⋅∙∗÷⁄−–≈[]{}⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "*****//--=()()-0123456789"
	var b strings.Builder
	raised := false
	for _, r := range strings.ToLower(strings.ReplaceAll(text, "**", "^")) {
		wasRaised := raised
		if raised = strings.ContainsRune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", r); raised && !wasRaised {
			b.WriteByte('^')
		}
		if before, _, found := strings.Cut(typeset, string(r)); found {
			r = rune(typed[len([]rune(before))])
		} else if '！' <= r && r <= '～' {
			r -= '！' - '!'
		} else if unicode.IsSpace(r) {
			r = ' '
		}
		b.WriteRune(r)
	}
	return b.String()
}

// A reader evaluates as it reads. After its first error it has nothing left to read.
type reader struct {
	rest string
	err  error
}

func (r *reader) fail(reason explain.Phrase, arguments ...any) {
	if r.err == nil {
		r.rest, r.err = "", refusal(reason, arguments...)
	}
}

func (r *reader) stumble() {
	if r.rest == "" {
		r.fail(endsEarly)
	}
	rest := []rune(r.rest)
	r.fail(unreadable, string(rest[:min(len(rest), 12)]))
}

// take reads the first of some signs that comes next.
func (r *reader) take(signs ...string) bool {
	for _, sign := range signs {
		if rest, found := strings.CutPrefix(r.rest, sign); found {
			r.rest = strings.TrimLeft(rest, " ")
			return true
		}
	}
	return false
}

func calculated(value signed) Answer { return Answer{value: value, calculated: true} }

func (r *reader) sum() Answer {
	sum := r.product()
	for strings.IndexAny(r.rest, "+-") == 0 {
		sum = calculated(sum.value.plus(r.product().value))
	}
	return sum
}

func (r *reader) product() Answer {
	product := r.power()
	for {
		switch {
		case r.take("*", "x"), strings.HasPrefix(r.rest, "("):
			tens := strings.HasPrefix(r.rest, "10^")
			factor := r.power().value
			if product.value = product.value.times(factor); tens && !product.calculated {
				product.lastPlace += int(math.Round(factor.size.Log() / math.Ln10))
			} else {
				product.calculated = true
			}
		case r.take("/"):
			divisor := r.power().value
			if divisor.size.IsZero() {
				r.fail(dividesByZero)
			}
			product = calculated(product.value.times(signed{hmm.Float(1).Div(divisor.size), divisor.negative}))
		default:
			return product
		}
	}
}

func (r *reader) power() Answer {
	if r.take("-") {
		answer := r.power()
		answer.value = answer.value.negated()
		return answer
	}
	if r.take("+") {
		return r.power()
	}
	answer := r.atom()
	if r.take("%") {
		answer.value, answer.lastPlace = answer.value.times(signedFloat(0.01)), answer.lastPlace-2
	}
	if r.take("^") {
		return calculated(r.exp(signedFloat(r.ln(answer.value)).times(r.power().value).float()))
	}
	return answer
}

func (r *reader) exp(power float64) signed {
	if !math.IsInf(power, -1) && math.Abs(power) > largestPower {
		r.fail(outOfRange)
	}
	return signed{size: hmm.Exp(power)}
}

func (r *reader) ln(x signed) float64 {
	if x.negative {
		r.fail(negativeLog)
	}
	return x.size.Log()
}

func (r *reader) atom() Answer {
	switch {
	case r.take("("):
		defer r.closeBracket()
		return r.sum()
	case r.take("infinity", "inf", "∞"):
		return calculated(signed{size: endless})
	case r.take("max("):
		return r.fold(func(a, b signed) signed {
			if a.plus(b.negated()).negative {
				return b
			}
			return a
		})
	case r.take("logsumexp("):
		return r.fold(func(a, b signed) signed { return signedFloat(r.exp(a.float()).plus(r.exp(b.float())).size.Log()) })
	case r.take("ln", "log"):
		return calculated(signedFloat(r.ln(r.atom().value)))
	case r.take("exp"):
		return calculated(r.exp(r.atom().value.float()))
	case r.take("e^"):
		return calculated(r.exp(r.power().value.float()))
	}
	return r.number()
}

func (r *reader) closeBracket() {
	if !r.take(")") {
		r.stumble()
	}
}

func (r *reader) fold(combine func(a, b signed) signed) Answer {
	defer r.closeBracket()
	value := r.sum().value
	for r.take(",", ";") {
		value = combine(value, r.sum().value)
	}
	return calculated(value)
}

func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, decimalDigits)
	return text[:len(text)-len(rest)], rest
}

func (r *reader) number() Answer {
	whole, rest := cutDigits(r.rest)
	var decimals string
	if strings.IndexAny(rest, ".,") == 0 {
		// In max(0,0.5) and max(0, 1) the comma parts two numbers.
		if digits, after := cutDigits(rest[1:]); rest[0] == '.' || digits != "" && !strings.HasPrefix(after, ".") {
			decimals, rest = digits, after
		}
	}
	if whole+decimals == "" {
		r.stumble()
		return Answer{}
	}
	power := 0
	if after, found := strings.CutPrefix(rest, "e"); found {
		_, rest = cutDigits(strings.TrimLeft(after, "+-"))
		var err error
		if power, err = strconv.Atoi(after[:len(after)-len(rest)]); err != nil || math.Abs(float64(power)) > largestPower {
			r.fail(badExponent)
			return Answer{}
		}
	}
	r.rest = strings.TrimLeft(rest, " ")

	power -= len(decimals)
	size, _ := hmm.ParseNumber(whole + decimals + "e" + strconv.Itoa(power)) // digits and a bounded power always parse
	significant := strings.TrimLeft(whole+decimals, "0")
	if decimals == "" { // the zeros of −11500 only hold places
		trimmed := strings.TrimRight(significant, "0")
		significant, power = trimmed, power+len(significant)-len(trimmed)
	}
	return Answer{value: signed{size: size}, digits: len(significant), lastPlace: power}
}
