//go:build !js

package app

import (
	"regexp"
	"strings"

	ui "github.com/maxence-charriere/go-app/v9/pkg/app"

	"trellis/app/kit"
)

// Prerender returns the default scene as HTML, once for each screen size. The
// style sheet shows the one that fits, until the app replaces them all.
func Prerender() string {
	html := `<div id="prerendered">`
	for _, size := range []kit.Size{kit.Narrow, kit.Medium, kit.Wide} {
		html += mend(ui.HTMLString(newShell(size).Render()))
	}
	return html + "</div>"
}

var (
	falseAttribute = regexp.MustCompile(` (checked|disabled|selected)="false"| data-(on-[a-z]+|unsynced)="[^"]*"`)
	bareAttribute  = regexp.MustCompile(` (aria-[a-z]+|data-(?:stale|still))([ >])`)
	shownValue     = regexp.MustCompile(`(<input[^>]*) data-shows=`)
)

// mend undoes the faults of go-app's printer, which also does not escape
// attributes. No user's text comes this way.
func mend(html string) string {
	html = falseAttribute.ReplaceAllString(strings.NewReplacer("\n", "", "</input>", "").Replace(html), "")
	html = bareAttribute.ReplaceAllString(html, ` $1="true"$2`)
	return shownValue.ReplaceAllString(html, "$1 value=")
}
