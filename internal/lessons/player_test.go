package lessons_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"trellis/internal/explain"
	"trellis/internal/explain/recipe"
	"trellis/internal/lessons"
	"trellis/internal/practice"
	"trellis/internal/scene"
	"trellis/internal/workspace"
)

// A tab is a browser with one entry in its history, whose clock stands still.
type tab struct {
	entry   workspace.Entry
	session memory
	work    *workspace.Workspace
	*lessons.Player
}

type memory map[string]string

func (m memory) Get(key string) (string, bool) {
	text, found := m[key]
	return text, found
}

func (m memory) Set(key, text string) bool {
	m[key] = text
	return true
}

func (m memory) Remove(key string) { delete(m, key) }

func (b *tab) Entry() workspace.Entry           { return b.entry }
func (b *tab) Push(entry workspace.Entry)       { b.entry = entry }
func (b *tab) Replace(entry workspace.Entry)    { b.entry = entry }
func (b *tab) Session() workspace.Store         { return b.session }
func (*tab) Lasting() workspace.Store           { return nil }
func (*tab) After(time.Duration, func()) func() { return func() {} }
func (*tab) Now() time.Time                     { return time.Time{} }
func (*tab) Languages() []string                { return nil }
func (*tab) PrefersStillness() bool             { return false }

func open(link string) *tab {
	b := &tab{entry: workspace.Entry{Link: link}, session: memory{}}
	b.reload()
	return b
}

func (b *tab) reload() {
	b.work = workspace.New(b)
	b.Player = lessons.NewPlayer(b.work)
	b.work.Follow(b.Follow)
	b.work.Start()
}

func (b *tab) answer(typed string) {
	b.Type(typed)
	b.Submit()
}

func (b *tab) place() string { return fmt.Sprint(b.Number(), ":", b.work.Step().Index+1) }

func openOwn(t *testing.T, slides string) *tab {
	lesson, err := lessons.Read(`{"trellis_lesson": 2, "slides": [` + slides + `]}`)
	must(t, err)
	return open("lesson=" + lesson.Key())
}

// walk presses a key until the lesson stands still, and lists the places that it passes.
func (b *tab) walk(t *testing.T, press func(*lessons.Player)) (places []string) {
	for before := (scene.Scene{}); before != b.work.Scene(); {
		before = b.work.Scene()
		b.reload()
		if !b.IsOnSlide() || b.work.Problem() != nil {
			t.Fatalf("at %s, off the slide or %v", b.place(), b.work.Problem())
		}
		places = append(places, b.place())
		if b.AwaitsAnswer() {
			b.GiveUp()
		}
		press(b.Player)
	}
	return places
}

func TestEveryLessonPlaysForwardAndBack(t *testing.T) {
	for _, lesson := range lessons.All() {
		t.Run(lesson.Key(), func(t *testing.T) {
			b := open("lesson=" + lesson.Key())
			forward := b.walk(t, (*lessons.Player).Next)
			claim(t, b.AtEnd(), "it reaches the end")
			back := b.walk(t, (*lessons.Player).Previous)
			slices.Reverse(back)
			if !slices.Equal(forward, back) {
				t.Errorf("forward it passes %v, and back %v", forward, back)
			}
		})
	}
}

func TestNextGoesThroughStepsAndThenSlides(t *testing.T) {
	b := openOwn(t, `{"scene": "t=1&state=2", "steps": 3}, {"caption": "Words"}, {"scene": "t=3&state=3", "steps": 9},
		{"scene": "by=column", "steps": 5}, {"scene": "by=term&term=1", "steps": 2}, {"scene": "t=2", "stage": "model", "steps": 4}`)
	got := strings.Join(slices.Compact(b.walk(t, (*lessons.Player).Next)), " ")
	if want := "1:2 1:3 1:4 2:1 3:9 3:10 4:1 4:3 4:5 5:1 5:2 6:4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnotherPictureIsOffTheSlide(t *testing.T) {
	for keys, want := range map[string]bool{
		"": true, "&layout=present&theme=dark": true, "&view=forward&t=1&state=3": true, "&view=forward&t=1&state=2&by=column": true,
		"&view=forward&t=2&state=1": false, "&view=viterbi": false, "&example=lea": false,
		"&view=forward&t=1&state=1&numbers=log": false, "&view=forward&t=1&state=1&notation=stamp": false,
	} {
		claim(t, open("lesson=forward&slide=6"+keys).IsOnSlide() == want, fmt.Sprint(keys, " gives ", want))
	}
}

func TestAShortPositionIsStillTheSlidesAfterAReload(t *testing.T) {
	b := openOwn(t, `{"scene": "t=2"}`)
	presented := b.work.Scene()
	presented.Layout = scene.Present
	b.work.Show(presented)
	b.reload()
	claim(t, b.work.Scene().State == 1 && b.IsOnSlide(), "t=2&state=1 is the slide t=2")
}

func TestAPredictedResultComesBeforeTheNextSlide(t *testing.T) {
	b := openOwn(t, `{"scene": "t=2&predict=1"}, {"caption": "Words"}`)
	b.Next()
	claim(t, b.Number() == 1 && !b.work.HoldsBackResult(), "the first press shows the result")
	b.Next()
	claim(t, b.Number() == 2, "the second turns the slide")
}

func TestAQuestionBarsTheWayAndItsAnswerSurvivesAReload(t *testing.T) {
	b := open("lesson=forward&slide=8")
	b.Next()
	claim(t, b.Number() == 8 && b.Stage() == lessons.BlankCell, "the cell is blank and the way barred")
	b.answer("(0.378*0.25 + 0.0425*0.125 + 0.01*0.625) * 0.25")
	b.reload()
	claim(t, b.AwaitsAnswer() && strings.Contains(b.Reply().String(), "row"), "the swap of row and column is named")
	b.answer("0.0377")
	b.reload()
	claim(t, b.Attempt().Typed == "0.0377" && b.Stage() == lessons.Whole, "the answer is remembered")
	b.Next()
	claim(t, b.Number() == 9, "the way is open")
}

func TestWorkFromPrintedEntriesIsRight(t *testing.T) {
	b := open("lesson=casino&slide=3")
	b.answer("0.167^5")
	claim(t, !b.AwaitsAnswer(), "0.167⁵ is accepted")
}

func TestNoSlideShowsItsOwnAnswer(t *testing.T) {
	for _, lesson := range lessons.All() {
		for i, slide := range lesson.Slides {
			// 0 and 1 stand in many places for other reasons.
			if q := slide.Question; q == nil || len(q.Answer) <= 1 || slide.Stage == lessons.TextAlone {
				continue
			}
			where := fmt.Sprintf("lesson=%s&slide=%d", lesson.Key(), i+1)
			step := open(where).work.Step()
			claim(t, !shows(slide.Stage.Of(step), slide.Question), where+" hides its answer")
			claim(t, slide.Stage != lessons.BlankCell || shows(step, slide.Question), where+" asks for its blank cell")
		}
	}
}

func TestABlankIsHeldBackInEveryView(t *testing.T) {
	for link, answer := range map[string]lessons.Numeral{
		"view=paths&path=6":                            "0.0110742",
		"view=forward&t=end":                           "0.0269014",
		"example=eisner&obs=2,3&view=viterbi&t=end":    "0.0056",
		"view=mistakes&t=2&state=1":                    "0.0309281",
		"example=umbrella&view=filter&t=2":             "0.883357",
		"example=jurafsky&view=train&iteration=1":      "0.537202",
		"example=lea&view=posterior&t=2&state=2":       "0.65019",
		"example=lea&view=backward&t=3&state=2":        "0.15",
		"example=lea&view=forward&t=2&state=2&as=code": "0.054",
	} {
		step, question := open(link).work.Step(), &lessons.Question{Answer: answer}
		claim(t, shows(step, question) && !shows(lessons.BlankCell.Of(step), question), link+" is held back")
	}
}

// shows reports whether a question's answer stands in a step's formula, trellis or sentence.
func shows(step *explain.Step, question *lessons.Question) bool {
	text := step.Sentence.String()
	for _, panel := range step.Panels {
		if panel.Working != nil {
			text += " " + panel.Working.String()
		}
		for t := 0; panel.Board != nil && t < len(step.Study.Observations); t++ {
			for state := range step.Study.Model.States {
				text += " " + panel.Board.Cell(recipe.Node{T: t, State: state}).Text
			}
		}
	}
	return slices.ContainsFunc(numeral.FindAllString(text, -1), func(number string) bool {
		feedback, err := question.Mark(number, nil)
		return err == nil && feedback.Verdict == practice.Right
	})
}

func TestReleasedLinksOpenASlide(t *testing.T) {
	released := map[string]int{"hidden": 12, "forward": 11, "mistake": 12, "backward": 10, "casino": 10, "underflow": 10, "viterbi": 11, "training": 11}
	for name, slides := range released {
		b := open(fmt.Sprintf("lesson=%s&slide=%d", name, slides))
		claim(t, b.work.Problem() == nil && b.Number() == slides && b.IsOnSlide(), name+" has as many slides as it had")
	}
}
