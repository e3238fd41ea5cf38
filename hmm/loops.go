package hmm

import "math"

// This file holds the innermost loops in plain Go. The loops_vector files have the same
// loops in vector instructions. The steps round alike in both, and the
// conversions to float64 keep any platform from fusing a product with a sum.

func (w *tile) sum(target int, x0, x1, x2, x3 float64) float64 {
	return (float64(x0*w[0][target]) + float64(x1*w[1][target])) + (float64(x2*w[2][target]) + float64(x3*w[3][target]))
}

// best returns the bits of the largest term. Non-negative floats are in the
// same order as their bits, and comparing those takes no branch.
func (w *tile) best(target int, x0, x1, x2, x3 float64) uint64 {
	return max(
		max(math.Float64bits(x0*w[0][target]), math.Float64bits(x1*w[1][target])),
		max(math.Float64bits(x2*w[2][target]), math.Float64bits(x3*w[3][target])))
}

// scalarSteps is the loop of [kernel.run].
func (k *kernel) scalarSteps(t *Table, step, stop int) int {
	if t.states <= lanes {
		return k.registerSteps(t, step, stop)
	}
	leaving, next := k.leaving, k.next
	for ; step < stop; step++ {
		column, emits := t.cells[(step+1)*t.states:], t.raised[t.row(step+1):]
		bands := k.after(t, step).bands
		for q := range next {
			var c0, c1, c2, c3 float64
			if band, isWide := &bands[q/bandQuads], t.states-q*lanes > 2; k.best {
				c0, c1, c2, c3 = band.bests(q%bandQuads, leaving, isWide)
			} else {
				c0, c1, c2, c3 = band.sums(q%bandQuads, leaving, isWide)
			}
			if refused(c0) || refused(c1) || refused(c2) || refused(c3) {
				return step
			}
			c, e, x := quadAt(column, q*lanes), quadAt(emits, q*lanes), &next[q]
			c[0], c[1], c[2], c[3] = c0, c1, c2, c3
			x[0], x[1], x[2], x[3] = c0*e[0], c1*e[1], c2*e[2], c3*e[3]
		}
		leaving, next = next, leaving
	}
	return step
}

// sums returns the cells of one quad of a band. Unless it is wide, the last two are unused.
func (b *band) sums(q int, leaving []quad, isWide bool) (c0, c1, c2, c3 float64) {
	tiles, sources := b.tiles, leaving[b.first:][:len(b.tiles)]
	for i := range tiles {
		w, x0, x1, x2, x3 := &tiles[i][q], sources[i][0], sources[i][1], sources[i][2], sources[i][3]
		c0, c1 = c0+w.sum(0, x0, x1, x2, x3), c1+w.sum(1, x0, x1, x2, x3)
		if isWide {
			c2, c3 = c2+w.sum(2, x0, x1, x2, x3), c3+w.sum(3, x0, x1, x2, x3)
		}
	}
	return c0, c1, c2, c3
}

// bests is sums with the largest term in place of the sum.
func (b *band) bests(q int, leaving []quad, isWide bool) (_, _, _, _ float64) {
	var c0, c1, c2, c3 uint64
	tiles, sources := b.tiles, leaving[b.first:][:len(b.tiles)]
	for i := range tiles {
		w, x0, x1, x2, x3 := &tiles[i][q], sources[i][0], sources[i][1], sources[i][2], sources[i][3]
		c0, c1 = max(c0, w.best(0, x0, x1, x2, x3)), max(c1, w.best(1, x0, x1, x2, x3))
		if isWide {
			c2, c3 = max(c2, w.best(2, x0, x1, x2, x3)), max(c3, w.best(3, x0, x1, x2, x3))
		}
	}
	return math.Float64frombits(c0), math.Float64frombits(c1), math.Float64frombits(c2), math.Float64frombits(c3)
}

// registerSteps is scalarSteps for a model of one tile, whose column never leaves
// the registers. Nearly every model in a textbook is one, and in WebAssembly the
// inner loops would cost several times the arithmetic.
func (k *kernel) registerSteps(t *Table, step, stop int) int {
	x0, x1, x2, x3 := k.leaving[0][0], k.leaving[0][1], k.leaving[0][2], k.leaving[0][3]
	for states := t.states; step < stop; step++ {
		var c0, c1, c2, c3 float64
		if w := &k.after(t, step).bands[0].tiles[0][0]; k.best {
			c0, c1 = math.Float64frombits(w.best(0, x0, x1, x2, x3)), math.Float64frombits(w.best(1, x0, x1, x2, x3))
			if states > 2 {
				c2, c3 = math.Float64frombits(w.best(2, x0, x1, x2, x3)), math.Float64frombits(w.best(3, x0, x1, x2, x3))
			}
		} else {
			c0, c1 = w.sum(0, x0, x1, x2, x3), w.sum(1, x0, x1, x2, x3)
			if states > 2 {
				c2, c3 = w.sum(2, x0, x1, x2, x3), w.sum(3, x0, x1, x2, x3)
			}
		}
		if refused(c0) || refused(c1) || refused(c2) || refused(c3) {
			return step
		}
		c, e := quadAt(t.cells, (step+1)*states), quadAt(t.raised, t.row(step+1))
		c[0], c[1], c[2], c[3] = c0, c1, c2, c3
		x0, x1, x2, x3 = c0*e[0], c1*e[1], c2*e[2], c3*e[3]
	}
	return step
}

func quadAt(values []float64, first int) *quad { return (*quad)(values[first : first+lanes]) }

// scalarProducts returns Σ before[time][source] × after[time][target], for so many sources.
func scalarProducts(before, after []quad, sources int) (products tile) {
	after = after[:len(before)]
	for source := range min(sources, lanes) {
		var s0, s1, s2, s3 float64
		for i := range before {
			x, y := before[i][uint(source)%lanes], &after[i]
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
		}
		products[source] = quad{s0, s1, s2, s3}
	}
	return products
}

// scalarFollow fills in a path from a time back to an earlier one. Their cells all share one exponent.
func (d *Decoding) scalarFollow(path []int, time, until int) {
	states, cells := d.states, d.cells
	for to := path[time]; time > until; time-- {
		column := cells[(time-1)*states:][:states]
		emits, weights := d.exact[d.row(time-1):][:states], d.into[to*states:][:states]
		tie := math.Float64bits(cells[time*states+to] * (1 - tieTolerance))
		for from := states - 1; from >= 0; from-- {
			// Which term ties cannot be predicted, so it is picked by a mask, not a branch.
			below := int(int64(math.Float64bits(column[from]*emits[from]*weights[from])-tie) >> 63)
			to = to&below | from&^below
		}
		path[time-1] = to
	}
}

// scalarGammas writes γ for the times of a stretch: α × β × root² × rest.
func (p *Posterior) scalarGammas(time int, roots, rests, into []float64) {
	states, step := p.alpha.states, p.beta.step(time)
	alpha, exact, beta := p.alpha.cells[time*states:], p.alpha.exact, p.beta.cells
	for state := range states {
		root, rest := roots[state], rests[state]
		for i, row := range p.alpha.rows[time:][:len(into)/states] {
			into[i*states+state] = alpha[i*states+state] * exact[int(row)*states+state] * beta[(step-i)*states+state] * root * root * rest
		}
	}
}

// scalarExponentials turns logarithms of at most 0 into their numbers, and reports whether any may be faint.
// One that is too small for a float stays above 0.
func scalarExponentials(logs []float64) (faint bool) {
	for i, log := range logs {
		faint = faint || log < faintLog && !math.IsInf(log, -1)
		switch {
		case log >= leastLog:
			logs[i] = math.Exp(log)
		case math.IsInf(log, -1):
			logs[i] = 0
		default:
			logs[i] = tooSmall
		}
	}
	return faint
}
