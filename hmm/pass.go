package hmm

import (
	"iter"
	"slices"
)

// A recurrence is one of the three uses of the same step,
//
//	next[target] = Σ column[source] × emission[source] × weight[source][target]
//
// Forward weighs with the transition matrix, backward with its transpose, and
// Viterbi takes the largest term in place of the sum.
type recurrence int

const (
	forward recurrence = iota
	backward
	viterbi
)

// A pass carries a column along a sequence. It takes most steps in plain
// floats (see kernel.go), and falls back on Numbers for any step that floats
// could get wrong.
type pass struct {
	recurrence       recurrence
	kernel           kernel
	opening, closing []float64 // the factors with which a path opens and closes in each state
	closesFaintly    bool
	first            origin   // of a sequence
	column           []Number // on its way into a new frame

	progress    *meter
	stride      int // the steps between two reports
	steps, cost int // not yet reported
}

// An origin is the column that a table starts from.
type origin struct {
	cells, frame []float64
	power        float64 // that the likelihoods before it were divided by
}

func newOrigin(column []Number, power float64) origin {
	both := make([]float64, 2*len(column))
	o := origin{both[:len(column)], both[len(column):], power}
	chooseFrame(column, o.cells, o.frame)
	return o
}

func (o origin) at(state int) Number { return scaled(o.cells[state], o.frame[state]) }

func (o origin) clone() origin { return origin{slices.Clone(o.cells), slices.Clone(o.frame), o.power} }

// newPass is the initialization.
func newPass(m *Model, r recurrence, progress *meter) *pass {
	states := len(m.Initial)
	p := &pass{recurrence: r, opening: m.Start(), closing: make([]float64, states), column: make([]Number, states)}
	p.progress, p.stride = progress, 1+reportEvery/stepCost(states)
	for state := range p.closing {
		p.closing[state] = m.stops(state)
	}
	fromStride, toStride := states, 1
	if r == backward {
		p.opening, p.closing = p.closing, p.opening
		fromStride, toStride = 1, states
	}
	p.closesFaintly = anyFaint(p.closing)
	weights := make([]Number, states*states)
	for from, row := range m.Transition {
		for to, move := range row {
			weights[from*fromStride+to*toStride] = Float(move)
		}
	}
	quads := make([]quad, 2*quadsFor(states))
	p.kernel = kernel{moves: newMatrix(states, weights), best: r == viterbi, leaving: quads[:len(quads)/2], next: quads[len(quads)/2:]}

	for state, opening := range p.opening {
		p.column[state] = Float(opening)
	}
	p.first = newOrigin(p.column, 0)
	return p
}

// allowJoins lets the pass fill a table of several sequences end to end. Its total is then the product of theirs.
func (p *pass) allowJoins() {
	var weights []Number
	for _, closing := range p.closing {
		for _, opening := range p.opening {
			weights = append(weights, Float(closing).times(opening))
		}
	}
	p.kernel.restarts = newMatrix(len(p.column), weights)
}

// complete runs the pass over a whole sequence. It overwrites t.
func (p *pass) complete(t *Table, observations []int) {
	t.gather(observations)
	p.fill(t)
	if t.isFarOut() {
		t.gatherReached(observations)
		p.fill(t)
	}
}

// pieceLength is few enough steps to stay in the cache.
const pieceLength = 512

// pieces runs the pass in the memory of one small table, and yields the step of the pass that
// the table starts at each time it is filled. Each piece begins with the column
// that the one before ended with, and the last has the total.
func (p *pass) pieces(t *Table, observations []int) iter.Seq[int] {
	return func(yield func(int) bool) {
		from := &p.first
		for start, end := 0, 0; end < len(observations); start = end - 1 {
			if start > 0 {
				last := t.lastColumn()
				from = &last
			}
			end = min(start+pieceLength, len(observations))
			if p.recurrence == backward {
				t.gather(observations[len(observations)-end : len(observations)-start])
			} else {
				t.gather(observations[start:end])
			}
			p.fillFrom(from, t)
			if !yield(start) {
				return
			}
		}
	}
}

func (p *pass) combine(a, b Number) Number {
	if p.recurrence == viterbi {
		return larger(a, b)
	}
	return a.Add(b)
}

// fill computes the cells of a table that has gathered its observations.
func (p *pass) fill(t *Table) { p.fillFrom(&p.first, t) }

// fillFrom is the recursion.
func (p *pass) fillFrom(from *origin, t *Table) {
	t.backward = p.recurrence == backward
	if t.backward {
		slices.Reverse(t.rows)
	}
	t.begin(from)
	last := t.Len() - 1
	for step := 0; step < last; t.put(step, p.column) {
		reached := p.plainSteps(t, step, last)
		if reached == last {
			break
		}
		if reached > step { // the cells may only have drifted out of range, so try a new frame
			step = reached
			for state := range p.column {
				p.column[state] = t.arriving(step, state)
			}
		} else {
			p.wideStep(t, step)
			step++
		}
	}
	t.total = p.total(t)
}

// total is the termination.
func (p *pass) total(t *Table) (total Number) {
	last := t.Len() - 1
	if last < 0 {
		return Float(1)
	}
	if p.closesPlainly(t) {
		plain, emits := 0.0, t.at(last)
		for state, cell := range t.column(last) {
			if term := float64(cell * emits[state] * p.closing[state]); p.recurrence == viterbi {
				plain = max(plain, term)
			} else {
				plain += term
			}
		}
		return scaled(plain, t.frame(last)[0])
	}
	for state, closing := range p.closing {
		total = p.combine(total, t.leaving(last, state).times(closing))
	}
	return total
}

// closesPlainly reports whether the termination can be computed in plain floats.
func (p *pass) closesPlainly(t *Table) bool {
	return !t.faint && !p.closesFaintly && isUniform(t.frame(t.Len()-1))
}

// plainSteps goes as far as floats are right in the frame of a step, and
// returns the step that it reached.
func (p *pass) plainSteps(t *Table, step, last int) int {
	p.kernel.load(t.frame(step))
	for {
		stop := min(step+p.stride, last)
		reached := p.kernel.run(t, step, stop)
		p.advance(reached-step, stepCost(t.states))
		if reached < stop || reached == last {
			return reached
		}
		step = reached
	}
}

// stepCost counts a plain step as so many multiplications. With few states, most of its time goes to other things.
func stepCost(states int) int { return states*states + 64 }

// wideStep computes the column after a step in Numbers.
func (p *pass) wideStep(t *Table, step int) {
	clear(p.column)
	weights := p.kernel.after(t, step)
	for source := range t.states {
		leaving := t.leaving(step, source)
		if leaving.IsZero() {
			continue
		}
		for target := range t.states {
			if weight := weights.weight(source, target); !weight.IsZero() {
				p.column[target] = p.combine(p.column[target], leaving.Mul(weight))
			}
		}
	}
	p.advance(1, wideCost*t.states*t.states)
}

// advance reports steps in batches, since the meter's lock would cost a short sequence more than its cells do.
func (p *pass) advance(steps, costOfEach int) {
	p.steps += steps
	p.cost += steps * costOfEach
	if p.cost >= reportEvery/16 {
		p.progress.advance(p.steps, p.cost)
		p.steps, p.cost = 0, 0
	}
}
