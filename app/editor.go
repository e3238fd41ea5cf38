package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
)

type editor struct{}

func (p *Page) editorFollow(*explain.Step) {}
func (p *Page) editorIsStale() bool        { return false }
func (p *Page) editorCard() ui.UI          { return nil }
func (p *Page) editButton() ui.UI          { return nil }
func (p *Page) mendButton() ui.UI          { return nil }
func (p *Page) saveButton() ui.UI          { return nil }
func (p *Page) addRivalButton() ui.UI      { return nil }
func (p *Page) listenForFiles()            {}
