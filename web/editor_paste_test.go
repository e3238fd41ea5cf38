//go:build !js

package web_test

import (
	"strings"
	"testing"
)

func (p *tab) pasteInto(field, text string) {
	p.t.Helper()
	p.click(editorField(field))
	p.pasteText(text)
}

func (p *tab) waitForFields(prefix string, texts ...string) {
	p.t.Helper()
	values := js(`[...document.querySelectorAll(%s)].map(field => field.value).join(" ")`, `.editor input[name^="`+prefix+`"]`)
	p.untilSeeing(values+js(` === %s`, strings.Join(texts, " ")), values)
}

func TestEditorReadsLabelsForWhatTheyAre(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.click(editorField("new"))
	p.pasteInto("initial-1-1", "0,5 0,3 0,2")
	p.pasteInto("transition-1-1", "\tS0\tS1\tS2\nS0\t1\t0\t0\nS1\t0.5\t0.5\t0\nS2\t0\t0.1\t0.9")
	p.waitForFields("state-", "S0", "S1", "S2")
	p.waitForFields("initial-", "0.5", "0.3", "0.2")

	p.pasteInto("emission-1-1", "Sleep 0.9 0.1\nWork 0.5 0.5\nExercise 0.2 0.8")
	p.waitForFields("state-", "Sleep", "Work", "Exercise")

	p.click(editorField("new"))
	p.pasteInto("emission-1-1", "Coin\t0\t1\nFair\t0.5\t0.5\nBent\t0.2\t0.8")
	p.waitForFields("state-", "Fair", "Bent")
	p.waitForFields("symbol-", "0", "1")
}

func TestEditorTurnsTransposedBlocks(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	p.pasteInto("emission-1-1", "0.1 0.4 0.7\n0.2 0.3 0.1\n0.3 0.2 0.1\n0.4 0.1 0.1")
	p.click("[name=reading][data-answer=yes]")
	p.waitForFields("emission-1-", "0.1", "0.2", "0.3", "0.4")

	p.pasteInto("transition-1-1", "0.9 0.5\n0.1 0.5")
	p.waitText(".editor [role=alert]", "looks transposed")
	p.click(editorField("transpose"))
	p.waitForFields("transition-", "0.9", "0.1", "0.5", "0.5")
}

func TestEditorReadsTheStartAsItIsPrinted(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "")
	for text, want := range map[string]string{
		`$\pi = (0.5, 0.3, 0.2)$`:                  "0.5 0.3 0.2",
		`\left(\frac12, \frac14, \frac14\right)^T`: "1/2 1/4 1/4",
		"Out[3]: array([0.1, 0.2, 0.7])":           "0.1 0.2 0.7",
		"1 2 3\n0.6 0.3 0.1":                       "0.6 0.3 0.1",
	} {
		p.pasteInto("initial-1-1", text)
		p.waitForFields("initial-", want)
	}
}

func (p *tab) waitForObservations(text string) {
	p.t.Helper()
	const value = `document.querySelector("[name=obs]").value`
	p.untilSeeing(value+js(` === %s`, text), value)
}

func TestEditorLeavesPastedObservationsWhole(t *testing.T) {
	t.Parallel()
	p := open(t, "example=casino")
	p.click("[name=obs]")
	p.pasteText("1\t6\n2\t6\n3\t1\n4\t5")
	p.waitForObservations("6, 6, 1, 5")
	p.load("example=gonze")
	p.click("[name=obs]")
	p.pasteText(">read 1\nGGC\nAC")
	p.waitForObservations("G, G, C, A, C")
}

func TestEditorAsksHowToReadAFile(t *testing.T) {
	t.Parallel()
	p := open(t, "t=end")
	for answer, want := range map[string]string{"join": "Dry, Damp, Soggy, Dry", "separate": "Dry, Damp | Soggy, Dry"} {
		p.dropFiles("days.txt", "Dry Damp\nSoggy Dry\n")
		p.click("[name=reading][data-answer=" + answer + "]")
		p.waitForObservations(want)
	}
	const script = "states = ['Hot', 'Cold']\nsymbols = ['few', 'some', 'many']\npi = [0.8, 0.2]\n" +
		"A = [[0.6, 0.4], [0.5, 0.5]]\nB = [[0.2, 0.4, 0.4], [0.5, 0.4, 0.1]]\n"
	for answer, want := range map[string]float64{"0": 0.8*0.4 + 0.2*0.4, "1": 0.8*0.2 + 0.2*0.5} {
		p.dropFiles("ice.py", script, "codes.txt", "1")
		p.click("[name=reading][data-answer='" + answer + "']")
		p.waitForResult(want)
	}
}

func TestEditorKeepsLabelsAndCountsACorpus(t *testing.T) {
	t.Parallel()
	p := open(t, "view=viterbi&t=end")
	p.dropFiles("days.csv", "day,obs,state\n1,Dry,Sunny\n2,Soggy,Rainy\n")
	p.fill(editorField("state-3"), "Wet")
	p.until(`decodeURIComponent(location.hash).includes("obs=Dry/Sunny,Soggy/Wet")`)

	p.dropFiles("tagged.txt", "birds/N sing/V | rain/N falls/V | sing/V")
	p.wait("main[data-view=count]")
	p.waitText(".notice", "5 labelled observations in 3 sequences")
	p.waitGone(".editor")

	// Two bare columns may as well be times and observations, so nothing is guessed.
	p.load("t=end")
	p.dropFiles("words.txt", "birds N\nsing V\n\nrain N\nfalls V\n")
	p.click("dialog [name=count-corpus]")
	p.wait("main[data-view=count]")
}

// The tables are the top left corners of those for "Janet will back the bill".
func TestEditorUsesAnExcerptAsWritten(t *testing.T) {
	t.Parallel()
	p := openEditor(t, "view=viterbi&t=end")
	p.click(editorField("new"))
	p.pasteInto("transition-1-1", "\tNNP\tMD\n<s>\t0.2767\t0.0006\nNNP\t0.3777\t0.0110\nMD\t0.0008\t0.0002")
	p.pasteInto("emission-1-1", "\tJanet\twill\nNNP\t0.000032\t0\nMD\t0\t0.308431")
	p.waitForField("emission-2-2", "0.308431")
	p.click(".remedies > [name=as-written]:first-child")
	p.waitText(".editor [role=alert]", "type its observations")
	p.fill("[name=obs]", "Janet will")
	p.waitForResult(0.2767 * 0.000032 * 0.0110 * 0.308431)
}
