package modelfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// ReadEntry reads a number written as 0.25, .25, 0,25, 1/4, 25% or 2.5e-1.
// Whether it is a probability is for the model's Validate to say.
func ReadEntry(text string) (float64, error) {
	if value, ok := readDecimal(text); ok && value != 0 || text == "0" {
		return value, nil
	}
	plain := plainNumber(text)
	if plain == "" {
		return 0, errors.New("a number is missing")
	}
	numerator, denominator, isFraction := strings.Cut(plain, "/")
	if percentage, ok := strings.CutSuffix(plain, "%"); ok && !isFraction {
		// Moving the point keeps 0.7% equal to 0.007, which dividing by 100 does not.
		if numerator = strings.TrimSpace(percentage) + "e-2"; strings.ContainsAny(percentage, "eE") {
			numerator, denominator, isFraction = percentage, "100", true
		}
	}
	value, ok := readDecimal(strings.TrimSpace(numerator))
	if ok && isFraction {
		var divisor float64
		divisor, ok = readDecimal(strings.TrimSpace(denominator))
		value /= divisor
	}
	if !ok || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s is not a number such as 0.25, 1/4 or 25%%", cite(strings.TrimSpace(text)))
	}
	if value != 0 {
		return value, nil
	}
	if mantissa, _, _ := strings.Cut(strings.ToLower(numerator), "e"); strings.ContainsAny(mantissa, "123456789") {
		return 0, fmt.Errorf("%s is too small to hold: write 0, or at least 1e-323", cite(plain))
	}
	return 0, nil // never -0
}

// readDecimal is ParseFloat without its NaN, Inf, hexadecimal and underscores.
func readDecimal(text string) (float64, bool) {
	for i := range len(text) {
		if c := text[i]; !isDigit(c) && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

const digits = "0123456789"

// isNumber reports whether a cell holds a number of any size, or the -inf that is the log of 0.
func isNumber(cell string) bool {
	if _, ok := readDecimal(cell); ok {
		return true
	}
	plain := strings.ToLower(plainNumber(cell))
	if !strings.ContainsAny(plain, digits) {
		return slices.Contains([]string{"inf", "infinity", "∞", "nan"}, strings.TrimLeft(plain, "+-"))
	}
	mantissa, exponent, hasExponent := strings.Cut(plain, "e")
	_, isWhole := readWhole(strings.TrimSuffix(exponent, "%"))
	_, err := ReadEntry(mantissa)
	return err == nil && (isWhole || !hasExponent)
}

func respelled(cell string) string {
	if _, ok := readDecimal(cell); ok || !isNumber(cell) {
		return cell
	}
	return strings.Replace(plainNumber(cell), "∞", "inf", 1)
}

// plainNumber respells a typeset number, such as −2,5 × 10⁻³, as a program would write it.
func plainNumber(text string) string {
	text = strings.TrimSpace(strings.Map(plainSign, text))
	if mantissa, power, ok := strings.Cut(text, "×"); ok {
		// Without ^ or a sign, 103 may be 10³ or 103.
		if exponent, ok := strings.CutPrefix(strings.TrimSpace(power), "10"); ok && strings.IndexAny(exponent, "^-") == 0 {
			return strings.TrimSpace(mantissa) + "e" + strings.Map(lowered, strings.Trim(exponent, "^(){}"))
		}
	}
	return text
}

func lowered(r rune) rune {
	if digit := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r); digit >= 0 {
		return '0' + rune(digit)
	}
	return r
}

func plainSign(r rune) rune {
	switch r = narrow(r); r {
	case ',':
		return '.'
	case '−', '–', '⁻':
		return '-'
	case '⁄':
		return '/'
	case 'x', '*', '·', '⋅':
		return '×'
	}
	return r
}

// readWhole reads a count or a position, also as NumPy or a spreadsheet writes it: 3, 3. or 3.0e+00.
func readWhole(text string) (int, bool) {
	value, ok := readDecimal(strings.Map(narrow, text))
	if !ok || value != math.Trunc(value) || math.Abs(value) > 1<<53 {
		return 0, false
	}
	return int(value), true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
