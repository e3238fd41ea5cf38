package figure

import (
	"trellis/internal/explain"
	"trellis/internal/words"
)

const drawHeight = 64

// drawChoice shows a pointer falling on a row of probabilities, or on a state's curve.
func drawChoice(step *explain.Step, width float64) Figure {
	const top = 30
	story, size := step.Story, Size{min(width, 840), drawHeight - top}
	draw, ink := story.Draw, Ink(story.Draw.Hue)
	figure, x := Figure{Size: Size{size.Width, drawHeight}}, size.Width*draw.Point
	switch model := step.Study.Model; {
	case story.IsHidden:
		cover := rectangle(Point{0, top}, size, 6, Paint{Fill: neutralInk.Soft()})
		figure.add(cover, Font{Size: 15, Ink: Muted}.plain(cover.Centre, "?", Middle))
		return figure
	case draw.Shares != nil:
		figure.place(drawShares(draw.Shares, ink, size), 0, top)
	case model.Kind != nil && draw.Label != nil:
		p := plotOf(model, []int{story.To}, Size{size.Width, size.Height - 6})
		figure.add(Group{offset: Point{0, top - 10}, Shapes: []Shape{p.curve(story.To, ink), p.marker(story.To, draw.Point, ink), p.axis(p.Height, nil)}})
		x = p.at(story.To, draw.Point).X
	default:
		return Figure{}
	}
	font := Font{Size: 12.5, Ink: Text}
	half := font.width(draw.Label) / 2
	figure.add(Group{marks: marks{}.moving("fall"), Shapes: []Shape{
		font.label(Point{clamp(x, half, size.Width-half), 7}, draw.Label, Middle),
		Line{Points: []Point{{x - 7, top - 13}, {x + 7, top - 13}, {x, top - 1}}, Paint: Paint{Fill: Text}},
	}})
	return figure
}

// drawShares gives each entry a stretch as long as its probability, with as much of its name and number as fits.
func drawShares(shares []explain.Share, ink Ink, size Size) Figure {
	figure, left := Figure{Size: size}, 0.0
	for _, part := range shares {
		width := size.Width * part.Width
		box := rectangle(Point{left + min(1, width/4), 0}, Size{max(width-2, width/2), size.Height}, min(5, width/2), Paint{Fill: ink.Soft()})
		left += width
		if part.Width == 0 {
			continue
		}
		font, whole := Font{Size: 13.5, Ink: ink, Bold: true}, part.Name+": "+part.Value.Text
		if part.IsChosen {
			box.Fill, font.Ink = ink, Paper
		}
		group := Group{marks: role("img").labelled(whole).sharedID(part.Value.ID), tooltip: whole, Shapes: []Shape{box}}
		for _, text := range []string{whole, part.Name, part.Value.Text} {
			if label := font.fit(words.Plain(text), Size{box.Width - 4, size.Height - 3}); label.whole == "" {
				group.add(label.at(box.Centre, Middle))
				break
			}
		}
		figure.add(group)
	}
	return figure
}
