package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const hmmlearnVersion = "0.3.3"

// nativeAlgorithms are the ones that hmmlearn offers.
var nativeAlgorithms = []string{"likelihood", "posterior", "Viterbi", "Baum-Welch"}

func againstHmmlearn() (comparison, error) {
	self, err := os.Executable()
	if err != nil {
		return comparison{}, err
	}
	python, err := pythonWithHmmlearn()
	return comparison{
		title:   "Native, 100,000 observations",
		jobs:    newJobs(nativeAlgorithms, []int{2, 8, 32}, 100_000),
		trellis: worker{self},
		peer:    worker{python, "bench/hmmlearn_worker.py"},
	}, err
}

func pythonWithHmmlearn() (string, error) {
	prefix, err := filepath.Abs(".tools/hmmlearn")
	if err != nil {
		return "", err
	}
	installed := filepath.Join(prefix, "bin", "python")
	if runtime.GOOS == "windows" {
		installed = filepath.Join(prefix, "python.exe")
	}
	for _, python := range []string{os.Getenv("PYTHON"), installed} {
		if exec.Command(python, "-c", "import hmmlearn").Run() == nil {
			return python, nil
		}
	}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(conda); err == nil {
			log.Printf("Installing hmmlearn into .tools with %s…", conda)
			return installed, run(command(conda, "create", "--yes", "--quiet", "--prefix", prefix,
				"--override-channels", "--channel", "conda-forge", "hmmlearn="+hmmlearnVersion))
		}
	}
	return "", errors.New("set PYTHON to a Python that has hmmlearn, or install micromamba or conda")
}

func againstMaryMarkov(scratch string) (comparison, error) {
	if _, err := os.Stat("bench/node_modules/mary-markov"); err != nil {
		install := command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = "bench"
		if err := run(install); err != nil {
			return comparison{}, err
		}
	}
	goRoot, err := command("go", "env", "GOROOT").Output()
	if err != nil {
		return comparison{}, err
	}
	launcher := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec_node.js")
	wasm := filepath.Join(scratch, "bench.wasm")
	build := command("go", "build", "-o", wasm, "./bench")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	return comparison{
		title:   "WebAssembly in Node.js, 300 observations",
		jobs:    newJobs([]string{"forward", "backward"}, []int{2, 3, 8}, 300),
		trellis: worker{"node", launcher, wasm},
		peer:    worker{"node", "bench/mary-markov-worker.mjs"},
	}, run(build)
}

func command(name string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(name, arguments...)
	cmd.Stderr = os.Stderr
	return cmd
}

// run keeps a tool's output out of the report.
func run(cmd *exec.Cmd) error {
	cmd.Stdout = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%v: %w", cmd, err)
	}
	return nil
}
