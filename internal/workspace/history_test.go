package workspace

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"trellis/internal/scene"
)

const longScene = "example=casino&length=300"

func TestSteppingKeepsOneEntryAndAnotherViewAddsOne(t *testing.T) {
	b := newTab("")
	w := b.load()
	w.Next()
	w.Next()
	expect(t, "entries after stepping", len(b.entries), 1)
	w.Show(w.Step().InView(scene.Viterbi))
	expect(t, "entries after another view", len(b.entries), 2)
	b.move(w, -1)
	expect(t, "view after Back", w.Scene().View, scene.Forward)
	expect(t, "step after Back", w.Step().Index, 2)
}

func TestAnEmbedAddsNothingToItsHostsHistory(t *testing.T) {
	b := newTab("layout=embed&t=2")
	w := b.load()
	authors := w.Scene()
	w.Show(w.Step().InView(scene.Viterbi))
	expect(t, "entries", len(b.entries), 1)
	expect(t, "the author's figure", w.Opened(), authors)
}

func TestAReloadAtOnceKeepsTheLastOfManySteps(t *testing.T) {
	for name, session := range map[string]Store{"kept": newMemory(), "full": &memory{full: true}, "blocked": nil} {
		b := newTab(longScene)
		b.session = session
		w := b.load()
		for range 70 {
			w.Next()
		}
		expect(t, "step with storage "+name, b.load().Step().Index, 70)
	}
}

func TestTheAddressCatchesUpInAPauseAndLeavesNothingStored(t *testing.T) {
	b := newTab(longScene)
	w := b.load()
	for range 300 {
		w.Next()
	}
	b.wait(time.Second)
	expect(t, "address", b.Entry().Link, w.Scene().Link())
	b.wait(time.Minute)
	expect(t, "stored items", len(b.session.(*memory).items), 0)
}

func TestAStepDoesNotStoreLongObservationsAgain(t *testing.T) {
	b := newTab("example=lea&obs=" + strings.Repeat("Paint,Shop,", 5000) + "Bike&lang=en")
	w := b.load()
	b.wait(time.Minute)
	w.Next() // which gives the entry an ID
	w.Next()
	stored := b.session.(*memory).written
	w.Next()
	if more := b.session.(*memory).written - stored; stored < 50_000 || more > 200 {
		t.Errorf("one step stored %d bytes, and the next %d", stored, more)
	}
	link := w.Scene().Link()
	reloaded := b.load()
	b.wait(2 * time.Minute)
	expect(t, "scene after a reload", reloaded.Scene().Link() == link, true)
	expect(t, "stored items", len(b.session.(*memory).items), 0)
}

func TestTheAddressCatchingUpDuringAReloadLosesNoStep(t *testing.T) {
	b := newTab(longScene)
	w := b.load()
	for range 70 {
		w.Next()
	}
	reloaded := b.Entry()
	b.wait(time.Second)
	b.entries[b.at] = reloaded
	expect(t, "step", b.load().Step().Index, 70)
}

func TestAHeldKeyLeavesTheAddressUntilItIsLetGo(t *testing.T) {
	b := newTab(longScene)
	w := b.load()
	press := func(times int, pause time.Duration) {
		for range times {
			b.wait(pause)
			w.Next()
		}
	}
	press(100, 30*time.Millisecond)
	if len(b.writes) > 10 {
		t.Errorf("the address changed %d times", len(b.writes))
	}
	b.wait(200 * time.Millisecond)
	expect(t, "address after the key is let go", b.Entry().Link, w.Scene().Link())
	press(20, 200*time.Millisecond)
	expect(t, "address after single presses", b.Entry().Link, w.Scene().Link())
}

func TestBackLeadsToARefusedLink(t *testing.T) {
	const link = "example=lea&obs=Paint,Swim"
	b := newTab(link)
	w := b.load()
	if w.Refused() == nil || !strings.Contains(w.Problem().Error(), "Swim") || !w.IsStale() {
		t.Fatalf("the link was not refused: %v", w.Problem())
	}
	expect(t, "stand-in", w.Scene().Example, "lea")
	w.Next()
	expect(t, "problem after a step", w.Problem(), nil)
	expect(t, "entry before", b.entries[b.at-1].Link, link)
}

func TestARefusedChangeLeavesTheStageAndTheAddress(t *testing.T) {
	b := newTab("t=2")
	w := b.load()
	shown, next := w.Scene(), w.Scene()
	next.Input = next.WithTyped("Hail")
	w.Show(next)
	expect(t, "has a problem", w.Problem() != nil, true)
	expect(t, "scene", w.Scene(), shown)
	expect(t, "scene after a reload", b.load().Scene(), shown)
}

// The expected history is a plain list of what was on stage, which knows nothing of addresses, limits or storage.
func TestRandomUseNeverLosesAScene(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		b := newTab(longScene)
		w := b.load()
		seen, at := []scene.Scene{w.Scene()}, 0
		edit := func(length int, newEntry bool) {
			next := w.Scene()
			symbols := w.Step().Study.Model.Symbols
			next.Input = next.WithTyped(strings.Repeat(symbols[random.IntN(len(symbols))]+" ", length))
			w.Change(next, newEntry)
		}
		for move := range 400 {
			added := false
			switch kind := random.IntN(100); {
			case kind < 4:
				for range 60 { // a held key
					w.Next()
					w.Previous()
				}
				w.Next()
			case kind < 55:
				w.Next()
			case kind < 62:
				w.Previous()
			case kind < 72:
				edit(1+random.IntN(40), false)
			case kind < 74:
				edit(longLink, false)
			case kind < 78:
				edit(1+random.IntN(40), true)
				added = true
			case kind < 80:
				b.wait(time.Duration(random.IntN(2000)) * time.Millisecond)
			case kind < 86:
				w = b.load()
				expect(t, "after a reload", w.Scene(), seen[at])
			default:
				by := max(-at, min(random.IntN(5)-2, len(seen)-1-at))
				b.move(w, by)
				at += by
				expect(t, "after Back or Forward", w.Scene(), seen[at])
			}
			if added {
				at++
				seen = append(seen[:at], w.Scene())
			}
			seen[at] = w.Scene()
			if t.Failed() || w.Problem() != nil || len(b.entries) != len(seen) {
				t.Fatalf("seed %d, move %d: %d entries for %d scenes; %v", seed, move, len(b.entries), len(seen), w.Problem())
			}
		}
	}
}
