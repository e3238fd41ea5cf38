package modelfile

import (
	"cmp"
	"slices"

	"trellis/hmm/modelfile/names"
	"trellis/hmm/modelfile/numeral"
	"trellis/hmm/modelfile/source"
	"trellis/internal/words"
)

// group returns the rows of each sequence.
func (t *table) group(observed []*column) (groups [][]int, err error) {
	rows := make([]int, len(t.starts))
	for row := range rows {
		rows[row] = row
	}
	groups = [][]int{rows}
	idColumns := slices.DeleteFunc(t.withRole(ids), func(c *column) bool { return counts(c.cells) })
	holdsSeveral := len(observed) > 1 || observed[0].holdsSequences()
	if holdsSeveral {
		if separate, err := t.rowsAreSequences(observed); !separate {
			return groups, err
		}
		if len(idColumns) == 0 {
			return slices.Collect(slices.Chunk(rows, 1)), nil
		}
	}
	for _, c := range idColumns {
		if groups, err = t.groupByID(groups, c); err != nil {
			return nil, err
		}
	}
	for _, c := range t.withRole(unknownRole) {
		isMeasured := c.isNumeric && !allAre(c.cells, func(cell string) bool { _, ok := numeral.Whole(cell); return ok || cell == "" })
		if holdsSeveral || isMeasured {
			continue
		}
		if groups, err = t.groupByLabel(groups, c); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// groupByLabel divides each group by a column that may be an id, and asks where the times do not settle it.
func (t *table) groupByLabel(groups [][]int, c *column) (_ [][]int, err error) {
	runs, areUnbroken := splitAtChanges(groups, c)
	isRemark := len(runs) == len(c.cells) && (c.isNumeric || len(t.withRole(times))+len(t.withRole(ids)) > 0)
	separate := false
	switch {
	case !areUnbroken && (names.Among(c.heading, ownerLabels) || t.sharesTimes(groups, c)):
		if separate, err = t.separates(words.Say("{1} may or may not say which sequence each row belongs to", c.name())); separate {
			runs, err = t.groupByID(groups, c)
		}
	case !areUnbroken || len(runs) == len(groups) || isRemark:
	case t.timesStartAgain(runs):
		separate = true
	default:
		separate, err = t.separatesAt(c, len(runs)-len(groups))
	}
	if !separate {
		return groups, err
	}
	c.role = ids
	return runs, err
}

func (r reader) separatesAt(c *column, changes int) (bool, error) {
	return r.separates(words.Say("{1} changes {2} {2|time|times}, which may or may not start a new sequence", c.name(), changes))
}

// rowsAreSequences decides for rows of several observations.
func (t *table) rowsAreSequences(observed []*column) (bool, error) {
	stem, _ := cutNumber(observed[0].heading)
	isTimed, isStepped := t.hasTimeHeading(), names.Among(stem, timeLabels)
	isNamed := slices.ContainsFunc(t.columns, func(c *column) bool {
		return (c.role == ids && !counts(c.cells) || c.role == unknownRole && !c.isNumeric) && areDistinct(c.cells)
	})
	// Columns under unrelated headings may be several things that were observed at each time.
	areSteps := len(observed) == 1 || !t.isHeaded || observed[0].inSeries && !isIDHeading(stem) && (isStepped || stem == "" || !isTimed)
	mayBeCovariate := !areSteps && slices.ContainsFunc(observed, func(c *column) bool { return c.isNumeric }) // such as sex, coded 1 and 2
	switch {
	case len(t.starts) == 1, isNamed && !isTimed && len(observed) == len(t.columns)-1 && !mayBeCovariate:
		return true, nil
	case !areSteps && t.kind != nil:
		return false, t.Error(t.starts[0], `this table has several columns of numbers, and Trellis takes one number at each time, not vectors. Head the right one "obs", or leave the others out`)
	case !areSteps:
		return false, t.Error(t.starts[0], `this table has several columns that could be the observations. Head the right one "obs", or leave the others out`)
	case len(t.withRole(ids)) > 0 && (len(observed) > 1 || !isTimed), t.isHeaded && !isTimed && (isNamed || isStepped || len(observed) == 1):
		return true, nil
	}
	return t.separatesLines(len(t.starts))
}

// groupByID divides each group by an id. An empty cell repeats the one above. The rows of an id may stand apart if they have times.
func (t *table) groupByID(groups [][]int, c *column) (divided [][]int, err error) {
	hasTimes := len(t.withRole(times)) > 0
	var all []string
	for _, rows := range groups {
		place, spelling, current := map[string]int{}, map[string]string{}, ""
		for _, row := range rows {
			id := cmp.Or(c.cells[row], current)
			at, seen := place[id]
			switch {
			case !seen && spelling[names.Fold(id)] != "":
				return nil, t.Error(t.starts[row], "the ids {1} and {2} differ only in letter case. Spell each id in one way", source.Cite(spelling[names.Fold(id)]), source.Cite(id))
			case !seen:
				at, divided, all = len(divided), append(divided, nil), append(all, id)
				place[id], spelling[names.Fold(id)] = at, id
			case id != current && !hasTimes:
				return nil, t.Error(t.starts[row], "the rows of {1} do not stand together. Sort the table by column {2}", source.Cite(id), c.number)
			}
			divided[at], current = append(divided[at], row), id
		}
	}
	t.noteCases(all)
	return divided, nil
}

// splitAtChanges divides each group where a column changes, and reports whether no value comes back within a group.
func splitAtChanges(groups [][]int, c *column) (runs [][]int, areUnbroken bool) {
	for _, rows := range groups {
		seen, start := map[string]bool{c.cells[rows[0]]: true}, 0
		for i, row := range rows {
			if cell := c.cells[row]; cell != "" && cell != c.cells[rows[start]] {
				if seen[cell] {
					return nil, false
				}
				runs, seen[cell], start = append(runs, rows[start:i]), true, i
			}
		}
		runs = append(runs, rows[start:])
	}
	return runs, true
}
