//go:build goexperiment.simd && amd64

package hmm

import (
	"math/bits"
	"simd/archsimd"
)

func (d *Decoding) follow(path []int, time, until int) {
	switch {
	case !hasVectors || d.states > spareCells:
		d.scalarFollow(path, time, until)
		return
	case d.states <= lanes:
		d.followInOneQuad(path, time, until)
	default:
		d.followInQuads(path, time, until)
	}
	archsimd.ClearAVXUpperBits()
}

var nearly = fourOf(1 - tieTolerance)

// followInOneQuad finds the pointers of every state, so that no time has to wait for the one after it.
func (d *Decoding) followInOneQuad(path []int, time, until int) {
	states, cells, exact, rows := d.states, d.cells, d.exact, d.rows[:time]
	w0, w1, w2, w3 := load(quadAt(d.into, 0)), load(quadAt(d.into, states)), load(quadAt(d.into, 2*states)), load(quadAt(d.into, 3*states))
	later := load(quadAt(cells, time*states))
	for to := path[time]; time > until; time-- {
		tie0, tie1, tie2, tie3 := spreadOut(later.Mul(load(&nearly)))
		later = load(quadAt(cells, (time-1)*states))
		leaving := later.Mul(load(quadAt(exact, int(rows[time-1])*states)))
		ties := uint(leaving.Mul(w0).GreaterEqual(tie0).ToBits()) | uint(leaving.Mul(w1).GreaterEqual(tie1).ToBits())<<lanes |
			uint(leaving.Mul(w2).GreaterEqual(tie2).ToBits())<<(2*lanes) | uint(leaving.Mul(w3).GreaterEqual(tie3).ToBits())<<(3*lanes)
		to = bits.TrailingZeros(ties >> (to * lanes & 63))
		path[time-1] = to
	}
}

// followInQuads has to wait for each pointer, so it follows the earlier half meanwhile, from a guess.
// The true path soon meets the guessed one, and from there back they are the same.
func (d *Decoding) followInQuads(path []int, time, until int) {
	late, early, middle := path[time], 0, (time+until)/2
	for guessed := middle; guessed > until; time, guessed = time-1, guessed-1 {
		late, early = d.pointer(time, late), d.pointer(guessed, early)
		path[time-1], path[guessed-1] = late, early
	}
	for ; time > until; time-- {
		if late = d.pointer(time, late); time <= middle && late == path[time-1] {
			break
		}
		path[time-1] = late
	}
}

func (d *Decoding) pointer(time, to int) int {
	type window = [spareCells]float64 // of a fixed length, which saves checking each index
	t, states := d.Table, d.states
	column, emits, weights := (*window)(t.cells[(time-1)*states:]), (*window)(t.exact[t.row(time-1):]), (*window)(d.into[to*states:])
	tie, ties := all(t.cells[time*states+to]).Mul(load(&nearly)), uint64(0) // a bit for each state
	for from := (states - 1) & (spareCells - lanes); from >= 0; from -= lanes {
		terms := load((*quad)(column[from:])).Mul(load((*quad)(emits[from:]))).Mul(load((*quad)(weights[from:])))
		ties = ties<<lanes | uint64(terms.GreaterEqual(tie).ToBits())
	}
	return bits.TrailingZeros64(ties)
}
