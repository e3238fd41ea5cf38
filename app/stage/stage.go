// Package stage shows a step: the cards that package figure lays out, the view's
// own controls above them, and what a pointer or a key does to the figures.
package stage

import (
	"slices"
	"strconv"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
	"trellis/internal/explain"
	"trellis/internal/figure"
	"trellis/internal/scene"
	"trellis/internal/words"
	"trellis/internal/workspace"
)

// A Stage is the page's main part.
type Stage struct {
	Diagram bool // the model is drawn, not listed

	page         *kit.Page
	observations observations
	entries      entries
	cursor       cursor
	pointed      ui.Value   // the number under the pointer, or null
	lit          []ui.Value // all that stands for it

	room       room
	layout     layout
	memo       figure.Memo
	fillings   []filling
	scrolledTo *explain.Step
	keyHeld    bool
	still      bool // the figures appear without motion
}

// A layout is a sheet with what it was made from, since most drawings that are not steps leave it as it is.
type layout struct {
	step    *explain.Step
	room    figure.Room
	sheet   figure.Sheet
	markups []string // by card
}

// New returns the page's stage.
func New(page *kit.Page) *Stage {
	s := &Stage{page: page, room: usualRooms[page.Size], pointed: ui.Null()}
	s.observations.page = page
	s.entries.page = page
	page.Work.Follow(s.follow)
	kit.Listen("keydown", func(event kit.Event) { s.keyHeld = event.Is("repeat") })
	kit.Listen("keyup", func(kit.Event) { s.keyHeld = false })
	s.listenToPointer()
	return s
}

func (s *Stage) follow(arrival workspace.Arrival) {
	s.observations.follow(arrival)
	stepped := arrival.Previous != nil && workspace.SameSubject(arrival.Previous.Scene, s.page.Scene())
	s.still = s.keyHeld || !stepped
	if s.cursor.isBrowsing && arrival.Previous.View != s.page.Step().View {
		// The cursor's place is something else in the new view, such as an entry that ↓ would change.
		s.cursor.isBrowsing = false
		s.page.AfterDraw(s.cursor.forget)
		s.page.Focus("main")
	}
}

// Draw returns the main element.
func (s *Stage) Draw(look kit.Look) ui.UI {
	p := s.page
	s.cursor.remember()
	p.AfterDraw(s.cursor.restore)
	p.AfterDraw(s.lightPointed)

	s.entries.areFixed = look.Fixed || !p.HasControls()

	main := kit.Tag("main").Class("scene").TabIndex(-1).DataSet("view", p.Scene().View).DataSet("step", stepName(p.Step())).
		DataSet("stale", look.Stale || s.observations.problem != nil).DataSet("fixed", s.entries.areFixed)
	if look.OwnStage {
		return main.Body(p.Slot(kit.WholeStage)...)
	}
	if s.still {
		main.DataSet("still", true)
	}

	setup := s.setup(look)
	s.arrange(look, setup != nil)
	sheet := s.layout.sheet
	setupCard := slices.IndexFunc(sheet.Cards, func(card figure.Card) bool { return card.Kind != figure.SideCard })
	cards := make([]ui.UI, len(sheet.Cards))
	for i := range cards {
		var top ui.UI
		if i == setupCard {
			top = setup
		}
		cards[i] = s.card(look, i, top)
	}
	return main.Body(
		kit.Tag("div").Class("sheet").Attr("style", sheet.Style()).Body(cards...),
		kit.Saying("p", "Not current").Class("stale-mark"),
	)
}

// stepName changes with every step, so that scripts and tests can wait for one.
func stepName(step *explain.Step) string {
	name := strconv.Itoa(step.Index + 1)
	if term := step.Scene.Term; term > 0 {
		name += "." + strconv.Itoa(term)
	}
	return name
}

func (s *Stage) arrange(look kit.Look, hasSetup bool) {
	p := s.page
	room := figure.Room{
		Width: s.room.width, Height: s.room.height, Layout: p.Scene().Layout, Parts: look.Parts,
		Diagram: s.Diagram, Tables: look.Tables, NoModel: look.OwnModelCard, Below: look.Below, Memo: &s.memo,
	}
	if hasSetup {
		room.Above = s.room.setup
	}
	if s.layout.step == look.Step && s.layout.room == room {
		return
	}
	sheet := figure.Arrange(look.Step, room)
	s.layout = layout{look.Step, room, sheet, make([]string, len(sheet.Cards))}
	for i, card := range sheet.Cards {
		for _, drawn := range card.Figures {
			s.layout.markups[i] += drawn.Markup()
		}
	}
}

func (s *Stage) card(look kit.Look, index int, setup ui.UI) ui.UI {
	p, card := s.page, s.layout.sheet.Cards[index]
	section := kit.Tag("section").Class("card", string(card.Kind)).Aria("label", card.Label).Attr("style", card.Style())
	if card.Kind == figure.ModelCard && look.OwnModelCard {
		return section.Class("own").Body(p.Slot(kit.ModelCard)...)
	}
	if card.Wrong {
		section.DataSet("wrong", "1")
	}
	if card.Result != "" {
		section.DataSet("result", card.Result)
	}
	var notes, foot []ui.UI
	for _, note := range card.Notes {
		notes = append(notes, kit.Holding("p", note))
	}

	if card.Kind == figure.FormulaCard {
		foot = append([]ui.UI{s.sentence(card.Sentence, look.Step.Offers)}, p.Slot(kit.UnderFormula)...)
	} else if card.Sentence != nil {
		foot = []ui.UI{s.sentence(card.Sentence, nil)}
	}
	return section.Body(append([]ui.UI{
		setup,
		kit.Tag("div").Class("card-tools").Body(s.cardTools(card.Kind, look)...),
		kit.Tag("div").Class("notes").Body(notes...),
		s.holder(index),
	}, foot...)...)
}

// holder is where Fill puts a card's figures. Nothing else has its tag, so go-app never turns it into something else.
func (s *Stage) holder(card int) ui.UI {
	holder := kit.Tag("figure").Class("figures").Role("none").DataSet("card", card)
	if markup := s.layout.markups[card]; ui.IsServer && markup != "" {
		holder.Body(ui.Raw(markup))
	}
	return s.page.On(holder, "click", s.onClick)
}

func (s *Stage) sentence(text words.Text, offers []explain.Offer) ui.UI {
	p, said := s.page, kit.Words(text)
	for _, offer := range offers {
		if p.HasControls() {
			button := p.Button(offer.Name, "", func() { p.Work.Show(offer.Scene()) })
			said = append(said, kit.Once(button).Class("offer").Body(kit.Words(offer.Label)...))
		}
	}
	return kit.Tag("p").Class("sentence").Body(said...)
}

// cardTools are the buttons at a card's top right.
func (s *Stage) cardTools(kind figure.CardKind, look kit.Look) []ui.UI {
	p, step := s.page, s.page.Step()
	layout := step.Scene.Layout
	switch {
	case kind == figure.ModelCard && layout == scene.Full:
		return p.Slot(kit.ModelButton)
	case kind != figure.FormulaCard || layout == scene.Embed || !step.View.HasForms || look.Below > 0:
		return nil
	}
	forms := []kit.Option{
		{Value: string(scene.AsFormula), Label: kit.Say("As formula")},
		{Value: string(scene.AsCode), Label: kit.Say("As code")},
		{Value: string(scene.AsMatrix), Label: kit.Say("As matrices")},
	}
	menu := p.Menu("as", "Show the step", string(step.Scene.As), forms, func(form string) {
		next := step.Scene
		next.As = scene.Form(form)
		p.Work.Show(next)
	})
	return []ui.UI{menu, kit.When(step.Scene.As == scene.AsCode && layout == scene.Full, func() ui.UI {
		return p.CopyButton("copy-program", "Copy program", step.Program)
	})}
}
