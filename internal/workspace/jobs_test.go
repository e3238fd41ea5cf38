package workspace

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"
)

// countTo is work that takes a turn for each number, and notes how far it came.
func countTo(w *Workspace, total int, reached *int) func(context.Context) {
	return func(ctx context.Context) {
		for *reached < total && ctx.Err() == nil {
			*reached++
			w.Jobs.Report(*reached, total)
		}
	}
}

func slowTab(link string) (*tab, *Workspace) {
	b := newTab(link)
	w := b.load()
	b.tick = longestTurn
	return b, w
}

func TestALongJobTakesTurnsAndKeysWaitForIt(t *testing.T) {
	b, w := slowTab("")
	var reached int
	var order []string
	w.Jobs.Run(countTo(w, 5, &reached), func() { order = append(order, "job") })
	w.Jobs.WhenIdle(func() { order = append(order, "key") })
	done, total := w.Jobs.Progress()
	expect(t, "progress after one turn", [2]int{done, total}, [2]int{1, 5})
	expect(t, "stale", w.IsStale(), true)
	b.wait(time.Minute)
	expect(t, "reached", reached, 5)
	expect(t, "order", strings.Join(order, " "), "job key")
}

func TestANewJobEndsTheOldOne(t *testing.T) {
	b, w := slowTab("")
	var first, second int
	w.Jobs.Run(countTo(w, 5, &first), func() { t.Error("the first job finished") })
	w.Jobs.Run(countTo(w, 3, &second), func() {})
	b.wait(time.Minute)
	expect(t, "reached", [2]int{first, second}, [2]int{1, 3})
}

func TestALongTextIsReadInTurnsAfterTheJobUnderWay(t *testing.T) {
	b, w := slowTab("")
	var reached int
	var order []string
	note := func(event string) func() { return func() { order = append(order, event) } }
	w.Jobs.Run(countTo(w, 3, &reached), note("job"))
	w.Jobs.Read(10, func() {}, note("short"))
	w.Jobs.Read(1e6, w.Jobs.Pause, note("long"))
	b.wait(time.Minute)
	expect(t, "order", strings.Join(order, " "), "short job long")
}

func TestTextsAreUsedInOrderThoughTheSceneChangesMeanwhile(t *testing.T) {
	b, w := slowTab("")
	var order []string
	for _, length := range []int{1e6, 10} {
		w.Jobs.Read(length, w.Jobs.Pause, func() { order = append(order, fmt.Sprint(length, " in ", w.Scene().View)) })
	}
	w.Show(w.Step().InView("viterbi"))
	b.wait(time.Minute)
	expect(t, "order", strings.Join(order, ", "), "1000000 in viterbi, 10 in viterbi")
}

func TestAReadingThatIsStoppedGoesNoFurther(t *testing.T) {
	b, w := slowTab("")
	pauses := 0
	w.Jobs.Read(1e6, func() {
		for ; pauses < 100; pauses++ {
			w.Jobs.Pause()
		}
	}, func() { t.Error("what was read is used") })
	b.runNextTimer(b.now.Add(time.Minute))
	b.runNextTimer(b.now.Add(time.Minute))
	w.StopJob()
	b.wait(time.Minute)
	expect(t, "pauses", pauses, 1)
	expect(t, "busy", w.Jobs.IsBusy(), false)
}

func TestAnEditThatOvertakesTheFirstOfItsRunStillAddsAnEntry(t *testing.T) {
	b, w := slowTab("example=lea")
	for i, typed := range []string{"Paint", "Paint Shop"} {
		next := w.Scene()
		next.Input = next.WithTyped(typed)
		w.Change(next, i == 0)
		expect(t, "busy", w.Jobs.IsBusy(), true)
	}
	b.wait(time.Minute)
	expect(t, "entries", len(b.entries), 2)
	expect(t, "entry before", b.entries[0].Link, "example=lea")
}

func TestStoppingALinksJobSaysThatTheStageIsAnother(t *testing.T) {
	b, w := slowTab("example=lea")
	b.Push(Entry{Link: longScene})
	w.Start()
	w.StopJob()
	b.wait(time.Minute)
	expect(t, "example", w.Scene().Example, "lea")
	expect(t, "problem", w.Problem(), errStopped)
}
