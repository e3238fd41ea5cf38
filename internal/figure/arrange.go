package figure

import (
	"math/bits"
	"slices"

	"trellis/internal/explain"
	"trellis/internal/scene"
)

const (
	narrowWidth = 480 // below this, things stand one under another
	sidesWidth  = 600 // from this, the two sides of a mistake stand together
	wideWidth   = 900 // from this, the model stands beside the stage

	leastModelWidth  = 356
	editorWidth      = 440
	leastCardHeight  = 120
	usualStageHeight = 400
	smallModelStates = 4
)

// cornerRoom is left free at the top right of the formula's card, for the page's menu.
var cornerRoom = Size{120, 28}

// An arrangement is a step being laid out in a room.
type arrangement struct {
	Room
	step  *explain.Step
	sheet Sheet
	// showsMatrix puts the matrix in use on the stage, where the model's card is not beside it.
	showsMatrix bool
}

// Arrange lays a step out in a room. The cards' sizes follow from the room, the
// model and the kind of step, and hold as the steps go by.
func Arrange(step *explain.Step, room Room) Sheet {
	a := arrangement{Room: room, step: step}
	a.Memo = a.Memo.rewind()
	a.sheet.sentenceScale = 1
	if a.Layout == scene.Present && a.states() <= smallModelStates && a.Height > 0 {
		a.sheet.sentenceScale = 1.18 // it is what the hall reads
	}
	a.zoom()
	a.chooseParts()
	hasStage := a.Parts.Has(scene.TrellisPart | scene.DiagramPart)
	switch {
	case len(step.Panels) == 2 && a.Parts.Has(scene.TrellisPart):
		a.twoSides()
	case hasStage && a.hasModelCard() && a.isWide():
		a.sideBySide()
	default:
		a.stacked(hasStage)
	}
	a.sheet.finish()
	return a.sheet
}

func (a *arrangement) isWide() bool { return a.Width >= wideWidth || a.isFile }

func (a *arrangement) states() int { return len(a.step.Study.Model.States) }

// zoom trades a room of fixed height for one of the same shape that suits the
// step: larger where it would not fit, and smaller when presenting, so that its text is large.
func (a *arrangement) zoom() {
	a.sheet.zoom, a.Width = 1, max(a.Width, 200)
	if a.Height < 2*leastCardHeight || a.Height > a.Width || a.Width < sidesWidth {
		a.Height = 0
		return
	}
	zoom, leastWidth := 1.0, float64(wideWidth+20)
	if a.Layout == scene.Present {
		zoom = a.Height / 500
	}
	if isAlone := bits.OnesCount8(uint8(a.Parts)) == 1; isAlone && len(a.step.Study.Observations) <= shortLength {
		zoom = max(zoom, 1.35)
	}
	if len(a.step.Panels) == 2 || a.hasAside() {
		leastWidth = 2*narrowWidth + 6*Padding
	}
	if length := len(a.step.Study.Observations); a.step.List != nil && 3 < length && length <= shortLength {
		leastWidth = 1130
	}
	if a.states() > smallModelStates {
		leastWidth = 1160
		if a.hasAside() && a.states() > 6 && len(a.step.Study.Observations) <= shortLength {
			leastWidth = 1330
		}
	}
	zoom = min(zoom, a.Width/leastWidth)
	// A trellis that would need much less than that scrolls instead.
	fitting := (a.Height - a.Above - a.Below) / a.leastHeight(a.Width/zoom)
	if fitting >= mostShrinking*zoom || a.states() <= mostStates {
		zoom = clamp(fitting, 0.7*zoom, zoom)
	}
	a.Width, a.Height, a.Above, a.Below = a.Width/zoom, a.Height/zoom, a.Above/zoom, a.Below/zoom
	a.sheet.zoom, a.sheet.fillsHeight = zoom, true
}

// leastHeight returns about how tall the cards are in a width with the trellis at its closest, but for what the page keeps free.
func (a *arrangement) leastHeight(width float64) float64 {
	panel := a.step.Panels[0]
	if panel.Board == nil || a.Parts != 0 && !a.Parts.Has(scene.TrellisPart) {
		return usualStageHeight
	}
	tracks := float64(len(panel.Board.Tracks))
	height := 2*Padding + stackedHeader + 10 + leastRowPitch*float64(a.states())
	if len(a.step.Panels) == 2 {
		height += verdictHeight + a.sideWorkingHeight(panel, width/2) + 2*figureGap + trackHeight*tracks
		return height + Padding + a.sentenceCard(width).Height - a.Above - a.Below
	}
	if a.step.Overview != nil {
		height += a.strip(0.55*width).height() + figureGap
	}
	height += notesHeight(a.step.Notes, 0.55*width) + trackHeight*max(tracks, 1)
	if a.Parts != 0 && !a.Parts.Has(scene.FormulaPart) {
		return height
	}
	return height + Padding + a.formulaHeight(0.7*width) - a.Below
}

// chooseParts settles what is shown where no parts were asked for. A small
// embed has only the matrix in use, unless the model is what the step is about.
func (a *arrangement) chooseParts() {
	if a.Parts != 0 {
		return
	}
	a.Parts = scene.TrellisPart | scene.FormulaPart
	needsModel := a.Tables || isLearning(a.step) || a.step.Listings != nil
	if needsModel || a.isWide() || a.Layout == scene.Full {
		a.Parts |= scene.ModelPart
	}
	a.showsMatrix = !a.isWide() && !needsModel
}

// hasModelCard reports whether there is a card for the tables, or for a diagram that is not the stage itself.
func (a *arrangement) hasModelCard() bool {
	if a.NoModel {
		return true
	}
	hasTables := a.step.Panels[0].Model != nil || a.step.Listings != nil
	return a.Parts.Has(scene.ModelPart) && hasTables || a.hasSecondDiagram()
}

func (a *arrangement) hasSecondDiagram() bool {
	return a.Parts.Has(scene.DiagramPart) && a.Parts.Has(scene.TrellisPart) && a.step.Story == nil
}

// modelWidth returns the width of the model's card beside the stage.
func (a *arrangement) modelWidth() float64 {
	share, symbols := 0.42, mostStates
	if a.step.Corpus != nil {
		share, symbols = 0.6, 2*mostStates
	}
	if a.isFile {
		share = 1
	}
	needed, least := tablesWidth(a.step, symbols)+2*Padding, min(leastModelWidth+2*Padding, 0.35*a.Width)
	if a.NoModel {
		needed, least = 1.2*needed, editorWidth
	} else if a.step.Listings != nil || a.isFile {
		least = leastModelWidth + 2*Padding
	}
	return clamp(needed, least, share*a.Width)
}

// sideBySide puts the model beside the stage, and the formula under both. A
// model too tall for that takes the whole height, with the formula under the stage alone.
func (a *arrangement) sideBySide() {
	modelWidth := a.modelWidth()
	stageWidth := a.Width - modelWidth - Padding
	a.sheet.columns = []float64{stageWidth, modelWidth}

	var formula Size
	under := 0.0 // the height under the stage
	modelArea, formulaArea := area{0, 1, 1, 1}, area{1, 0, 1, 2}
	if a.Parts.Has(scene.FormulaPart) {
		formula = Size{a.Width, a.formulaHeight(a.Width)}
		if a.leastModelHeight(modelWidth) > a.heightLess(formula.Height+Padding, usualStageHeight) {
			formula = Size{stageWidth, a.formulaHeight(stageWidth)}
			modelArea.rows, formulaArea.columns = 2, 1
		}
		under = formula.Height + Padding
	}
	overhang := under * float64(modelArea.rows-1) // of the model, past the stage
	model := a.modelCard(Size{modelWidth, a.heightLess(under-overhang, 0)})
	stage := a.stageCard(Size{stageWidth, a.heightLess(under, 0)})
	if stage.Height < model.Height-overhang-1 {
		stage = a.stageCard(Size{stageWidth, model.Height - overhang})
	}
	a.sheet.rows = []float64{stage.Height}
	a.sheet.put(stage, area{0, 0, 1, 1})
	a.sheet.put(model, modelArea)
	if under > 0 {
		a.sheet.rows = append(a.sheet.rows, formula.Height)
		a.sheet.put(a.formulaCard(formula), formulaArea)
	}
}

// heightLess returns what is left of the room's height, or another number where the room has none.
func (a *arrangement) heightLess(taken, otherwise float64) float64 {
	if a.Height <= 0 {
		return otherwise
	}
	return max(a.Height-taken, leastCardHeight)
}

// stacked puts the cards one under another, the stage and its formula first.
func (a *arrangement) stacked(hasStage bool) {
	var cards []Card
	rest := Size{a.Width, a.Height} // for the one card that takes what the formula leaves
	if a.Parts.Has(scene.FormulaPart) {
		height := a.formulaHeight(a.Width)
		if !hasStage && !a.hasModelCard() {
			a.Below += a.Above
			height = max(height+a.Above, a.Height)
		}
		cards = append(cards, a.formulaCard(Size{a.Width, height}))
		rest.Height = a.heightLess(height+Padding, 0)
	}
	if a.hasModelCard() {
		at := len(cards)
		if !hasStage || a.Tables || a.step.Corpus != nil || a.step.Listings != nil {
			at = 0
		}
		if hasStage {
			a.sheet.fillsHeight, rest.Height = false, 0
		}
		cards = slices.Insert(cards, at, a.modelCard(rest))
	}
	if hasStage || cards == nil {
		cards = slices.Insert(cards, 0, a.stageCard(rest))
	}
	a.stack(cards)
}

func (a *arrangement) stack(cards []Card) {
	a.sheet.columns = []float64{a.Width}
	for row, card := range cards {
		a.sheet.rows = append(a.sheet.rows, card.Height)
		a.sheet.put(card, area{row, 0, 1, 1})
	}
}

// twoSides sets the right computation by the wrong one, with the sentence under
// both. Where they must be stacked, the sentence comes first, to be in sight with them.
func (a *arrangement) twoSides() {
	width := a.Width
	if a.NoModel && a.isWide() {
		width -= editorWidth + Padding
	}
	var sentence []Card
	side := Size{width, a.Height}
	if a.Parts.Has(scene.FormulaPart) {
		sentence = []Card{a.sentenceCard(width)}
		side.Height = a.heightLess(sentence[0].Height+Padding, 0)
	}
	if width < sidesWidth || a.isFile && len(a.step.Study.Observations) > 4 {
		cards := append(sentence, a.sideCard(a.step.Panels[0], side), a.sideCard(a.step.Panels[1], side))
		if a.NoModel {
			cards = append(cards, a.modelCard(Size{}))
		}
		a.sheet.fillsHeight = false
		a.stack(cards)
		return
	}
	side.Width = (width - Padding) / 2
	right, wrong := a.sideCard(a.step.Panels[0], side), a.sideCard(a.step.Panels[1], side)
	a.sheet.columns, a.sheet.rows = []float64{side.Width, side.Width}, []float64{max(right.Height, wrong.Height)}
	a.sheet.put(right, area{0, 0, 1, 1})
	a.sheet.put(wrong, area{0, 1, 1, 1})
	for _, card := range sentence {
		a.sheet.rows = append(a.sheet.rows, card.Height)
		a.sheet.put(card, area{1, 0, 1, 2})
	}
	if a.NoModel && a.isWide() {
		a.sheet.columns = append(a.sheet.columns, editorWidth)
		a.sheet.put(a.modelCard(Size{}), area{0, 2, len(a.sheet.rows), 1})
	} else if a.NoModel {
		a.sheet.put(a.modelCard(Size{}), area{len(a.sheet.rows), 0, 1, 2})
		a.sheet.rows = append(a.sheet.rows, 0)
	}
}
