package hmm_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"trellis/hmm"
)

// printed checks values against figures as a source prints them: each must be
// within half a unit of its figure's last digit.
func printed(t *testing.T, what, figures string, got ...float64) {
	t.Helper()
	fields := strings.Fields(figures)
	if len(got) < len(fields) {
		t.Fatalf("%s has only %d values for %d figures", what, len(got), len(fields))
	}
	for i, figure := range fields {
		want, err := strconv.ParseFloat(figure, 64)
		if err != nil {
			t.Fatal(err)
		}
		mantissa, exponent, _ := strings.Cut(figure, "e")
		_, decimals, _ := strings.Cut(mantissa, ".")
		power, _ := strconv.Atoi(exponent) // 0 if there is none
		if agrees := math.Abs(got[i]-want) <= 0.500001*math.Pow10(power-len(decimals)); !agrees {
			t.Errorf("%s: value %d is %v, but the source prints %s", what, i+1, got[i], figure)
		}
	}
}

// cells lists a table column by column.
func cells(times, states int, at func(time, state int) hmm.Number) (values []float64) {
	for time := range times {
		for state := range states {
			values = append(values, at(time, state).Float64())
		}
	}
	return values
}

func samePath(t *testing.T, got []int, want, alphabet string) {
	t.Helper()
	if !slices.Equal(got, spell(want, alphabet)) {
		t.Errorf("path = %v, want %s", got, want)
	}
}

// UMDHMM's testfor prints this for the Leeds tutorial's model, in the 52nlp blog.
func TestUMDHMMWeather(t *testing.T) {
	printed(t, "ln P", "-3.615577", weather().Likelihood([]int{dry, damp, soggy}).Log())
}

// "Hidden Markov Models — Part 1: the Likelihood Problem", by the author of
// mary-markov, gives the model. The tables are worked out from it exactly.
func TestLeasDays(t *testing.T) {
	m := twoStates([]float64{0.6, 0.4}, [][]float64{{0.8, 0.2}, {0.4, 0.6}}, [][]float64{{0.4, 0.1, 0.2, 0.3}, {0.3, 0.45, 0.2, 0.05}})
	days := []int{0, 1, 2, 3}
	printed(t, "α", "0.24 0.12 0.024 0.054 0.00816 0.00744 0.0028512 0.0003048", cells(4, 2, m.Forward(days).At)...)
	printed(t, "β", "0.0071 0.0121 0.046 0.038 0.25 0.15 1.00 1.00", cells(4, 2, m.Backward(days).At)...)
	printed(t, "P", "0.003156 0.003156", m.Forward(days).Total().Float64(), m.Backward(days).Total().Float64())
	samePath(t, m.Viterbi(days).Path, "SSSS", "SR")
	samePath(t, posteriorOf(t, m, days).BestStates(), "SRSS", "SR")
}

// Jurafsky and Martin, Speech and Language Processing, 3rd edition draft,
// figures A.5 and A.8. Their text names HHH as the best path, in error: HCH
// has 0.0128 against 0.009216.
func TestJurafskyAndMartin(t *testing.T) {
	m := twoStates([]float64{0.8, 0.2}, [][]float64{{0.6, 0.4}, {0.5, 0.5}}, [][]float64{{0.2, 0.4, 0.4}, {0.5, 0.4, 0.1}})
	eaten := spell("313", "123")
	printed(t, "α", "0.32 0.02 0.0404 0.069", cells(2, 2, m.Forward(eaten).At)...)
	printed(t, "δ", "0.32 0.02 0.038 0.064", cells(2, 2, m.Viterbi(eaten).At)...)
	samePath(t, m.Viterbi(eaten).Path, "HCH", "HC")
}

// iceCream is the model of Jason Eisner's forward-backward spreadsheet.
func iceCream() *hmm.Model {
	m := twoStates([]float64{0.5, 0.5}, [][]float64{{0.8, 0.1}, {0.1, 0.8}}, [][]float64{{0.7, 0.2, 0.1}, {0.1, 0.2, 0.7}})
	m.End = []float64{0.1, 0.1}
	return m
}

// The spreadsheet's stored values, rounded to ten digits.
func TestEisnersSpreadsheet(t *testing.T) {
	m, eaten := iceCream(), spell("233232322313311121113121112332322", "123")
	printed(t, "the last α", "2.049832897e-18 7.077732011e-18", cells(33, 2, m.Forward(eaten).At)[64:]...)
	printed(t, "β", "1.177984040e-18 7.949580868e-18 2.340145163e-18 1.415389182e-17", cells(2, 2, m.Backward(eaten).At)...)
	printed(t, "γ", "0.1290578650 0.8709421350 0.02307439792 0.9769256021", cells(2, 2, posteriorOf(t, m, eaten).State)...)

	once := train(t, m, 1, 0, eaten).Model
	printed(t, "initial", "0.1290578650 0.8709421350", once.Initial...)
	printed(t, "transition", "0.8757409712 0.1089601953 0.09251702732 0.8651579682", slices.Concat(once.Transition...)...)
	printed(t, "emission", "0.6765023795 0.2188194361 0.1046781844 0.05837230309 0.4250865364 0.5165411606", slices.Concat(once.Emission...)...)
	printed(t, "end", "0.01529883350 0.04232500448", once.End...)

	tenTimes := train(t, m, 10, 0, eaten)
	logs := tenTimes.LogLikelihoods
	printed(t, "P", "9.127564908e-19 1.104142366e-16 4.513572823e-16", math.Exp(logs[0]), math.Exp(logs[1]), math.Exp(logs[10]))
	printed(t, "end after ten", "2.647751933e-14 0.06315011131", tenTimes.Model.End...)
}

// Wikipedia, "Viterbi algorithm".
func TestHealthyOrFever(t *testing.T) {
	m := twoStates([]float64{0.6, 0.4}, [][]float64{{0.7, 0.3}, {0.4, 0.6}}, [][]float64{{0.5, 0.4, 0.1}, {0.1, 0.3, 0.6}})
	decoding := m.Viterbi([]int{0, 1, 2})
	printed(t, "δ", "0.3 0.04 0.084 0.027 0.00588 0.01512", cells(3, 2, decoding.At)...)
	samePath(t, decoding.Path, "HHF", "HF")
}

// Russell and Norvig's umbrella world, as worked in Wikipedia,
// "Forward–backward algorithm".
func TestUmbrellaWorld(t *testing.T) {
	m := twoStates([]float64{0.5, 0.5}, [][]float64{{0.7, 0.3}, {0.3, 0.7}}, [][]float64{{0.9, 0.1}, {0.2, 0.8}})
	days := spell("uu-uu", "u-")
	posterior, beta := posteriorOf(t, m, days), m.Backward(days)
	scaledBeta := func(time, state int) hmm.Number { return beta.At(time, state).Div(beta.Sum(time)) }
	printed(t, "smoothed", "0.8673 0.8204 0.3075 0.8204 0.8673", cells(5, 1, posterior.State)...)
	printed(t, "filtered", "0.8182 0.8834 0.1907 0.7308 0.8673", cells(5, 1, posterior.Filtered)...)
	printed(t, "scaled β", "0.5923 0.3763 0.6533 0.6273 0.5000", cells(5, 1, scaledBeta)...)
}

// Mark Stamp, A Revealing Introduction to Hidden Markov Models, table 1.
func TestStampsTreeRings(t *testing.T) {
	m := twoStates([]float64{0.6, 0.4}, [][]float64{{0.7, 0.3}, {0.4, 0.6}}, [][]float64{{0.1, 0.4, 0.5}, {0.7, 0.2, 0.1}})
	rings := spell("SMSL", "SML")
	for path, figure := range map[string]string{"HHHH": "0.000412", "HCHC": "0.000004", "CHCH": "0.001882", "CCCH": "0.002822"} {
		printed(t, path, figure, m.PathProbability(spell(path, "HC"), rings).Float64())
	}
	posterior := posteriorOf(t, m, rings)
	printed(t, "γ", "0.18817 0.81183", posterior.Columns(0, 1, nil)...)
	samePath(t, m.Viterbi(rings).Path, "CCCH", "HC")
	samePath(t, posterior.BestStates(), "CHCH", "HC")
}

// Li Hang, Statistical Learning Methods, examples 10.2 and 10.3.
func TestLiHangsBoxes(t *testing.T) {
	m := blank(3, 2)
	m.Initial = []float64{0.2, 0.4, 0.4}
	m.Transition = [][]float64{{0.5, 0.2, 0.3}, {0.3, 0.5, 0.2}, {0.2, 0.3, 0.5}}
	m.Emission = [][]float64{{0.5, 0.5}, {0.4, 0.6}, {0.7, 0.3}}
	balls := spell("rwr", "rw")
	printed(t, "α", "0.10 0.16 0.28 0.077 0.1104 0.0606 0.04187 0.03551 0.05284", cells(3, 3, m.Forward(balls).At)...)
	printed(t, "P and the best path's", "0.13022 0.0147", m.Likelihood(balls).Float64(), m.Viterbi(balls).Total().Float64())
	samePath(t, m.Viterbi(balls).Path, "333", "123")
}

// Durbin, Eddy, Krogh and Mitchison, Biological Sequence Analysis, figure 3.5.
func TestDurbinsCasino(t *testing.T) {
	m := twoStates([]float64{1, 0}, [][]float64{{0.95, 0.05}, {0.1, 0.9}},
		[][]float64{slices.Repeat([]float64{1.0 / 6}, 6), {0.1, 0.1, 0.1, 0.1, 0.1, 0.5}})
	const rolls = "315116246446644245311321631164152133625144543631656626566666" +
		"651166453132651245636664631636663162326455236266666625151631" +
		"222555441666566563564324364131513465146353411126414626253356" +
		"366163666466232534413661661163252562462255265252266435353336" +
		"233121625364414432335163243633665562466662632666612355245242"
	var dice strings.Builder
	for i, run := range []int{48, 18, 12, 34, 67, 13, 78, 19, 11} {
		dice.WriteString(strings.Repeat("FL"[i%2:i%2+1], run))
	}
	samePath(t, m.Viterbi(spell(rolls, "123456")).Path, dice.String(), "FL")
}

// Didier Gonze's slides on the Viterbi algorithm, after Borodovsky and Ekisheva.
func TestGonzesGCContent(t *testing.T) {
	m := twoStates([]float64{0.5, 0.5}, [][]float64{{0.5, 0.5}, {0.4, 0.6}}, [][]float64{{0.2, 0.3, 0.3, 0.2}, {0.3, 0.2, 0.2, 0.3}})
	decoding := m.Viterbi(spell("GGCACTGAA", "ACGT"))
	printed(t, "the best path's probability", "4.25e-8", decoding.Total().Float64())
	samePath(t, decoding.Path, "HHHLLLLLL", "HL")
}

// spliceSite is figure 1 of Sean Eddy, "What is a hidden Markov model?",
// Nature Biotechnology 22 (2004).
func spliceSite() *hmm.Model {
	return &hmm.Model{
		States:     []string{"E", "5", "I"},
		Symbols:    []string{"A", "C", "G", "T"},
		Initial:    []float64{1, 0, 0},
		Transition: [][]float64{{0.9, 0.1, 0}, {0, 0, 1}, {0, 0, 0.9}},
		Emission:   [][]float64{{0.25, 0.25, 0.25, 0.25}, {0.05, 0, 0.95, 0}, {0.4, 0.1, 0.1, 0.4}},
		End:        []float64{0, 0, 0.1},
	}
}

func TestEddysSpliceSite(t *testing.T) {
	m, bases := spliceSite(), spell("CTTCATGTGAAAGCAGACGTAAGTCA", "ACGT")
	splicedAt := func(base int) string { return strings.Repeat("E", base-1) + "5" + strings.Repeat("I", len(bases)-base) }
	for base, figure := range map[int]string{7: "-43.90", 9: "-43.45", 13: "-43.94", 16: "-42.58", 19: "-41.22", 23: "-41.71"} {
		printed(t, splicedAt(base), figure, m.PathProbability(spell(splicedAt(base), "E5I"), bases).Log())
	}
	posterior := posteriorOf(t, m, bases)
	printed(t, "γ of the splice site", "0.46 0.28", posterior.State(18, 1).Float64(), posterior.State(22, 1).Float64())
	printed(t, "ln of the best path", "-41.22", m.Viterbi(bases).Total().Log())
	samePath(t, m.Viterbi(bases).Path, splicedAt(19), "E5I")
}
