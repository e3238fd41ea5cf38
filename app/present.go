package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
)

type host struct{}

func (p *Page) presentButton() ui.UI          { return nil }
func (p *Page) presenterAction(string) func() { return nil }
func (p *Page) layoutControls() ui.UI         { return nil }
func (p *Page) listenToHost()                 {}
func (p *Page) tellHost()                     {}

func (p *Page) announcement(*explain.Step) ui.UI                { return ui.Div() }
func (p *Page) trellisTable(*explain.Step, explain.Panel) ui.UI { return nil }
