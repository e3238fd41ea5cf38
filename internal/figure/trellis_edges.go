package figure

import (
	"slices"
	"strings"

	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
)

const (
	leastLabelGap  = 32 // between columns; in less, the formula and the matrix have the numbers
	leastLabelSize = 10.5
)

// shortLabel is an edge's number without the sign or the letter before it.
func shortLabel(edge explain.Edge) string { return edge.Label[strings.LastIndex(edge.Label, " ")+1:] }

// ends returns where an edge leaves a column and where it reaches the next.
func (t *trellis) ends(column, from, to int) (Point, Point) {
	return t.centre(column, from).plus(t.cell.Width/2, 0), t.centre(column+1, to).plus(-t.cell.Width/2, 0)
}

// mesh draws every possible move faintly.
func (t *trellis) mesh() (mesh Group) {
	if t.states() > explain.MeshStates || t.count < 2 {
		return mesh
	}
	for from, row := range t.study.Model.Transition {
		for to, chance := range row {
			if chance == 0 {
				continue
			}
			line := Line{Join: Paired, Paint: Paint{Stroke: Faint, Thickness: 0.7 + min(chance, 1)}}
			line.sharedID = recipe.Entry{Kind: recipe.Transition, Row: from, Column: to}.ID()
			for column := t.first; column < t.last(); column++ {
				leaves, arrives := t.ends(column, from, to)
				line.Points = append(line.Points, leaves, arrives)
			}
			mesh.add(line)
		}
	}
	return mesh
}

// edges draws the edges that the board stresses, and apart from them their labels, which go on top.
func (t *trellis) edges() (lines, labels Group) {
	flows := flow{ink: Ink(t.Hue)}
	for column := t.first; column < t.last(); column++ {
		edges := t.Edges(column)
		labelled := slices.DeleteFunc(slices.Clone(edges), func(e explain.Edge) bool { return e.Label == "" })
		for _, edge := range edges {
			from, to := t.ends(column, edge.From, edge.To)
			line := straight(from, to, t.edgePaint(edge))
			line.sharedID = edge.Entry.ID()
			lines.add(line)
			if t.Pointers && (edge.Role == explain.Kept || edge.Role == explain.Tied) {
				lines.add(arrowhead(to, from, 9, line.Stroke))
			}
			if edge.Label == "" {
				continue
			}
			if t.Leftward {
				line.Points = []Point{to, from}
			}
			if edge.Role != explain.Losing && edge.Weight > 0 {
				flows.lines = append(flows.lines, line)
			}
			if gap := to.X - from.X; gap >= leastLabelGap && TextWidth(shortLabel(edge), leastLabelSize) <= gap+4 {
				labels.add(t.edgeLabel(edge, from, to, labelled))
			}
		}
	}
	if flows.lines != nil {
		lines.add(flows)
	}
	return lines, labels
}

func (t *trellis) edgePaint(edge explain.Edge) Paint {
	paint := Paint{Stroke: Ink(t.Hue), Thickness: 1.4 + 3*edge.Weight, Dashed: edge.Wrong || edge.Role == explain.Tied}
	switch edge.Role {
	case explain.Feeding:
		paint.Stroke = transitionInk
	case explain.Losing:
		paint.Stroke, paint.Thickness, paint.Faded = transitionInk, 1.2, 0.6
	case explain.Kept:
		if !t.Pointers {
			paint.Thickness, paint.Faded = 0.4+6*edge.Weight, 0.55
		}
	}
	if edge.Wrong {
		paint.Stroke = Wrong
	}
	return paint
}

// fansRight reports whether the labelled edges spread out from one cell at their left.
func (t *trellis) fansRight(labelled []explain.Edge) bool {
	if len(labelled) < 2 {
		return t.Leftward
	}
	return labelled[0].From == labelled[1].From
}

// edgeLabel sits at the end where the fan is widest, so that labels do not overlap.
func (t *trellis) edgeLabel(edge explain.Edge, from, to Point, labelled []explain.Edge) Group {
	gap, text, ink := to.X-from.X, edge.Label, t.edgePaint(edge).Stroke
	isCrowded := len(labelled) > smallModelStates
	if TextWidth(text, smallestText)+14 > gap || isCrowded {
		text = shortLabel(edge)
	}
	size := clamp((gap-10)/TextWidth(text, 1), leastLabelSize, 12)
	part := clamp((TextWidth(text, size)/2+10)/gap, 0.3, 0.5)
	if t.fansRight(labelled) {
		from, to = to, from
	}
	// Where rows are tight, a label leaves its line for its own row, to clear its neighbours.
	at := Point{from.towards(to, part).X, from.towards(to, clamp(1-1.75*size/t.rowPitch, 0, part)).Y}
	if isCrowded {
		at.Y = from.Y
	}
	if edge.Role == explain.Losing && !edge.Wrong {
		ink = neutralInk
	}
	label := pill(at, text, size, ink)
	label.marks = label.marks.sharedID(edge.Entry.ID())
	return label
}
