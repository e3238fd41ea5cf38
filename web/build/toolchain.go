//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	goversion "go/version"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// A platform is a target of the Go compiler.
type platform struct{ os, arch string }

var browser = platform{"js", "wasm"}

// goCommand runs the go command for the platform and returns what it prints.
func (p platform) goCommand(arguments ...string) ([]byte, error) {
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0")
	switch {
	case p.arch == "amd64":
		command.Env = append(command.Env, "GOEXPERIMENT=simd") // for the vector loops of package hmm
	case p == browser && goversion.Lang(runtime.Version()) == "go1.26":
		command.Env = append(command.Env, "GOEXPERIMENT=nogreenteagc") // the older collector is 9 kB smaller
	}
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", strings.Join(arguments, " "), err)
	}
	return output, nil
}

// compile builds into the file output, without debugging information, and returns the program.
func (p platform) compile(output, linkerFlags string, arguments ...string) ([]byte, error) {
	flags := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w " + linkerFlags, "-o", output}
	if _, err := p.goCommand(append(flags, arguments...)...); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// A toolchain says where the go command keeps things.
type toolchain struct {
	Root        string `json:"GOROOT"`
	ModuleCache string `json:"GOMODCACHE"`
	Version     string `json:"GOVERSION"`
}

func findToolchain() (toolchain, error) {
	var found toolchain
	output, err := browser.goCommand("env", "-json", "GOROOT", "GOMODCACHE", "GOVERSION")
	if err == nil {
		err = json.Unmarshal(output, &found)
	}
	return found, err
}
