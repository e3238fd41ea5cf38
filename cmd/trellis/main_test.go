package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"trellis": main})
}

// Each file in testdata is a session at the command line, with what it must print.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// isjson checks that the last command printed JSON.
			"isjson": func(ts *testscript.TestScript, _ bool, _ []string) {
				var parsed any
				ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &parsed))
			},
			// keep NAME puts what the last command printed in a variable.
			"keep": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
			},
			// nodrafts checks that saving left no temporary file.
			"nodrafts": func(ts *testscript.TestScript, _ bool, _ []string) {
				entries, err := os.ReadDir(ts.MkAbs("."))
				ts.Check(err)
				for _, entry := range entries {
					if strings.HasPrefix(entry.Name(), ".trellis-") {
						ts.Fatalf("%s was left behind", entry.Name())
					}
				}
			},
		},
	})
}
