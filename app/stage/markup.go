package stage

import (
	"slices"
	"strings"
)

// A node is an element of a figure's markup.
type node struct {
	markup   string
	name     string
	tag      string // the opening one, without its brackets
	children []node // of a group
	moves    bool   // it has a motion, or something in it has
	onPage   element
}

func (n *node) content() string {
	if len(n.markup) == len(n.tag)+len("</>") {
		return ""
	}
	return n.markup[len(n.tag)+len("<>") : strings.LastIndexByte(n.markup, '<')]
}

// isGroup reports whether the element holds only elements.
func (n *node) isGroup() bool { return n.name == "g" || n.name == "svg" || n.name == "div" }

// keepsSpaces reports an attribute that only the browser's parser can set.
func (n *node) keepsSpaces() bool { return strings.Contains(n.tag, "xml:space") }

// sharedID returns the ID of the number that the element stands for, if any.
func (n *node) sharedID() string {
	_, rest, _ := strings.Cut(n.tag, `-twin="`)
	id, _, _ := strings.Cut(rest, `"`)
	return id
}

func (n *node) hasMotion() bool { return strings.Contains(n.tag, `motion="`) }

// readMarkup relies on what package figure writes: < > & and " are escaped in text and in attributes.
func readMarkup(markup string) []node {
	type opened struct{ start, index int }
	nodes, open := make([]node, 0, 64), make([]opened, 0, 16)
	for at := 0; at < len(markup); {
		start := at + strings.IndexByte(markup[at:], '<')
		at = start + strings.IndexByte(markup[start:], '>') + 1
		if markup[start+1] != '/' {
			open = append(open, opened{start, len(nodes)})
			tag := strings.TrimSuffix(markup[start+1:at-1], "/")
			name, _, _ := strings.Cut(tag, " ")
			nodes = append(nodes, node{name: name, tag: tag})
			if markup[at-2] != '/' {
				continue
			}
		}
		closed := open[len(open)-1]
		n, children := &nodes[closed.index], nodes[closed.index+1:]
		n.markup, n.moves = markup[closed.start:at], n.hasMotion()
		if n.isGroup() {
			n.children = slices.Clone(children)
			n.moves = n.moves || slices.ContainsFunc(children, func(child node) bool { return child.moves })
		}
		nodes, open = nodes[:closed.index+1], open[:len(open)-1]
	}
	return nodes
}

// An attribute's value is still escaped.
type attribute struct{ name, value string }

// attributes adds those of the element to a list.
func (n *node) attributes(list []attribute) []attribute {
	for rest := n.tag[len(n.name):]; rest != ""; {
		opening := strings.IndexByte(rest, '"')
		closing := opening + 1 + strings.IndexByte(rest[opening+1:], '"')
		list, rest = append(list, attribute{rest[len(" ") : opening-len("=")], rest[opening+1 : closing]}), rest[closing+1:]
	}
	return list
}

var escapes = []string{"&lt;", "<", "&gt;", ">", "&quot;", `"`, "&amp;", "&"}

func unescape(text string) string {
	for i := 0; i < len(escapes) && strings.IndexByte(text, '&') >= 0; i += 2 {
		text = strings.ReplaceAll(text, escapes[i], escapes[i+1])
	}
	return text
}
