package modelfile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// What a lookup returns in place of a position.
const (
	unknown   = -1
	ambiguous = -2 // several names differ from the spelling only in letter case
)

// nameIndex finds states or symbols by name: as spelled, or else in any letter case.
type nameIndex struct {
	names         []string
	exact, folded map[string]int
	mostWords     int
}

func newNameIndex(names []string) *nameIndex {
	index := &nameIndex{names: names, exact: make(map[string]int, len(names)), folded: make(map[string]int, len(names))}
	for position, name := range names {
		index.exact[name] = position
		key := fold(name)
		index.mostWords = max(index.mostWords, 1+strings.Count(key, " "))
		if _, taken := index.folded[key]; taken {
			position = ambiguous
		}
		index.folded[key] = position
	}
	return index
}

func (n *nameIndex) find(name string) int {
	if position, ok := n.exact[name]; ok {
		return position
	}
	if position, ok := n.folded[fold(name)]; ok {
		return position
	}
	return unknown
}

// hint follows a message about a name that was not found.
func (n *nameIndex) hint(name string) string {
	if n.find(name) == ambiguous {
		return "Several names differ from it only in letter case, so write the one you mean exactly."
	}
	closest, isNear := nearest(name, n.names)
	if isNear {
		return fmt.Sprintf("Did you mean %s?", cite(closest))
	}
	if len(n.names) > 8 {
		return fmt.Sprintf("The nearest name is %s.", cite(closest))
	}
	return fmt.Sprintf("The names are %s.", strings.Join(mapped(n.names, cite), ", "))
}

// fold drops what does not tell names apart: letter case, width and the amount of white space.
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ToUpper(strings.Map(narrow, name)))), " ")
}

// narrow turns the full-width forms of East Asian keyboards into ASCII.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// nearest returns the closest of the names, and whether the word may be a slip for it.
func nearest(word string, names []string) (closest string, isNear bool) {
	letters := []rune(fold(shorten(word)))
	least := -1
	for _, name := range names {
		if edits := distance(letters, []rune(fold(shorten(name)))); least < 0 || edits < least {
			closest, least = name, edits
		}
	}
	return closest, least >= 0 && 3*least <= max(len(letters), utf8.RuneCountInString(shorten(closest)))
}

// distance counts the letters to add, drop, change or swap to turn one shortened name into another.
func distance(a, b []rune) int {
	var before, last, row [citedLength + 2]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = last[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(last[j], row[j-1], before[j-2])
			default:
				row[j] = 1 + min(last[j], row[j-1], last[j-1])
			}
		}
		before, last = last, row
	}
	return last[len(b)]
}

// numberNames names count things by number, starting at first.
func numberNames(count, first int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = strconv.Itoa(first + i)
	}
	return names
}

// cite quotes a piece of the input for a message.
func cite(text string) string { return strconv.Quote(shorten(text)) }

const citedLength = 40

func shorten(text string) string {
	count := 0
	for offset := range text {
		if count++; count > citedLength {
			return text[:offset] + "…"
		}
	}
	return text
}
