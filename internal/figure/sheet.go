package figure

import (
	"strconv"
	"strings"

	"trellis/internal/scene"
	"trellis/internal/words"
)

// Padding is the space inside a card's edge, and between cards.
const Padding = 12

// The page sets prose itself, at these sizes.
var (
	sentenceFont = Font{Size: 15, Ink: Text}
	noteFont     = Font{Size: 13, Ink: Muted}
)

// A Room is where a step is to be shown.
type Room struct {
	// Width and Height are for all the cards and the gaps between them.
	// With no Height, the cards are as tall as they need.
	Width, Height float64
	Layout        scene.Layout
	Parts         scene.Parts

	Diagram bool // the model's card shows the diagram in place of π and A
	Tables  bool // π, A and B must all be in sight
	NoModel bool // the model's card is left empty, for an editor

	// Above is kept free at the top of the first card, or with two sides, of the
	// formula's. Below is kept free at the foot of the formula's card.
	Above, Below float64

	Memo *Memo // may be nil

	isFile bool // nothing scrolls, and the trellis has all the columns that fit
}

// A Sheet is a step laid out: cards on a grid.
type Sheet struct {
	Size
	Cards  []Card
	Scenes []func() scene.Scene // where each data-go leads

	columns, rows []float64
	zoom          float64 // by which the sheet is enlarged to fill its room
	sentenceScale float64
	fillsHeight   bool
}

// A CardKind says what a card holds. It is also its class on the page.
type CardKind string

// The kinds of card.
const (
	StageCard   CardKind = "stage"
	SideCard    CardKind = "side"
	ModelCard   CardKind = "model"
	FormulaCard CardKind = "formula"
)

// A Card holds notes, figures and a sentence, from top to bottom.
type Card struct {
	Kind     CardKind
	Label    string
	Wrong    bool // it is the wrong side of a mistake
	Notes    []words.Text
	Figures  []Figure // each as wide as the card is inside its padding
	Sentence words.Text
	Result   string // the view's final answer in full, once it is reached

	Size
	area        area
	keepsHeight bool // on a sheet that is as tall as its cards
}

// An area is a card's place on the grid, counted from 0.
type area struct{ row, column, rows, columns int }

// Style returns the CSS that makes an element the grid of the sheet's cards.
// Its lengths are in ems of the sentence's font, so that they scale with it.
func (s Sheet) Style() string {
	style := "display:grid;gap:" + ems(Padding) + ";grid-template-columns:" + tracks(s.columns)
	if s.fillsHeight {
		style += ";--basis:0;height:100%;grid-template-rows:" + tracks(s.rows)
	}
	return style + ";--zoom:" + strconv.FormatFloat(s.zoom, 'f', 3, 64) + ";--sentence:" + strconv.FormatFloat(s.sentenceScale, 'f', -1, 64)
}

// Style returns the CSS that puts the card in its place on the sheet.
func (c Card) Style() string {
	style := "grid-area:" + strconv.Itoa(c.area.row+1) + "/" + strconv.Itoa(c.area.column+1) +
		"/span " + strconv.Itoa(c.area.rows) + "/span " + strconv.Itoa(c.area.columns)
	if c.keepsHeight {
		style += ";min-height:" + ems(c.Height)
	}
	return style
}

func ems(pixels float64) string {
	return strconv.FormatFloat(pixels/sentenceFont.Size, 'f', 2, 64) + "em"
}

func tracks(sizes []float64) string {
	parts := make([]string, len(sizes))
	for i, size := range sizes {
		parts[i] = "minmax(0," + strconv.Itoa(int(size+0.5)) + "fr)"
	}
	return strings.Join(parts, " ")
}

// reach returns the length of some tracks with the gaps between them.
func reach(sizes []float64) float64 {
	length := Padding * float64(len(sizes)-1)
	for _, size := range sizes {
		length += size
	}
	return length
}

// corner returns where a card's top left corner is on the sheet.
func (s Sheet) corner(c Card) Point {
	return Point{reach(s.columns[:c.area.column]) + Padding, reach(s.rows[:c.area.row]) + Padding}
}

// put adds a card at a place on the grid.
func (s *Sheet) put(card Card, at area) {
	card.area = at
	s.Cards = append(s.Cards, card)
}

// finish gives each card the size of its area, and numbers the links.
func (s *Sheet) finish() {
	s.Size = Size{reach(s.columns), reach(s.rows)}
	for i := range s.Cards {
		card := &s.Cards[i]
		at := card.area
		card.Size = Size{reach(s.columns[at.column : at.column+at.columns]), reach(s.rows[at.row : at.row+at.rows])}
		card.keepsHeight = !s.fillsHeight && (card.Figures != nil || card.Kind != ModelCard)
		for _, figure := range card.Figures {
			eachGroup(figure.Shapes, func(g Group) {
				if g.link != nil {
					g.link.number = len(s.Scenes)
					s.Scenes = append(s.Scenes, g.link.scene)
				}
			})
		}
	}
}
