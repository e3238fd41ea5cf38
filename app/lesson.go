package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
	"trellis/app/scene"
)

type lesson struct{}

func (p *Page) lessonFollow(*explain.Step)              {}
func (p *Page) lessonOpening(s scene.Scene) scene.Scene { return s }
func (p *Page) lessonBar() ui.UI                        { return nil }
func (p *Page) lessonsButton() ui.UI                    { return nil }
func (p *Page) lessonInvitation() ui.UI                 { return nil }
