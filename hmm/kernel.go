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

// lanes is the number of states that the inner loops take at once. Lanes beyond
// the last state have weights of zero.
const lanes = 4

// spareCells end each table, since the inner loops read and write past the end of a column.
const spareCells = 64

// A quad holds a number for each of some neighbouring states.
type quad = [lanes]float64

func quadsFor(states int) int { return (states + lanes - 1) / lanes }

// A tile holds the weights from one quad of states into another, as [source][target].
type tile [lanes]quad

// A band leads into as many quads as there are registers to add them up in.
const (
	bandQuads  = 3
	bandStates = bandQuads * lanes
)

// A band holds the tiles that lead into some neighbouring quads. It leaves out the sources
// at either end that lead to none of them, which in a left-to-right model is nearly all.
type band struct {
	first int               // quad of sources
	tiles [][bandQuads]tile // [quad of sources - first][quad of targets]
}

// A matrix holds the weight from each state into each, exactly and as the kernel needs it.
type matrix struct {
	states int
	exact  []Number // [source][target]
	bands  []band
}

// newMatrix lays out the weights of a number of states, which are given as [source][target].
func newMatrix(states int, weights []Number) matrix {
	m := matrix{states: states, exact: weights}
	isWeight := func(weight Number) bool { return !weight.IsZero() }
	for firstTarget := 0; firstTarget < states; firstTarget += bandStates {
		leadsIn := func(source int) bool {
			return slices.ContainsFunc(weights[source*states:][firstTarget:min(firstTarget+bandStates, states)], isWeight)
		}
		first, last := 0, states-1
		if states > bandStates { // the loops for one band take every tile
			for first < last && !leadsIn(first) {
				first++
			}
			for first < last && !leadsIn(last) {
				last--
			}
		}
		m.bands = append(m.bands, band{first / lanes, make([][bandQuads]tile, last/lanes+1-first/lanes)})
	}
	return m
}

func (m *matrix) weight(source, target int) Number { return m.exact[source*m.states+target] }

// fold fills the tiles for a frame.
func (m *matrix) fold(frame []float64) {
	for b, band := range m.bands {
		targets := frame[b*bandStates : min((b+1)*bandStates, m.states)]
		for source := band.first * lanes; source < min((band.first+len(band.tiles))*lanes, m.states); source++ {
			tiles := &band.tiles[source/lanes-band.first]
			for i, exponent := range targets {
				tiles[i/lanes][source%lanes][i%lanes] = bounded(m.weight(source, b*bandStates+i), frame[source]-exponent)
			}
		}
	}
}

// bounded returns weight × 2^by, within the bounds that the kernel needs.
func bounded(weight Number, by float64) float64 {
	switch folded := weight.over(-by); {
	case weight.IsZero():
		return 0
	case folded < faintest:
		return faintest
	case folded > heaviest:
		return math.MaxFloat64
	default:
		return folded
	}
}

// A kernel takes steps in plain floats, within one frame. The differences
// between the frame's exponents are folded into its weights, so states that
// are thousands of digits apart cost no more than any others.
type kernel struct {
	moves    matrix
	restarts matrix // for the step from the end of a sequence to the start of one joined to it
	best     bool   // whether a cell is the largest of its terms, not their sum

	offsets       []float64 // each state's exponent less the first's, as now folded in
	leaving, next []quad    // cells times their emissions
}

// after returns the weights that lead on from a step.
func (k *kernel) after(t *Table, step int) *matrix {
	if t.isJoin(step) {
		return &k.restarts
	}
	return &k.moves
}

// load prepares the weights for a frame.
func (k *kernel) load(frame []float64) {
	if slices.EqualFunc(k.offsets, frame, func(offset, exponent float64) bool { return offset == exponent-frame[0] }) {
		return
	}
	k.offsets = resize(k.offsets, len(frame))
	for state, exponent := range frame {
		k.offsets[state] = exponent - frame[0]
	}
	k.moves.fold(frame)
	k.restarts.fold(frame)
}

func refused(cell float64) bool { return cell > highest || cell < lowest && cell > 0 }

// run computes the columns after step, up to stop or until it refuses a cell.
// It returns the last step whose column is good.
func (k *kernel) run(t *Table, step, stop int) (reached int) {
	emits := t.raised[t.row(step):][:t.states]
	for state, cell := range t.column(step) {
		k.leaving[uint(state)/lanes][uint(state)%lanes] = cell * emits[state]
	}
	reached = k.steps(t, step, stop)
	frame, sharing := t.frames[step], t.frames[step+1:reached+1]
	for i := range sharing {
		sharing[i] = frame
	}
	return reached
}
