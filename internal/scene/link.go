package scene

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"trellis/internal/words"
)

// defaultLength is the number of observations drawn for a seed with no length.
const defaultLength = 100

// Parse reads a scene from a link, or from its fragment alone. The scene is
// always usable: a damaged key keeps its default, and the error names it.
func Parse(link string) (Scene, error) {
	if _, fragment, found := strings.Cut(link, "#"); found {
		link = fragment
	} else if strings.Contains(link, "://") {
		link = ""
	}
	s := Default()
	err := s.set(link)
	return s, err
}

func (s *Scene) set(fragment string) error {
	keys := s.keys()
	var problem error
	seeded := false
	for pair := range strings.SplitSeq(fragment, "&") {
		if pair == "" {
			continue
		}
		name, value, _ := strings.Cut(pair, "=")
		// Links copied out of HTML source still have their "&amp;".
		name = strings.ToLower(strings.TrimPrefix(name, "amp;"))
		err := setKey(keys, name, value)
		if problem == nil {
			problem = err
		}
		seeded = seeded || name == "seed" && err == nil
	}
	if seeded && s.Length == 0 {
		s.Length = defaultLength
	}
	s.dropUnused()
	return problem
}

func setKey(keys []key, name, escaped string) error {
	i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
	if i < 0 {
		return words.Error("the link has an unknown key, {1}", Quoted(name))
	}
	value, err := url.QueryUnescape(escaped)
	if err != nil {
		return words.Error("the link's {1} is cut off or has a stray %", name)
	}
	if err := keys[i].read(value); err != nil {
		return words.Error("the link's {1} is {2}, but must be {3}", name, Quoted(value), err)
	}
	return nil
}

// Quoted quotes the start of a user's text, for a message.
func Quoted(text string) string {
	return fmt.Sprintf("“%.40s”", strings.ToValidUTF8(text, "?"))
}

// Link returns the fragment, without its "#", that Parse turns back into s.
// It leaves out defaults, except those that help a person to read the link.
func (s Scene) Link() string { return strings.Join(Linker{}.Pairs(s), "&") }

// A Linker writes one link after another. It keeps each key's last value and pair, since a long one is slow to escape.
type Linker map[string]struct{ value, pair string }

// Pairs returns the parts of a scene's link, such as "view=forward".
func (l Linker) Pairs(s Scene) []string {
	s.dropUnused()
	always := map[string]bool{"example": s.Model == "", "view": true, "obs": s.Typed, "seed": s.Length > 0}
	plain := Default()
	defaults := plain.keys()
	var pairs []string
	for i, k := range s.keys() {
		if value := k.write(); always[k.name] || value != defaults[i].write() {
			last := l[k.name]
			if last.pair == "" || last.value != value {
				last.value, last.pair = value, k.name+"="+escape(value)
				l[k.name] = last
			}
			pairs = append(pairs, last.pair)
		}
	}
	return pairs
}

// escape leaves commas readable, which a fragment allows.
func escape(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "%2C", ",")
}
