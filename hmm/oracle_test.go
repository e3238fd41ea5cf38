package hmm_test

import (
	"math/big"

	"trellis/hmm"
)

// An oracle holds the textbook's tables, computed in 128-bit floats whose
// exponents reach ±2^31. It shares no code with the package.
type oracle struct {
	model              *hmm.Model
	observations       []int
	alpha, beta, delta [][]*big.Float
	likelihood, best   *big.Float
}

func exact(x float64) *big.Float { return new(big.Float).SetPrec(128).SetFloat64(x) }

func product(x *big.Float, factors ...float64) *big.Float {
	result := new(big.Float).Copy(x)
	for _, factor := range factors {
		result.Mul(result, exact(factor))
	}
	return result
}

// plus skips a negligible term, which math/big would align bit by bit.
func plus(a, b *big.Float) *big.Float {
	if a.Sign() == 0 || b.Sign() == 0 || max(a.MantExp(nil)-b.MantExp(nil), b.MantExp(nil)-a.MantExp(nil)) > 256 {
		return greater(a, b)
	}
	return new(big.Float).Add(a, b)
}

func greater(a, b *big.Float) *big.Float {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

func newOracle(m *hmm.Model, observations []int) *oracle {
	o := &oracle{model: m, observations: observations}
	o.alpha, o.likelihood = o.forward(plus)
	o.delta, o.best = o.forward(greater)

	last := len(observations) - 1
	o.beta = make([][]*big.Float, len(observations))
	for from := range m.States {
		o.beta[last] = append(o.beta[last], exact(o.end(from)))
	}
	for time := last - 1; time >= 0; time-- {
		for from := range m.States {
			cell := exact(0)
			for to := range m.States {
				cell = plus(cell, product(o.beta[time+1][to], m.Transition[from][to], m.Emission[to][observations[time+1]]))
			}
			o.beta[time] = append(o.beta[time], cell)
		}
	}
	return o
}

func (o *oracle) forward(combine func(a, b *big.Float) *big.Float) (table [][]*big.Float, total *big.Float) {
	m := o.model
	table = make([][]*big.Float, len(o.observations))
	for time, symbol := range o.observations {
		for to := range m.States {
			cell := exact(m.Initial[to])
			if time > 0 {
				cell = exact(0)
				for from := range m.States {
					cell = combine(cell, product(table[time-1][from], m.Transition[from][to]))
				}
			}
			table[time] = append(table[time], product(cell, m.Emission[to][symbol]))
		}
	}
	total = exact(0)
	for state, cell := range table[len(table)-1] {
		total = combine(total, product(cell, o.end(state)))
	}
	return table, total
}

func (o *oracle) end(state int) float64 {
	if o.model.End == nil {
		return 1
	}
	return o.model.End[state]
}

func (o *oracle) gamma(time, state int) *big.Float {
	joint := new(big.Float).Mul(o.alpha[time][state], o.beta[time][state])
	return joint.Quo(joint, o.likelihood)
}

func (o *oracle) xi(time, from, to int) *big.Float {
	joint := product(o.alpha[time][from], o.model.Transition[from][to], o.model.Emission[to][o.observations[time+1]])
	joint.Mul(joint, o.beta[time+1][to])
	return joint.Quo(joint, o.likelihood)
}

func sumOf(column []*big.Float) *big.Float {
	sum := exact(0)
	for _, cell := range column {
		sum = plus(sum, cell)
	}
	return sum
}

// pathProbability multiplies a path out.
func (o *oracle) pathProbability(path []int) *big.Float {
	p := exact(o.model.Initial[path[0]])
	for time, state := range path {
		if time > 0 {
			p = product(p, o.model.Transition[path[time-1]][state])
		}
		p = product(p, o.model.Emission[state][o.observations[time]])
	}
	return product(p, o.end(path[len(path)-1]))
}

// counts adds up γ and ξ one by one.
func (o *oracle) counts() *hmm.Counts {
	zero := blank(len(o.model.States), len(o.model.Symbols))
	counts := &hmm.Counts{Transition: zero.Transition, Emission: zero.Emission}
	last := len(o.observations) - 1
	for from := range o.model.States {
		counts.Initial = append(counts.Initial, rounded(o.gamma(0, from)))
		if o.model.End != nil {
			counts.End = append(counts.End, rounded(o.gamma(last, from)))
		}
		for time, symbol := range o.observations {
			counts.Emission[from][symbol] += rounded(o.gamma(time, from))
		}
		for time := range last {
			for to := range o.model.States {
				counts.Transition[from][to] += rounded(o.xi(time, from, to))
			}
		}
	}
	return counts
}

func rounded(x *big.Float) float64 {
	nearest, _ := x.Float64()
	return nearest
}
