package figure

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"trellis/internal/words"
)

var faceFonts = [...]string{
	Math: "'STIX Two Text', Cambria, 'Times New Roman', 'Liberation Serif', serif",
	// Chips are placed behind code by counting letters, so these all have letters of codeWidth.
	Code: "Menlo, 'Lucida Console', 'DejaVu Sans Mono', 'Liberation Mono', monospace",
}

// A printer writes shapes as SVG.
type printer struct {
	svg    []byte
	live   bool // for the page, with what its pointer, keys and motion need
	colour func(Ink) string
}

func (p *printer) figure(f Figure) {
	p.raw(`<svg class="figure" viewBox="0 0 `)
	p.point(Point{f.Width, f.Height})
	p.raw(`" stroke-linejoin="round" fill="none"`)
	if f.Title != "" {
		p.attribute("role", "group")
		p.attribute("aria-label", f.Title)
	}
	if p.live && f.hasItems() {
		p.attribute("tabindex", "0")
	}
	p.raw(">")
	for _, shape := range f.Shapes {
		shape.print(p)
	}
	p.raw("</svg>")
}

func (f Figure) hasItems() (found bool) {
	eachGroup(f.Shapes, func(g Group) { found = found || g.marks.hasItem() })
	return found
}

// isPlain marks the bytes that stand for themselves in XML.
var isPlain = func() (plain [256]bool) {
	for b := ' '; b < 0x7f; b++ {
		plain[b] = !strings.ContainsRune(`&<>"`, b)
	}
	return plain
}()

func (p *printer) raw(markup string) { p.svg = append(p.svg, markup...) }

func (p *printer) text(text string) {
	plain := 0
	for plain < len(text) && isPlain[text[plain]] {
		plain++
	}
	p.svg = append(p.svg, text[:plain]...)
	for _, r := range text[plain:] {
		switch r {
		case '&':
			p.raw("&amp;")
		case '<':
			p.raw("&lt;")
		case '>':
			p.raw("&gt;")
		case '"':
			p.raw("&quot;")
		default:
			p.svg = utf8.AppendRune(p.svg, Printable(r))
		}
	}
}

// number prints to a tenth of a pixel.
func (p *printer) number(x float64) {
	tenths := int64(math.Abs(x)*10 + 0.5)
	if x < 0 && tenths > 0 {
		p.svg = append(p.svg, '-')
	}
	switch whole := tenths / 10; { // nearly all are below 1,000, and strconv is slow in WebAssembly
	case whole < 0 || whole >= 1000:
		p.svg = strconv.AppendInt(p.svg, whole, 10)
	case whole >= 100:
		p.svg = append(p.svg, byte('0'+whole/100), byte('0'+whole/10%10), byte('0'+whole%10))
	case whole >= 10:
		p.svg = append(p.svg, byte('0'+whole/10), byte('0'+whole%10))
	default:
		p.svg = append(p.svg, byte('0'+whole))
	}
	if tenths%10 != 0 {
		p.svg = append(p.svg, '.', byte('0'+tenths%10))
	}
}

func (p *printer) point(at Point) {
	p.number(at.X)
	p.raw(" ")
	p.number(at.Y)
}

func (p *printer) begin(attribute string) {
	p.svg = append(append(append(p.svg, ' '), attribute...), '=', '"')
}

func (p *printer) attribute(name, value string) {
	p.begin(name)
	p.text(value)
	p.raw(`"`)
}

func (p *printer) length(name string, value float64) {
	p.begin(name)
	p.number(value)
	p.raw(`"`)
}

func (p *printer) ink(name string, ink Ink) {
	p.begin(name)
	switch {
	case p.colour != nil:
		p.raw(p.colour(ink))
	case ink.isFixed():
		p.raw(string(ink))
	default:
		p.raw("var(--")
		p.raw(string(ink))
		p.raw(")")
	}
	p.raw(`"`)
}

func (p *printer) paint(paint Paint) {
	if paint.Fill != "" {
		p.ink("fill", paint.Fill)
	}
	if paint.Stroke != "" {
		p.ink("stroke", paint.Stroke)
		p.length("stroke-width", paint.Thickness)
	}
	if paint.Dashed {
		p.raw(` stroke-dasharray="5 4"`)
	}
	if paint.Faded > 0 {
		p.attribute("opacity", strconv.FormatFloat(1-paint.Faded, 'f', 2, 64))
	}
}

func (b Box) print(p *printer) {
	p.raw("<rect")
	p.length("x", b.Centre.X-b.Width/2)
	p.length("y", b.Centre.Y-b.Height/2)
	p.length("width", max(b.Width, 0))
	p.length("height", max(b.Height, 0))
	if b.Radius > 0 {
		p.length("rx", b.Radius)
	}
	p.paint(b.Paint)
	p.raw("/>")
}

func (t target) print(p *printer) {
	if p.live {
		t.Fill = clearInk
		t.Box.print(p)
	}
}

// open writes a line's element but for its end.
func (l Line) open(p *printer) {
	p.raw(`<path d="M`)
	for i, point := range l.Points {
		switch {
		case i == 0:
		case i == 1 && l.Join == Curved:
			p.raw("C")
		case i%2 == 0 && l.Join == Paired:
			p.raw("M")
		default:
			p.raw(" ")
		}
		p.point(point)
	}
	p.raw(`"`)
	p.paint(l.Paint)
}

func (l Line) print(p *printer) {
	l.open(p)
	if p.live && l.sharedID != "" {
		p.attribute("data-twin", l.sharedID)
	}
	p.raw("/>")
}

// A dot is a dash of no length, which the style sheet slides along its path.
func (f flow) print(p *printer) {
	if !p.live {
		return
	}
	p.raw(`<g data-motion="flow"`)
	p.paint(Paint{Stroke: f.ink, Thickness: 11})
	p.raw(">")
	for _, line := range f.lines {
		Line{Points: line.Points, Join: line.Join}.open(p)
		p.raw(` pathLength="1"/>`)
	}
	p.raw("</g>")
}

// Dots are strokes of no length with round caps, so that any number is one element.
func (d Dots) print(p *printer) {
	p.raw(`<path d="`)
	for _, point := range d.Points {
		p.raw("M")
		p.point(point)
		p.raw("h0")
	}
	p.raw(`" stroke-linecap="round"`)
	p.paint(Paint{Stroke: d.Ink, Thickness: 2 * d.Radius})
	p.raw("/>")
}

func (l Label) print(p *printer) {
	baseline := l.Baseline()
	p.raw("<text")
	p.length("x", baseline.X)
	p.length("y", baseline.Y)
	p.length("font-size", l.Size)
	p.ink("fill", l.Ink)
	if l.Anchor != Start {
		p.attribute("text-anchor", string(l.Anchor))
	}
	if l.Bold {
		p.raw(` font-weight="600"`)
	}
	if l.Face != Sans {
		p.attribute("font-family", faceFonts[l.Face])
	}
	if l.Face == Code {
		p.raw(` xml:space="preserve"`)
	}
	if l.Slanted {
		p.raw(` transform="rotate(` + strconv.Itoa(Slant) + " ")
		p.point(baseline)
		p.raw(`)"`)
	}
	p.raw(">")
	p.spans(l)
	p.raw("</text>")
}

// Baseline returns where the label's letters stand, since not every renderer can centre them.
func (l Label) Baseline() Point { return l.At.plus(0, 0.35*l.Size) }

func (p *printer) spans(l Label) {
	raised, size := 0.0, l.Size
	for i, span := range l.Text {
		rise, recoloured := size*riseOf(span.Style), l.Inks != nil && l.Inks[i] != l.Ink
		if span.Style == 0 && rise == raised && !recoloured {
			p.text(span.Words)
			continue
		}
		p.raw("<tspan")
		if recoloured {
			p.ink("fill", l.Inks[i])
		}
		if span.Style&words.Bold != 0 {
			p.raw(` font-weight="700"`)
		}
		if span.Style&words.Italic != 0 {
			p.raw(` font-style="italic"`)
		}
		if rise != 0 {
			p.length("font-size", scriptScale*size)
		}
		if rise != raised {
			p.length("dy", raised-rise)
		}
		raised = rise
		p.raw(">")
		p.text(span.Words)
		p.raw("</tspan>")
	}
}

func (g Group) isOneLabel() (is bool) {
	if len(g.Shapes) == 1 {
		_, is = g.Shapes[0].(Label)
	}
	return is
}

func (g Group) print(p *printer) {
	start := len(p.svg)
	p.raw("<g")
	if g.offset != (Point{}) || g.factor() != 1 {
		p.raw(` transform="translate(`)
		p.point(g.offset)
		if g.factor() != 1 {
			p.raw(") scale(" + strconv.FormatFloat(g.scale, 'f', 3, 64))
		}
		p.raw(`)"`)
	}
	for _, m := range g.marks {
		if p.live || !m.live {
			p.attribute(m.name, m.value)
		}
	}
	if p.live && g.link != nil {
		p.attribute("data-go", strconv.Itoa(g.link.number))
	}
	tooltip := p.live && g.tooltip != ""
	// On the page each shape is one element, so that its neighbours keep their places from step to step.
	bare := len(p.svg) == start+len("<g") && !tooltip && (!p.live || g.isOneLabel())
	if bare {
		p.svg = p.svg[:start]
	} else {
		p.raw(">")
	}
	for _, shape := range g.Shapes {
		shape.print(p)
	}
	if tooltip {
		p.raw("<title>")
		p.text(g.tooltip)
		p.raw("</title>")
	}
	if !bare {
		p.raw("</g>")
	}
}
