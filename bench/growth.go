package main

import "fmt"

// printGrowth shows what ten times the observations cost.
func printGrowth(trellis worker) error {
	sizes := []int{8}
	jobs := append(newJobs(nativeAlgorithms, nil, sizes, length), newJobs(nativeAlgorithms, nil, sizes, 10*length)...)
	results, err := timeAll(jobs, trellis)
	if err != nil {
		return err
	}
	printHead("From 100,000 to 1,000,000 observations, with 8 states", "Algorithm", "Time", "Growth", "Memory allocated", "Growth")
	for i, algorithm := range nativeAlgorithms {
		short, long := results[0][i], results[0][i+len(nativeAlgorithms)]
		printRow(algorithm, duration(short.Seconds)+" → "+duration(long.Seconds), ratio(long.Seconds, short.Seconds),
			fmt.Sprintf("%.2f MB → %.2f MB", short.Megabytes, long.Megabytes), ratio(long.Megabytes, short.Megabytes))
	}
	return nil
}

// printShortSequences shows what it costs to cut the same observations into many sequences.
func printShortSequences(trellis worker) error {
	pieces := []int{length, 10, 5}
	var jobs []job
	for _, j := range newJobs(nativeAlgorithms, nil, []int{2, 8, 20}, length) {
		for _, j.Each = range pieces {
			jobs = append(jobs, j)
		}
	}
	results, err := timeAll(jobs, trellis)
	if err != nil {
		return err
	}
	printHead("Many short sequences", "Algorithm", "States", "One of 100,000", "10,000 of 10", "Times as long", "20,000 of 5", "Times as long")
	for i := 0; i < len(jobs); i += len(pieces) {
		one := results[0][i].Seconds
		row := []string{jobs[i].Algorithm, fmt.Sprint(len(jobs[i].Initial)), duration(one)}
		for _, many := range results[0][i+1 : i+len(pieces)] {
			row = append(row, duration(many.Seconds), ratio(many.Seconds, one))
		}
		printRow(row...)
	}
	return nil
}
