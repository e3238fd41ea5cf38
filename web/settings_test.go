//go:build !js

package web_test

import (
	"strings"
	"testing"

	"trellis/internal/language"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestTheFirstScreenIsCalmAndSaysWhatItIs(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.waitText(".introduction", "hidden Markov model")
	p.wait(`.introduction a[href^="#lesson="]`)
	controls := eval[int](p, `[...document.querySelectorAll("a, button, input, select, summary, textarea")].filter(e => e.checkVisibility()).length`)
	if controls > 24 {
		t.Errorf("there are %d controls", controls)
	}
}

func TestSettingsAreRememberedAndALinkWins(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.click("[name=settings]")
	p.choose("[name=theme]", "dark")
	p.choose("[name=notation]", "durbin")
	p.choose("[name=lang]", "zh")
	p.load("")
	p.wait(`html[data-theme=dark][lang^=zh]`)
	p.waitValue("[name=notation]", "durbin")
	p.load("theme=light&lang=en")
	p.wait(`html[data-theme=light][lang=en]`)
	p.waitValue("[name=notation]", "rabiner")
}

func TestAnExamplesNamesAreTypedInEitherLanguage(t *testing.T) {
	t.Parallel()
	soggy := language.Find("zh").Names["Soggy"]
	p := open(t, "lang=zh&t=end")
	for _, typed := range []string{soggy, "soggy"} {
		p.follow("lang=zh&t=end&obs=Dry")
		p.fill(observationsField, typed)
		p.press("Enter")
		p.waitValue(observationsField, soggy)
		p.until(`location.hash.includes("obs=Soggy&")`)
		p.expectNumber("", "data-result", 0.174)
	}
}

func TestATextbooksExampleBringsItsLetters(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.choose("[name=example]", "durbin")
	p.waitText("[aria-live]", "f_Fair(1)")
}

func TestTheThemeNeedsNoLightDark(t *testing.T) {
	t.Parallel()
	const paper = `getComputedStyle(document.querySelector(".card")).backgroundColor`
	p := open(t, "", dark)
	p.until(paper + ` === "rgb(27, 31, 39)"`)
	p.follow("theme=light")
	p.until(paper + ` === "rgb(255, 255, 255)"`)
	if strings.Contains(eval[string](p, `document.querySelector("style").textContent`), "light-dark(") {
		t.Error("the style sheet uses light-dark(), which Firefox 113 and Safari 16.4 lack")
	}
}

func TestAStepIsShownAsCodeAndItsProgramCopied(t *testing.T) {
	t.Parallel()
	p := open(t, "t=2&state=1")
	p.choose("[name=as]", "code")
	p.waitText("[data-code]", "A[i][j]")
	if program := p.clipboard(func() { p.click("[name=copy-program]") }); !strings.Contains(program, "0.375") || !strings.Contains(program, "print(") {
		t.Errorf("the program is\n%s", program)
	}
	p.choose("[name=as]", "matrix")
	p.waitGone("[data-code]")
}

func TestAnEntryIsNudgedAndDraggedWithEveryNumberFollowing(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea")
	entries := eval[int](p, "history.length")
	const sunny = "[data-entry=initial-1-1]" // 0.6, and Paint is 0.4 when sunny and 0.3 when rainy
	p.click(sunny)
	p.press("ArrowUp", "ArrowUp", "Shift+ArrowUp")
	p.expectNumber(currentCell, "data-value", 0.72*0.4)
	p.step("ArrowRight")
	p.expectNumber(currentCell, "data-value", 0.28*0.3)

	x, y := p.centre(sunny, "")
	left := chromedp.ButtonType(input.MouseButtonLeft)
	p.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, left), chromedp.MouseEvent(chromedp.MouseMoved, x+200, y, left))
	p.waitAttr(currentCell, "data-value", "0")
	p.wait("[data-twin=initial-1-1][data-pointed]")
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, x-66, y, left), chromedp.MouseEvent(chromedp.MouseReleased, x-66, y, left))
	p.waitAttr(currentCell, "data-value", "0.15")

	if added := eval[int](p, "history.length") - entries; added != 1 {
		t.Errorf("the history grew by %d", added)
	}
	p.run("history.back()")
	p.waitValue("[name=example]", "lea")
}

func TestMotionIsSkippedForAHeldKeyAndUnderReducedMotion(t *testing.T) {
	t.Parallel()
	// The step is taken in the same task, so that no motion can have ended.
	const moving = `(repeat => {
		document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", repeat, bubbles: true}))
		return document.querySelector("main").getAnimations({subtree: true}).length > 0
	})`
	p := open(t, "t=2&state=1")
	if !eval[bool](p, moving+"(false)") || eval[bool](p, moving+"(true)") {
		t.Error("a press must move, and a held key must not")
	}
	media("prefers-reduced-motion", "reduce")(p)
	if eval[bool](p, moving+"(false)") {
		t.Error("there is motion though it is unwanted")
	}
}
