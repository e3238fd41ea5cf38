//go:build !js

package web_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"trellis/internal/lessons"
)

const (
	lessonNext   = "[name=lesson-next]"
	lessonAnswer = "[name=lesson-answer]"
)

func (p *tab) waitSlide(number int) { p.waitAttr(".lesson", "data-slide", strconv.Itoa(number)) }

func lessonFile(t *testing.T) string {
	text, err := os.ReadFile("../internal/lessons/testdata/version1.json")
	must(t, err)
	return string(text)
}

func lessonLink(file string) string {
	return "lesson=" + base64.RawURLEncoding.EncodeToString([]byte(file))
}

// lessonFaults lists what on screen is cut off, out of place or in error.
const lessonFaults = `[
	...document.querySelectorAll("[role=alert], .lesson[data-wandered=true]"),
	...[...document.querySelectorAll(".lesson-text > *, main")].filter(e => e.scrollHeight > e.clientHeight + 1),
	...[document.documentElement].filter(e => e.scrollWidth > innerWidth || innerWidth > 1000 && e.scrollHeight > innerHeight),
].map(e => e.tagName + "." + e.className).join()`

func TestEveryLessonPlaysToItsEnd(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	p.click(".invitation a")
	for _, lesson := range lessons.All() {
		playLesson(p, lesson)
	}
	p.waitGone(".lesson")
	p.load("")
	p.waitAttr(".invitation", "data-retired", "true")
}

func TestALessonPlaysOnAPhone(t *testing.T) {
	t.Parallel()
	p := open(t, "", phone)
	p.click("[name=lessons]")
	p.click("button[data-lesson=hidden]")
	p.until(js(`scrollY == 0 && document.activeElement.matches(%s)`, lessonNext))
	playLesson(p, lessons.All()[0])
	p.waitText(".lesson h2", lessons.All()[1].Title)
	p.click(lessonNext)
	p.waitSlide(2)
	p.run("scrollTo(0, 300)")
	p.click(lessonNext)
	p.waitSlide(3)
	p.until("scrollY == 0")
}

// playLesson goes through a lesson by its one button, which must stay where it is.
func playLesson(p *tab, lesson *lessons.Lesson) {
	p.waitText(".lesson h2", lesson.Title)
	place := js(`(box => [box.right, box.y].map(Math.round).join())(document.querySelector(%s).getBoundingClientRect())`, lessonNext)
	home := eval[string](p, place)
	for i, slide := range lesson.Slides {
		p.waitSlide(i + 1)
		look := func() {
			if faults, at := eval[string](p, lessonFaults), eval[string](p, place); faults != "" || at != home {
				p.t.Errorf("%s, slide %d: faults in %q; the button is at %s, from %s", lesson.Key(), i+1, faults, at, home)
			}
		}
		look()
		for slide.Steps > 1 && p.attr(".lesson [data-shown]", "data-shown") != strconv.Itoa(slide.Steps) {
			p.step("ArrowRight")
		}
		if slide.Question != nil {
			answerEveryWay(p, slide.Question, look)
		}
		p.click(lessonNext)
	}
}

// answerEveryWay gives the wrong answers, which must not open the way on, and then the right one.
func answerEveryWay(p *tab, question *lessons.Question, look func()) {
	expect := func(outcome lessons.Outcome) {
		p.waitAttr(".lesson-reply", "data-outcome", string(outcome))
		p.waitAttr(lessonNext, "aria-disabled", strconv.FormatBool(outcome != lessons.Right))
		look()
	}
	p.click(lessonNext)
	expect(lessons.Skipped)
	if question.Choices == nil {
		p.fill(lessonAnswer, "7")
		p.press("Enter")
		expect(lessons.Wrong)
		p.fill(lessonAnswer, string(question.Answer))
		p.press("Enter")
		expect(lessons.Right)
		return
	}
	choose := func(i int) { p.click(fmt.Sprintf(".lesson-answers > :nth-child(%d)", i+1)) }
	for i, choice := range question.Choices {
		if !choice.Right {
			choose(i)
			expect(lessons.Wrong)
		}
	}
	choose(question.RightChoice())
	expect(lessons.Right)
}

func TestWanderingFromALesson(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=forward&slide=7")
	p.waitAttr("[aria-current=step]", "data-t", "2")
	p.press("ArrowRight")
	p.waitSlide(8)
	p.waitGone("[aria-current=step][data-value]")
	p.fill(lessonAnswer, "0.0265")
	p.press("Enter")
	p.click("[name=lesson-give-up]")
	p.wait("[aria-current=step][data-value]")

	caption := p.text(".lesson-caption")
	p.choose("[name=example]", "lea")
	p.waitAttr(".lesson", "data-wandered", "true")
	if p.text(".lesson-caption") == caption {
		t.Error("the caption stands over another model")
	}
	p.step("ArrowRight")
	p.reload()
	p.waitAttr(".lesson", "data-wandered", "true")
	p.click(lessonNext)
	p.waitAttr(".lesson", "data-wandered", "false")
	p.waitAttr("[aria-current=step][data-value]", "data-state", "2")
	p.waitAttr(".lesson-reply", "data-outcome", "shown")
	p.click("[name=lesson-previous]")
	p.waitSlide(7)
	p.run("history.back()")
	p.waitSlide(8)
	p.click("[name=lesson-leave]")
	p.waitGone(".lesson")
}

func TestAPresentedQuestionFitsItsBarOnAZoomedScreen(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=forward&slide=11&layout=present", size(960, 540))
	p.press("PageDown")
	p.waitText(".lesson-reply", "doubles")
	p.until(`[...document.querySelectorAll(".lesson-text > *")].every(e => e.scrollHeight <= e.clientHeight + 3)`)
}

func TestAClickerGoesThroughStepsAndSlides(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=forward&slide=6&layout=present")
	p.step("PageDown")
	p.step("PageDown")
	p.waitAttr("[aria-current=step]", "data-state", "3")
	p.waitSlide(6)
	p.press("PageDown", "PageDown")
	p.waitSlide(8)
	p.press("PageDown")
	p.waitText(".lesson-reply", "0.0377")
	p.press("PageDown")
	p.waitSlide(9)
	p.press("PageUp", "PageUp", "PageUp")
	p.waitSlide(6)
	p.waitAttr("[aria-current=step]", "data-state", "3")
	p.waitAttr("html", "data-layout", "present")
}

func TestAnEmbeddedLessonKeepsItsLook(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=forward&slide=11&layout=embed&theme=dark", size(700, 800))
	entries := eval[int](p, "history.length")
	p.click(".lesson-answers > :nth-child(2)")
	p.click(lessonNext)
	p.waitText(".lesson h2", "3. Backward")
	p.waitAttr("html", "data-layout", "embed")
	p.waitAttr("html", "data-theme", "dark")
	if eval[int](p, "history.length") != entries {
		t.Error("the embed added to its host's history")
	}
}

func TestOnlyVersion2HasMarkup(t *testing.T) {
	t.Parallel()
	const file = `{"trellis_lesson": %d, "slides": [{"scene": "t=1", "caption": "**α**_[2] <i>x</i>"}]}`
	p := open(t, lessonLink(fmt.Sprintf(file, 1)))
	p.waitText(".lesson-caption", "**α**_[2] <i>x</i>")
	p.load(lessonLink(fmt.Sprintf(file, 2)))
	p.waitText(".lesson-caption", "α2 <i>x</i>")
	p.wait(".lesson-caption strong + sub")
}

func TestDamagedLessonsLeaveAWorkingPage(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	for link, message := range map[string]string{
		"lesson=froward":                "no lesson called “froward”",
		lessonLink(lessonFile(t))[:300]: "damaged or cut off",
		"lesson=backward&slide=99":      "slide 99 of 10",
	} {
		p.load(link)
		p.waitText("[role=alert]", message)
		p.click("[name=group-mistakes]")
		p.waitAttr("main", "data-view", "mistakes")
	}
	p.dropFiles("cut.json", lessonFile(t)[:200])
	p.waitText("dialog [role=alert]", "cut off at line 7")
	p.upload("[name=lesson-file]", "huge.json", strings.Replace(lessonFile(t), "Two", strings.Repeat("a", lessons.MostBytes), 1))
	p.waitText("dialog [role=alert]", "limit of 2 MB")

	p.load(lessonLink(strings.Replace(lessonFile(t), "example=lea", "model=broken", 1)))
	p.wait("[role=alert]")
	p.click(lessonNext)
	p.waitSlide(2)
	p.waitGone("[role=alert]")
}

func TestLessonsAreAccessible(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	for _, link := range []string{"hidden&slide=5&theme=dark", "hidden&slide=12", "mistake&slide=4"} {
		p.load("lesson=" + link)
		p.expectAccessible()
	}
}
