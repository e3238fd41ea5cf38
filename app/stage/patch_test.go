package stage

import (
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"testing"

	"trellis/hmm/modelfile"
	"trellis/internal/examples"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/figure"
	"trellis/internal/scene"
)

// A fake is an element as a browser would hold it, read by encoding/xml.
type fake struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []*fake    `xml:",any"`
}

func parse(markup string) *fake {
	var root fake
	if err := xml.Unmarshal([]byte("<root>"+markup+"</root>"), &root); err != nil {
		panic(err)
	}
	return &root
}

func (n *fake) child(index int) element { return n.Children[index] }

func (n *fake) splice(index, count int, markup string) {
	n.Children = slices.Replace(n.Children, index, index+count, parse(markup).Children...)

}

func (n *fake) setAttribute(name, value string) {
	n.removeAttribute(name)
	n.Attributes = append(n.Attributes, xml.Attr{Name: xml.Name{Local: name}, Value: value})
}

func (n *fake) removeAttribute(name string) {
	n.Attributes = slices.DeleteFunc(n.Attributes, func(a xml.Attr) bool { return a.Name == xml.Name{Local: name} })
}

func (n *fake) equals(other *fake) bool {
	isMissing := func(a xml.Attr) bool { return !slices.Contains(other.Attributes, a) }
	return n.XMLName == other.XMLName && n.Text == other.Text && slices.EqualFunc(n.Children, other.Children, (*fake).equals) &&
		len(n.Attributes) == len(other.Attributes) && !slices.ContainsFunc(n.Attributes, isMissing)
}

func (n *fake) setContent(markup string) {
	content := parse(markup)
	n.Text, n.Children = content.Text, content.Children
}

func (n *fake) all() []*fake {
	nodes := []*fake{n}
	for _, child := range n.Children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

func markupOf(step *explain.Step, memo *figure.Memo) (markup string) {
	for _, card := range figure.Arrange(step, figure.Room{Width: 1240, Height: 568, Memo: memo}).Cards {
		for _, drawn := range card.Figures {
			markup += drawn.Markup()
		}
	}
	return markup
}

func explained(t *testing.T, explainer *explain.Explainer, s scene.Scene) *explain.Step {
	t.Helper()
	step, err := explainer.Explain(s)
	if err != nil {
		t.Fatal(err)
	}
	return step
}

// withOddNames returns a scene whose names and numbers need escaping.
func withOddNames() scene.Scene {
	lea, _ := examples.Find("lea")
	model := lea.Model.Clone()
	model.States, model.Symbols = []string{`<g motion="a">`, "&lt; & >"}, []string{`"`, "a/>", "x=y", "&amp;"}
	s := scene.Default()
	s.Input = s.WithModel(modelfile.Document{Model: model}).WithSample(30, 1)
	return s
}

func TestPatchingWithAMemoEndsAtTheNewFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	explainer := &explain.Explainer{Limits: modelfile.PageLimits}
	step := explained(t, explainer, scene.Default())
	page, memo := parse(""), new(figure.Memo)
	var before []node
	for range 600 {
		next := step.Next()
		switch ids := examples.IDs(); random.IntN(16) {
		case 0, 1:
			next = step.InView(explain.Views[random.IntN(len(explain.Views))].ID)
		case 2:
			next = scene.Default().WithExample(ids[random.IntN(len(ids))])
		case 3:
			next = withOddNames()
		case 4:
			next = step.Seek(random.IntN(min(step.Count, 40)))
		case 5:
			next.As = []scene.Form{scene.AsFormula, scene.AsCode, scene.AsMatrix}[random.IntN(3)]
		case 6, 7:
			if step.CanChangeEntries() {
				next = step.WithEntry(recipe.Entry{Kind: recipe.Transition}, random.Float64())
			}
		}
		if moved, err := explainer.Explain(next); err == nil { // an excerpt refuses some views
			step = moved
		}
		after := readMarkup(markupOf(step, memo))
		patch(page, before, after)
		if !page.equals(parse(markupOf(step, nil))) {
			t.Fatalf("patching to %s gave other elements", step.Scene.Link())
		}
		before = after
	}
}

func TestAStepKeepsMostElementsButThoseThatMove(t *testing.T) {
	explainer := &explain.Explainer{Limits: modelfile.PageLimits}
	step := explained(t, explainer, scene.Default().WithExample("cpg").At(scene.Position{T: 2, State: 2}))
	page := parse(markupOf(step, nil))
	earlier := page.all()
	patch(page, readMarkup(markupOf(step, nil)), readMarkup(markupOf(explained(t, explainer, step.Next()), nil)))
	kept := slices.DeleteFunc(page.all(), func(n *fake) bool { return !slices.Contains(earlier, n) })
	if 4*len(kept) < 3*len(earlier) {
		t.Errorf("%d of %d elements were kept", len(kept), len(earlier))
	}
	moves := func(n *fake) bool {
		return slices.ContainsFunc(n.Attributes, func(a xml.Attr) bool { return a.Name.Local == "data-motion" })
	}
	if !slices.ContainsFunc(earlier, moves) || slices.ContainsFunc(kept, moves) {
		t.Error("a motion would not start again")
	}
}
