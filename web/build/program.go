package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"trellis/web"
)

// workFolder keeps the last program, so that an unchanged one is neither linked nor compressed again.
const workFolder = ".build"

// A program is the app as gzipped WebAssembly.
type program struct {
	name    string
	gzipped []byte
}

func buildProgram(tools toolchain, overlay bool) (program, error) {
	if err := os.MkdirAll(workFolder, 0o755); err != nil {
		return program{}, err
	}
	arguments := []string{"./cmd/wasm"}
	if overlay && tools.allowsOverlay() {
		file, err := writeOverlay(tools)
		if err != nil {
			return program{}, err
		}
		arguments = append([]string{"-overlay", file}, arguments...)
	}
	wasm, err := browser.compile(filepath.Join(workFolder, "trellis.wasm"), "", arguments...)
	if err != nil {
		return program{}, err
	}

	name := strings.Replace(web.ProgramPattern, "*", fmt.Sprintf("%.6x", sha256.Sum256(wasm)), 1)
	if gzipped, err := os.ReadFile(filepath.Join(workFolder, name)); err == nil {
		return program{name, gzipped}, nil
	}
	gzipped := web.Gzip(wasm)
	// Renamed into place, so that an interrupted build leaves no half program under a good name.
	if err := (files{"unfinished": gzipped}).update(workFolder); err != nil {
		return program{}, err
	}
	return program{name, gzipped}, os.Rename(filepath.Join(workFolder, "unfinished"), filepath.Join(workFolder, name))
}

// allowsOverlay is false for a toolchain that Go downloaded by itself: files in
// the module cache must not be replaced.
func (t toolchain) allowsOverlay() bool {
	inside, err := filepath.Rel(t.ModuleCache, t.Root)
	return err != nil || !filepath.IsLocal(inside)
}

// writeOverlay writes the file for `go build -overlay` that swaps net/http for
// the stand-ins in _overlay. go-app imports it for its server side only, yet it
// would add about a quarter to the download.
func writeOverlay(tools toolchain) (string, error) {
	replacements := map[string]string{}
	for _, importPath := range []string{"net/http", "net/http/httptest"} {
		folder := filepath.Join(tools.Root, "src", importPath)
		originals, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, original := range originals {
			if !original.IsDir() {
				replacements[filepath.Join(folder, original.Name())] = ""
			}
		}
		name := path.Base(importPath)
		replacements[filepath.Join(folder, "overlay.go")] = filepath.Join("web/build/_overlay", name, name+".go")
	}
	text, err := json.Marshal(map[string]any{"Replace": replacements})
	if err != nil {
		return "", err
	}
	file := filepath.Join(workFolder, "overlay.json")
	return file, os.WriteFile(file, text, 0o644)
}
