package figure

import (
	"math"

	"trellis/hmm"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/words"
)

const (
	mostStates      = 8 // of a larger model, tables and diagrams hold those most in use
	sampledNames    = 64
	titleHeight     = 24
	headHeight      = 18
	tableGap        = 8
	leastTableRow   = 18
	mostTableRow    = 26
	leastEntryWidth = 40
	longestSlant    = 120
	visiblyOff      = 5e-4 // from a sum of 1
	parameterWidth  = 54
	leastCurveWidth = 170
)

var (
	nameFont  = Font{Size: 12.5, Ink: Muted}
	smallFont = Font{Size: smallestText, Ink: Muted}
	allKinds  = []recipe.Kind{recipe.Initial, recipe.Transition, recipe.Emission}
)

// tables is a panel's model laid out in a width. Its sizes depend on the
// model's names and shape alone, so that they hold from step to step.
type tables struct {
	step  *explain.Step
	memo  *Memo
	panel explain.Panel
	model *hmm.Model
	lit   explain.Lit

	states               []int // those that are shown
	width                float64
	nameWidth, rowHeight float64
	leastRowHeight       float64 // for names that are wrapped
	numbered             bool    // the states' names are too long for columns, which have their numbers
	hasSums              bool
	heads                map[recipe.Kind]heads
}

// isLearning reports whether the view's result is the model itself.
func isLearning(step *explain.Step) bool {
	return step.Corpus != nil || step.Chart != nil && step.Panels[0].Model != nil
}

func (a *arrangement) tablesOf(panel explain.Panel, width float64) *tables {
	step := a.step
	t := &tables{step: step, memo: a.Memo, panel: panel, model: panel.Model, lit: panel.Lit(), width: width, rowHeight: 21}
	inUse := t.lit
	if len(t.model.States) > mostStates {
		inUse = panel.LitByWrittenTerms()
	}
	t.states = inUse.States(len(t.model.States), mostStates)
	if step.Story != nil {
		t.states = diagramOf(step).states
	}
	t.hasSums = hasSums(step)
	t.nameWidth = min(stateNameWidth(step), 0.36*width)
	t.numbered = t.planHeads(recipe.Transition).slanted
	if t.numbered {
		t.nameWidth = min(stateNameWidth(step)+12, 0.36*width)
	}
	if t.numbered && t.planHeads(recipe.Transition).pitch < leastEntryWidth-6 {
		t.wrapNames()
	}
	t.heads = map[recipe.Kind]heads{}
	for _, kind := range allKinds {
		t.heads[kind] = t.planHeads(kind)
	}
	return t
}

// wrapNames gives the entries the room that the states' names save by taking two lines.
func (t *tables) wrapNames() {
	needed := 0.0
	for state, name := range sample(t.model.States) {
		needed = max(needed, smallFont.twoLineWidth(words.Plain(numbered(state, name)))+4)
	}
	if needed < t.nameWidth-10 {
		t.nameWidth, t.leastRowHeight = needed, 26
	}
}

// hasSums reports whether the rows' sums are worth a column: where they are counted, or are visibly not 1.
func hasSums(step *explain.Step) bool {
	model := step.Study.Model
	if isLearning(step) || model.Excerpt || len(model.States) > mostStates || len(model.Symbols) > sampledNames {
		return isLearning(step)
	}
	isOff := func(kind recipe.Kind, row int) bool {
		return math.Abs(rowSum(model, kind, row)-1) >= visiblyOff
	}
	for state := range model.States {
		if isOff(recipe.Transition, state) || model.Kind == nil && isOff(recipe.Emission, state) {
			return true
		}
	}
	return isOff(recipe.Initial, 0)
}

func rowSum(model *hmm.Model, kind recipe.Kind, row int) (sum float64) {
	entries := model.Initial
	switch kind {
	case recipe.Emission:
		entries = model.Emission[row]
	case recipe.Transition:
		entries = model.Transition[row]
		if model.End != nil {
			sum = model.End[row]
		}
	default:
	}
	for _, entry := range entries {
		sum += entry
	}
	return sum
}

func sample(names []string) []string { return names[:min(len(names), sampledNames)] }

func stateNameWidth(step *explain.Step) float64 {
	return max(widest(sample(step.Study.Model.States), 12), nameFont.width(step.InitialTime()), 48) + 6
}

// entryWidth is the room for the smallest entry of some rows, whose leading zeros make it the longest.
func entryWidth(rows [][]float64) float64 {
	smallest := 0.01
	for _, row := range rows[:min(len(rows), mostStates)] {
		for _, entry := range row[:min(len(row), sampledNames)] {
			if entry > 0 {
				smallest = min(smallest, entry)
			}
		}
	}
	return min(leastEntryWidth+6*math.Ceil(-math.Log10(smallest)-2.001), 58)
}

// tablesWidth returns the width in which a model's tables are at ease.
func tablesWidth(step *explain.Step, mostSymbols int) float64 {
	model := step.Study.Model
	columnsWidth := func(names []string, rows [][]float64, count int) float64 {
		pitch := entryWidth(rows)
		for _, name := range sample(names) {
			if head := smallFont.twoLineWidth(words.Plain(name)) + 6; head*float64(count) <= 340 {
				pitch = max(pitch, head)
			}
		}
		if hasSums(step) {
			return pitch*float64(count) + leastEntryWidth
		}
		return pitch * float64(count)
	}
	states := min(len(model.States), mostStates) + min(len(model.End), 1)
	emissions := columnsWidth(model.Symbols, model.Emission, min(len(model.Symbols), mostSymbols))
	if model.Kind != nil {
		emissions = parameterWidth*float64(len(model.Kind.Parameters())) + leastCurveWidth
	}
	return stateNameWidth(step) + 12 + max(columnsWidth(model.States, model.Transition, states), emissions)
}

// heads says which columns a matrix shows, and how their names stand over them.
type heads struct {
	names   []string // of every column, shown or not
	shown   []int
	pitch   float64
	height  float64
	slanted bool
}

func (t *tables) planHeads(kind recipe.Kind) heads {
	h := heads{names: t.model.States, shown: t.states, height: headHeight}
	room, extra := t.width-t.nameWidth, min(len(t.model.End), 1)
	if t.showsSum(kind) {
		room -= leastEntryWidth
	}
	if kind == recipe.Emission {
		h.names, extra = explain.EmissionHeadings(t.model), 0
		h.shown = t.lit.Symbols(len(h.names), max(int(room/entryWidth(t.step.Study.Model.Emission)+0.15), 3))
	}
	h.pitch = min(room/float64(len(h.shown)+extra), 125)
	if t.showsCurves(kind) {
		h.pitch = min(h.pitch, parameterWidth)
	}
	if t.numbered && kind != recipe.Emission {
		return h
	}
	for _, name := range sample(h.names) {
		if TextWidth(name, smallestText) > h.pitch-2 {
			h.height = 29
			h.slanted = h.slanted || smallFont.twoLineWidth(words.Plain(name)) > h.pitch
		}
	}
	if h.slanted {
		h.height = 14 + math.Sin(Slant*math.Pi/180)*min(widest(sample(h.names), smallestText), longestSlant)
	}
	return h
}

func (t *tables) showsSum(kind recipe.Kind) bool {
	return t.hasSums && !t.isOfNumbers(kind)
}

// isOfNumbers reports whether a matrix is B in a model with a Kind, whose rows are parameters or their sums.
func (t *tables) isOfNumbers(kind recipe.Kind) bool {
	return kind == recipe.Emission && t.step.Study.Model.Kind != nil
}

func (t *tables) showsCurves(kind recipe.Kind) bool {
	return t.isOfNumbers(kind) && t.model.Kind != nil && !t.panel.Counted
}

func (t *tables) rowsOf(kind recipe.Kind) []int {
	if kind == recipe.Initial {
		return []int{0}
	}
	return t.states
}

// pitchOf returns the height of a matrix's rows. Curves need more than numbers do.
func (t *tables) pitchOf(kind recipe.Kind) float64 {
	if t.isOfNumbers(kind) {
		return max(t.rowHeight*clamp(5.5/float64(len(t.states)), 1.2, 2.6), t.leastRowHeight)
	}
	return max(t.rowHeight, t.leastRowHeight)
}

// heightOf returns the height of a matrix with its title.
func (t *tables) heightOf(kind recipe.Kind) float64 {
	height := titleHeight + t.heads[kind].height + t.pitchOf(kind)*float64(len(t.rowsOf(kind)))
	if t.isOfNumbers(kind) {
		height += axisHeight - t.heads[kind].height + headHeight // the sums' heads may take the axis's room
	}
	return height
}

func (t *tables) height(kinds []recipe.Kind) float64 {
	height := tableGap * float64(len(kinds)-1)
	for _, kind := range kinds {
		height += t.heightOf(kind)
	}
	return height
}

// fill chooses the height of the rows with which some matrices come nearest to a height.
func (t *tables) fill(kinds []recipe.Kind, height float64) {
	t.rowHeight = mostTableRow
	for t.rowHeight > leastTableRow && t.height(kinds) > height {
		t.rowHeight--
	}
}

// draw stacks some matrices.
func (t *tables) draw(kinds ...recipe.Kind) Figure {
	figure := Figure{Size: Size{Width: t.width}}
	for _, kind := range kinds {
		figure.below(t.matrix(kind), tableGap)
	}
	return figure
}

// inUse draws the one matrix that matters most, in the room of the tallest, so that nothing jumps when another takes its place.
func (t *tables) inUse() Figure {
	return t.matrix(t.step.MainMatrix()).within(Size{Height: t.tallest()})
}

func (t *tables) tallest() float64 {
	return max(t.heightOf(recipe.Transition), t.heightOf(recipe.Emission))
}
