//go:build !js

package web_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
)

const practiceField = "input[name=answer]"

// practise types an answer, and waits for its verdict.
func (p *tab) practise(answer, verdict string) {
	p.t.Helper()
	p.fill(practiceField, answer)
	p.press("Enter")
	p.waitAttr("[data-feedback]", "data-feedback", verdict)
}

func (p *tab) openFromPractice(choice string) {
	p.t.Helper()
	p.click("[name=practice]")
	p.click("dialog [name=" + choice + "]")
}

// The answers are those of the article on Lea's days.
func TestPractisingATable(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&view=train")
	p.openFromPractice("fill-in")
	p.until(`document.activeElement.name === "answer"`)
	const card = `JSON.stringify(document.querySelector(".formula").getBoundingClientRect())`
	place := eval[string](p, card)
	for i, answer := range []string{"0,24", "12%", "(0.24*0.8+0.12*0.4)*0.1", "5.4e-2", "8.16×10⁻³", "0.00744", "0.00285", "0.000305", "0.00316"} {
		if i == 2 {
			p.practise("(0.24*0.8+0.12*0.2)*0.1", "wrong")
			p.waitText("[data-feedback]", "Sunny row of A")
			p.wait(`.model [data-twin="transition-1-2"][data-mistaken]`)
		}
		p.practise(answer, "right")
		if now := eval[string](p, card); now != place {
			t.Errorf("at answer %d the card moved from %s to %s", i+1, place, now)
		}
		if i == 8 {
			p.press("Enter") // one too many, which must not lose the summary
		} else {
			p.step("Enter")
			p.until(`document.activeElement.name === "answer" && document.activeElement.value === ""`)
		}
	}
	p.waitAttr("[data-result]", "data-result", "0.003156")
	p.waitText("[data-feedback]", "8 of 9 right at the first try, with no hint. Mistakes: Row and column swapped (1).")
	p.click("[name=start-over]")
	p.waitGone("main [data-value]")
}

// Each link comes with the first digits of its answer, raw and as printed.
func TestPracticeHidesTheAnswerUntilTheLastHint(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	for link, secrets := range map[string][]string{
		"t=2":                              {"0.0303"},
		"t=2&by=term&term=3":               {"0.0303"},
		"t=2&state=3&numbers=scaled":       {"0.0271", "0.2852"},
		"t=2&numbers=log":                  {"0.0303", "3.49"},
		"t=end":                            {"0.0269"},
		"t=end&numbers=scaled":             {"0.0269"},
		"view=backward&t=end":              {"0.0269"},
		"view=backward&t=1&state=1&term=2": {"0.0598"},
		"view=posterior&t=2":               {"0.204", "20.4"},
		"view=posterior&t=3&state=3":       {"0.697", "0.698", "69.8"},
		"view=viterbi&t=3&state=3":         {"0.01107"},
		"view=viterbi&t=3&state=3&term=3":  {"0.01107"},
	} {
		p.load("practice=1&" + link)
		for label := ""; label != "Show value"; {
			for _, secret := range secrets {
				if eval[bool](p, js(`document.querySelector(".page").outerHTML.replace(/ (d|x|y|[xy][12]|c[xy]|width|height|transform|style|opacity|stroke-width)="[^"]*"/g, "").includes(%s)`, secret)) {
					t.Errorf("%s shows %s after %q", link, secret, label)
				}
			}
			label = p.text(".answer .hint")
			p.click(".answer .hint")
			p.until(js(`(b => b.textContent !== %s || b.ariaDisabled === "true")(document.querySelector(".answer .hint"))`, label))
		}
		p.until(js(`document.querySelector(".page").outerHTML.includes(%s)`, secrets[0]))
	}
}

func TestPracticeInAnEmbedOnAPhone(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&view=viterbi&t=4&state=2&numbers=log&practice=1&layout=embed", phone)
	p.wait(`[data-twin="emission-2-4"]`)
	p.practise("one half", "unsure")
	p.waitText("[data-feedback] [role=alert]", "not a number")
	p.practise("ln(0.003888*0.6*0.05)", "right")
	p.step("Enter")
	p.practise("ln(0.00073728)", "right")
	p.step("Enter", "Enter", "Enter", "Enter")
	p.waitText("[data-feedback]", "2 of 2 right")
}

func TestCheckingTheAppletsTable(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.openFromPractice("check-table")
	p.until(`document.activeElement.name === "table"`)
	p.typeText("0.378 0.0425")
	p.waitText("dialog [role=alert]", "table of 1 × 2")
	p.fill("dialog textarea", "Sunny 0.378 0.030928125\nCloudy 0.0425 0.026640625\nRainy 0.01 0.039965625")
	p.waitText(".report", "Row and column swapped")
	p.waitText(".marked [data-first=true]", "0.030928125")
	p.click("[name=show-cell]")
	p.waitAttr("[aria-current=step]", "data-value", "0.03031875")
}

func TestTheScoreSurvivesAReloadAndOtherNumbers(t *testing.T) {
	t.Parallel()
	p := open(t, "example=lea&obs=Paint,Clean&practice=1")
	p.practise("0.24", "right")
	p.step("Enter")
	p.practise("0.4", "wrong")
	p.reload()
	p.practise("0.12", "right")
	p.step("Enter")
	p.click("[name=settings]")
	p.choose("[name=numbers]", "log2")
	p.press("Escape")
	p.practise("log2(0.024)", "right")
	p.step("Enter")
	p.click("[name=next]")
	p.until(`location.hash.includes("t=end")`)
	p.practise("log2(0.078)", "right")
	p.waitText("[data-feedback]", "3 of 5 right at the first try, with no hint. 1 skipped. Mistakes: Emission left out (1).")
}

// CS188 publishes 8/11.
func TestPractisingFilterFromDayZero(t *testing.T) {
	t.Parallel()
	p := open(t, "example=cs188&view=filter")
	p.openFromPractice("fill-in")
	for _, answer := range []string{"0.5", "０．５", "8/11"} {
		p.practise(answer, "right")
		p.step("Enter")
	}
	p.practise("0.0857", "wrong")
	p.waitText("[data-feedback]", "No move before the first observation")
}

func TestCheckingTablesAsStudentsWriteThem(t *testing.T) {
	t.Parallel()
	p := open(t, "example=jurafsky")
	p.openFromPractice("check-table")
	p.fill("dialog textarea", "C 0.02 0.069\nH 0.32 0.0404")
	p.until(`document.querySelectorAll("[data-mark=right]").length === 4`)

	p.load("example=lea")
	p.openFromPractice("check-table")
	isRight := func(text string, cells int) {
		t.Helper()
		p.fill("dialog textarea", text)
		p.untilSeeing(js(`document.querySelectorAll("[data-mark=right]").length === %s && !document.querySelector("[data-mark=new]")`, cells), textsOf(".report"))
	}
	isRight("t, obs, Sunny, Rainy\n1, Paint, 0.24, 0.12\n2, Clean, 0.024, 0.054", 4)
	isRight("α1(Sunny) = 0.24", 1)
	isRight("alpha[0] = [0.24 0.12]", 2)
	p.choose("[name=checked-algorithm]", "viterbi")
	isRight("Sunny 0.24 0.0192 (S)\nRainy 0.12 0.0324 (R)\npath: Sunny Rainy Rainy Sunny\nP = 0.000737", 4)
	p.wait("[data-checked=total][data-status=right]")
	p.wait("[data-checked=path][data-status=new]")
	p.press("Escape")
	p.waitGone(".marked")
	p.openFromPractice("check-table")
	p.wait("[data-checked=total][data-status=right]")
	if algorithm := p.value("[name=checked-algorithm]"); algorithm != "viterbi" {
		t.Errorf("the algorithm became %s", algorithm)
	}
}

func TestWorksheetOfTheModelOnStage(t *testing.T) {
	t.Parallel()
	p := open(t, "example=janet&view=viterbi")
	p.openFromPractice("worksheet")
	p.choose("dialog [name=size]", "stage")
	p.waitText(".paper-result", "NNP, MD, VB, DT, NN")
	p.click("[name=practise-sheet]")
	p.practise("0.2767*0.000032", "right")
}

func TestWorksheetPrintsOnTwoPagesAndOpensInPractice(t *testing.T) {
	t.Parallel()
	p := open(t, "view=backward", dark)
	p.openFromPractice("worksheet")
	p.choose("dialog [name=size]", "4")
	p.fill("dialog [name=exercise]", "7")
	p.waitText(".paper h3", "The backward algorithm: exercise 7")
	p.waitText(".paper", "3 states, 4 steps")
	for paper, inches := range map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}} {
		pdf := call(p, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]}).Data
		if pages := bytes.Count(pdf, []byte("/Type /Page\n")); pages != 2 {
			t.Errorf("%s takes %d pages", paper, pages)
		}
	}
	total := strings.TrimPrefix(p.text(".paper-result"), "P(O) = ")
	_, link, _ := strings.Cut(p.attr(".paper a", "href"), "#")
	p.load(link + "&t=end")
	p.practise(total, "right")
}

func TestPracticeIsAccessible(t *testing.T) {
	t.Parallel()
	for _, p := range []*tab{open(t, "t=2&practice=1"), open(t, "t=2&practice=1", dark)} {
		p.practise("0.0309", "wrong")
		p.expectAccessible()
		p.openFromPractice("check-table")
		p.fill("dialog textarea", "0.378 0.0425 0.01\n0.0303 0.0737 0.0271\n0.00202 0.00769 ?")
		p.wait(".marked [data-mark=carried]")
		p.expectAccessible()
		p.press("Escape")
		p.waitGone(".marked")
		p.openFromPractice("worksheet")
		p.wait(".paper")
		p.expectAccessible()
	}
}
