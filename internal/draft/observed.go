package draft

import (
	"slices"

	"trellis/hmm"
)

// Observed holds a draft's observations and their true states, as [modelfile.Document] does.
type Observed struct{ Sequences, Paths [][]int }

// Count counts the observations of all sequences.
func (o *Observed) Count() (count int) {
	for _, sequence := range o.Sequences {
		count += len(sequence)
	}
	return count
}

// mapObservations changes or drops each observation, with its label. Gaps stay.
func (o *Observed) mapObservations(change func(observation int) (changed int, kept bool)) {
	var sequences, paths [][]int
	for i, old := range o.Sequences {
		var sequence, path []int
		for t, observation := range old {
			kept := true
			if observation != hmm.Missing {
				observation, kept = change(observation)
			}
			if kept {
				sequence = append(sequence, observation)
			}
			if kept && o.Paths != nil && o.Paths[i] != nil {
				path = append(path, o.Paths[i][t])
			}
		}
		if sequence != nil {
			sequences, paths = append(sequences, sequence), append(paths, path)
		}
	}
	o.Sequences = sequences
	o.setPaths(paths)
}

// followLabels moves labels to their states' new places. A sequence with one that has none loses them all.
func (o *Observed) followLabels(places []int) {
	paths := make([][]int, len(o.Paths))
	for i, old := range o.Paths {
		if path := picked(places, old, gone); old != nil && !slices.Contains(path, gone) {
			paths[i] = path
		}
	}
	o.setPaths(paths)
}

func (o *Observed) setPaths(paths [][]int) {
	if labelled(paths) == 0 {
		paths = nil
	}
	o.Paths = paths
}

func labelled(paths [][]int) int {
	return len(slices.DeleteFunc(slices.Clone(paths), func(path []int) bool { return path == nil }))
}
