package modelfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// The headings that say what a column holds.
const (
	strongObservationLabels = "o obs observation observations observed symbol symbols emission emissions output"

	timeLabels  = "t time step day date index timestamp datetime year quarter month week weekday hour pos position"
	idLabels    = "id seq seq_id sequence sequence_id subject"
	stateLabels = "state tag label"
	countLabels = "count counts freq frequency times weight total tally occurrences"

	ownerLabels = "user person patient participant" // which are ids unless the cells say otherwise
	otherLabels = ownerLabels + " name session run trial hidden"
)

func isKnownHeading(cell string) bool {
	const all = observationLabels + " " + timeLabels + " " + stateLabels + " " + otherLabels
	return names.Among(cell, all) || isIDHeading(cell)
}

func isIDHeading(cell string) bool {
	heading := names.Fold(cell)
	return names.Among(heading, idLabels) || strings.HasSuffix(heading, "_id") || strings.HasSuffix(heading, " id") || strings.HasSuffix(cell, "ID")
}

// A columnRole is what a column holds.
type columnRole int

const (
	unknownRole columnRole = iota
	observations
	times
	ids
	states
	tallies
)

type column struct {
	number  int // from 1
	heading string
	cells   []string
	role    columnRole

	isNumeric     bool
	areDates      bool
	inSeries      bool        // it is one of t1, t2, t3
	symbols, runs int         // cells that hold one observation, and several
	lost          int         // cells that are empty, or say that they are
	moments       [][]float64 // the cells as numbers, or as dates in each layout that fits them
}

func (c *column) name() words.Text {
	if c.heading == "" {
		return words.Say("column {1}", c.number)
	}
	return words.Say("the column {1}", source.Cite(c.heading))
}

func (c *column) isObserved() bool {
	return 2*(c.symbols+c.runs) >= max(len(c.cells)-c.lost, 1)
}

func (c *column) holdsSequences() bool { return c.runs > 0 && c.runs >= c.symbols }

// isState reports a state's name, also cut short. A number is too common to be taken for one.
func (t *table) isState(cell string) bool {
	state := t.states.Label(cell)
	return state >= 0 && !t.Has(cell) && !numeral.Is(t.states.Names[state]) && !numeral.Is(cell)
}

// allAre is quick for a column that repeats a few values.
func allAre(cells []string, is func(string) bool) bool {
	seen := map[string]bool{}
	for _, cell := range cells {
		if !seen[cell] && !is(cell) {
			return false
		}
		if len(seen) < 100 {
			seen[cell] = true
		}
	}
	return true
}

// classify says what each column holds, by its heading or else by all its cells.
func (t *table) classify() {
	series := map[string]int{}
	for _, c := range t.columns {
		if stem, number := cutNumber(c.heading); number >= 0 {
			series[stem]++
		}
	}
	for i, c := range t.columns {
		stem, number := cutNumber(c.heading)
		c.inSeries = number >= 0 && series[stem] > 1
		c.isNumeric = allAre(c.cells, func(cell string) bool { return numeral.Is(cell) || t.isLost(cell) || cell == t.gap })
		mayCount := len(c.cells) > 1 && (i == 0 || len(t.columns) == 2 || len(c.cells) > 6)
		switch {
		case names.Among(c.heading, strongObservationLabels) || c.inSeries:
		case isIDHeading(c.heading):
			c.role = ids
		case names.Among(c.heading, stateLabels) || allAre(c.cells, t.isState):
			c.role = states
		case t.kind != nil && (names.Among(c.heading, "count counts weight total") || c.heading == "n" && i > 0):
		case t.kind != nil && i == 0 && t.mayBeClock(c):
			c.role = times
		case names.Among(c.heading, countLabels) && c.isNumeric:
			c.role = tallies
		case c.heading == "n" && c.isNumeric && !counts(c.cells[:min(2, len(c.cells))]):
			c.role = tallies
		case c.heading == "n" && c.isNumeric, c.isHeadedAsTime(), mayCount && keepsCounting(c.cells), c.readDates(), allAre(c.cells, isTimeOfDay):
			c.role = times
		}
		t.countObservations(c)
	}
}

// mayBeClock reports a column of years or seconds, under whatever heading, beside one of measurements.
func (t *table) mayBeClock(c *column) bool {
	hasNumbers := func(other *column) bool { return other != c && slices.ContainsFunc(other.cells, numeral.Is) }
	return !t.isObservationLabel(c.heading) && len(c.cells) > 2 && areEvenlySpaced(c.cells) && slices.ContainsFunc(t.columns, hasNumbers)
}

// isObservationLabel leaves out x where numbers are observed, since y may be as well.
func (t *table) isObservationLabel(heading string) bool {
	return isObservationLabel(heading) && (t.kind == nil || !names.Among(heading, "x"))
}

func (c *column) isHeadedAsTime() bool { return names.Among(c.heading, timeLabels) }

func (t *table) countObservations(c *column) {
	const enough = 100 // to show that a long column of times or ids holds no observations
	for row, cell := range c.cells {
		switch count := t.countIn(cell); {
		case row == enough && c.role != unknownRole && (c.role == times || 2*(c.symbols+c.runs) < row):
			return
		case count == 1:
			c.symbols++
		case count > 1:
			c.runs++
		case t.isLost(cell):
			c.lost++
		}
	}
}

// keepsCounting reports whole numbers that go up by one from 0 or 1, except where they start again.
func keepsCounting(cells []string) bool {
	start, runs := 0, 0
	for end := 1; end <= len(cells); end++ {
		if end == len(cells) || cells[end] == cells[0] {
			if !counts(cells[start:end]) {
				return false
			}
			start, runs = end, runs+1
		}
	}
	return runs == 1 || len(cells) >= 3*runs && len(cells) > 6
}

// counts reports whether cells count up by one, from 0 or 1.
func counts(cells []string) bool {
	first, _ := numeral.Whole(cells[0])
	return (first == 0 || first == 1) && areConsecutive(cells)
}

func areConsecutive(cells []string) bool {
	first, _ := numeral.Whole(cells[0])
	for i, cell := range cells {
		if number, ok := numeral.Whole(cell); !ok || number != first+i {
			return false
		}
	}
	return true
}

// areEvenlySpaced reports numbers that rise by equal steps, as years and seconds do.
func areEvenlySpaced(cells []string) bool {
	var last, step float64
	for i, cell := range cells {
		number, err := numeral.Float(cell)
		if i == 1 {
			step = number - last
		}
		if err != nil || i > 0 && !(math.Abs(number-last-step) < step/100) {
			return false
		}
		last = number
	}
	return len(cells) > 1
}

func (t *table) withRole(role columnRole) []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return c.role != role })
}

// rank is highest for the column that is likeliest to hold the observations, and 0 for one that does not.
func (t *table) rank(c *column) int {
	isLabelled, isUnclaimed := t.isObservationLabel(c.heading), c.role == unknownRole
	switch {
	case names.Among(c.heading, strongObservationLabels):
		return 9
	case !c.isObserved() || c.isHeadedAsTime():
		return 0
	case c.inSeries:
		return 8
	case isLabelled && !c.isNumeric && (isUnclaimed || c.holdsSequences() && areDistinct(c.cells)):
		return 7
	case isUnclaimed && !c.isNumeric:
		return 6
	case isUnclaimed && isLabelled:
		return 5
	case isUnclaimed && !c.holdsSequences():
		return 4
	case c.role == states || isLabelled:
		return 3
	case isUnclaimed || c.role == times && c.heading != "" && c.symbols == len(c.cells): // the faces of a tally
		return 2
	case c.role == tallies:
		return 1
	}
	return 0
}

// chooseObserved returns the column of observations or, in a table with a row for each sequence, all of them.
func (t *table) chooseObserved() []*column {
	observed, best := t.columns[len(t.columns)-1:], 0 // whose first cell will be refused
	for _, c := range t.columns {
		if rank := t.rank(c); rank > best {
			observed, best = []*column{c}, rank
		} else if rank == best && rank > 0 {
			observed = append(observed, c)
		}
	}
	// The columns t1, t2, t3 belong together, even if some are mostly empty or misspelled.
	if observed[0].inSeries {
		stem, _ := cutNumber(observed[0].heading)
		observed = slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { other, _ := cutNumber(c.heading); return !c.inSeries || other != stem })
		number := func(c *column) int { _, n := cutNumber(c.heading); return n }
		slices.SortStableFunc(observed, func(a, b *column) int { return number(a) - number(b) })
	}
	for _, c := range observed {
		c.role = observations
	}
	return observed
}

// cutNumber returns the "t" and the 12 of the heading "t12", and -1 if there is no number.
func cutNumber(heading string) (stem string, number int) {
	stem = strings.TrimRight(heading, "0123456789")
	number, err := strconv.Atoi(heading[len(stem):])
	if err != nil {
		number = -1
	}
	return strings.Trim(names.Fold(stem), " _.="), number
}

func (t *table) hasTimeHeading() bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.heading != "index" && c.isHeadedAsTime() })
}

// checkTallies refuses a column that is headed as a count, or that gives one number for each symbol.
func (t *table) checkTallies(observed []*column) error {
	if t.hasTimeHeading() || len(observed) > 1 || observed[0].holdsSequences() {
		return nil
	}
	listsSymbols := len(t.starts) > 1 && len(t.starts) <= len(t.Names) && areDistinct(observed[0].cells) && len(t.withRole(states))+len(t.withRole(times)) == 0
	for _, c := range t.columns {
		if c.role == tallies || c.role == unknownRole && c.isNumeric && listsSymbols && !areConsecutive(c.cells) {
			return t.Error(source.Nowhere, "{1} looks like a count of each symbol, which is no sequence. Give a row for each observation, in order, and leave that column out", c.name())
		}
	}
	return nil
}
