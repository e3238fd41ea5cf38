package figure

import (
	"cmp"
	"math"
	"slices"

	"trellis/hmm"
	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
)

// storyEntries returns the arrows among which a running model has just chosen,
// and the few of them whose states must be in sight if not all can be.
func storyEntries(story *explain.Story, model *hmm.Model) (lit, foremost explain.Lit) {
	lit, foremost = explain.Lit{}, explain.Lit{}
	if story.IsHidden || story.To < 0 || story.To >= len(model.States) {
		return lit, foremost
	}
	foremost[recipe.Entry{Kind: recipe.Transition, Row: story.To, Column: story.To}] = false
	if story.From < 0 {
		return lit, foremost
	}
	row := model.Transition[story.From]
	successors := make([]int, len(row))
	for to := range successors {
		successors[to] = to
	}
	slices.SortStableFunc(successors, func(a, b int) int { return cmp.Compare(row[b], row[a]) })
	for rank, to := range successors {
		entry := recipe.Entry{Kind: recipe.Transition, Row: story.From, Column: to}
		if rank < mostStates-2 {
			foremost[entry] = false
		}
		if !story.HasShown {
			lit[entry] = false
		}
	}
	return lit, foremost
}

// token draws where the running model is. On a move it travels there along the arrow.
func (d *diagram) token() (token Group) {
	if d.story == nil || d.story.IsHidden || !slices.Contains(d.states, d.story.To) {
		return token
	}
	to := slices.Index(d.states, d.story.To)
	rest := d.rim(to, -0.75*math.Pi, 0)
	path := straight(rest.plus(-26, -26), rest, Paint{})
	if from := slices.Index(d.states, d.story.From); from >= 0 {
		curve, tip := d.curve(from, to)
		rest = tip.towards(d.centre(to), 3/distance(tip, d.centre(to)))
		path = Line{Points: append(curve[:3], rest), Join: Curved}
	}
	resting := Group{Shapes: []Shape{disc(rest, 6.5, Paint{Fill: Text, Stroke: Paper, Thickness: 1.5})}}
	if !d.story.HasShown {
		resting.marks = resting.marks.moving("arrive")
		token.add(flow{Text, []Line{path}})
	}
	token.add(resting)
	return token
}
