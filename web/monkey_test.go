//go:build !js

package web_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// watchMemory keeps hold of the program's memory, which the page does not expose.
const watchMemory = `{
	const instantiate = WebAssembly.instantiate
	WebAssembly.instantiate = (...args) => instantiate(...args).then(instance => window.program = instance)
	window.print = () => {}
	Element.prototype.requestFullscreen = () => Promise.resolve()
	HTMLAnchorElement.prototype.click = HTMLInputElement.prototype.click = () => {}
}`

// monkey does one thing to the page for each triple of random numbers, and
// stops at the first NaN or crash.
const monkey = `window.monkey = async moves => {
	const keys = ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Home", "End", "PageDown", "PageUp", " ", "p", "Escape", "?"]
	const texts = ["", "0", "1", "0.5", "1/3", "25%", "-1", "7", "40", "x", "<b>", "Dry Damp", "Dry | Soggy,Dry", "31566", "1 2 3 3 1 2 2", "Paint Bike", "1e-320"]
	const links = ["", "example=lea", "example=casino&dice=4", "example=eddy", "example=durbin", "example=eisner&view=train&iteration=3", "view=paths&t=2&path=9",
		"view=viterbi&phase=backtrack&t=2", "view=mistakes&mistake=greedy", "view=compare", "example=casino&game=5&view=compare", "seed=3&length=600&view=posterior",
		"practice=1", "lesson=forward", "t=900&state=9&term=9", "obs=%", "model=e30", "numbers=log&by=term", "numbers=scaled&view=backward", "layout=embed&from=3&to=2",
		"view=run", "view=filter&as=code", "example=corpus&view=count", "example=thermometer", "example=cs188&as=matrix", "example=janet", "example=cpg&lang=zh"]
	for (const [kind, which, what] of moves) {
		const pick = (list, n) => list[n % list.length]
		const scope = document.querySelector("dialog[open]") ?? document
		const any = selector => pick([...scope.querySelectorAll(selector)].filter(e => e.checkVisibility() && !e.disabled), which)
		const fire = (element, ...types) => types.forEach(type => element.dispatchEvent(new Event(type, {bubbles: true})))
		if (kind < 30) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: pick(keys, what), bubbles: true, cancelable: true}))
		else if (kind < 70) any("button, summary, [type=checkbox], [type=radio], [data-t], [data-go]")?.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}))
		else if (kind < 94) {
			const field = any("select, textarea, input:not([type=checkbox], [type=radio], [type=file])")
			if (field) {
				field.focus()
				field.value = field.options ? pick(field.options, what).value : pick(texts, what)
				fire(field, "input", "change")
				field.blur()
			}
		} else location.hash = pick(links, what) + (which % 2 ? "&" + pick(links, which) : "")
		await new Promise(requestAnimationFrame)
		const page = document.querySelector(".page").outerHTML, at = page.search(/NaN|%!/)
		if (at >= 0 || document.querySelector(".boot-message")) return location.hash.slice(0, 200) + " " + page.substr(at - 80, 160)
	}
	return ""
}`

// shownNumbers gives each cell and result by its side and its place.
const shownNumbers = `Object.fromEntries([...document.querySelectorAll("main [data-t], main [data-result]")].map(e => [
	[!!e.closest("[data-wrong]"), e.dataset.t, e.dataset.state].join(), [e.dataset.value, e.dataset.result, e.ariaCurrent].join()]))`

// disagreement names a number that two pages show differently. A banner or the editor may leave
// one of them room for fewer columns, but never takes the current cell or the result.
func disagreement(a, b map[string]string) string {
	for _, pair := range [][2]map[string]string{{a, b}, {b, a}} {
		for place, shown := range pair[0] {
			other, isInBoth := pair[1][place]
			mayBeLeftOut := strings.HasSuffix(shown, ",,")
			if other != shown && (isInBoth || !mayBeLeftOut) {
				return place + " is " + shown + " on one and " + other + " on the other"
			}
		}
	}
	return ""
}

// settle brings the page to rest on a scene whose cells depend on its link alone.
func settle(p *tab) (byLinkAlone bool) {
	p.run(`document.querySelector("dialog").close(); document.activeElement.blur()`)
	p.until(`!document.querySelector("dialog").children.length && !document.querySelector(".progress")`)
	p.press("ArrowLeft")
	p.waitGone(".progress")
	p.run(`dispatchEvent(new Event("blur"))`)
	link := p.fragment()
	return p.attr("main", "data-stale") == "false" && !strings.Contains(link, "practice") && !strings.Contains(link, "predict") && !strings.Contains(link, "loop")
}

func TestMonkey(t *testing.T) {
	t.Parallel()
	const rounds, movesPerRound, kilobyte = 42, 40, 1000
	random := rand.New(rand.NewPCG(7, 2027))
	p, fresh := open(t, "", before(watchMemory)), newTab(t)
	p.run(monkey)
	// The program's memory is a high-water mark, which one large export raises.
	// What the page holds is measured on the default scene, and so more strictly.
	memory := func() (program, page int) {
		p.follow("state=1&t=1") // an order that the page never writes, so it is always a change
		call(p, heapprofiler.CollectGarbage, chromedp.Void{})
		return eval[int](p, "program.exports.mem.buffer.byteLength") / kilobyte, int(call(p, runtime.GetHeapUsage, chromedp.Void{}).UsedSize) / kilobyte
	}
	var compared, warmProgram, warmPage int
	for round := range rounds {
		if round == rounds/3 {
			warmProgram, warmPage = memory()
		}
		moves := make([][3]int, movesPerRound)
		for i := range moves {
			moves[i] = [3]int{random.IntN(100), random.IntN(1e6), random.IntN(1e6)}
		}
		if fault := eval[string](p, js("monkey(%s)", moves)); fault != "" {
			t.Fatal(fault)
		}
		if settle(p) {
			fresh.load(p.fragment())
			if fresh.attr(".page", "data-lesson") != p.attr(".page", "data-lesson") {
				continue // stepping has uncovered what the slide first hides
			}
			compared++
			got, want := eval[map[string]string](p, shownNumbers), eval[map[string]string](fresh, shownNumbers)
			if fault := disagreement(got, want); fault != "" {
				t.Fatalf("%.300s differs from a fresh load: %s", p.fragment(), fault)
			}
		}
	}
	program, page := memory()
	t.Logf("%d comparisons; the program went from %d to %d kB, and the page from %d to %d", compared, warmProgram, program, warmPage, page)
	if compared < rounds/6 || program > 5*warmProgram/2 || page > 3*warmPage/2 {
		t.Error("too few comparisons, or memory grew")
	}
}
