//go:build !js

package main

import (
	"os"
	"slices"
	"testing"
)

func TestCompactKeepsWhatFollowsCode(t *testing.T) {
	source := "/* one\n   two */\na {\n\n  content: \"/* kept */\";\n  // why\n  url: 'http://b' /* kept */\n}\n"
	want := "a {\ncontent: \"/* kept */\";\nurl: 'http://b' /* kept */\n}\n"
	if got := compact(source); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoOverlayForAToolchainInTheModuleCache(t *testing.T) {
	for root, want := range map[string]bool{
		"/usr/lib/go":    true,
		"/go/pkg/modern": true,
		"/go/pkg/mod/golang.org/toolchain@v0.0.1-go1.26.0.linux-amd64": false,
	} {
		if got := (toolchain{Root: root, ModuleCache: "/go/pkg/mod"}).allowsOverlay(); got != want {
			t.Errorf("%s allows an overlay: %v, want %v", root, got, want)
		}
	}
}

func TestUpdateRemovesOnlyEarlierPrograms(t *testing.T) {
	folder := t.TempDir()
	for _, contents := range []files{{"trellis-old.wasm.bin": nil, "notes.txt": nil}, {"trellis-new.wasm.bin": nil}} {
		if err := contents.update(folder); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := []string{"notes.txt", "trellis-new.wasm.bin"}; !slices.Equal(names, want) {
		t.Errorf("the folder holds %v, want %v", names, want)
	}
}
