//go:build !js

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// js formats JavaScript, writing each value as a literal in place of a %s.
func js(format string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literal, err := json.Marshal(value)
		if err != nil {
			panic(err)
		}
		literals[i] = literal
	}
	return fmt.Sprintf(format, literals...)
}

// eval returns the value of a JavaScript expression, awaited if it is a promise.
func eval[T any](p *tab, expression string) T {
	p.t.Helper()
	value, err := tryEval[T](p, expression)
	if err != nil {
		p.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

func tryEval[T any](p *tab, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	inFrame := func(parameters *runtime.EvaluateParams) { parameters.ContextID = p.contextOf(p.frameID) }
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise, inFrame))
}

// run runs JavaScript for its effect.
func (p *tab) run(script string) {
	p.t.Helper()
	eval[*runtime.RemoteObject](p, script) // a handle, since the value may not survive copying
}

// until waits for a JavaScript expression to be truthy.
func (p *tab) until(condition string) {
	p.t.Helper()
	p.untilSeeing(condition, `document.body.innerText.slice(0, 600)`)
}

// untilSeeing is until, and reports the value of evidence if it gives up.
func (p *tab) untilSeeing(condition, evidence string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		// An error is no verdict: the element may be yet to come, or the page may be navigating.
		holds, err := tryEval[bool](p, "Promise.resolve("+condition+").then(Boolean)")
		if holds {
			return
		}
		if time.Now().After(deadline) || slices.ContainsFunc(p.problems(), goCrash.MatchString) {
			seen, _ := tryEval[any](p, evidence)
			p.t.Fatalf("never true: %s\nlast error: %v\nseen: %v", condition, err, seen)
		}
	}
}

// wait waits for an element to exist.
func (p *tab) wait(selector string) {
	p.t.Helper()
	p.until(js(`document.querySelector(%s)`, selector))
}

func (p *tab) waitGone(selector string) {
	p.t.Helper()
	p.until(js(`!document.querySelector(%s)`, selector))
}

// waitText waits for a matching element whose text contains part.
func (p *tab) waitText(selector, part string) {
	p.t.Helper()
	p.untilSeeing(textsOf(selector)+js(`.some(text => text.includes(%s))`, part), textsOf(selector))
}

// waitAttr waits for an attribute of the first match to have a value.
func (p *tab) waitAttr(selector, name, value string) {
	p.t.Helper()
	attribute := js(`document.querySelector(%s).getAttribute(%s)`, selector, name)
	p.untilSeeing(attribute+js(` === %s`, value), attribute)
}

// text waits for an element and returns its text, with white space collapsed.
func (p *tab) text(selector string) string {
	p.t.Helper()
	p.wait(selector)
	return eval[string](p, textsOf(selector)+"[0]")
}

// texts returns the text of everything that matches now.
func (p *tab) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, textsOf(selector))
}

func textsOf(selector string) string {
	return js(`[...document.querySelectorAll(%s)].map(e => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim())`, selector)
}

// attr waits for an element and returns its attribute, or "" if it has none.
func (p *tab) attr(selector, name string) string {
	p.t.Helper()
	p.wait(selector)
	return eval[string](p, js(`document.querySelector(%s).getAttribute(%s) ?? ""`, selector, name))
}

// value waits for a form field and returns what it holds.
func (p *tab) value(selector string) string {
	p.t.Helper()
	p.wait(selector)
	return eval[string](p, js(`document.querySelector(%s).value`, selector))
}

// count returns how many elements match now.
func (p *tab) count(selector string) int {
	p.t.Helper()
	return eval[int](p, js(`document.querySelectorAll(%s).length`, selector))
}

// fragment returns the address after its #.
func (p *tab) fragment() string {
	p.t.Helper()
	return strings.TrimPrefix(eval[string](p, "location.hash"), "#")
}

// frame returns the inside of the iframe that matches, or of a <trellis-figure>.
func (p *tab) frame(selector string) *tab {
	p.t.Helper()
	iframe := p.object(js(`(e => e.shadowRoot?.querySelector("iframe") ?? e)(document.querySelector(%s))`, selector))
	inside := *p
	inside.frameID = call(p, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: iframe}).Node.FrameID
	for deadline := time.Now().Add(patience); p.contextOf(inside.frameID) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("the frame %s never loaded", selector)
		}
	}
	return &inside
}

// object waits for an expression to give an element, and returns the browser's handle on it.
func (p *tab) object(expression string) runtime.RemoteObjectID {
	p.t.Helper()
	p.until(expression)
	return eval[*runtime.RemoteObject](p, expression).ObjectID
}
