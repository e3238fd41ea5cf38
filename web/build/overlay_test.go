//go:build !js

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// A call to a stand-in may compile, and would then crash in the browser.
func TestOnlyLibrariesImportTheStandIns(t *testing.T) {
	t.Chdir("../..")
	const ownImports = `{{if and .Module .Module.Main}}{{range .Imports}}{{println $.ImportPath .}}{{end}}{{end}}`
	output, err := browser.goCommand("list", "-deps", "-f", ownImports, "./cmd/wasm")
	if err != nil || len(output) == 0 {
		t.Fatalf("listed no imports: %v", err)
	}
	for line := range strings.Lines(string(output)) {
		importer, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
		if standIns, _ := filepath.Glob(filepath.Join(overlayFolder, imported, "*.go")); len(standIns) > 0 {
			t.Errorf("%s imports %s, of which the browser has only %s", importer, imported, standIns[0])
		}
	}
}
