//go:build !js

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const noticesFile = "licences.txt"

// licenceNotices gathers the licences of Go and of every module that the
// packages import on a platform. Modules with the same text share one notice.
func licenceNotices(tools toolchain, target platform, packages ...string) (string, error) {
	list := []string{"list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"}
	output, err := target.goCommand(append(list, packages...)...)
	if err != nil {
		return "", err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(string(output))))

	var texts []string
	holders := map[string][]string{}
	for _, module := range append(modules, "Go "+tools.Root) {
		name, folder, _ := strings.Cut(strings.TrimSpace(module), " ")
		text, err := readLicence(folder)
		if err != nil {
			return "", err
		}
		if text == "" && name == "Go" {
			// Linux distributions move Go's licence out of its folder.
			text = "Copyright The Go Authors. BSD 3-Clause licence: https://go.dev/LICENSE"
		}
		if text == "" {
			return "", fmt.Errorf("module %s has no licence file in %s", name, folder)
		}
		if holders[text] == nil {
			texts = append(texts, text)
		}
		holders[text] = append(holders[text], name)
	}

	var notices strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&notices, "==== %s ====\n\n%s\n\n", strings.Join(holders[text], ", "), text)
	}
	return notices.String(), nil
}

// readLicence joins the licence and notice files in a module's folder.
func readLicence(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, entry := range entries {
		stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
		if entry.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return "", err
		}
		texts = append(texts, strings.TrimSpace(string(text)))
	}
	return strings.Join(texts, "\n\n"), nil
}
