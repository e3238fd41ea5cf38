package figure

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"trellis/hmm"
	"trellis/internal/examples"
	"trellis/internal/explain/recipe"
	"trellis/internal/scene"
	"trellis/internal/words"
)

func TestTheCurrentCellAndWhatFeedsItAreInView(t *testing.T) {
	for _, example := range examples.All() {
		for _, view := range []string{"forward", "backward", "viterbi", "posterior"} {
			for _, step := range walk(t, "example="+example.ID+"&view="+view, 40) {
				if step.Question == nil || *step.Question == recipe.Total {
					break
				}
				for _, size := range []Size{{350, 200}, {820, 270}} {
					inView := layOut(step.Study, step.Panels[0].Board, size, false).window
					working := step.Panels[0].Working
					for _, value := range append(working.Used(), working.Result) {
						var time, state int
						if n, _ := fmt.Sscanf(value.ID, "cell-%d-%d", &time, &state); n == 2 && (time-1 < inView.first || time-1 > inView.last()) {
							t.Fatalf("%s at %v leaves out %s", step.Scene.Link(), size, value.ID)
						}
					}
				}
			}
		}
	}
}

func TestALongSequenceDrawsNoMoreThanAShortOne(t *testing.T) {
	count := func(length int) int {
		step := stepAt(t, fmt.Sprintf("example=casino&length=%d&t=%d", length, length/2))
		return len(parsed(t, Arrange(step, desktop).figures()...).having("data-t"))
	}
	if short, long := count(20), count(100000); short != long || short == 0 {
		t.Errorf("%d cells against %d", short, long)
	}
}

func TestTheMarkupSaysWhatScriptsRead(t *testing.T) {
	sheet := Arrange(stepAt(t, "t=2&state=1"), desktop)
	page := parsed(t, sheet.figures()...)
	current := page.having("aria-current")
	if len(current) != 1 || current[0].get("data-t") != "2" || current[0].get("data-state") != "1" || current[0].get("data-value") != "0.03031875" {
		t.Errorf("the current cells are %v", current)
	}
	var lit []string
	for _, entry := range page.having("data-lit") {
		lit = append(lit, entry.get("data-entry"))
	}
	if got := strings.Join(lit, " "); got != "transition-1-1 transition-2-1 transition-3-1 emission-1-3" {
		t.Errorf("lit: %s", got)
	}
	if stops, flows := len(page.having("tabindex")), len(page.having("pathLength")); stops != 2 || flows != 3 {
		t.Errorf("%d tab stops and %d travelling dots", stops, flows)
	}
	for _, figure := range sheet.figures() {
		for _, live := range []string{"tabindex", "data-twin", "data-motion", "data-item"} {
			if strings.Contains(figure.Still(), live) {
				t.Errorf("a still figure has %s", live)
			}
		}
	}
}

func TestAFractionStaysAFraction(t *testing.T) {
	model := &hmm.Model{
		States: []string{"S"}, Symbols: []string{"rare", "never", "usual"},
		Initial: []float64{1}, Transition: [][]float64{{1}}, Emission: [][]float64{{1.0 / 9, 0, 8.0 / 9}},
	}
	step := stepAt(t, linkOf(model, []int{0}))
	if text := textOf(Arrange(step, desktop).figures(ModelCard)...); !strings.Contains(text, "1/9 0 8/9") {
		t.Errorf("the tables read %s", text)
	}
	// The diagram also puts the likeliest first, and leaves out what cannot be shown.
	if text := textOf(Slide(step, scene.DiagramPart)); !strings.Contains(text, "usual: 8/9 rare: 1/9") || strings.Contains(text, "never") {
		t.Errorf("the diagram reads %s", text)
	}
}

func TestNamesWrapBeforeTheyAreCut(t *testing.T) {
	font := Font{Size: 12}
	for name, want := range map[string]string{
		"Strong increase":          "Strong|increase",
		"价格大幅上涨了":                  "价格大幅|上涨了",
		"Donaudampfschifffahrt 12": "Donau… 12",
	} {
		var lines []string
		for _, line := range font.fit(words.Plain(name), Size{60, 30}).lines {
			lines = append(lines, line.String())
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("%s is set as %s", name, got)
		}
	}
	alike := font.fitNames([]string{"Market of the first kind", "Market of the second kind"}, Size{Width: 70})
	if alike[0].lines[0].String() == alike[1].lines[0].String() {
		t.Errorf("both names are cut to %s", alike[0].lines[0])
	}
}

func TestChineseProseWraps(t *testing.T) {
	sentence := strings.Repeat("看到干燥、潮湿，并且第二天是晴天的概率。", 6)
	labels := labelsIn(sentenceFont.paragraph(words.Plain(sentence), 300, Middle))
	whole := ""
	for _, label := range labels {
		line := label.Text.String()
		if TextWidth(line, label.Size) > 301 || strings.ContainsRune("、，。", []rune(line)[0]) {
			t.Errorf("a line reads %s", line)
		}
		whole += line
	}
	if whole != sentence {
		t.Errorf("the lines make %s", whole)
	}
}

func TestTheStripHasAKeyToItsColours(t *testing.T) {
	for link, want := range map[string][]string{
		"example=casino&dice=3&length=300&view=viterbi&t=end": stepAt(t, "example=casino&dice=3").Study.Model.States,
		"example=cpg&view=posterior&t=end":                    {"Island"},
	} {
		step := stepAt(t, link)
		key := (&arrangement{step: step}).strip(800).key()
		var inks []Ink
		for _, shape := range key.Ungrouped().Shapes {
			if swatch, ok := shape.(Box); ok && !slices.Contains(inks, swatch.Fill) {
				inks = append(inks, swatch.Fill)
			}
		}
		if text := textOf(key); !strings.Contains(text, strings.Join(want, " ")) || len(inks) != len(step.Overview.Shares[0]) {
			t.Errorf("%s has the key %q in %v", link, text, inks)
		}
	}
}

func TestACurveIsMarkedAtTheObservation(t *testing.T) {
	// Cold is N(10, 9), and the first reading is 9: exp(−1/18) / √(18π) = 0.125794.
	step := stepAt(t, "example=thermometer&t=1&state=1")
	if text := textOf(Arrange(step, desktop).figures(ModelCard)...); !strings.Contains(text, "0.125794") {
		t.Errorf("the model reads %s", text)
	}
	p := plotOf(step.Study.Model, []int{0, 1}, Size{200, 45})
	mark, peak := p.at(0, 9), p.at(0, 10)
	if height := (p.Height - mark.Y) / (p.Height - peak.Y); mark.X >= peak.X || math.Abs(height-math.Exp(-1.0/18)) > 1e-9 {
		t.Errorf("the mark is at %v, and the peak at %v", mark, peak)
	}
}

func TestAStartOnDayZeroHasItsColumn(t *testing.T) {
	sheet := Arrange(stepAt(t, "example=cs188&view=filter&t=1"), desktop)
	values := map[string]string{}
	for _, cell := range parsed(t, sheet.figures()...).having("data-t") {
		values[cell.get("data-t")+","+cell.get("data-state")] = cell.get("data-value")
	}
	if values["0,1"] != "0.8" || !strings.HasPrefix(values["1,1"], "0.727272") { // 8/11, as the course has it
		t.Errorf("the cells hold %v", values)
	}
	if text := textOf(sheet.figures(ModelCard)...); !strings.Contains(text, "day 0") {
		t.Errorf("π is not labelled with its time: %s", text)
	}
}

func TestCodeReadsAsCode(t *testing.T) {
	sheet := Arrange(stepAt(t, "view=mistakes&as=code&t=2"), desktop)
	for side, want := range []string{"A[i][j]", "A[j][i]"} {
		card := sheet.Cards[side]
		if code := parsed(t, card.Figures...).having("data-code"); len(code) != 1 || code[0].having("data-differs") == nil || !strings.Contains(textOf(card.Figures...), want) {
			t.Errorf("side %d lacks a marked %s: %s", side, want, textOf(card.Figures...))
		}
	}
}

func TestAHiddenStoryGivesNoStateAway(t *testing.T) {
	// Two stories whose latest states differ must then look the same, but for what was seen.
	pictures := map[string]bool{}
	states := map[int]bool{}
	for seed := 1; seed < 9; seed++ {
		step := stepAt(t, fmt.Sprintf("view=run&hide=1&t=1&seed=%d", seed))
		states[step.Study.Truth[0]] = true
		markup := ""
		for _, figure := range Arrange(step, desktop).figures() {
			markup += figure.Markup()
		}
		pictures[markup] = true
	}
	if len(states) < 2 || len(pictures) != 1 {
		t.Errorf("%d states give %d pictures", len(states), len(pictures))
	}
}

func TestTheExamplesPicturesAreDrawn(t *testing.T) {
	count := 0
	for _, example := range examples.All() {
		study := stepAt(t, "example="+example.ID).Study
		for _, name := range slices.Concat(study.Model.States, study.Model.Symbols) {
			if id := pictureOf(study, name); id != "" {
				count++
				if len(picture(id, Point{}, 20).Shapes) == 0 {
					t.Errorf("%s has no picture %q", example.ID, id)
				}
			}
		}
	}
	if count < 3+6+6 {
		t.Errorf("only %d names have pictures", count)
	}
}

func TestTicksSpanTheirRange(t *testing.T) {
	for _, span := range [][2]float64{{0, 1}, {-41.54, -35.33}, {-179175.9, -179175.899998}, {-3.6, -2.6}, {1e300, 1e300}} {
		ticks := roundTicks(span[0], span[1])
		if len(ticks) < 2 || len(ticks) > 6 || ticks[0] > span[0] || ticks[len(ticks)-1] < span[1]-1e-9*math.Abs(span[1]) {
			t.Errorf("%v has ticks %v", span, ticks)
		}
	}
}

func TestThePaletteIsThePages(t *testing.T) {
	css, err := os.ReadFile("../../static/css/10-theme.css")
	if err != nil {
		t.Fatal(err)
	}
	for _, colour := range colours {
		if rule := fmt.Sprintf("--%s: var(--light, %s) var(--dark, %s);", colour.ink, colour.light, colour.dark); !strings.Contains(string(css), rule) {
			t.Errorf("the style sheet lacks %s", rule)
		}
	}
}

func TestParametersAreNamedInTheReadersLanguage(t *testing.T) {
	words.Use(words.Catalogue{"mean": "均值"})
	defer words.Use(nil)
	for _, parts := range []scene.Parts{scene.DiagramPart, scene.ModelPart} {
		sheet := Arrange(stepAt(t, "example=thermometer"), Room{Width: 1240, Height: 560, Parts: parts})
		if text := textOf(sheet.figures(StageCard, SideCard, ModelCard)...); !strings.Contains(text, "均值") || strings.Contains(text, "mean") {
			t.Errorf("the %s says %s", parts, text)
		}
	}
}
