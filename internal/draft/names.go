package draft

import (
	"slices"
	"strconv"
	"strings"

	"trellis/hmm/modelfile"
	"trellis/internal/words"
)

// Limit returns how many names the page allows on an axis.
func (a Axis) Limit() int {
	return [...]int{modelfile.PageLimits.States, modelfile.PageLimits.Symbols}[a]
}

// LongestName is how many characters a name may be given. A link repeats it for each observation.
const LongestName = 100

// Renamed returns the draft with one name changed, and cut to LongestName. Observations,
// their labels and groups follow, since they are positions.
func (d Draft) Renamed(axis Axis, i int, name string) *Draft {
	d.Names[axis] = replaced(d.Names[axis], i, shortened(name))
	return &d
}

func shortened(name string) string {
	letters := []rune(name)
	return string(letters[:min(len(letters), LongestName)])
}

// Added returns the draft with one more state or symbol, which nothing leads to yet.
func (d *Draft) Added(axis Axis) *Draft {
	count := len(d.Names[axis])
	return d.rearranged(axis, resized(axis, d.Names[axis], count+1), append(positions(count), fresh))
}

func positions(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

// Removed returns the draft without a state or symbol, and a note on what went with it.
func (d *Draft) Removed(axis Axis, i int) (changed *Draft, note string) {
	names := d.Names[axis]
	changed = d.rearranged(axis, slices.Concat(names[:i], names[i+1:]), slices.Delete(positions(len(names)), i, i+1))
	removed := [...]words.Phrase{States: "Removed the state “{1}”.", Symbols: "Removed the symbol “{1}”."}[axis]
	return changed, words.Say(removed, names[i]).Then(lossesBetween(d, changed)).String()
}

// lossesBetween says what a change has taken along, if anything.
func lossesBetween(d, after *Draft) (note words.Text) {
	if had, has := d.Count(), after.Count(); had != has {
		note = words.Say("That took out {1} of the {2} observations; Undo brings everything back.", had-has, had)
	} else if labelled(after.Paths) < labelled(d.Paths) {
		note = words.Say("The true states that named it are gone too; Undo brings everything back.")
	}
	if lost := len(d.Groups) - len(after.Groups); lost > 0 {
		note = note.Then(words.Say("{1} {1|group was|groups were} left empty, and removed.", lost))
	}
	return note
}

// WithObservationsOf returns the draft with the observations of another, such as an earlier one with other names.
func (d Draft) WithObservationsOf(other *Draft) *Draft {
	d.Observed = other.Observed
	d.followSymbols(placesOf(sourcesOf(d.Names[Symbols], other.Names[Symbols]), len(other.Names[Symbols])))
	d.followLabels(placesOf(sourcesOf(d.Names[States], other.Names[States]), len(other.Names[States])))
	if d.Kind != other.Kind {
		d.Observed = Observed{}
	}
	return &d
}

// resized cuts a list of names short, or adds names that are not in it.
func resized(axis Axis, names []string, count int) []string {
	names = slices.Clone(names[:min(count, len(names))])
	_, notNumbered := strconv.Atoi(names[0])
	for n := len(names); len(names) < count; n++ {
		name := [...]string{"S", "o"}[axis] + strconv.Itoa(n+1)
		if notNumbered == nil {
			name = strconv.Itoa(n)
		} else if axis == Symbols && n < 26 {
			name = string(rune('a' + n))
		}
		if indexOf(names, name) == fresh {
			names = append(names, name)
		}
	}
	return names
}

// fresh is the source of a name that takes over from none.
const fresh = -1

func indexOf(names []string, name string) int {
	if exact := slices.Index(names, name); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// sourcesOf says which old name each new one takes over from: its namesake or, if each list has
// names that the other lacks, the one in its place. S0, S1, S2 is no reordering of S1, S2, S3.
func sourcesOf(names, old []string) []int {
	namesakes, inPlace := make([]int, len(names)), make([]int, len(names))
	shared := map[int]bool{fresh: true}
	for i, name := range names {
		namesakes[i], inPlace[i] = indexOf(old, name), i
		if shared[namesakes[i]] {
			namesakes[i] = fresh
		}
		shared[namesakes[i]] = true
		if i >= len(old) {
			inPlace[i] = fresh
		}
	}
	outgrowsPlaceholders := len(names) > len(old) && arePlaceholders(old)
	if len(shared)-1 == min(len(names), len(old)) && !outgrowsPlaceholders {
		return namesakes
	}
	return inPlace
}

// arePlaceholders reports the names that new states are given.
func arePlaceholders(names []string) bool {
	return slices.Equal(names, resized(States, []string{"S1"}, len(names)))
}

func (d *Draft) withNames(axis Axis, names []string) *Draft {
	return d.rearranged(axis, names, sourcesOf(names, d.Names[axis]))
}

// rearranged gives an axis new names, each with the entries of its source. A
// fresh column holds zeros, and a fresh row equal shares or the last row's parameters.
func (d Draft) rearranged(axis Axis, names []string, sources []int) *Draft {
	count := len(d.Names[axis])
	d.Names[axis] = names
	for _, matrix := range Matrices {
		rows := slices.Clone(d.Entries[matrix])
		if matrix.Across() == axis {
			for i, row := range rows {
				rows[i] = append(picked(row, sources, "0"), row[count:]...)
			}
		}
		if axis == States && matrix != Initial {
			rows = picked(rows, sources, d.freshRow(matrix, rows))
		}
		d.Entries[matrix] = rows
	}
	places := placesOf(sources, count)
	if axis == Symbols {
		d.followSymbols(places)
	} else {
		d.followLabels(places)
		d.followGroups(places)
	}
	return &d
}

func (d *Draft) freshRow(matrix Matrix, rows [][]string) []string {
	if d.HoldsProbabilities(matrix) {
		return evenRow(len(rows[0]))
	}
	return rows[len(rows)-1]
}

func picked[T any](items []T, sources []int, filler T) []T {
	picks := make([]T, len(sources))
	for i, source := range sources {
		picks[i] = filler
		if source != fresh {
			picks[i] = items[source]
		}
	}
	return picks
}

// gone is the place of a name that is no longer there.
const gone = -1

// placesOf returns the new place of each old name.
func placesOf(sources []int, oldCount int) []int {
	places := slices.Repeat([]int{gone}, oldCount)
	for place, source := range sources {
		if source != fresh {
			places[source] = place
		}
	}
	return places
}

// followSymbols moves observations to their symbols' new places, and leaves out those that have none.
func (d *Draft) followSymbols(places []int) {
	if d.Kind != "" {
		return
	}
	d.mapObservations(func(symbol int) (int, bool) { return places[symbol], places[symbol] != gone })
}
