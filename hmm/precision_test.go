package hmm_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"trellis/hmm"
)

func TestEveryCellMatchesTheOracle(t *testing.T) {
	for name, weights := range map[string][]float64{"round": roundWeights, "extreme": extremeWeights} {
		t.Run(name, func(t *testing.T) {
			check(t, func(t *rapid.T) {
				m := drawModel(t, 9, weights)
				matchOracle(t, m, drawObservations(t, m, 40))
			})
		})
	}
}

// The second state falls behind by a factor of 10 at each step, and is then
// the only one that can show the last symbol. Reversed, it tests backward.
func TestAStateFarBehindIsNotLost(t *testing.T) {
	m := twoStates([]float64{0.5, 0.5}, [][]float64{{1, 0}, {0, 1}}, [][]float64{{1, 0}, {0.1, 0.9}})
	for behind, want := range map[int]string{400: "4.5e-401", 5000: "4.5e-5001"} {
		observations := append(make([]int, behind), 1)
		for range 2 {
			if got := m.Likelihood(observations); math.Abs(got.Div(parse(t, want)).Float64()-1) > 1e-9 {
				t.Errorf("likelihood = %v, want %s", got, want)
			}
			matchOracle(t, m, observations)
			slices.Reverse(observations)
		}
	}
}

// The leader cannot show one symbol, and is then refilled from far behind.
func TestAStateFarBehindRevivesTheLeader(t *testing.T) {
	m := twoStates([]float64{0.5, 0.5}, [][]float64{{1, 0}, {0.5, 0.5}}, [][]float64{{1, 0}, {0.1, 0.9}})
	matchOracle(t, m, slices.Concat(make([]int, 1000), []int{1, 0, 0}))
}

func TestLongSequencesMatchTheOracle(t *testing.T) {
	faint := blank(5, 4).Random(2)
	faint.Emission[0][1], faint.Emission[3][2], faint.Transition[1][2] = 1e-300, 5e-324, 1e-250
	everywhereFaint := blank(3, 3).Random(3)
	for _, row := range everywhereFaint.Emission {
		row[0] *= 1e-300
	}
	growing := blank(3, 1).Uniform()
	growing.Transition = [][]float64{{1, 1, 1}, {1, 1, 0}, {0.5, 1, 1}}

	for name, m := range map[string]*hmm.Model{
		"weather":                  weather(),
		"with end":                 iceCream(),
		"left to right":            leftToRight(blank(10, 4).Random(1)),
		"more symbols than steps":  blank(2, 5000).Random(1),
		"faint entries":            faint,
		"a symbol faint in all":    everywhereFaint,
		"rows that sum to above 1": growing,
	} {
		t.Run(name, func(t *testing.T) {
			observations, _ := blank(1, len(m.Symbols)).Uniform().Sample(2100, 1)
			matchOracle(t, m, observations)
		})
	}
}

func matchOracle(t rapid.TB, m *hmm.Model, observations []int) {
	o := newOracle(m, observations)
	matchTable(t, "α", m.Forward(observations), o.alpha, o.likelihood)
	matchTable(t, "β", m.Backward(observations), o.beta, o.likelihood)
	matchNumber(t, m.Likelihood(observations), o.likelihood, "likelihood")
	for time, log := range m.RunningLogLikelihood(observations) {
		want := sumOf(o.alpha[time])
		if time == len(observations)-1 {
			want = o.likelihood
		}
		matchNumber(t, hmm.Exp(log), want, "running likelihood", time)
	}

	decoding := m.Viterbi(observations)
	matchTable(t, "δ", decoding.Table, o.delta, o.best)
	if possible := o.likelihood.Sign() > 0; possible != (decoding.Path != nil) || possible != (m.Impossibility(observations) == nil) {
		t.Fatalf("possible is %v, but the path is %v and the impossibility %v", possible, decoding.Path, m.Impossibility(observations))
	} else if !possible {
		return
	}
	matchNumber(t, decoding.Total(), o.pathProbability(decoding.Path), "the best path multiplied out")
	matchNumber(t, m.PathProbability(decoding.Path, observations), o.best, "PathProbability")
	matchPosterior(t, posteriorOf(t, m, observations), o)
	matchCounts(t, o)
}

func matchTable(t rapid.TB, name string, got *hmm.Table, want [][]*big.Float, total *big.Float) {
	for time, column := range want {
		for state, cell := range column {
			matchNumber(t, got.At(time, state), cell, name, time, state)
		}
		matchNumber(t, got.Sum(time), sumOf(column), "the sum of "+name, time)
	}
	matchNumber(t, got.Total(), total, "the total of "+name)
}

func matchPosterior(t rapid.TB, got *hmm.Posterior, o *oracle) {
	states := len(o.model.States)
	all := got.Columns(0, len(o.observations), nil)
	for time, best := range got.BestStates() {
		if column := all[time*states:][:states]; column[best] < slices.Max(column)*(1-2e-12) {
			t.Fatalf("the best state of %v is not %d", column, best)
		}
	}
	for time := range o.observations {
		matchFloats(t, "Columns", all[time*states:][:states], got.Columns(time, time+1, nil))
		for state, gamma := range got.Columns(time, time+1, nil) {
			matchNumber(t, got.State(time, state), o.gamma(time, state), "γ", time, state)
			matchFloats(t, "Column", []float64{gamma}, []float64{rounded(o.gamma(time, state))})
			matchNumber(t, got.Filtered(time, state), new(big.Float).Quo(o.alpha[time][state], sumOf(o.alpha[time])), "filtered", time, state)
			for to := 0; to < states && time+1 < len(o.observations); to++ {
				matchNumber(t, got.Move(time, state, to), o.xi(time, state, to), "ξ", time, state, to)
			}
		}
	}
}

func matchCounts(t rapid.TB, o *oracle) {
	got, err := o.model.Expect([][]int{o.observations})
	if err != nil {
		t.Fatal(err)
	}
	want := o.counts()
	matchNumber(t, got.Likelihood, o.likelihood, "the likelihood in Expect")
	matchFloats(t, "initial counts", got.Initial, want.Initial)
	matchFloats(t, "transition counts", slices.Concat(got.Transition...), slices.Concat(want.Transition...))
	matchFloats(t, "emission counts", slices.Concat(got.Emission...), slices.Concat(want.Emission...))
	matchFloats(t, "end counts", got.End, want.End)
}

// matchNumber asks for nine digits, and for a zero to be exact.
func matchNumber(t rapid.TB, got hmm.Number, want *big.Float, name string, indices ...int) {
	if got.IsZero() && want.Sign() == 0 {
		return
	}
	if ratio := rounded(new(big.Float).Quo(got.Big(), want)); math.Abs(ratio-1) > 1e-9 {
		t.Fatalf("%s%v = %v, which is %v times the right value", name, indices, got, ratio)
	}
}

// matchFloats asks for nine digits wherever a float64 has that many.
func matchFloats(t rapid.TB, name string, got, want []float64) {
	if !slices.EqualFunc(got, want, func(g, w float64) bool { return math.Abs(g-w) <= 1e-9*w+1e-319 }) {
		t.Fatalf("%s = %v, want %v", name, got, want)
	}
}
