package modelfile

import (
	"strings"
	"unicode/utf8"
)

// ReadObservations reads typed text, a pasted list, a spreadsheet's row or
// column, a UMDHMM .seq file or FASTA. The name is for messages.
func ReadObservations(name, text string, symbols []string, limits Limits) (sequences [][]int, notes []string, err error) {
	r := newSequenceReader(newSource(name, text), symbols, limits)
	if err := r.readFile(); err != nil {
		return nil, nil, err
	}
	if len(r.sequences) == 0 {
		return nil, nil, r.errorf(nowhere, "there are no observations")
	}
	return r.sequences, r.notes, nil
}

// sequenceReader gathers observations into sequences.
type sequenceReader struct {
	*source
	*alphabet
	limit   int
	roles   [256]role // by byte; those beyond ASCII count as letters
	letters [utf8.RuneSelf]meaning
	recent  [256]struct {
		word   string
		symbol int
	}
	unquoted  bool // the marks that are symbols stand for themselves
	hasCommas bool // which tell "very hot" from "very, hot"

	observed       []int // all sequences, end to end
	start          int   // of the current sequence in observed
	sequences      [][]int
	firstIsNumber  bool // numbers and names are never mixed
	inBlock        bool // after T=, where every number is a position
	depth, deepest int  // of brackets
}

func newSequenceReader(file *source, symbols []string, limits Limits) *sequenceReader {
	r := &sequenceReader{source: file, alphabet: newAlphabet(symbols), limit: limits.Observations}
	r.hasCommas = r.mostWords > 1 && strings.ContainsAny(file.text, ",;")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(file.text, "[( \n"))
	r.unquoted = r.marks != "" && closingQuote(first) == 0
	for c := range rune(utf8.RuneSelf) {
		r.roles[c], r.letters[c] = r.findRole(c), r.meaning(string(c))
	}
	return r
}

func (r *sequenceReader) add(at int, spelling string, m meaning) error {
	switch count := len(r.observed); {
	case m.symbol < 0:
		return r.refuse(at, r.refusal(spelling, m))
	case r.depth == 0 && r.deepest > 0:
		return r.refuse(at, "stands outside the brackets")
	case count >= r.limit:
		return r.errorf(nowhere, "there are too many observations: the limit is %s", grouped(r.limit))
	case count == 0:
		r.firstIsNumber = m.isPosition
		r.observed = make([]int, 0, min(r.limit, len(r.text)/8+1))
	case m.isPosition != r.firstIsNumber:
		return r.refuse(at, "is "+cite(spelling)+", so names and numbers are mixed. Write every observation in the same way, and leave out times and counts")
	case count == cap(r.observed):
		r.observed = append(make([]int, 0, min(r.limit, 3*count)), r.observed...)
	}
	r.observed = append(r.observed, m.symbol)
	return nil
}

func (r *sequenceReader) refuse(at int, cause string) error {
	sequence := ""
	if len(r.sequences) > 0 {
		sequence = " of sequence " + grouped(len(r.sequences)+1)
	}
	return r.errorf(at, "observation %s%s %s", grouped(len(r.observed)-r.start+1), sequence, cause)
}

func (r *sequenceReader) endSequence() {
	if end := len(r.observed); end > r.start {
		r.sequences, r.start = append(r.sequences, r.observed[r.start:end:end]), end
	}
}

// joinColumn reads [[0], [2], [3]] as the one sequence that it is to hmmlearn.
func (r *sequenceReader) joinColumn() {
	if len(r.sequences) > 1 && len(r.sequences) == len(r.observed) {
		r.sequences = [][]int{r.observed}
	}
}

// readLiteral reads the observations of a model file: a list, a list of lists, or a text.
func (r *sequenceReader) readLiteral(value literal) error {
	defer r.endSequence()
	if value.isScalar() {
		inner := newSequenceReader(&source{text: value.text}, r.names, Limits{Observations: r.limit})
		if err := inner.readFile(); err != nil {
			return r.errorf(value.at, "%v", err)
		}
		r.sequences = inner.sequences
		return nil
	}
	if value.kind != list {
		return r.errorf(value.at, "observations must be a list of symbols in [ ]")
	}
	if err := r.checkLimit(value.at, value.count, r.limit, "observations"); err != nil {
		return err
	}
	for _, item := range r.items(value) {
		var err error
		if item.isScalar() {
			err = r.add(item.at, item.text, r.lookUp(item.text))
		} else {
			r.endSequence()
			err = r.readLiteral(item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
