// Bench compares package hmm with other libraries, and prints Markdown tables.
// Run it from the root of the repository:
//
//	go run ./bench
//
// It needs Node.js and npm, and either a Python with hmmlearn named in $PYTHON,
// or micromamba, mamba or conda to install one under .tools.
//
// Every library runs in a process of its own, as a worker: it is given a file
// of jobs, times each, and prints its results as JSON. "bench FILE" is
// Trellis's worker.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
)

func main() {
	log.SetFlags(0)
	var err error
	if len(os.Args) > 1 {
		err = work(os.Args[1])
	} else {
		err = report()
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func report() error {
	scratch, err := os.MkdirTemp("", "trellis-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	native, err := againstHmmlearn()
	if err != nil {
		return err
	}
	wasm, err := againstMaryMarkov(scratch)
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores. Each time is the best of several.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, c := range []comparison{native, wasm} {
		if err := c.print(scratch); err != nil {
			return err
		}
	}
	return printGrowth()
}
