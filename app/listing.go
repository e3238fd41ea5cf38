package app

import (
	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/explain"
)

func (p *Page) listingsCard(step *explain.Step) ui.UI {
	listings := make([]ui.UI, len(step.Listings))
	for i := range step.Listings {
		listings[i] = p.listing(&step.Listings[i])
	}
	return ui.Section().Class("card model listings").Aria("label", "Models").TabIndex(0).Body(listings...)
}

func (p *Page) listing(listing *explain.Listing) ui.UI {
	if listing == nil {
		return nil
	}
	var head, rows []ui.UI
	for _, text := range listing.Head {
		if text == nil {
			head = append(head, ui.Td())
		} else {
			head = append(head, ui.Th().Scope("col").Body(words(text)...))
		}
	}
	for _, items := range listing.Rows {
		var cells []ui.UI
		for column, item := range items {
			cell := ui.Elem("td")
			if column == 0 && item.Text != nil {
				cell = ui.Elem("th").Attr("scope", "row")
			}
			if item.Twin != "" {
				cell.Attr("data-twin", item.Twin)
			}
			cells = append(cells, cell.Attr("data-role", item.Role).Body(p.item(item)...))
		}
		rows = append(rows, ui.Tr().Body(cells...))
	}
	return ui.Table().Class("listing").Body(
		when(listing.Title != nil, func() ui.UI { return ui.Caption().Body(words(listing.Title)...) }),
		when(head != nil, func() ui.UI { return ui.THead().Body(ui.Tr().Body(head...)) }),
		ui.TBody().Body(rows...),
	)
}

func (p *Page) item(item explain.Item) []ui.UI {
	content := words(item.Text)
	if item.Detail != nil {
		content = append(content, ui.Small().Body(words(item.Detail)...))
	}
	if item.Scene == nil {
		return content
	}
	return []ui.UI{p.sceneButton(item.Scene).Body(content...)}
}
