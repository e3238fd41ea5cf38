package workspace

import (
	"slices"
	"strings"
)

// latestLinks keeps, for each entry of the history, a link that its address does not have yet.
// The long pairs of a link are stored apart, since a step leaves them as they are.
type latestLinks struct {
	session Storage

	id   string   // of the entry that was last stored
	long []string // and its long pairs
}

// gap is in no link. It stands in for a long pair, and separates the long pairs in their own item.
const gap = "\n"

func shortKey(id string) string { return "trellis-latest-" + id }
func longKey(id string) string  { return "trellis-long-" + id }

func (l *latestLinks) get(id string) (link string, found bool) {
	link, found = l.session.Get(shortKey(id))
	long, _ := l.session.Get(longKey(id))
	for pair := range strings.SplitSeq(long, gap) {
		link = strings.Replace(link, gap, pair, 1)
	}
	return link, found
}

// set leaves nothing stored if it fails, since an older link would be taken for the latest.
func (l *latestLinks) set(id string, pairs []string) (err error) {
	var long []string
	short := slices.Clone(pairs)
	for i, pair := range pairs {
		if len(pair) > longLink {
			long, short[i] = append(long, pair), gap
		}
	}
	if long != nil && (id != l.id || !slices.Equal(long, l.long)) {
		l.id, l.long = id, long
		err = l.session.Set(longKey(id), strings.Join(long, gap))
	}
	if err == nil {
		err = l.session.Set(shortKey(id), strings.Join(short, "&"))
	}
	if err != nil {
		l.remove(id)
	}
	return err
}

func (l *latestLinks) remove(id string) {
	l.session.Remove(shortKey(id))
	l.session.Remove(longKey(id))
	l.id, l.long = "", nil
}
