//go:build !js

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"trellis/internal/lessons"
)

func inSlide(number int, name string) string {
	return fmt.Sprintf(".lessons-slides > :nth-child(%d) [name=%s]", number, name)
}

func (p *tab) waitCaptions(want ...string) {
	p.t.Helper()
	p.until(js(`[...document.querySelectorAll("dialog [name=caption]")].map(e => e.value).join("|") == %s`, strings.Join(want, "|")))
}

func (p *tab) makeLesson(title string) {
	p.t.Helper()
	p.click("[name=lessons]")
	p.click("[name=make-lesson]")
	p.until(`document.activeElement.name == "lesson-title"`)
	p.typeText(title)
}

func TestMakingAndReopeningALesson(t *testing.T) {
	t.Parallel()
	const first, second = "<b>One</b> 0.6*0.4*1", "Two"
	p := open(t, "example=lea&t=2")
	p.makeLesson("My lesson")
	p.fill(inSlide(1, "caption"), first)
	p.fill(inSlide(1, "steps"), "2")
	p.click("dialog [name=close]")
	p.click("[name=group-mistakes]")
	p.click("[name=lessons]")
	p.click("[name=add-slide]")
	p.click(inSlide(2, "move-up"))
	p.waitCaptions("", first)
	p.fill(inSlide(1, "caption"), second)
	p.click(inSlide(1, "ask-number"))
	p.fill(inSlide(1, "ask"), "How much?")
	p.click("[name=play-lesson]")
	p.waitText("dialog [role=alert]", "needs an answer")
	p.fill(inSlide(1, "right-answer"), "8/11")
	p.waitText(".lessons-question", "= 0.727273")
	p.click(inSlide(1, "remove-slide"))
	p.waitCaptions(first)
	p.click("dialog [name=undo-notice]")
	p.waitCaptions(second, first)
	p.expectAccessible()

	p.click(inSlide(2, "preview-slide"))
	p.waitText(".lesson-caption", first)
	p.click("[name=lesson-edit-slide]")
	p.until(js(`document.activeElement.matches(%s)`, inSlide(2, "caption")))

	p.load("")
	p.click("[name=lessons]")
	p.click("[name=edit-lesson]")
	if p.count("[name=site]") > 0 {
		t.Error("hosting is spoken of before a link is wanted")
	}
	link := p.clipboard(func() { p.click("[name=copy-lesson-link]") })
	p.wait("[name=site]")
	_, file := p.download(func() { p.click("[name=save-lesson]") })
	for _, reopen := range []func(*tab){
		func(q *tab) { q.load(link[strings.Index(link, "#")+1:]) },
		func(q *tab) { q.dropFiles("mine.json", string(file)) },
	} {
		q := open(t, "")
		reopen(q)
		q.waitAttr("main", "data-view", "mistakes")
		q.fill(lessonAnswer, "0.727")
		q.press("Enter")
		q.waitAttr(lessonNext, "aria-disabled", "false")
		q.click(lessonNext)
		q.waitText(".lesson-caption", first)
		q.step("ArrowRight")
		q.wait("[aria-current=step][data-t='2'][data-state='2']")
	}

}

func TestALessonFromAFileReplacesNoneOfTheTeachers(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.run(js(`localStorage["trellis-lesson-1"] = %s`, strings.Replace(lessonFile(t), "Lea’s second day", "Kept", 1)))
	p.click("[name=lessons]")
	p.upload("[name=lesson-file]", "other.json", lessonFile(t))
	p.waitText(".lesson h2", "Lea’s second day")
	p.click("[name=lessons]")
	p.click("[name=copy-lesson]")
	p.click("[name=all-lessons]")
	p.until(`[...document.querySelectorAll(".lessons-own strong")].map(e => e.textContent).join() == "Kept,Lea’s second day"`)
	p.expectAccessible()
}

func TestADoubleClickAddsOrRemovesOneLessonOrSlide(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.run(js(`for (const slot of [1, 2, 3]) localStorage["trellis-lesson-" + slot] = %s`, lessonFile(t)))
	p.click("[name=lessons]")
	p.clickTwice("[name=delete-lesson]")
	p.click("[name=edit-lesson]")
	p.clickTwice("[name=remove-slide]")
	p.clickTwice("[name=add-slide]")
	p.fill(inSlide(3, "caption"), "Added")
	p.waitCaptions("Two arrows lead here.", "Viterbi fills the same trellis.", "Added")
	p.click("[name=all-lessons]")
	p.until(`document.querySelectorAll(".lessons-own li").length == 2`)
}

func TestALessonThatIsNotKeptSaysSo(t *testing.T) {
	t.Parallel()
	for cause, script := range map[string]string{
		"no room":        `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }`,
		"blocks storage": `Object.defineProperty(window, "localStorage", {configurable: true, get() { throw new DOMException("", "SecurityError") }})`,
	} {
		p := open(t, "", before(script))
		p.makeLesson("Unkept")
		p.waitText("dialog [role=alert]", cause)
		if _, file := p.download(func() { p.click("[name=save-lesson]") }); !strings.Contains(string(file), "Unkept") {
			t.Errorf("saved %s", file)
		}
		p.click("[name=all-lessons]")
		p.waitText(".lessons-own", "not kept")
	}
}

func TestALongSceneCanBeAddedManyTimes(t *testing.T) {
	t.Parallel()
	p := open(t, "obs="+strings.Repeat("Soggy,", 19_999)+"Dry")
	p.makeLesson("Long")
	for slide := 2; slide <= 5; slide++ {
		p.click("[name=add-slide]")
		p.wait(inSlide(slide, "caption"))
	}
	_, file := p.download(func() { p.click("[name=save-lesson]") })
	lesson, err := lessons.Read(string(file))
	must(t, err)
	if len(lesson.Slides) != 5 || lesson.Slides[4].Scene.Obs != lesson.Slides[0].Scene.Obs {
		t.Errorf("the file has %d slides, or other observations", len(lesson.Slides))
	}
}
