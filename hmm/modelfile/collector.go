package modelfile

import (
	"slices"

	"trellis/hmm"
	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// A collector gathers observations and their labels into sequences, whatever form the text has.
type collector struct {
	reader
	*alphabet
	states *names.Index
	gathered
	depth, deepest int // of brackets
}

// gathered is the result so far.
type gathered struct {
	observed []int // all sequences, end to end
	ends     []int // of each finished sequence in observed
	labels   []int // the state at each time up to the last that has one, or noLabel
	form     form
	origin   words.Text

	impliedGaps int    // that are not written as such
	impliedGap  string // the first of them
}

// A form is the way in which all the observations of a text are written, since the two are never mixed.
type form uint8

const (
	asNames form = iota + 1
	asCodes
)

const noLabel = -1

func (c *collector) add(at int, spelling string, m meaning) error {
	c.Tick()
	form := asNames
	if m.isCode {
		form = asCodes
	}
	switch count := len(c.observed); {
	case !m.isValid:
		return c.refuse(at, c.refusal(spelling, m))
	case c.depth == 0 && c.deepest > 0:
		return c.refuse(at, words.Say("{1} stands outside the brackets", source.Cite(spelling)))
	case count >= c.limits.Observations:
		return c.tooMany()
	case m.observation == hmm.Missing:
		c.countGap(spelling)
	case c.form == 0:
		c.form = form
	case c.form != form:
		return c.refuse(at, words.Say("with {1}, names and numbers are mixed. Write every observation in the same way, and leave out times and counts", source.Cite(spelling)))
	}
	if count := len(c.observed); count == cap(c.observed) {
		c.reserve(3 * count)
	}
	c.observed = append(c.observed, m.observation)
	return nil
}

func (c *collector) countGap(spelling string) {
	if names.Fold(spelling) == c.gap || spelling == "null" {
		return
	}
	c.impliedGaps++
	if c.impliedGaps == 1 {
		c.impliedGap = spelling
	}
}

// label gives the last observation its true state.
func (g *gathered) label(state int) {
	for len(g.labels) < len(g.observed)-1 {
		g.labels = append(g.labels, noLabel)
	}
	g.labels = append(g.labels, state)
}

// reserve makes room for so many observations, but never past the limit, which readWords relies on.
func (c *collector) reserve(count int) {
	c.observed = append(make([]int, 0, min(count+1, c.limits.Observations)), c.observed...)
}

// refuse says why the next observation cannot be read.
func (c *collector) refuse(at int, cause words.Text) error {
	if len(c.ends) > 0 {
		return c.Error(at, "at observation {1} of sequence {2}, {3}", c.length()+1, len(c.ends)+1, cause)
	}
	return c.Error(at, "at observation {1}, {2}", c.length()+1, cause)
}

// length counts the observations of the current sequence.
func (g *gathered) length() int {
	if len(g.ends) == 0 {
		return len(g.observed)
	}
	return len(g.observed) - g.ends[len(g.ends)-1]
}

func (g *gathered) endSequence() {
	if g.length() > 0 {
		g.ends = append(g.ends, len(g.observed))
	}
}

// joinColumn reads [[0], [2], [3]] as the one sequence that it is to hmmlearn.
func (g *gathered) joinColumn() {
	g.endSequence()
	if len(g.ends) == len(g.observed) {
		g.ends = nil
	}
}

// finish turns codes into symbols, and cuts out the sequences.
func (c *collector) finish(err error) (o Observations, _ error) {
	switch {
	case err != nil:
		return o, err
	case len(c.observed) == c.impliedGaps && !c.areBases || len(c.observed) == 0:
		return o, c.Error(source.Nowhere, "there are no observations")
	case c.form == asCodes:
		first, err := c.firstCode()
		if err != nil {
			return o, err
		}
		for i, code := range c.observed {
			if code != hmm.Missing {
				c.observed[i] -= first
			}
		}
	}
	c.noteGaps()
	c.endSequence()
	o.Sequences = c.cut(c.observed)
	o.Paths, err = c.paths()
	return o, err
}

func (g *gathered) cut(all []int) (sequences [][]int) {
	start := 0
	for _, end := range g.ends {
		sequences, start = append(sequences, all[start:end:end]), end
	}
	return sequences
}

func (c *collector) paths() ([][]int, error) {
	if c.labels == nil {
		return nil, nil
	}
	paths := c.cut(append(c.labels, slices.Repeat([]int{noLabel}, len(c.observed)-len(c.labels))...))
	for i, path := range paths {
		if slices.Max(path) == noLabel {
			paths[i] = nil
		} else if time := slices.Index(path, noLabel); time >= 0 {
			return nil, c.Error(source.Nowhere, "observation {1} of sequence {2} has no label. Label all of a sequence, or none of it", time+1, i+1)
		}
	}
	return paths, nil
}

func (c *collector) noteGaps() {
	switch count := c.impliedGaps; {
	case count == 0:
	case c.impliedGap == "":
		c.Note(source.Nowhere, "took an empty cell to mean no observation ({1} in all)", count)
	default:
		c.Note(source.Nowhere, "took {1} to mean no observation ({2} in all)", source.Cite(c.impliedGap), count)
	}
}

// firstCode returns the code of the first symbol. Where that is open, a 0 or an M settles it.
func (c *collector) firstCode() (int, error) {
	if c.codes.most-c.codes.least < len(c.Names) {
		return c.codes.least, nil
	}
	switch has0, hasM := slices.Contains(c.observed, 0), slices.Contains(c.observed, len(c.Names)); {
	case has0 && hasM:
		return 0, c.Error(source.Nowhere, "the codes run from 0 to {1}, but there are only {1} symbols", len(c.Names))
	case has0:
		return 0, nil
	case hasM:
		return 1, nil
	}
	return 0, &source.Question{
		Cause:   c.Error(source.Nowhere, "the observations are numbers, which could count the symbols from 0, as Python does, or from 1"),
		Options: []source.Option{{Answer: CountFrom0, Label: "Count from 0"}, {Answer: CountFrom1, Label: "Count from 1"}},
	}
}
