package hmm_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

func parse(t rapid.TB, decimal string) hmm.Number {
	t.Helper()
	n, err := hmm.ParseNumber(decimal)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestNumberText(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "0.000e-9000": "0", "1": "1", "+.5": "0.5", "250.": "250", "0.000001": "0.000001", "1E-7": "1e-7",
		"0.30000000000000004": "0.3", "0.99999999999999": "1", "1234567890123": "1234567890123", "1e13": "1e13",
		"1e-308": "1e-308", "1.234567890123e-320": "1.234567890123e-320", "1e309": "1e309",
		"1e-5000": "1e-5000", "00125e-5002": "1.25e-5000", "0.00125e-4997": "1.25e-5000",
		"9.87654321012e-6000000000": "9.87654321012e-6000000000",
	} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("%s prints as %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", ".", "-1", "e5", "1e", "1e1.5", "1.2.3", "NaN", "Inf", "0x10", "1_0", " 1", "1e-9999999999999999"} {
		if n, err := hmm.ParseNumber(text); err == nil {
			t.Errorf("%q reads as %v, want an error", text, n)
		}
	}
}

// drawNumber draws a number of any size, with its value as math/big reads it.
func drawNumber(t *rapid.T) (hmm.Number, *big.Float) {
	text := fmt.Sprintf("%.11fe%d", rapid.Float64Range(1, 9.9).Draw(t, "mantissa"), rapid.IntRange(-50_000_000, 400).Draw(t, "exponent"))
	want, _, err := big.ParseFloat(text, 10, 128, big.ToNearestEven)
	if err != nil {
		t.Fatal(err)
	}
	n := parse(t, text)
	if ratio := rounded(new(big.Float).Quo(n.Big(), want)); math.Abs(ratio-1) > 1e-14 {
		t.Fatalf("%s reads as %v times its value", text, ratio)
	}
	if mantissa, exponent := n.Decimal(); fmt.Sprintf("%.11fe%d", mantissa, exponent) != text {
		t.Fatalf("%s comes back as %v × 10^%d", text, mantissa, exponent)
	}
	return n, want
}

func TestNumberArithmetic(t *testing.T) {
	check(t, func(t *rapid.T) {
		a, bigA := drawNumber(t)
		b, bigB := drawNumber(t)
		matchNumber(t, a.Mul(b), new(big.Float).Mul(bigA, bigB), "product")
		matchNumber(t, a.Div(b), new(big.Float).Quo(bigA, bigB), "quotient")
		matchNumber(t, a.Add(b), plus(bigA, bigB), "sum")
		if got, want := a.Cmp(b), bigA.Cmp(bigB); got != want {
			t.Fatalf("%v compares with %v as %d, want %d", a, b, got, want)
		}
		if got, want := a.Float64(), rounded(a.Big()); got != want {
			t.Fatalf("%v as a float is %v, want %v", a, got, want)
		}
	})
}

func TestNumberLogarithms(t *testing.T) {
	near(t, "ln 1e-5000", parse(t, "1e-5000").Log(), -5000*math.Ln10)
	near(t, "ln just above 1", hmm.Float(1+0x1p-40).Log(), 0x1p-40)
	// From Python's decimal module.
	if got, want := hmm.Exp(-1e6).String(), "3.296831478089e-434295"; got != want {
		t.Errorf("e^-1000000 = %s, want %s", got, want)
	}
}

func TestZeroAndNaN(t *testing.T) {
	var zero hmm.Number
	tiny := parse(t, "1e-5000")
	for i, n := range []hmm.Number{
		tiny.Mul(zero), tiny.Div(zero), zero.Div(zero), zero.Div(tiny), zero.Add(zero),
		hmm.Float(math.NaN()), hmm.Float(-1), hmm.Float(math.Inf(1)), hmm.Exp(math.Inf(-1)), hmm.Exp(math.NaN()),
	} {
		if n != zero {
			t.Errorf("case %d gives %#v, want 0", i, n)
		}
	}
	if zero.Cmp(tiny) >= 0 || zero.Add(tiny) != tiny || !math.IsInf(zero.Log(), -1) {
		t.Error("0 should be below a tiny number, add nothing to it, and have the logarithm -Inf")
	}
}

func TestTies(t *testing.T) {
	for _, c := range []struct {
		a, b string
		tie  bool
	}{
		{"0", "0", true},
		{"0", "1e-5000", false},
		{"1", "0.9999999999995", true},
		{"1", "0.999999999998", false},
		{"1e-5000", "1.0000000000005e-5000", true},
		{"1e-5000", "1.000000000002e-5000", false},
	} {
		if a, b := parse(t, c.a), parse(t, c.b); a.Ties(b) != c.tie || b.Ties(a) != c.tie {
			t.Errorf("%s ties with %s: want %v", c.a, c.b, c.tie)
		}
	}
}
