//go:build goexperiment.simd && amd64

package hmm

import (
	"simd/archsimd"
)

// These are the loops of loops.go, with a quad in one register. Each clears the
// registers' upper halves as it leaves, or some processors would slow down the plain code after it.

var hasVectors = archsimd.X86.AVX2() && archsimd.X86.FMA()

type vector = archsimd.Float64x4

func load(q *quad) vector  { return archsimd.LoadFloat64x4(q) }
func all(x float64) vector { return archsimd.BroadcastFloat64x4(x) }

// sumOf is [tile.sum] for all four targets.
func sumOf(w *tile, x0, x1, x2, x3 vector) vector {
	return x0.Mul(load(&w[0])).Add(x1.Mul(load(&w[1]))).Add(x2.Mul(load(&w[2])).Add(x3.Mul(load(&w[3]))))
}

// bestOf is [tile.best] for all four targets.
func bestOf(w *tile, x0, x1, x2, x3 vector) vector {
	return x0.Mul(load(&w[0])).Max(x1.Mul(load(&w[1]))).Max(x2.Mul(load(&w[2])).Max(x3.Mul(load(&w[3]))))
}

// betterOf is bestOf for two neighbouring sources.
func betterOf(w *tile, source int, x, next vector) vector {
	return x.Mul(load(&w[source])).Max(next.Mul(load(&w[source+1])))
}

// picks holds, for each lane, the indices of its two halves four times over.
var picks = [lanes][8]uint32{{0, 1, 0, 1, 0, 1, 0, 1}, {2, 3, 2, 3, 2, 3, 2, 3}, {4, 5, 4, 5, 4, 5, 4, 5}, {6, 7, 6, 7, 6, 7, 6, 7}}

// spreadOut fills a vector with each lane of x.
func spreadOut(x vector) (x0, x1, x2, x3 vector) {
	halves := x.AsUint32x8()
	return halves.Permute(archsimd.LoadUint32x8(&picks[0])).AsFloat64x4(), halves.Permute(archsimd.LoadUint32x8(&picks[1])).AsFloat64x4(),
		halves.Permute(archsimd.LoadUint32x8(&picks[2])).AsFloat64x4(), halves.Permute(archsimd.LoadUint32x8(&picks[3])).AsFloat64x4()
}

// vectorSums is [band.sums] for so many quads at once.
func vectorSums(tiles [][bandQuads]tile, sources []quad, quads int) (c0, c1, c2 vector) {
	for i := 0; len(tiles) > 0; i, tiles = i+1, tiles[1:] {
		w := &tiles[0]
		x0, x1, x2, x3 := spreadOut(load(&sources[i]))
		c0 = c0.Add(sumOf(&w[0], x0, x1, x2, x3))
		if quads > 1 {
			c1 = c1.Add(sumOf(&w[1], x0, x1, x2, x3))
			c2 = c2.Add(sumOf(&w[2], x0, x1, x2, x3))
		}
	}
	return c0, c1, c2
}

// vectorBests is [band.bests] for so many quads at once.
func vectorBests(tiles [][bandQuads]tile, sources []quad, quads int) (c0, c1, c2 vector) {
	for i := 0; len(tiles) > 0; i, tiles = i+1, tiles[1:] {
		w := &tiles[0]
		x0, x1, x2, x3 := spreadOut(load(&sources[i]))
		c0 = c0.Max(bestOf(&w[0], x0, x1, x2, x3))
		if quads > 1 {
			c1 = c1.Max(bestOf(&w[1], x0, x1, x2, x3))
			c2 = c2.Max(bestOf(&w[2], x0, x1, x2, x3))
		}
	}
	return c0, c1, c2
}

func refusals(cells vector) archsimd.Mask64x4 {
	var zero vector
	return cells.Greater(load(&bounds[1])).Or(cells.Less(load(&bounds[0])).And(cells.Greater(zero)))
}

var bounds = [2]quad{fourOf(lowest), fourOf(highest)}

func fourOf(x float64) quad { return quad{x, x, x, x} }

func (k *kernel) steps(t *Table, step, stop int) (reached int) {
	switch {
	case !hasVectors:
		return k.scalarSteps(t, step, stop)
	case t.states <= lanes:
		reached = k.oneQuadSteps(t, step, stop)
	case t.states <= 2*lanes:
		reached = k.twoQuadSteps(t, step, stop)
	case t.states <= 3*lanes:
		reached = k.threeQuadSteps(t, step, stop)
	default:
		reached = k.bandSteps(t, step, stop)
	}
	archsimd.ClearAVXUpperBits()
	return reached
}

func (k *kernel) bandSteps(t *Table, step, stop int) int {
	leaving, next := k.leaving, k.next
	for ; step < stop; step++ {
		column, emits := (step+1)*t.states, t.row(step+1)
		bands := k.after(t, step).bands
		for b := range bands {
			var c0, c1, c2 vector
			band, out := &bands[b], next[b*bandQuads:]
			if k.best {
				c0, c1, c2 = vectorBests(band.tiles, leaving[band.first:], len(out))
			} else {
				c0, c1, c2 = vectorSums(band.tiles, leaving[band.first:], len(out))
			}
			for i := range min(len(out), bandQuads) {
				if refusals(c0).ToBits() != 0 {
					return step
				}
				c0.Store(quadAt(t.cells, column))
				c0.Mul(load(quadAt(t.raised, emits))).Store(&out[i])
				c0, c1, column, emits = c1, c2, column+lanes, emits+lanes
			}
		}
		leaving, next = next, leaving
	}
	return step
}

// The column of a model of one band never leaves the registers, where the loops of bandSteps would cost more than the arithmetic.

func (k *kernel) oneQuadSteps(t *Table, step, stop int) int {
	for x := load(&k.leaving[0]); step < stop; step++ {
		var c vector
		w := &k.after(t, step).bands[0].tiles[0]
		if x0, x1, x2, x3 := spreadOut(x); k.best {
			c = bestOf(&w[0], x0, x1, x2, x3)
		} else {
			c = sumOf(&w[0], x0, x1, x2, x3)
		}
		if refusals(c).ToBits() != 0 {
			break
		}
		c.Store(quadAt(t.cells, (step+1)*t.states))
		x = c.Mul(load(quadAt(t.raised, t.row(step+1))))
	}
	return step
}

func (k *kernel) twoQuadSteps(t *Table, step, stop int) int {
	for x, y := load(&k.leaving[0]), load(&k.leaving[1]); step < stop; step++ {
		var c, d vector
		w := (*[2][bandQuads]tile)(k.after(t, step).bands[0].tiles)
		x0, x1, x2, x3 := spreadOut(x)
		y0, y1, y2, y3 := spreadOut(y)
		if k.best {
			c = bestOf(&w[0][0], x0, x1, x2, x3).Max(bestOf(&w[1][0], y0, y1, y2, y3))
			d = bestOf(&w[0][1], x0, x1, x2, x3).Max(bestOf(&w[1][1], y0, y1, y2, y3))
		} else {
			c = sumOf(&w[0][0], x0, x1, x2, x3).Add(sumOf(&w[1][0], y0, y1, y2, y3))
			d = sumOf(&w[0][1], x0, x1, x2, x3).Add(sumOf(&w[1][1], y0, y1, y2, y3))
		}
		if refusals(c).Or(refusals(d)).ToBits() != 0 {
			break
		}
		column, emits := (*[2 * lanes]float64)(t.cells[(step+1)*t.states:]), (*[2 * lanes]float64)(t.raised[t.row(step+1):])
		c.StoreSlice(column[:])
		d.StoreSlice(column[lanes:])
		x, y = c.Mul(load(quadAt(emits[:], 0))), d.Mul(load(quadAt(emits[:], lanes)))
	}
	return step
}

func (k *kernel) threeQuadSteps(t *Table, step, stop int) int {
	for x, y, z := load(&k.leaving[0]), load(&k.leaving[1]), load(&k.leaving[2]); step < stop; step++ {
		var c, d, e vector
		if w := (*[3][bandQuads]tile)(k.after(t, step).bands[0].tiles); k.best {
			x0, x1, x2, x3 := spreadOut(x)
			c, d, e = bestOf(&w[0][0], x0, x1, x2, x3), bestOf(&w[0][1], x0, x1, x2, x3), bestOf(&w[0][2], x0, x1, x2, x3)
			x0, x1, x2, x3 = spreadOut(y)
			c, d, e = c.Max(bestOf(&w[1][0], x0, x1, x2, x3)), d.Max(bestOf(&w[1][1], x0, x1, x2, x3)), e.Max(bestOf(&w[1][2], x0, x1, x2, x3))
			x0, x1, x2, x3 = spreadOut(z)
			c, d, e = c.Max(betterOf(&w[2][0], 0, x0, x1)), d.Max(betterOf(&w[2][1], 0, x0, x1)), e.Max(betterOf(&w[2][2], 0, x0, x1))
			if t.states > 2*lanes+2 {
				c, d, e = c.Max(betterOf(&w[2][0], 2, x2, x3)), d.Max(betterOf(&w[2][1], 2, x2, x3)), e.Max(betterOf(&w[2][2], 2, x2, x3))
			}
		} else {
			x0, x1, x2, x3 := spreadOut(x)
			c, d, e = sumOf(&w[0][0], x0, x1, x2, x3), sumOf(&w[0][1], x0, x1, x2, x3), sumOf(&w[0][2], x0, x1, x2, x3)
			x0, x1, x2, x3 = spreadOut(y)
			c, d, e = c.Add(sumOf(&w[1][0], x0, x1, x2, x3)), d.Add(sumOf(&w[1][1], x0, x1, x2, x3)), e.Add(sumOf(&w[1][2], x0, x1, x2, x3))
			x0, x1, x2, x3 = spreadOut(z)
			c, d, e = c.Add(sumOf(&w[2][0], x0, x1, x2, x3)), d.Add(sumOf(&w[2][1], x0, x1, x2, x3)), e.Add(sumOf(&w[2][2], x0, x1, x2, x3))
		}
		if refusals(c).Or(refusals(d)).Or(refusals(e)).ToBits() != 0 {
			break
		}
		column, emits := (*[3 * lanes]float64)(t.cells[(step+1)*t.states:]), (*[3 * lanes]float64)(t.raised[t.row(step+1):])
		c.StoreSlice(column[:])
		d.StoreSlice(column[lanes:])
		e.StoreSlice(column[2*lanes:])
		x, y, z = c.Mul(load(quadAt(emits[:], 0))), d.Mul(load(quadAt(emits[:], lanes))), e.Mul(load(quadAt(emits[:], 2*lanes)))
	}
	return step
}

func (p *Posterior) gammas(time int, roots, rests, into []float64) {
	states, step := p.alpha.states, p.beta.step(time)
	if !hasVectors || states < lanes {
		p.scalarGammas(time, roots, rests, into)
		return
	}
	alpha, exact, beta, rows := p.alpha.cells[time*states:], p.alpha.exact, p.beta.cells, p.alpha.rows[time:][:len(into)/states]
	for first := 0; first < states; first += lanes {
		at := min(first, states-lanes) // the last quad overlaps the one before, since into has no spare cells
		root, rest, ahead := load(quadAt(roots, at)), load(quadAt(rests, at)), step*states+at
		for i, row := range rows {
			joint := load(quadAt(alpha, i*states+at)).Mul(load(quadAt(exact, int(row)*states+at))).Mul(load(quadAt(beta, ahead-i*states)))
			joint.Mul(root).Mul(root).Mul(rest).Store(quadAt(into, i*states+at))
		}
	}
	archsimd.ClearAVXUpperBits()
}

func products(before, after []quad, sources int) (sums tile) {
	if !hasVectors {
		return scalarProducts(before, after, sources)
	}
	var s0, s1, s2, s3 vector
	after = after[:len(before)]
	for i := range before {
		x, y := &before[i], load(&after[i])
		s0, s1 = all(x[0]).MulAdd(y, s0), all(x[1]).MulAdd(y, s1)
		s2, s3 = all(x[2]).MulAdd(y, s2), all(x[3]).MulAdd(y, s3)
	}
	s0.Store(&sums[0])
	s1.Store(&sums[1])
	s2.Store(&sums[2])
	s3.Store(&sums[3])
	archsimd.ClearAVXUpperBits()
	return sums
}
