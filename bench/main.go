// Bench compares package hmm with other libraries, and prints Markdown tables.
// Run it from the root of the repository, for all the tables or for some:
//
//	go run ./bench [symbols shorter gaussian poisson command short wasm growth]
//
// It needs Node.js and npm, and either a Python with hmmlearn named in $PYTHON,
// or micromamba, mamba or conda to install one under .tools.
//
// Every library runs in a process of its own, as a worker: it is given a file
// of jobs, times each, and prints its results as JSON. "bench -jobs FILE" is
// Trellis's worker.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"

	"trellis/hmm"
	"trellis/internal/words"
)

var jobsFile = flag.String("jobs", "", "be a worker for this `file` of jobs")

func main() {
	log.SetFlags(0)
	flag.Parse()
	var err error
	if *jobsFile != "" {
		err = work(*jobsFile)
	} else {
		err = report(flag.Args())
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

// nativeAlgorithms are the ones that hmmlearn offers.
var nativeAlgorithms = []string{"likelihood", "posterior", "Viterbi", "Baum-Welch"}

const length = 100_000

func report(chosen []string) error {
	scratch, err := os.MkdirTemp("", "trellis-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	w, err := prepareWorkers(scratch)
	if err != nil {
		return err
	}

	native := func(title string, algorithms []string, kind hmm.Kind, sizes ...int) func() error {
		return func() error {
			return compare(title, newJobs(algorithms, kind, sizes, length), w.hmmlearn, w.vector, w.portable)
		}
	}
	tables := []struct {
		name  string
		print func() error
	}{
		{"symbols", native("Six symbols", nativeAlgorithms, nil, 2, 3, 5, 8, 9, 11, 20, 40)},
		{"shorter", func() error {
			shorter := func(length int) error {
				title := "Six symbols, " + words.Count(length) + " observations"
				return compare(title, newJobs(nativeAlgorithms, nil, []int{2, 8, 17}, length), w.hmmlearn, w.vector)
			}
			return errors.Join(shorter(3000), shorter(20_000))
		}},
		{"gaussian", native("Gaussian", nativeAlgorithms, hmm.Gaussian, 2, 5, 8, 20)},
		{"poisson", native("Poisson", nativeAlgorithms, hmm.Poisson, 2, 8)},
		{"command", native("The whole command, ten iterations", []string{"train"}, nil, 2, 3, 8)},
		{"short", func() error { return printShortSequences(w.vector) }},
		{"wasm", func() error {
			jobs := newJobs([]string{"forward", "backward"}, nil, []int{2, 3, 8}, 300)
			return compare("WebAssembly in Node.js, 300 observations", jobs, w.maryMarkov, w.wasm)
		}},
		{"growth", func() error { return printGrowth(w.vector) }},
	}
	fmt.Printf("%s, %s/%s, %d cores. Each time is the best of several.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, table := range tables {
		if len(chosen) == 0 || slices.Contains(chosen, table.name) {
			if err := table.print(); err != nil {
				return err
			}
		}
	}
	return nil
}
