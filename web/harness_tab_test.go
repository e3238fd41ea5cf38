//go:build !js

package web_test

import (
	"context"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 45 * time.Second

// A tab is one page in the browser, with its own storage and cache, or a frame in one.
// Its test fails on a console error, a Go panic or a request to another host.
type tab struct {
	t       testing.TB
	ctx     context.Context
	base    string
	frameID cdp.FrameID // empty for the page itself
	*watcher
}

// An option prepares a tab before it loads anything.
type option func(*tab)

func size(width, height int64) option {
	return func(p *tab) { p.do(chromedp.EmulateViewport(width, height)) }
}

// phone is a touch screen 390 pixels wide.
func phone(p *tab) {
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func dark(p *tab) { media("prefers-color-scheme", "dark")(p) }

// media sets one media feature, in place of any set before.
func media(name, value string) option {
	return func(p *tab) {
		call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: name, Value: value}}})
	}
}

// at opens the app from another address than the shared site's.
func at(base string) option { return func(p *tab) { p.base = base } }

// before runs a script ahead of every page's and frame's own.
func before(script string) option {
	return func(p *tab) {
		call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
}

// expecting excuses the errors that match a regular expression.
func expecting(pattern string) option {
	return func(p *tab) { p.excused = regexp.MustCompile(pattern) }
}

// open returns a new tab, once the app in it has drawn the scene of a link's fragment.
func open(t testing.TB, fragment string, options ...option) *tab {
	t.Helper()
	p := newTab(t, options...)
	p.load(fragment)
	return p
}

// newTab returns an empty tab of 1280 by 720 pixels.
func newTab(t testing.TB, options ...option) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browserContext(t), chromedp.WithNewBrowserContext())
	p := &tab{t: t, ctx: ctx, base: siteURL(t), watcher: &watcher{contexts: map[cdp.FrameID]runtime.ExecutionContextID{}}}
	t.Cleanup(func() {
		closeTab()
		for _, problem := range p.problems() {
			t.Error("in the browser:", problem)
		}
	})
	must(t, chromedp.Listen(ctx, p.notice))
	size(1280, 720)(p)
	// Otherwise a test that runs beside this one would take the focus.
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	for _, prepare := range options {
		prepare(p)
	}
	return p
}

// load starts the app afresh on a link's fragment.
func (p *tab) load(fragment string) {
	p.t.Helper()
	p.visit("about:blank")
	p.visit(strings.TrimSuffix(p.base+"#"+fragment, "#"))
	p.ready()
}

// visit goes to an address and waits for the page, but not for the app.
func (p *tab) visit(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate(address))
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.ready()
}

func (p *tab) ready() {
	p.t.Helper()
	p.wait("html[data-ready]")
}

// do runs chromedp actions.
func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	must(p.t, chromedp.Do(ctx, actions...))
}

// call sends one command of the DevTools protocol.
func call[P, R any](p *tab, command cdp.Command[P, R], parameters P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, parameters)
	must(p.t, err)
	return result
}

// A watcher follows the events of a tab and its frames.
type watcher struct {
	excused *regexp.Regexp

	mutex    sync.Mutex
	errors   []string
	contexts map[cdp.FrameID]runtime.ExecutionContextID
}

var goCrash = regexp.MustCompile(`^(panic|fatal error):`)

func (w *watcher) notice(event any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch event := event.(type) {
	case *runtime.EventConsoleAPICalled:
		var words []string
		for _, argument := range event.Args {
			words = append(words, strings.Trim(string(argument.Value), `"`)+argument.Description)
		}
		text := strings.Join(words, " ")
		if event.Type == "error" || goCrash.MatchString(text) {
			w.errors = append(w.errors, text)
		} else if last := len(w.errors) - 1; last >= 0 && goCrash.MatchString(w.errors[last]) {
			w.errors[last] += "\n" + text // Go prints the stack a line at a time
		}
	case *runtime.EventExceptionThrown:
		w.errors = append(w.errors, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			w.errors = append(w.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		if address, err := url.Parse(event.Request.URL); err == nil && address.Host != "" {
			if _, own := ownHosts.Load(address.Host); !own {
				w.errors = append(w.errors, "request to another host: "+event.Request.URL)
			}
		}
	case *runtime.EventExecutionContextCreated:
		var about struct {
			FrameID   cdp.FrameID
			IsDefault bool
		}
		if json.Unmarshal(event.Context.AuxData, &about) == nil && about.IsDefault {
			w.contexts[about.FrameID] = event.Context.ID
		}
	}
}

// problems lists the errors so far that the test does not expect.
func (w *watcher) problems() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(w.errors), func(text string) bool {
		return w.excused != nil && w.excused.MatchString(text)
	})
}

func (w *watcher) contextOf(frame cdp.FrameID) runtime.ExecutionContextID {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.contexts[frame]
}
