package kit

import (
	"slices"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/hmm/modelfile/source"
	"trellis/internal/explain"
	"trellis/internal/scene"
	"trellis/internal/workspace"
)

// A Feature owns its state and its markup. It changes the stage only by proposing
// scenes to the workspace, and speaks to other features only by requests.
// Embed [Idle] for the methods that it has no use for.
type Feature interface {
	// Follow is called after each change of the step.
	Follow(workspace.Arrival)
	// Adjust is called before each drawing. It must change nothing but the look.
	Adjust(*Look)
	// Draw returns what the feature puts in a slot, or nil.
	Draw(Slot) ui.UI
	// Key returns what a key does in place of its usual action, or nil. Keys are named as in
	// KeyboardEvent.key. Back, Next and a swipe are "ArrowLeft" and "ArrowRight".
	Key(key string) func()
	// Handle reports whether the feature has taken a request.
	Handle(request any) bool
}

// Idle is a feature that does nothing.
type Idle struct{}

// Follow ignores the step.
func (Idle) Follow(workspace.Arrival) {}

// Adjust leaves the look as it is.
func (Idle) Adjust(*Look) {}

// Draw leaves the slot empty.
func (Idle) Draw(Slot) ui.UI { return nil }

// Key leaves the key to others.
func (Idle) Key(string) func() { return nil }

// Handle leaves the request to others.
func (Idle) Handle(any) bool { return false }

// A Slot is a place on the page that features fill.
type Slot int

// The slots. Those for buttons are drawn only in the full layout.
const (
	HeaderButton    Slot = iota // before Present and Settings; at the foot of a small screen
	TransportButton             // at the end of the transport; at the foot of a small screen
	ModelButton                 // at the top right of the model's card
	Invitation                  // after the line that says what Trellis is
	Banner                      // between the header and the cards, in every layout
	ModelCard                   // fills the model's card, if Look.OwnModelCard is set
	UnderFormula                // at the foot of the formula's card, in the room that Look.Below asks for
	WholeStage                  // in place of all the cards, if Look.OwnStage is set
)

// A Look is how the step is to be drawn.
type Look struct {
	Step  *explain.Step // as shown, less whatever is held back
	Stale bool          // it is not what was last asked for
	Parts scene.Parts   // none for the layout's own

	Tables       bool    // π, A and B must all be in sight
	Fixed        bool    // entries cannot be dragged
	Narrated     bool    // a caption tells the story, so the view's own question and settings are left out
	OwnModelCard bool    // see ModelCard
	OwnStage     bool    // see WholeStage
	Below        float64 // see UnderFormula; in pixels at a 16 px rem

	// Observations, if set, stands in for the stage's in the Observations field.
	Observations *Observations
	// Modes become data attributes of the page and of the root element, for the style sheet.
	Modes map[string]string
}

// MostListed is the most observations that the field lists. It counts any more.
const MostListed = 2000

// Observations is what the Observations field shows, and where its text goes.
type Observations struct {
	Text    string // empty if there are more than MostListed
	Count   int
	Symbols []string // for its buttons
	// Read changes nothing, so that it can be stopped. It returns what puts the text to use.
	Read func(text string, answers ...source.Answer) (use func(), err error)
}

// The requests.
type (
	// EditModel opens the editor on the model on stage.
	EditModel struct{}
	// StopEditing closes the editor, which keeps an unfinished model.
	StopEditing struct{}
	// SaveModel offers the model on stage as a file.
	SaveModel struct{}
	// OpenFiles brings files that were dropped on the page, or a model that was pasted.
	OpenFiles struct {
		Files []File
		Err   error // why they could not be read
	}
)

// Add makes a feature part of the page. Earlier ones have the first say on keys and requests.
func (p *Page) Add(feature Feature) {
	p.features = append(p.features, feature)
	p.Work.Follow(feature.Follow)
}

// Send offers a request to the features, and reports whether one has taken it.
func (p *Page) Send(request any) bool {
	return slices.ContainsFunc(p.features, func(feature Feature) bool { return feature.Handle(request) })
}

// Look returns how the step is to be drawn, once every feature has had its say.
func (p *Page) Look() Look {
	look := Look{Step: p.Step(), Stale: p.Work.IsStale(), Parts: p.Scene().Parts, Modes: map[string]string{}}
	if p.Work.HoldsBackResult() {
		look.Step = look.Step.Withheld(explain.TermsHint)
	}
	if p.Scene().Predict && look.Step.Overview != nil && look.Step.View.IsPractised {
		// The strip would give results away, and must not come and go with them.
		shown := *look.Step
		shown.Overview = nil
		look.Step = &shown
	}
	for _, feature := range p.features {
		feature.Adjust(&look)
	}
	return look
}

// Slot returns what the features put in a slot.
func (p *Page) Slot(slot Slot) (drawn []ui.UI) {
	for _, feature := range p.features {
		if element := feature.Draw(slot); element != nil {
			drawn = append(drawn, element)
		}
	}
	return drawn
}

// FeatureKey returns what a feature does on a key, or nil.
func (p *Page) FeatureKey(key string) func() {
	for _, feature := range p.features {
		if action := feature.Key(key); action != nil {
			return action
		}
	}
	return nil
}
