package main

import (
	"fmt"
	"runtime"
)

// printGrowth shows what ten times the observations cost.
func printGrowth() error {
	sizes := []int{8}
	short, long := newJobs(nativeAlgorithms, sizes, 100_000), newJobs(nativeAlgorithms, sizes, 1_000_000)
	fmt.Print("\n### From 100,000 to 1,000,000 observations, with 8 states\n\n",
		"| Algorithm | Time | Growth | Memory allocated | Growth |\n|---|--:|--:|--:|--:|\n")
	for i := range short {
		secondsBefore, megabytesBefore, err := short[i].cost()
		if err != nil {
			return err
		}
		seconds, megabytes, err := long[i].cost()
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s → %s | %.1f | %.2f MB → %.2f MB | %.1f |\n", short[i].Algorithm,
			duration(secondsBefore), duration(seconds), seconds/secondsBefore,
			megabytesBefore, megabytes, megabytes/megabytesBefore)
	}
	return nil
}

func (j job) cost() (seconds, megabytes float64, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := j.run(); err != nil {
		return 0, 0, err
	}
	runtime.ReadMemStats(&after)
	r, err := j.measure()
	return r.Seconds, float64(after.TotalAlloc-before.TotalAlloc) / 1e6, err
}
