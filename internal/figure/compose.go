package figure

import "math"

// place draws another figure on this one, with its top left corner at a point,
// and grows to hold it.
func (f *Figure) place(part Figure, x, y float64) {
	f.add(Group{Shapes: part.Shapes, offset: Point{x, y}})
	f.Width, f.Height = max(f.Width, x+part.Width), max(f.Height, y+part.Height)
}

// below adds a part under what is there, centred on it.
func (f *Figure) below(part Figure, gap float64) {
	if part.Height == 0 {
		return
	}
	if f.Height == 0 {
		gap = 0
	}
	f.place(part, max(0, f.Width-part.Width)/2, f.Height+gap)
}

// beside adds a part to the right of what is there.
func (f *Figure) beside(part Figure, gap float64) {
	if part.Width == 0 {
		return
	}
	if f.Width == 0 {
		gap = 0
	}
	f.place(part, f.Width+gap, 0)
}

// scaleToFill returns the factor by which a size just fits a room. A side of 0 has no bound.
func (s Size) scaleToFill(room Size) float64 {
	scale := math.Inf(1)
	if room.Width > 0 {
		scale = room.Width / s.Width
	}
	if room.Height > 0 {
		scale = min(scale, room.Height/s.Height)
	}
	return scale
}

// scaleToFit is scaleToFill, but never enlarges.
func (s Size) scaleToFit(room Size) float64 { return min(s.scaleToFill(room), 1) }

// within centres the figure in a room, shrinking it if it is too large. A side of 0 follows the figure.
func (f Figure) within(room Size) Figure { return f.centred(room, f.scaleToFit(room)) }

func (f Figure) centred(room Size, scale float64) Figure {
	if room.Width <= 0 {
		room.Width = f.Width * scale
	}
	if room.Height <= 0 {
		room.Height = f.Height * scale
	}
	offset := Point{(room.Width - f.Width*scale) / 2, (room.Height - f.Height*scale) / 2}
	return Figure{Size: room, Title: f.Title, Shapes: []Shape{Group{Shapes: f.Shapes, offset: offset, scale: scale}}}
}

// atTopOf is within, for a figure that keeps to the top of its room.
func (f Figure) atTopOf(room Size) Figure {
	f.Height = max(f.Height, room.Height)
	return f.within(room)
}

// marked returns the figure with its shapes in a group that carries marks.
func (f Figure) marked(m marks) Figure {
	f.Shapes = []Shape{Group{Shapes: f.Shapes, marks: m}}
	return f
}

// Ungrouped returns the figure at rest, with each Group replaced by its shapes where they stand.
func (f Figure) Ungrouped() Figure {
	var flat []Shape
	var visit func([]Shape)
	visit = func(shapes []Shape) {
		for _, shape := range shapes {
			switch s := shape.(type) {
			case flow, target:

			case Group:
				placed := make([]Shape, len(s.Shapes))
				for i, inner := range s.Shapes {
					placed[i] = inner.moved(s.offset, s.factor())
				}
				visit(placed)
			default:
				flat = append(flat, shape)
			}
		}
	}
	visit(f.Shapes)
	f.Shapes = flat
	return f
}

// eachGroup visits the groups among some shapes, and those within them.
func eachGroup(shapes []Shape, visit func(Group)) {
	for _, shape := range shapes {
		if k, isKept := shape.(*kept); isKept {
			shape = k.Group
		}
		if group, ok := shape.(Group); ok {
			visit(group)
			eachGroup(group.Shapes, visit)
		}
	}
}

func (g Group) factor() float64 {
	if g.scale == 0 {
		return 1
	}
	return g.scale
}

func (p Point) moved(by Point, scale float64) Point { return by.plus(p.X*scale, p.Y*scale) }

func movedPoints(points []Point, by Point, scale float64) []Point {
	result := make([]Point, len(points))
	for i, point := range points {
		result[i] = point.moved(by, scale)
	}
	return result
}

func (b Box) moved(by Point, scale float64) Shape {
	b.Centre = b.Centre.moved(by, scale)
	b.Size = Size{b.Width * scale, b.Height * scale}
	b.Radius *= scale
	b.Thickness *= scale
	return b
}

func (l Line) moved(by Point, scale float64) Shape {
	l.Points = movedPoints(l.Points, by, scale)
	l.Thickness *= scale
	return l
}

func (f flow) moved(Point, float64) Shape   { return f }
func (t target) moved(Point, float64) Shape { return t }

func (d Dots) moved(by Point, scale float64) Shape {
	return Dots{movedPoints(d.Points, by, scale), d.Radius * scale, d.Ink}
}

func (l Label) moved(by Point, scale float64) Shape {
	l.At = l.At.moved(by, scale)
	l.Size *= scale
	return l
}

func (g Group) moved(by Point, scale float64) Shape {
	g.offset = g.offset.moved(by, scale)
	g.scale = g.factor() * scale
	return g
}
