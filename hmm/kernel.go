package hmm

import (
	"math"
	"slices"
)

// The kernel accepts a cell only if it is 0 or lies in [lowest, highest], and
// it sees no factor between 0 and faintest: those are raised to faintest. So:
//
//   - A term is at least lowest × faintest² = 2^-1000. Nothing underflows, a
//     zero is a true zero, and the processor meets no slow denormal.
//   - A term with a raised factor is at most highest × faintest × heaviest =
//     2^30, which is far below the last digit of an accepted cell.
//   - A weight above heaviest is replaced by the largest float64, so any cell
//     that it feeds is refused.
const (
	lowest   = 0x1p100
	highest  = 0x1p500
	faintest = 0x1p-550
	heaviest = 0x1p80

	startBits  = 480 // a new frame puts the largest cell just under 2^startBits
	sharedBits = 200 // a state this many bits behind gets an exponent of its own
)

// lanes is the number of targets computed at once. Their sums do not wait for
// each other, and they share the load of each source.
const lanes = 4

// A kernel takes steps in plain floats, within one frame. The differences
// between the frame's exponents are folded into its weights, so states that
// are thousands of digits apart cost no more than any others.
type kernel struct {
	bands   []band
	offsets []int64 // each state's exponent less the first's, as now folded in
}

// A band holds the weights into some neighbouring targets. It leaves out the
// sources at either end that lead to none of them, which in a left-to-right
// model is nearly all.
type band struct {
	first   int
	weights [][lanes]float64 // [source-first][lane]
}

// load prepares the weights for a frame.
func (k *kernel) load(p *pass, frame []int64) {
	if k.bands == nil {
		k.layOut(p, len(frame))
	} else if slices.EqualFunc(k.offsets, frame, func(offset, exponent int64) bool { return offset == exponent-frame[0] }) {
		return
	}
	for state, exponent := range frame {
		k.offsets[state] = exponent - frame[0]
	}
	for target := range frame {
		band := k.bands[target/lanes]
		for i := range band.weights {
			source := band.first + i
			band.weights[i][target%lanes] = fold(p.weight(source, target), frame[source]-frame[target])
		}
	}
}

func (k *kernel) layOut(p *pass, states int) {
	k.offsets = make([]int64, states)
	k.bands = make([]band, (states+lanes-1)/lanes)
	for b := range k.bands {
		first, end := states, 0
		for target := b * lanes; target < min((b+1)*lanes, states); target++ {
			for source := range states {
				if p.weight(source, target) > 0 {
					first, end = min(first, source), max(end, source+1)
				}
			}
		}
		k.bands[b] = band{first, make([][lanes]float64, max(end-first, 0))}
	}
}

// fold returns weight × 2^by, within the bounds that the kernel needs.
func fold(weight float64, by int64) float64 {
	switch folded := shift(weight, by); {
	case weight == 0:
		return 0
	case folded < faintest:
		return faintest
	case folded > heaviest:
		return math.MaxFloat64
	default:
		return folded
	}
}

// run computes the columns after step, up to stop or until it refuses a cell.
// It returns the last step whose column is good.
func (k *kernel) run(t *Table, step, stop int, best bool) int {
	states, frame := t.states, t.frames[step]
	for ; step < stop; step++ {
		column, emission := t.cells[step*states:], t.raised[int(t.rows[step])*states:]
		for b, band := range k.bands {
			sources, emits := column[band.first:][:len(band.weights)], emission[band.first:][:len(band.weights)]
			var c0, c1, c2, c3 float64
			if best {
				c0, c1, c2, c3 = largestTerms(sources, emits, band.weights)
			} else {
				c0, c1, c2, c3 = summedTerms(sources, emits, band.weights)
			}
			if refused(c0) || refused(c1) || refused(c2) || refused(c3) {
				return step
			}
			// Unused lanes spill zeros into the column after, which is not yet written.
			next := (*[lanes]float64)(column[states+b*lanes:])
			next[0], next[1], next[2], next[3] = c0, c1, c2, c3
		}
		t.frames[step+1] = frame
	}
	return step
}

func refused(cell float64) bool { return cell > highest || cell < lowest && cell > 0 }

func summedTerms(sources, emits []float64, weights [][lanes]float64) (c0, c1, c2, c3 float64) {
	for i := range weights {
		leaving, w := sources[i]*emits[i], &weights[i]
		c0 += leaving * w[0]
		c1 += leaving * w[1]
		c2 += leaving * w[2]
		c3 += leaving * w[3]
	}
	return c0, c1, c2, c3
}

// largestTerms compares floats by their bits, which for non-negative floats
// gives the same order and needs no branch.
func largestTerms(sources, emits []float64, weights [][lanes]float64) (c0, c1, c2, c3 float64) {
	var b0, b1, b2, b3 uint64
	for i := range weights {
		leaving, w := sources[i]*emits[i], &weights[i]
		b0 = max(b0, math.Float64bits(leaving*w[0]))
		b1 = max(b1, math.Float64bits(leaving*w[1]))
		b2 = max(b2, math.Float64bits(leaving*w[2]))
		b3 = max(b3, math.Float64bits(leaving*w[3]))
	}
	return math.Float64frombits(b0), math.Float64frombits(b1), math.Float64frombits(b2), math.Float64frombits(b3)
}
