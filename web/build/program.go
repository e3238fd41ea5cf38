//go:build !js

package main

import (
	"crypto/sha256"
	"fmt"
	goversion "go/version"
	"os"
	"path/filepath"
	"strings"

	"trellis/web"
	"trellis/web/build/shrink"
)

// workFolder keeps the last program, so that an unchanged one is neither linked nor gzipped again.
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
	arguments := inliningFlags()
	if overlay && tools.allowsOverlay() {
		file, err := writeOverlay(tools)
		if err != nil {
			return program{}, err
		}
		arguments = append(arguments, "-overlay", file)
	}
	wasm, err := browser.compile(filepath.Join(workFolder, "trellis.wasm"), "", append(arguments, "./cmd/wasm")...)
	if err != nil {
		return program{}, err
	}

	// Shrinking relies on the layout of one release's runtime. Another gets a larger program that works.
	if !*withTraces && goversion.Lang(tools.Version) == "go1.26" {
		if wasm, err = shrink.Program(wasm); err != nil {
			return program{}, err
		}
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

// inliningFlags turn off inlining, which copies code, except in the packages whose inner loops need it.
func inliningFlags() []string {
	flags := []string{"-gcflags=all=-l"}
	for _, packages := range []string{
		"runtime", "internal/runtime/...", "internal/abi", "internal/goarch", "syscall/js", // allocation, maps and calls to the browser
		"internal/byteorder", "internal/bytealg", "internal/stringslite", "internal/strconv", "net/url", // text, at no cost in size
		"trellis/hmm", "math", "math/bits", // the algorithms
	} {
		flags = append(flags, "-gcflags="+packages+"=") // the last match counts
	}
	return flags
}
