package figure

import (
	"math"

	"trellis/internal/words"
)

func straight(from, to Point, paint Paint) Line { return Line{Points: []Point{from, to}, Paint: paint} }

func hairline(from, to Point) Line { return straight(from, to, Paint{Stroke: Faint, Thickness: 1}) }

// rectangle is a box by its top left corner.
func rectangle(corner Point, size Size, radius float64, paint Paint) Box {
	return Box{corner.plus(size.Width/2, size.Height/2), size, radius, paint}
}

func disc(centre Point, radius float64, paint Paint) Box {
	return Box{centre, Size{2 * radius, 2 * radius}, radius, paint}
}

// pill is a short label on a rounded background.
func pill(at Point, text string, size float64, ink Ink) Group {
	box := Box{at, Size{TextWidth(text, size) + 0.9*size, 1.6 * size}, 0.8 * size, Paint{Fill: ink.Soft(), Stroke: ink, Thickness: 1}}
	return Group{Shapes: []Shape{box, Font{Size: size, Ink: ink, Bold: true}.label(at, words.Plain(text), Middle)}}
}

// arrowhead is a triangle with its tip at one point, coming from another.
func arrowhead(from, tip Point, length float64, ink Ink) Line {
	base := tip.towards(from, length/max(distance(from, tip), 0.01))
	x, y := 0.45*(tip.Y-base.Y), 0.45*(base.X-tip.X)
	return Line{Points: []Point{tip, base.plus(x, y), base.plus(-x, -y)}, Paint: Paint{Fill: ink}}
}

func distance(a, b Point) float64 { return math.Hypot(b.X-a.X, b.Y-a.Y) }

// around returns a point by its direction from a centre, clockwise from the right.
func around(centre Point, angle, distance float64) Point {
	return centre.plus(distance*math.Cos(angle), distance*math.Sin(angle))
}

// along returns the point a share of the way through a cubic Bézier curve.
func along(curve []Point, share float64) Point {
	a, b, c := curve[0].towards(curve[1], share), curve[1].towards(curve[2], share), curve[2].towards(curve[3], share)
	return a.towards(b, share).towards(b.towards(c, share), share)
}
