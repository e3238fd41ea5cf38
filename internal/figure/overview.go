package figure

import (
	"math"
	"slices"

	"trellis/internal/digits"
	"trellis/internal/explain"
	"trellis/internal/words"
)

const (
	stripMargin  = 70 // the width of the names at its left
	seriesHeight = 52
	sharesHeight = 28
	laneHeight   = 10
	laneGap      = 4
	keyHeight    = 17
	finestStep   = 4 // a shorter run is drawn as a slope, with half the points
)

// A strip shows a whole sequence: the numbers observed, the posterior, the best path and the true states.
type strip struct {
	*explain.Overview
	step  *explain.Step
	memo  *Memo
	span  float64 // the width that stands for the sequence
	lanes []lane
}

// A lane is one row of a strip.
type lane struct {
	name   string
	size   Size
	shares *[][]float64 // in the overview
}

// strip lays a strip out. Its height does not depend on what the step reveals.
func (a *arrangement) strip(width float64) strip {
	step := a.step
	s := strip{Overview: step.Overview, step: step, memo: a.Memo, span: width - stripMargin}
	thin := Size{s.span, laneHeight}
	s.lanes = []lane{{words.Say("posterior").String(), Size{s.span, sharesHeight}, &s.Shares}, {words.Say("best path").String(), thin, &s.BestShares}}
	if s.Series != nil || len(step.Study.Model.States) > smallModelStates {
		s.lanes[0].size.Height = laneHeight + laneGap // the series or the trellis needs the room more
	}
	if step.ShowsTruth() {
		s.lanes = append(s.lanes, lane{words.Say("true state").String(), thin, &s.TrueShares})
	}
	return s
}

// lanesHeight returns the strip's height without its key.
func (s strip) lanesHeight() float64 {
	height := float64(laneGap)
	if s.Series != nil {
		height += seriesHeight + laneGap
	}
	for _, l := range s.lanes {
		height += l.size.Height + laneGap
	}
	return height
}

func (s strip) height() float64 { return s.lanesHeight() + s.key().Height }

// draw returns the strip, with marks for the columns that a trellis has in view.
func (s strip) draw(t *trellis) Figure {
	figure := Figure{Title: words.Say("The whole sequence").String()}
	if s.Series != nil {
		figure.place(s.series(), stripMargin, laneGap)
	}
	for _, l := range s.lanes {
		top := figure.Height + laneGap
		figure.add(tickFont.line(Point{0, top + l.size.Height/2}, words.Plain(l.name), stripMargin-4, Start))
		figure.place(Figure{Size: l.size, Shapes: []Shape{s.memo.lanes.draw(l)}}, stripMargin, top)
	}
	figure.place(s.key(), stripMargin, s.lanesHeight())
	area := target{rectangle(Point{stripMargin, 0}, Size{s.span, s.lanesHeight()}, 0, Paint{})}
	slider := marks{}.whenLive("data-overview", "").whenLive("role", "img").item(t.Heading(t.Focus).When.String())
	figure.add(s.marks(t.Board, t.window), Group{marks: slider, Shapes: []Shape{area}})
	return figure
}

// draw stacks the shares of each stretch, with the first band as the background.
func (l lane) draw() (bands Group) {
	shares, span, height := *l.shares, l.size.Width, l.size.Height
	if len(shares) == 0 {
		return Group{Shapes: []Shape{rectangle(Point{}, l.size, 0, Paint{Fill: neutralInk.Soft()})}}
	}
	bands.add(rectangle(Point{}, l.size, 0, Paint{Fill: stateInk(0)}))
	pitch, below := span/float64(len(shares)), make([]float64, len(shares))
	for band := 1; band < len(shares[0]); band++ {
		outline, level := []Point{{span, height}, {0, height}}, height
		for i, stretch := range shares {
			below[i] += stretch[band-1]
			// Half a pixel is all that shows, and leaves long runs with no points.
			x, y := math.Round(pitch*float64(i)), math.Round(2*height*min(below[i], 1))/2
			if y == level {
				continue
			}
			if x-outline[len(outline)-1].X > finestStep || i == 0 {
				outline = append(outline, Point{x, level})
			}
			outline, level = append(outline, Point{x, y}), y
		}
		bands.add(Line{Points: append(outline, Point{span, level}), Paint: Paint{Fill: stateInk(band)}})
	}
	return bands
}

// series plots the observed numbers, each in the colour of the best path's state.
func (s strip) series() Figure {
	least, most := math.Inf(1), math.Inf(-1)
	for _, span := range s.Series {
		if !math.IsNaN(span[0]) {
			least, most = min(least, span[0]), max(most, span[1])
		}
	}
	figure := Figure{Size: Size{s.span, seriesHeight}}
	if least > most {
		return figure
	}
	pitch := s.span / float64(len(s.Series))
	at := func(i int, x float64) Point {
		return Point{pitch * (float64(i) + 0.5), seriesHeight - 3 - (seriesHeight-6)*share(x, least, most)}
	}
	thread := Line{Paint: Paint{Stroke: Faint, Thickness: 1.2}}
	ends, ranges := make([][]Point, len(s.Bands)+1), make([][]Point, len(s.Bands)+1)
	for i, span := range s.Series {
		if math.IsNaN(span[0]) {
			continue
		}
		band, low, high := s.likeliestBand(i), at(i, span[0]), at(i, span[1])
		thread.Points = append(thread.Points, low.towards(high, 0.5))
		if low == high {
			ends[band] = append(ends[band], low)
		} else {
			ranges[band] = append(ranges[band], low.plus(0, 1), high.plus(0, -1))
		}
	}
	figure.add(thread)
	for band := range ends {
		ink := Muted
		if band < len(s.Bands) {
			ink = stateInk(band)
		}
		if ends[band] != nil {
			figure.add(Dots{ends[band], clamp(pitch/2.6, 1.4, 3.2), ink})
		}
		if ranges[band] != nil {
			figure.add(Line{Points: ranges[band], Join: Paired, Paint: Paint{Stroke: ink, Thickness: min(0.8*pitch, 4)}})
		}
	}
	figure.add(smallFont.plain(Point{-6, 5}, digits.Signed(most, 3), End), smallFont.plain(Point{-6, seriesHeight - 7}, digits.Signed(least, 3), End))
	return figure
}

// likeliestBand returns where the best path spends most of a stretch, or one past the bands if there is no such path.
func (s strip) likeliestBand(stretch int) int {
	if stretch >= len(s.BestShares) {
		return len(s.Bands)
	}
	shares := s.BestShares[stretch]
	return min(slices.Index(shares, slices.Max(shares)), len(s.Bands))
}

// key names the colour of each band, in the order that they are stacked.
func (s strip) key() Figure {
	const swatch, gap = 10, 12
	figure, at := Figure{Size: Size{s.span, keyHeight}}, Point{0, keyHeight / 2}
	for band, name := range tickFont.fitNames(s.Bands, Size{Width: s.span - swatch - gap}) {
		width := swatch + 4 + name.size().Width
		if at.X > 0 && at.X+width > s.span {
			at = Point{0, at.Y + keyHeight}
			figure.Height += keyHeight
		}
		figure.add(Box{at.plus(swatch/2, 0), Size{swatch, swatch}, 2, Paint{Fill: stateInk(band)}}, name.at(at.plus(swatch+4, 0), Start))
		at.X += width + gap
	}
	return figure
}

// marks draws the frame of the columns in view, and the column at which 64-bit floats would reach zero.
func (s strip) marks(board *explain.Board, inView window) Group {
	pitch := s.span / float64(len(s.step.Study.Observations))
	width := clamp(pitch*float64(inView.count), 5, s.span)
	x := clamp(pitch*(float64(inView.first)+float64(inView.count)/2), width/2, s.span-width/2)
	group := Group{offset: Point{stripMargin, 0}}
	height := s.lanesHeight()
	if width < s.span-1 {
		group.add(Box{Point{x, height / 2}, Size{width, height - 2}, 2, Paint{Stroke: Text, Thickness: 1.8}})
	}
	if board.Vanishes < 0 {
		return group
	}
	text := words.Say("float64 is 0 from {1}", board.Heading(board.Vanishes).When).String()
	if board.Leftward {
		text = words.Say("float64 is 0 up to {1}", board.Heading(board.Vanishes).When).String()
	}
	x, half := pitch*float64(board.Vanishes), TextWidth(text, smallestText)/2+10
	group.add(
		straight(Point{x, 0}, Point{x, height}, Paint{Stroke: Text, Thickness: 1.5, Dashed: true}),
		pill(Point{clamp(x+math.Copysign(half, s.span/2-x), half, s.span-half), 15}, text, smallestText, Wrong))
	return group
}
