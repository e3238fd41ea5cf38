// Command missing says which tests are skipped for want of a program, since
// `go test` prints nothing about a skipped test. With -install it first gets
// what it can, and fails if anything is still missing.
package main

import (
	"flag"
	"fmt"
	"os"

	"trellis/internal/testtool"
)

func main() {
	install := flag.Bool("install", false, "install missing programs from Debian; needs root")
	flag.Parse()
	find := testtool.Tool.Find
	if *install {
		find = testtool.Tool.Provide
	}
	for _, tool := range testtool.All {
		_, err := find(tool)
		if err != nil && *install {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		if err != nil {
			fmt.Fprintf(os.Stderr, "\n!!!!!!!! SKIPPED: %s !!!!!!!!\n%v\n", tool.NeededBy, err)
		}
	}
}
