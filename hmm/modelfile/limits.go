package modelfile

import (
	"fmt"
	"strconv"
)

// Limits are the largest inputs that are accepted.
type Limits struct {
	States, Symbols int
	Observations    int // in all sequences together
	Cells           int // of one stored table
}

// The limits of the page and of the command line.
var (
	PageLimits    = Limits{States: 64, Symbols: 1_000, Observations: 100_000, Cells: 2_000_000}
	CommandLimits = Limits{States: 1_024, Symbols: 100_000, Observations: 10_000_000, Cells: 100_000_000}
)

// CheckTable refuses a table of states by observations that is too large to store.
func (l Limits) CheckTable(states, observations int) error {
	if err := checkLimit(observations, l.Observations, "observations"); err != nil {
		return err
	}
	if states > 0 && observations > l.Cells/states {
		return fmt.Errorf("a table of %s by %s is past the limit of %s",
			counted(states, "state"), counted(observations, "observation"), counted(l.Cells, "cell"))
	}
	return nil
}

func checkLimit(count, limit int, things string) error {
	if count > limit {
		return fmt.Errorf("%s %s are too many: the limit is %s", grouped(count), things, grouped(limit))
	}
	return nil
}

// checkLimit refuses a count that the text gives at an offset.
func (s *source) checkLimit(at, count, limit int, things string) error {
	if err := checkLimit(count, limit, things); err != nil {
		return s.errorf(at, "%v", err)
	}
	return nil
}

// counted gives "1 row" or "1,024 rows".
func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return grouped(count) + " " + noun
}

func grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}
