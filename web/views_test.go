//go:build !js

package web_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"trellis/internal/examples"
	"trellis/internal/explain"
	"trellis/internal/scene"
)

// follow changes the link of a running page, which is quicker than loading it.
func (p *tab) follow(fragment string) {
	p.t.Helper()
	p.run(js(`new Promise(done => {
		if (location.hash.slice(1) === %s) done()
		addEventListener("hashchange", done, {once: true})
		location.hash = %[1]s
	})`, fragment))
	p.waitGone(".progress")
}

// overflow names what sticks out of the window or out of its card.
const overflow = `(() => {
	const root = document.documentElement, wide = innerWidth >= 1000
	if (root.scrollWidth > innerWidth || wide && root.scrollHeight > innerHeight) return "the page"
	const main = document.querySelector("main")
	if (main.scrollHeight > main.clientHeight + 1) return "the cards, by " + (main.scrollHeight - main.clientHeight)
	for (const part of document.querySelectorAll(".figure, .sentence, .settings > *, .header > *, .transport > *")) {
		const box = part.getBoundingClientRect(), card = part.closest(".card, .page").getBoundingClientRect()
		if (box.width && (box.left < card.left - 1 || box.right > card.right + 1)) return part.outerHTML.slice(0, 200)
	}
	return ""
})()`

func TestEveryViewFitsEveryExample(t *testing.T) {
	t.Parallel()
	inputs := []string{"example=casino&dice=5", "example=casino&length=2000", "obs=Soggy", uniformModelLink(1, 2) + "&length=3", uniformModelLink(12, 9) + "&length=4"}
	for _, example := range examples.All() {
		inputs = append(inputs, "example="+example.ID)
	}
	positions := []string{"&t=1&state=1&iteration=1", "&t=end"}
	for k, p := range []*tab{open(t, ""), open(t, "", phone)} {
		for i, input := range inputs {
			for j, view := range explain.Views {
				numbers := scene.AllNumbers[(i+j)%len(scene.AllNumbers)]
				link := input + "&view=" + string(view.ID) + positions[(i+j+k)%2] + "&numbers=" + string(numbers)
				p.follow(link)
				if fault := eval[string](p, overflow+js(` || (`+misdirection+`)(%s)`, view.ID)); fault != "" {
					t.Errorf("%.60s…%s at %d px: %s", input, link[len(input):], eval[int](p, "innerWidth"), fault)
				}
			}
		}
	}
}

// misdirection names an error on the page, or a view other than the one that was asked for.
const misdirection = `view => document.querySelector("[role=alert]")?.textContent ?? (document.querySelector("main").dataset.view === view ? "" : "another view")`

func uniformModelLink(states, symbols int) string {
	names := func(prefix string, count int) (names []string) {
		for i := range count {
			names = append(names, prefix+strconv.Itoa(i+1))
		}
		return names
	}
	row := func(count int) []float64 { return slices.Repeat([]float64{1 / float64(count)}, count) }
	model, _ := json.Marshal(map[string]any{
		"states": names("S", states), "symbols": names("o", symbols), "initial": row(states),
		"transition": slices.Repeat([][]float64{row(states)}, states), "emission": slices.Repeat([][]float64{row(symbols)}, states),
	})
	return "model=" + base64.RawURLEncoding.EncodeToString(model)
}

func TestAPathIsBuiltByClickingOrTyping(t *testing.T) {
	t.Parallel()
	p := open(t, "view=paths")
	p.click(cellAt(2, 1))
	p.waitValue("[name=route]", "Sunny, Sunny, Rainy")
	p.fill("[name=route]", "cloudy cloudy rainy")
	p.press("Enter")
	p.expectNumber(cellAt(3, 3), "data-value", 0.17*0.25*0.125*0.25*0.625*0.5)
	p.step("End")
	p.follow("view=paths&t=2&state=1")
	p.waitText(".sentence", "3 in all")
	p.expectNumber(currentCell, "data-value", 0.03031875)
}

func TestAnEmbedShowsOnlyItsParts(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for parts, want := range map[string]string{"trellis": "stage", "model,formula": "model formula", "formula": "formula"} {
		p.follow("layout=embed&parts=" + parts)
		if got := eval[string](p, `[...document.querySelectorAll(".sheet > .card")].map(e => e.classList[1]).join(" ")`); got != want {
			t.Errorf("parts=%s shows %s", parts, got)
		}
	}
}

func TestATrainedModelCanBeKept(t *testing.T) {
	t.Parallel()
	p := open(t, "example=eisner&view=train")
	p.step("ArrowRight", "ArrowRight")
	p.click(`.model [data-twin=emission-1-1]`)
	p.waitText(`.formula [data-role=current]`, "0.6765")
	p.click("[name=keep]")
	p.waitAttr("main", "data-view", "forward")
	p.reload()
	p.expectNumber("", "data-result", 1.1041423664467735e-16)
}

func TestCompareOpensAModelAndPlaysAGame(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino&view=compare&t=end")
	p.click(`.model [data-twin=model-2]`)
	p.waitAttr("main", "data-view", "forward")
	p.expectNumber("", "data-result", 1.0/7776)
	p.click("[name=group-count]")
	p.click("[name=view-compare]")
	p.click("[name=game]")
	p.clickText(".model [data-go]", "Guess")
	p.waitText(".model", "secret")
}

func TestSamplingAndTheOverview(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino")
	p.click(observationsField)
	p.fill("[name=draws]", "100000")
	p.press("Enter")
	p.until(`/seed=\d+&length=100000/.test(location.hash)`)
	p.click("[name=truth]")
	p.waitText(".stage .figures", "true state")
	p.click("[data-overview]")
	p.until(js(`Math.abs(document.querySelector(%s).dataset.t - 50000) < 2000`, currentCell))
	value := p.attr(currentCell, "data-value")
	if cells := p.count("[data-t]"); cells > 16 || !strings.Contains(value, "e-3") {
		t.Errorf("%d cells are drawn, and the current one is %s", cells, value)
	}
	p.waitText(".stage .figures", "float64 is 0")
	p.reload()
	p.waitAttr(currentCell, "data-value", value)
}

func TestLongWorkShowsProgressAndStops(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	p.run(js("location.hash = %s", uniformModelLink(64, 4)+"&length=31250&view=train&iteration=1000"))
	p.until(`document.querySelector(".progress progress")?.value > 0`)
	p.click("[name=stop]")
	p.waitText("[role=alert]", "stopped")
	p.step("End")
	p.waitAttr("[data-result]", "data-result", "0.003156")
}

func TestThePagesLimitsFromBothSides(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, limit := range []struct {
		inside, outside, named string
		log10                  string // of the likelihood, which for a uniform model is symbols^-length
	}{
		{uniformModelLink(64, 10) + "&length=7", uniformModelLink(65, 10), "64", "-7"},
		{uniformModelLink(2, 1000) + "&length=7", uniformModelLink(2, 1001), "1,000", "-21"},
		{uniformModelLink(2, 10) + "&length=100000", uniformModelLink(2, 10) + "&length=100001", "100,000", "-100000"},
		{uniformModelLink(25, 10) + "&length=80000", uniformModelLink(25, 10) + "&length=80001", "2,000,000", "-80000"},
	} {
		p.follow(limit.outside)
		p.waitText("[role=alert]", limit.named)
		p.follow(limit.inside + "&t=end")
		p.waitGone("[role=alert]")
		result := p.attr("[data-result]", "data-result")
		p.until(fmt.Sprintf(`(([m, e]) => Math.abs(Math.log10(m) + Number(e ?? 0) - %s) < 1e-9)(%q.split("e"))`, limit.log10, result))
	}
}

// BenchmarkLongestFreeze reports the longest task that the browser saw while the largest scenes opened.
func BenchmarkLongestFreeze(b *testing.B) {
	for name, input := range map[string]string{
		"N=2,T=100000": "example=casino&length=100000", "N=20,T=100000": uniformModelLink(20, 6) + "&length=100000",
		"N=64,M=1000,T=31250": uniformModelLink(64, 1000) + "&length=31250",
	} {
		for _, view := range explain.Views {
			b.Run(name+"/"+string(view.ID), func(b *testing.B) {
				p := open(b, "")
				p.run(`window.longest = 0; window.began = performance.now()
					new PerformanceObserver(list => longest = Math.max(longest, ...list.getEntries().map(e => e.duration))).observe({type: "longtask"})`)
				p.follow(input + "&iteration=1&view=" + string(view.ID))
				b.ReportMetric(eval[float64](p, "performance.now() - began"), "ms-to-open")
				p.press("ArrowLeft")
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(eval[float64](p, "longest"), "ms-longest-task")
			})
		}
	}
}
