package figure

import (
	"trellis/internal/explain"
	"trellis/internal/words"
)

// A chip is a number or a few words, with whatever background its part in the step calls for.
type chip struct {
	text    words.Text
	ink     Ink
	look    look
	marks   marks
	tooltip string
}

type look uint8

const (
	bare   look = iota
	strong      // bold, with no background
	tinted      // in use
	solid       // the result
	struck      // lost to a larger one
)

// chipOf shows a value in its role.
func chipOf(value *explain.Value, part explain.Role) chip {
	c := chip{text: words.Plain(value.Text), ink: Ink(value.Hue), look: tinted, marks: marks{}.sharedID(value.ID)}
	if value.Full != value.Text {
		c.tooltip = value.Full
	}
	if value.Hue == explain.Neutral || value.Hue == "" {
		c.ink = neutralInk
	}
	if value.Wrong {
		c.ink, c.marks = Wrong, c.marks.whenLive("data-mistaken", "true")
	}
	if part != explain.Resting {
		c.marks = c.marks.whenLive("data-role", string(part))
	}
	switch {
	case part == explain.Current:
		c.look = solid
	case part == explain.Losing:
		c.ink, c.look = Muted, struck
	case c.ink == neutralInk && part == explain.Resting:
		c.ink, c.look = Text, bare
	case c.ink == neutralInk:
		c.ink, c.look = Text, strong
	}
	return c
}

func (c chip) font(size float64) Font {
	return Font{Size: size, Ink: c.ink, Bold: c.look != bare && c.look != struck}
}

// width returns the room that the chip takes at a font size.
func (c chip) width(size float64) float64 {
	if c.look == tinted || c.look == solid {
		return c.font(size).width(c.text) + 0.7*size
	}
	return c.font(size).width(c.text)
}

// draw fills a box with the chip. A number is set smaller rather than cut.
func (c chip) draw(centre Point, box Size, size float64) Group {
	group := Group{marks: c.marks, tooltip: c.tooltip}
	font := c.font(size).fitted(c.text, box.Width, 0)
	switch background := (Box{centre, box, min(6, box.Height/4), Paint{}}); c.look {
	case tinted:
		background.Fill = c.ink.Soft()
		if c.ink == Wrong {
			background.Stroke, background.Thickness, background.Dashed = Wrong, 1, true
		}
		group.add(background)
	case solid:
		background.Fill, font.Ink = c.ink, Paper
		group.add(background)
	case struck:
		half := font.width(c.text) / 2
		group.add(straight(centre.plus(-half, 0), centre.plus(half, 0), Paint{Stroke: Muted, Thickness: 1}))
	default:
		if c.marks.hasItem() {
			group.add(target{background})
		}
	}
	group.add(font.label(centre, c.text, Middle))
	return group
}
