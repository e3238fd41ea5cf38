package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"
)

type sharing struct{ copying *copying }

func (p *Page) shareButton() ui.UI { return nil }
