package modelfile

import "strings"

// readFile reads the text as UMDHMM blocks, FASTA records or plain observations.
func (r *sequenceReader) readFile() error {
	start, promised, promisedAt := 0, 0, 0
	finish := func(end int) error {
		before := len(r.observed)
		if err := r.readSpan(start, end); err != nil {
			return err
		}
		r.endSequence()
		if got := len(r.observed) - before; r.inBlock && got != promised {
			return r.errorf(promisedAt, "T= promises %s, but there are %s", counted(promised, "observation"), grouped(got))
		}
		return nil
	}
	for at, end := 0, 0; at < len(r.text); at = end + 1 {
		end = r.lineEnd(at)
		key, rest, _ := heading(r.text[at:end])
		if key != "t" && key != "r" && r.text[at] != '>' {
			continue
		}
		if err := finish(at); err != nil {
			return err
		}
		start, promisedAt, r.inBlock = end, at, key == "t"
		promised, _ = readWhole(strings.TrimFunc(rest, isPadding))
	}
	return finish(len(r.text))
}
