// Package regexp stands in for regexp in the browser. go-app needs it only for
// routes by pattern, and Trellis has none.
package regexp

type Regexp struct{ MatchString func(string) bool }

var MustCompile func(string) *Regexp
