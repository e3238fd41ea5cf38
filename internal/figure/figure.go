// Package figure lays a step out once, as plain shapes. [Arrange] decides the
// cards and draws the figures in them; the page and every export print those.
package figure

import (
	"trellis/internal/scene"
	"trellis/internal/words"
)

// A Figure is a picture, in units that are CSS pixels at its natural size.
type Figure struct {
	Size
	Title  string
	Shapes []Shape // from back to front

	// headings is set on a figure that is taller than its room. It stays in view while the figure scrolls.
	headings *Figure
}

// A Size is a width and a height.
type Size struct{ Width, Height float64 }

// A Point is measured from the top left corner.
type Point struct{ X, Y float64 }

// A Shape is a Box, a Line, Dots, a Label or a Group.
type Shape interface {
	print(*printer)
	moved(by Point, scale float64) Shape
}

// A Box is a rectangle with rounded corners.
type Box struct {
	Centre Point
	Size
	Radius float64
	Paint
}

// A Line joins its points. With a Fill it is a polygon.
type Line struct {
	Points []Point
	Join   Join
	Paint
	sharedID string
}

// A Join is the way that a Line goes through its points.
type Join uint8

// The joins.
const (
	Straight Join = iota
	Curved        // after the first point, each three make a cubic Bézier curve
	Paired        // each two make a stroke of their own
)

// Dots are discs of one size.
type Dots struct {
	Points []Point
	Radius float64
	Ink    Ink
}

// A Label is one line of text. At is on its middle line.
type Label struct {
	At   Point
	Text words.Text
	Font
	Anchor  Anchor
	Slanted bool  // it is turned clockwise by Slant
	Inks    []Ink // if not nil, one for each span of Text
}

// Slant is the angle of a slanted label, in degrees.
const Slant = 40

// A Font says how text is set.
type Font struct {
	Size float64
	Ink  Ink
	Bold bool
	Face Face
}

// A Face is a family of type.
type Face uint8

// The faces.
const (
	Sans Face = iota
	Math
	Code
)

// A Group is shapes that belong together, and what the page needs to know of them.
type Group struct {
	Shapes []Shape

	offset  Point
	scale   float64 // 0 leaves the size alone
	marks   marks
	tooltip string
	link    *link
}

// A link makes a group a button that leads to a scene.
type link struct {
	scene  func() scene.Scene
	number int // its place in Sheet.Scenes
}

// A flow is a dot that travels along each of some lines when the page shows it. Exports leave it out.
type flow struct {
	ink   Ink
	lines []Line
}

// A target is an unseen box that takes the pointer on the page. Exports leave it out.
type target struct{ Box }

// Paint says how a shape is filled and outlined. An empty Ink paints nothing.
type Paint struct {
	Fill, Stroke Ink
	Thickness    float64
	Dashed       bool
	Faded        float64 // from 0, solid, to 1, invisible
}

// An Anchor says which part of a Label is at its point.
type Anchor string

// The anchors.
const (
	Start  Anchor = "start"
	Middle Anchor = "middle"
	End    Anchor = "end"
)

func (p Point) plus(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// towards returns the point a fraction of the way to another.
func (p Point) towards(q Point, fraction float64) Point {
	return Point{p.X + (q.X-p.X)*fraction, p.Y + (q.Y-p.Y)*fraction}
}

func (g *Group) add(shapes ...Shape)  { g.Shapes = append(g.Shapes, shapes...) }
func (f *Figure) add(shapes ...Shape) { f.Shapes = append(f.Shapes, shapes...) }

func clamp[T int | float64](x, least, most T) T { return max(least, min(x, most)) }
