// Package site embeds the built site in a program.
package site

import (
	"embed"
	"errors"
	"io/fs"
)

//go:embed built
var built embed.FS

// Files returns the site as it was last built before this program was compiled.
func Files() (fs.FS, error) {
	if _, err := fs.Stat(built, "built/site/index.html"); err != nil {
		return nil, errors.New("this program was compiled without the site: run `make dist`, or `go run ./web/build` and compile again")
	}
	return fs.Sub(built, "built/site")
}
