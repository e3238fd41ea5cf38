package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
)

type practice struct{}

func (p *Page) practiceFollow(*explain.Step) {}
func (p *Page) practiceStep() *explain.Step  { return p.step.Withheld(explain.NoHint) }
func (p *Page) practiceButton() ui.UI        { return nil }
func (p *Page) practiceForm() ui.UI          { return nil }
func (p *Page) afterPractice()               {}
